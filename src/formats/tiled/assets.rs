//! Tilesets and templates, each file read once.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    rc::Rc,
    sync::Arc,
};

use super::{
    document::{self, Tiles},
    parse, tmx,
};
use crate::{
    Error,
    formats::editor::{Entries, FLIP_BITS, Files, Palette},
};

pub(super) struct Assets<'a> {
    files: Files<'a>,
    tilesets: HashMap<String, Rc<Tileset>>,
    templates: HashMap<String, Result<Shape, Arc<Error>>>,
    /// The map's tilesets, by their first ids.
    in_map: BTreeMap<u32, Rc<Tileset>>,
    pub property_names: BTreeSet<String>,
}

struct Tileset {
    entries: Arc<Entries>,
    count: Option<u32>,
    classes: HashMap<u32, Arc<str>>,
    anchor: Option<[f64; 2]>,
}

/// An object with what its template and its tile lend it.
#[derive(Clone, Default)]
pub(super) struct Shape {
    pub name: Arc<str>,
    pub class: Arc<str>,
    pub size: [f64; 2],
    pub degrees: f64,
    pub is_tile: bool,
    /// Where its position is on a tile's picture, from 0 to 1, if the tileset says.
    pub anchor: Option<[f64; 2]>,
}

impl<'a> Assets<'a> {
    pub fn new(files: Files<'a>, listed: Vec<document::Tileset>) -> Result<Self, Error> {
        let (tilesets, templates, in_map, property_names) = Default::default();
        let mut assets = Self { files, tilesets, templates, in_map, property_names };
        for tileset in listed {
            let first = tileset.firstgid.filter(|&first| first > 0);
            let first =
                first.ok_or_else(|| Error::invalid("a tileset needs a firstgid above 0"))?;
            let tileset = assets.tileset(tileset, "")?;
            if assets.in_map.insert(first, tileset).is_some_and(|old| !old.entries.is_empty()) {
                return Err(Error::invalid(format!("two tilesets have the firstgid {first}")));
            }
        }
        Ok(assets)
    }

    pub fn palette(&self) -> Palette {
        let sets = self.in_map.iter().map(|(&first, tileset)| (first, tileset.entries.clone()));
        let counts = self.in_map.iter().filter_map(|(&first, it)| Some((first, it.count?)));
        Palette { sets: sets.collect(), counts: counts.collect() }
    }

    pub fn shape(&mut self, object: document::Object) -> Result<Shape, Arc<Error>> {
        let base = match &object.template {
            None => Shape::default(),
            Some(name) => {
                let key = Files::key(name);
                if !self.templates.contains_key(&key) {
                    let template = self.template(name).map_err(Arc::new);
                    self.templates.insert(key.clone(), template);
                }
                self.templates[&key].clone()?
            }
        };
        Ok(base.overridden(object, &self.in_map))
    }

    fn template(&mut self, name: &str) -> Result<Shape, Error> {
        let template = self.files.read(name, |text| parse(text, tmx::template))?;
        let folder = &name[..name.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
        let mut own = BTreeMap::new();
        if let Some(tileset) = template.tileset {
            own.insert(tileset.firstgid.unwrap_or(1), self.tileset(tileset, folder)?);
        }
        Ok(Shape::default().overridden(template.object, &own))
    }

    fn tileset(&mut self, listed: document::Tileset, folder: &str) -> Result<Rc<Tileset>, Error> {
        let Some(source) = &listed.source else { return self.convert(listed) };
        let name = format!("{folder}{source}");
        if let Some(known) = self.tilesets.get(&Files::key(&name)) {
            return Ok(known.clone());
        }
        let files = self.files;
        let tileset = files.read(&name, |text| match parse(text, tmx::tileset)? {
            document::Tileset { tilewidth: None, tiles: None, .. } => {
                Err(Error::invalid("this is not a tileset: it has no tilewidth and no tiles"))
            }
            tileset => self.convert(tileset),
        })?;
        self.tilesets.insert(Files::key(&name), tileset.clone());
        Ok(tileset)
    }

    fn convert(&mut self, tileset: document::Tileset) -> Result<Rc<Tileset>, Error> {
        let entry = |tile: document::Tile| {
            (class(tile.kind, tile.class).unwrap_or_default(), tile.properties)
        };
        let mut entries = Entries::default();
        match tileset.tiles {
            Some(Tiles::List(tiles)) => {
                entries.extend(tiles.into_iter().map(|it| (it.id, entry(it))));
            }
            Some(Tiles::ById(tiles)) => {
                for (id, tile) in tiles {
                    let bad = |_| Error::invalid(format!("{id:?} is not a tile's id"));
                    entries.insert(id.parse().map_err(bad)?, entry(tile));
                }
            }
            None => {}
        }
        for (id, properties) in tileset.tileproperties {
            entries.entry(id).or_default().1.extend(properties.0);
        }
        self.property_names.extend(entries.values().flat_map(|entry| entry.1.keys().cloned()));
        let classes = entries.iter().map(|(&id, entry)| (id, entry.0.as_str().into())).collect();
        let anchor = tileset.objectalignment.filter(|name| name != "unspecified").map(|name| {
            [("left", "right"), ("top", "bottom")].map(|(least, greatest)| {
                0.5 - 0.5 * f64::from(name.contains(least))
                    + 0.5 * f64::from(name.contains(greatest))
            })
        });
        Ok(Rc::new(Tileset {
            entries: Arc::new(entries),
            count: tileset.tilecount,
            classes,
            anchor,
        }))
    }
}

impl Shape {
    fn overridden(mut self, object: document::Object, sets: &BTreeMap<u32, Rc<Tileset>>) -> Self {
        self.name = object.name.map_or(self.name, Arc::from);
        self.class = class(object.kind, object.class).map_or(self.class, Arc::from);
        self.size = [object.width.unwrap_or(self.size[0]), object.height.unwrap_or(self.size[1])];
        self.degrees = object.rotation.unwrap_or(self.degrees);
        if let Some(id) = object.gid.map(|gid| gid & !FLIP_BITS).filter(|&id| id > 0) {
            self.is_tile = true;
            if let Some((first, tileset)) = sets.range(..=id).next_back() {
                self.anchor = tileset.anchor;
                let inherited =
                    tileset.classes.get(&(id - first)).filter(|_| self.class.is_empty());
                self.class = inherited.cloned().unwrap_or(self.class);
            }
        }
        self
    }
}

fn class(kind: Option<String>, class: Option<String>) -> Option<String> {
    kind.into_iter().chain(class).find(|name| !name.is_empty())
}
