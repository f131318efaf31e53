//! Tiled's XML files: maps, tilesets and templates.

use super::{
    document::{Chunk, Data, Layer, Map, Object, Template, Tile, Tiles, Tileset},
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
    })
}

fn tileset_in(element: Element<'_>) -> Result<Tileset, Error> {
    let tile = |tile: Element<'_>| {
        let (kind, class) = (tile.string("type"), tile.string("class"));
        Ok(Tile { id: tile.required("id")?, kind, class, properties: properties(tile)? })
    };
    Ok(Tileset {
        firstgid: element.number("firstgid")?,
        source: element.string("source"),
        tilewidth: element.number("tilewidth")?,
        tilecount: element.number("tilecount")?,
        objectalignment: element.string("objectalignment"),
        tiles: Some(Tiles::List(element.all("tile").map(tile).collect::<Result<_, Error>>()?)),
        ..Tileset::default()
    })
}

fn properties(owner: Element<'_>) -> Result<Properties, Error> {
    let mut found = Properties::new();
    gather("", owner, &mut found)?;
    Ok(found)
}

fn gather(class: &str, owner: Element<'_>, found: &mut Properties) -> Result<(), Error> {
    for property in owner.all("properties").flat_map(|list| list.all("property")) {
        let name = joined(class, '.', property.get("name").unwrap_or(""))?;
        let value = match property.get("type") {
            Some("class" | "list") => {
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
        found.insert(name, value);
    }
    Ok(())
}
