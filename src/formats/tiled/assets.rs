//! Tilesets and templates, each file read once.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use super::{
    document::{self, Tiles},
    layout::Layout,
    parse,
    project::Project,
    tmx,
};
use crate::{
    Error,
    formats::editor::{
        Entry, FLIP_BITS, Figure, Files, Outline, Pair, Palette, Properties, Scope, Shape, Tileset,
    },
};

pub(super) struct Assets<'a> {
    files: Files<'a>,
    /// The map's folder within that of its world, with a slash, or nothing.
    folder: &'a str,
    project: Option<&'a mut Project>,
    /// The size of the map's tiles.
    tile: Pair,
    tilesets: HashMap<String, Arc<Tileset>>,
    templates: HashMap<String, Result<Resolved, Arc<Error>>>,
    pub palette: Arc<Palette>,
    pub property_names: BTreeSet<String>,
    pub missing: Vec<Arc<Error>>,
}

/// An object with what its template and its tile lend it.
#[derive(Clone, Default)]
pub(super) struct Resolved {
    pub name: Arc<str>,
    pub class: Arc<str>,
    pub scope: Arc<Scope>,
    pub at: Pair,
    pub size: Pair,
    pub degrees: f64,
    pub outline: Outline,
    pub tile: Option<(Arc<Tileset>, u32)>,
    pub flips: u8,
}

impl Resolved {
    pub fn figure(self, shape: Shape, object: Option<usize>) -> Figure {
        let Self { name, class, scope, tile, .. } = self;
        Figure { name, class, tags: Arc::default(), scope, shape, tile, object }
    }
}

/// The folders in a file's path, with the slash after them.
pub(super) fn folder_of(name: &str) -> &str {
    &name[..name.rfind(['/', '\\']).map_or(0, |slash| slash + 1)]
}

impl<'a> Assets<'a> {
    pub fn new(
        files: Files<'a>,
        folder: &'a str,
        project: Option<&'a mut Project>,
        tile: Pair,
        listed: Vec<document::Tileset>,
    ) -> Result<Self, Error> {
        let (tilesets, templates, palette, property_names, missing) = Default::default();
        let mut assets = Self {
            files,
            folder,
            project,
            tile,
            tilesets,
            templates,
            palette,
            property_names,
            missing,
        };
        let mut palette = Palette::default();
        for tileset in listed {
            let first = tileset.firstgid.filter(|&first| first > 0);
            let first =
                first.ok_or_else(|| Error::invalid("a tileset needs a firstgid above 0"))?;
            let tileset = assets.tileset(tileset, folder)?;
            assets.missing.extend(tileset.missing.clone());
            if palette.0.insert(first, tileset).is_some_and(|old| !old.entries.is_empty()) {
                return Err(Error::invalid(format!("two tilesets have the firstgid {first}")));
            }
        }
        Ok(Self { palette: Arc::new(palette), ..assets })
    }

    /// The properties of something of this class, with the project's defaults if there is one.
    pub fn classed(
        &mut self,
        mut properties: Properties,
        class: &str,
    ) -> Result<Properties, Error> {
        properties.set_class("", class);
        if let Some(project) = &mut self.project {
            project.lend(&mut properties, 0)?;
        }
        Ok(properties)
    }

    pub fn resolve(&mut self, object: document::Object) -> Result<Resolved, Arc<Error>> {
        let base = match &object.template {
            None => Resolved::default(),
            Some(name) => {
                let name = &format!("{}{name}", self.folder);
                let key = Files::key(name);
                if !self.templates.contains_key(&key) {
                    let template = self.template(name).map_err(Arc::new);
                    self.templates.insert(key.clone(), template);
                }
                self.templates[&key].clone()?
            }
        };
        let resolved = self.overridden(base, object, &self.palette.clone())?;
        resolved.tile.as_ref().and_then(|(set, _)| set.missing.clone()).map_or(Ok(resolved), Err)
    }

    fn template(&mut self, name: &str) -> Result<Resolved, Error> {
        let template = self.files.read(name, |text| parse(text, tmx::template))?;
        let folder = folder_of(name);
        let mut own = Palette::default();
        if let Some(tileset) = template.tileset {
            own.0.insert(tileset.firstgid.unwrap_or(1), self.tileset(tileset, folder)?);
        }
        self.overridden(Resolved::default(), template.object, &own)
    }

    fn overridden(
        &mut self,
        mut base: Resolved,
        object: document::Object,
        palette: &Palette,
    ) -> Result<Resolved, Error> {
        base.outline = object.outline().unwrap_or(base.outline);
        base.name = object.name.map_or(base.name, Arc::from);
        let class = class(object.kind, object.class);
        let own = self.classed(object.properties, class.as_deref().unwrap_or(""))?;
        base.class = class.map_or(base.class, Arc::from);
        base.scope = Arc::new(Scope { own, outer: object.template.map(|_| base.scope) });
        base.at = [object.x, object.y];
        base.size = [object.width.unwrap_or(base.size[0]), object.height.unwrap_or(base.size[1])];
        base.degrees = object.rotation.unwrap_or(base.degrees);
        if let Some(gid) = object.gid.filter(|gid| gid & !FLIP_BITS > 0) {
            let (tileset, id) = match palette.find(gid & !FLIP_BITS) {
                Some((tileset, id)) => (tileset.clone(), id),
                None => (Arc::new(Tileset { size: self.tile, ..Tileset::default() }), 0),
            };
            let inherited = tileset.entries.get(&id).filter(|_| base.class.is_empty());
            base.class = inherited.map_or(base.class, |entry| entry.name.clone());
            (base.tile, base.flips) = (Some((tileset, id)), (gid >> 28) as u8);
        }
        Ok(base)
    }

    fn tileset(&mut self, listed: document::Tileset, folder: &str) -> Result<Arc<Tileset>, Error> {
        let Some(source) = &listed.source else { return self.convert(listed) };
        let name = format!("{folder}{source}");
        if let Some(known) = self.tilesets.get(&Files::key(&name)) {
            return Ok(known.clone());
        }
        let files = self.files;
        let tileset = match files.read(&name, |text| match parse(text, tmx::tileset)? {
            document::Tileset { tilewidth: None, tiles: None, .. } => {
                Err(Error::invalid("this is not a tileset: it has no tilewidth and no tiles"))
            }
            tileset => self.convert(tileset),
        }) {
            Err(cause) if !files.exists(&name) => {
                Arc::new(Tileset { missing: Some(Arc::new(cause)), ..Tileset::default() })
            }
            read => read?,
        };
        self.tilesets.insert(Files::key(&name), tileset.clone());
        Ok(tileset)
    }

    fn convert(&mut self, file: document::Tileset) -> Result<Arc<Tileset>, Error> {
        let positive = |side: Option<f64>| side.filter(|&side| side > 0.0);
        let sides = [file.tilewidth, file.tileheight];
        let mut set = Tileset {
            count: file.tilecount,
            size: [0, 1].map(|axis| positive(sides[axis]).unwrap_or(self.tile[axis])),
            offset: [file.tileoffset.x, file.tileoffset.y],
            drawn_size: (file.tilerendersize == "grid").then_some(self.tile),
            keeps_aspect: file.fillmode == "preserve-aspect-fit",
            anchor: file.objectalignment.filter(|name| name != "unspecified").map(|it| anchor(&it)),
            ..Tileset::default()
        };
        let tiles = match file.tiles {
            Some(Tiles::List(tiles)) => tiles,
            Some(Tiles::ById(tiles)) => {
                let numbered = |(id, tile): (String, document::Tile)| {
                    let bad = |_| Error::invalid(format!("{id:?} is not a tile's id"));
                    Ok(document::Tile { id: id.parse().map_err(bad)?, ..tile })
                };
                tiles.into_iter().map(numbered).collect::<Result<_, Error>>()?
            }
            None => Vec::new(),
        };
        for tile in tiles {
            let name = class(tile.kind, tile.class).unwrap_or_default();
            let sides = [(tile.width, tile.imagewidth), (tile.height, tile.imageheight)];
            let [width, height] = sides.map(|(part, whole)| positive(part).or(positive(whole)));
            let size = width.zip(height).map(Pair::from);
            // On an isometric tileset, shapes are drawn on one diamond at the foot of the picture.
            let (grid, foot) = (&file.grid, size.unwrap_or(set.size)[1]);
            let diamond = Layout::isometric(
                [grid.width, grid.height],
                [grid.width / 2.0, foot - grid.height],
            );
            let diamond = diamond.ok().filter(|_| grid.orientation == "isometric");
            let layout = diamond.map_or_else(|| Layout::skewed([1.0; 2], [0.0; 2]), Ok)?;
            let mut shapes = Vec::new();
            for object in tile.objectgroup.into_iter().flat_map(|group| group.objects) {
                let mut base = Resolved::default();
                if object.template.is_some() {
                    let cause =
                        "a tile's collision shape comes from a template; detach it in Tiled";
                    base.outline =
                        Outline::Unreadable(Arc::new(Error::Unsupported(cause.to_owned())));
                }
                let object = self.overridden(base, object, &Palette::default())?;
                let shape = layout.place(&object).0;
                shapes.push(object.figure(shape, None));
            }
            shapes.retain(|it| !matches!(it.shape.outline, Outline::Empty));
            let properties = self.classed(tile.properties, &name)?;
            set.entries.insert(
                tile.id,
                Entry { name: name.into(), tags: Vec::new(), properties, shapes, size },
            );
        }
        for (id, old) in file.tileproperties {
            set.entries.entry(id).or_default().properties.values.extend(old.0.values);
        }
        let names = set.entries.values().flat_map(|entry| entry.properties.listed());
        self.property_names.extend(names.map(|(name, _)| name));
        Ok(Arc::new(set))
    }
}

fn anchor(alignment: &str) -> Pair {
    [("left", "right"), ("top", "bottom")].map(|(least, greatest)| {
        0.5 - 0.5 * f64::from(alignment.contains(least))
            + 0.5 * f64::from(alignment.contains(greatest))
    })
}

fn class(kind: Option<String>, class: Option<String>) -> Option<String> {
    kind.into_iter().chain(class).find(|name| !name.is_empty())
}
