//! The enums and classes in a `.tiled-project` file, and the defaults of the classes' members.

use std::{collections::HashMap, sync::Arc};

use serde::Deserialize;

use super::document::{Member, from_members};
use crate::{
    Error,
    formats::editor::{Properties, Property},
    types::json,
};

/// How deep classes may hold each other. It also ends a class that holds itself.
const MAX_DEPTH: usize = 32;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct File {
    property_types: Option<Vec<PropertyType>>,
    folders: Option<serde::de::IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PropertyType {
    name: String,
    #[serde(default)]
    members: Vec<Member>,
    /// The names of an enum's values.
    #[serde(default)]
    values: Vec<String>,
    #[serde(default)]
    values_as_flags: bool,
}

impl PropertyType {
    /// A value of this enum with its names, unless it is one name already.
    fn named(&self, stored: &Property) -> Option<Property> {
        match *stored {
            Property::Number(number) => {
                let is_set = |place: usize| match (self.values_as_flags, number as i64) {
                    (true, bits) => place < 64 && bits >> place & 1 == 1,
                    (false, index) => index == place as i64,
                };
                let set = self.values.iter().enumerate().filter(|(place, _)| is_set(*place));
                let names = set.map(|(_, name)| name.clone()).collect();
                Some(Property::Enum { names, number: Some(number) })
            }
            Property::Text(ref text) if self.values_as_flags => Some(Property::flags(text)),
            _ => None,
        }
    }
}

pub(super) struct Project {
    enums: HashMap<String, PropertyType>,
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
        let (enums, classes): (Vec<PropertyType>, Vec<PropertyType>) =
            file.property_types.into_iter().flatten().partition(|it| !it.values.is_empty());
        let enums = enums.into_iter().map(|it| (it.name.clone(), it)).collect();
        let waiting = classes.into_iter().map(|it| Ok((it.name, from_members(it.members)?)));
        Ok(Self { enums, waiting: waiting.collect::<Result<_, Error>>()?, ready: HashMap::new() })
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
        let named = properties.values.iter().filter_map(|(name, stored)| {
            Some((name.clone(), self.enums.get(properties.enum_of(name)?)?.named(stored)?))
        });
        let named: Vec<(String, Property)> = named.collect();
        properties.values.extend(named);
        Ok(deepest)
    }
}
