//! The classes in a `.tiled-project` file, and their members' defaults.

use std::{collections::HashMap, sync::Arc};

use serde::Deserialize;

use super::document::{Member, from_members};
use crate::{Error, formats::editor::Properties, types::json};

/// How deep classes may hold each other. It also ends a class that holds itself.
const MAX_DEPTH: usize = 32;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct File {
    property_types: Option<Vec<PropertyType>>,
    folders: Option<serde::de::IgnoredAny>,
}

#[derive(Deserialize)]
struct PropertyType {
    name: String,
    #[serde(default)]
    members: Vec<Member>,
}

pub(super) struct Project {
    waiting: HashMap<String, Properties>,
    /// Each class's defaults, and how deep the classes within it go.
    ready: HashMap<String, (Arc<Properties>, usize)>,
}

impl Project {
    pub fn read(text: &str) -> Result<Self, Error> {
        let file: File = json::parse(text)?;
        if file.property_types.is_none() && file.folders.is_none() {
            return Err(Error::invalid("this is not a Tiled project: it has no propertyTypes"));
        }
        let types = file.property_types.into_iter().flatten();
        let waiting = types.map(|it| Ok((it.name, from_members(it.members)?)));
        Ok(Self { waiting: waiting.collect::<Result<_, Error>>()?, ready: HashMap::new() })
    }

    /// Gives each class of these properties its defaults, and says how deep they go. A class that
    /// the project lacks has none. `depth` classes hold these properties.
    pub fn lend(&mut self, properties: &mut Properties, depth: usize) -> Result<usize, Error> {
        let mut deepest = 0;
        for class in properties.classes.values_mut() {
            let name = &*class.name;
            if let Some(mut own) = self.waiting.remove(name).filter(|_| depth < MAX_DEPTH) {
                own.classes.remove("");
                let height = 1 + self.lend(&mut own, depth + 1)?;
                self.ready.insert(name.to_owned(), (Arc::new(own), height));
            }
            let (defaults, height) = self.ready.get(name).cloned().unwrap_or_default();
            if depth + height >= MAX_DEPTH {
                let message =
                    format!("the class {name:?} nests past the limit of {MAX_DEPTH} deep");
                return Err(Error::TooLarge(message));
            }
            (class.defaults, deepest) = (Some(defaults), deepest.max(height));
        }
        Ok(deepest)
    }
}
