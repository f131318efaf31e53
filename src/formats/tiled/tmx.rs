//! Tiled's XML files: maps, tilesets and templates.

use super::{
    document::{
        Chunk, Corner, Data, Layer, Map, Object, ShapeGrid, Shapes, Template, Tile, Tiles, Tileset,
    },
    xml::{self, Element},
};
use crate::{
    Error,
    formats::editor::{Properties, Property, joined},
};

pub(super) fn map(text: &str) -> Result<Map, Error> {
    xml::parse(text, "map", map_in)
}

fn map_in(map: Element<'_>) -> Result<Map, Error> {
    Ok(Map {
        orientation: map.string("orientation"),
        width: map.required("width")?,
        height: map.required("height")?,
        tilewidth: map.required("tilewidth")?,
        tileheight: map.required("tileheight")?,
        skewx: map.number("skewx")?.unwrap_or(0.0),
        skewy: map.number("skewy")?.unwrap_or(0.0),
        staggeraxis: map.string("staggeraxis"),
        staggerindex: map.string("staggerindex"),
        hexsidelength: measure(Some(map), "hexsidelength").unwrap_or(0.0),
        is_first_version: map.get("version").is_none_or(|version| version == "1.0"),
        infinite: map.flag("infinite").unwrap_or(false),
        tilesets: map.all("tileset").map(tileset_in).collect::<Result<_, _>>()?,
        layers: layers(map)?,
    })
}

pub(super) fn tileset(text: &str) -> Result<Tileset, Error> {
    xml::parse(text, "tileset", tileset_in)
}

pub(super) fn template(text: &str) -> Result<Template, Error> {
    xml::parse(text, "template", |template| {
        let only = template.first("object").ok_or_else(|| template.error("has no <object>"))?;
        let tileset = template.first("tileset").map(tileset_in).transpose()?;
        Ok(Template { object: object(only)?, tileset })
    })
}

fn layers(parent: Element<'_>) -> Result<Vec<Layer>, Error> {
    let kinds = ["layer", "objectgroup", "imagelayer", "group"];
    parent.children().filter(|element| kinds.contains(&element.name())).map(layer).collect()
}

fn layer(element: Element<'_>) -> Result<Layer, Error> {
    let mut layer = Layer {
        kind: if element.name() == "layer" { "tilelayer" } else { element.name() }.to_owned(),
        name: element.string("name").unwrap_or_default(),
        class: element.string("class"),
        visible: element.flag("visible"),
        offsetx: element.number("offsetx")?.unwrap_or(0.0),
        offsety: element.number("offsety")?.unwrap_or(0.0),
        properties: properties(element)?,
        x: element.number("x")?.unwrap_or(0.0),
        y: element.number("y")?.unwrap_or(0.0),
        width: element.number("width")?,
        height: element.number("height")?,
        objects: element.all("object").map(object).collect::<Result<_, _>>()?,
        ..Layer::default()
    };
    if let Some(data) = element.first("data") {
        (layer.encoding, layer.compression) = (data.string("encoding"), data.string("compression"));
        layer.chunks = data.all("chunk").map(chunk).collect::<Result<_, _>>()?;
        layer.data = cells(data)?;
    }
    Ok(Layer { layers: layers(element)?, ..layer })
}

fn chunk(element: Element<'_>) -> Result<Chunk, Error> {
    Ok(Chunk {
        x: element.required("x")?,
        y: element.required("y")?,
        width: element.required("width")?,
        height: element.required("height")?,
        data: cells(element)?.unwrap_or(Data::Cells(Vec::new())),
    })
}

fn cells(element: Element<'_>) -> Result<Option<Data>, Error> {
    if element.first("tile").is_none() {
        let text = element.text();
        return Ok((!text.trim().is_empty()).then_some(Data::Encoded(text)));
    }
    let gids = element.all("tile").map(|tile| Ok(tile.number("gid")?.unwrap_or(0)));
    Ok(Some(Data::Cells(gids.collect::<Result<_, Error>>()?)))
}

fn object(element: Element<'_>) -> Result<Object, Error> {
    Ok(Object {
        name: element.string("name"),
        kind: element.string("type"),
        class: element.string("class"),
        x: element.number("x")?.unwrap_or(0.0),
        y: element.number("y")?.unwrap_or(0.0),
        width: element.number("width")?,
        height: element.number("height")?,
        rotation: element.number("rotation")?,
        gid: element.number("gid")?,
        template: element.string("template"),
        // An object is often only a place, so a fault in the rest of it does not refuse the map.
        properties: properties(element).unwrap_or_default(),
        ellipse: element.first("ellipse").is_some(),
        capsule: element.first("capsule").is_some(),
        point: element.first("point").is_some(),
        text: element.first("text").map(|_| serde::de::IgnoredAny),
        polygon: element.first("polygon").map(corners),
        polyline: element.first("polyline").map(corners),
    })
}

/// What is not a number becomes NaN, and is refused only if the shape is drawn.
fn corners(element: Element<'_>) -> Vec<Corner> {
    let corner = |pair: &str| {
        let [x, y] = <[&str; 2]>::from(pair.split_once(',').unwrap_or_default());
        Corner { x: x.parse().unwrap_or(f64::NAN), y: y.parse().unwrap_or(f64::NAN) }
    };
    element.get("points").unwrap_or("").split_whitespace().map(corner).collect()
}

fn measure(element: Option<Element<'_>>, key: &str) -> Option<f64> {
    element?.number(key).ok()?
}

fn tileset_in(element: Element<'_>) -> Result<Tileset, Error> {
    let tile = |tile: Element<'_>| {
        let (kind, class) = (tile.string("type"), tile.string("class"));
        let objects = tile.all("objectgroup").flat_map(|group| group.all("object")).map(object);
        Ok(Tile {
            id: tile.required("id")?,
            kind,
            class,
            properties: properties(tile)?,
            imagewidth: measure(tile.first("image"), "width"),
            imageheight: measure(tile.first("image"), "height"),
            width: measure(Some(tile), "width"),
            height: measure(Some(tile), "height"),
            objectgroup: Some(Shapes { objects: objects.collect::<Result<_, _>>()? }),
        })
    };
    let [x, y] = ["x", "y"].map(|key| measure(element.first("tileoffset"), key).unwrap_or(0.0));
    let grid = element.first("grid");
    let [width, height] = ["width", "height"].map(|key| measure(grid, key).unwrap_or(0.0));
    let orientation = grid.and_then(|grid| grid.string("orientation")).unwrap_or_default();
    Ok(Tileset {
        firstgid: element.number("firstgid")?,
        source: element.string("source"),
        tilewidth: element.number("tilewidth")?,
        tileheight: measure(Some(element), "tileheight"),
        tileoffset: Corner { x, y },
        tilerendersize: element.string("tilerendersize").unwrap_or_default(),
        fillmode: element.string("fillmode").unwrap_or_default(),
        grid: ShapeGrid { orientation, width, height },
        tilecount: element.number("tilecount")?,
        objectalignment: element.string("objectalignment"),
        tiles: Some(Tiles::List(element.all("tile").map(tile).collect::<Result<_, Error>>()?)),
        ..Tileset::default()
    })
}

fn properties(owner: Element<'_>) -> Result<Properties, Error> {
    let mut found = Properties::default();
    gather("", owner, &mut found)?;
    Ok(found)
}

fn gather(class: &str, owner: Element<'_>, found: &mut Properties) -> Result<(), Error> {
    for property in owner.all("properties").flat_map(|list| list.all("property")) {
        let name = joined(class, '.', property.get("name").unwrap_or(""))?;
        let value = match property.get("type") {
            Some("class" | "list") => {
                found.set_class(&name, property.get("propertytype").unwrap_or(""));
                gather(&name, property, found)?;
                continue;
            }
            Some("int" | "float" | "object") => {
                Property::Number(property.number("value")?.unwrap_or(0.0))
            }
            Some("bool") => match property.get("value").unwrap_or("false") {
                "true" | "1" => Property::Bool(true),
                "false" | "0" => Property::Bool(false),
                other => Property::Text(other.to_owned()),
            },
            _ => Property::Text(property.string("value").unwrap_or_else(|| property.text())),
        };
        found.values.insert(name.clone(), value);
        if let Some(kind) = property.get("propertytype") {
            found.set_enum(&name, kind);
        }
    }
    Ok(())
}
