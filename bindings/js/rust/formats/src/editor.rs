//! Tiled maps and `LDtk` projects.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::{Value, json};
use tilepath::{
    Error,
    formats::{Layer, Loader, TileMap},
};
use wasm_bindgen::prelude::*;

use crate::{
    Result, list,
    shape::{point, shape},
    shared::{flatten, make_room, tile_count},
};

/// The most values of one layer that are listed for choosing among.
const MAX_LISTED_VALUES: usize = 256;

#[derive(Deserialize)]
struct Request {
    /// The name and length of each file that follows the map in the bytes.
    files: Vec<(String, usize)>,
    /// Each is a method of the loader, its text and its number.
    marks: Vec<(String, String, f64)>,
}

fn mark(loader: Loader<'_>, (method, text, number): (String, String, f64)) -> Loader<'_> {
    match method.as_str() {
        "walls" => loader.walls(text),
        "wallsProperty" => loader.walls_property(text),
        "wallsObjects" => loader.walls_objects(text),
        "wallsShapes" => loader.walls_shapes(),
        "wallsShapesIn" => loader.walls_shapes_in(text),
        "wallsSides" => loader.walls_sides(text),
        "oneWay" => loader.one_way(text),
        "floor" => loader.floor(text),
        "bridge" => loader.bridge(text),
        "weightProperty" => loader.weight_property(text),
        "weights" => loader.weight(text, number),
        "anyOverlap" => loader.any_overlap(),
        "subdivide" => loader.subdivide(number as usize),
        "level" => loader.level(text),
        "world" => loader.world(),
        "project" => loader.project(text),
        _ => loader,
    }
}

fn layer(layer: &Layer) -> Value {
    let values: BTreeSet<u32> = layer.cells().map(|cell| cell.value).collect();
    let named = |value| json!({ "value": value, "name": layer.value_name(value) });
    let values: Vec<Value> = values.into_iter().take(MAX_LISTED_VALUES).map(named).collect();
    json!({ "name": layer.name(), "values": values })
}

#[wasm_bindgen]
pub struct RawTileMap(TileMap);

#[wasm_bindgen]
impl RawTileMap {
    pub fn open(bytes: &[u8], map_length: usize, request: &str) -> Result<Self> {
        let request: Request = serde_json::from_str(request)?;
        let mut rest = bytes;
        let mut take = |length: usize| rest.split_off(..length).unwrap_or_default();
        let mut loader = Loader::bytes(take(map_length));
        for (name, length) in &request.files {
            loader = loader.with_file(name, take(*length));
        }
        let map = request.marks.into_iter().fold(loader, mark).open()?;
        tile_count(map.bounds())?;
        Ok(Self(map))
    }

    /// What the map holds, as JSON.
    pub fn contents(&self) -> String {
        let map = &self.0;
        let [x, y, width, height] = flatten(map.bounds());
        let objects = map.objects().iter().map(|object| {
            let tile = point(map.tile_at(object.position()));
            json!({ "name": object.name(), "class": object.class(), "tile": tile })
        });
        let suggestions = map.suggestions().into_iter().map(|it| json!([it.mark, it.argument]));
        json!({
            "bounds": { "x": x, "y": y, "width": width, "height": height },
            "tiling": map.tiling().name(),
            "layers": map.layers().iter().map(layer).collect::<Value>(),
            "objectLayers": map.object_layers().map(|layer| layer.0).collect::<Value>(),
            "objects": objects.collect::<Value>(),
            "properties": map.property_names().collect::<Value>(),
            "levels": map.level_names().collect::<Value>(),
            "suggestions": suggestions.collect::<Value>(),
        })
        .to_string()
    }

    pub fn warnings(&self) -> Result<Vec<String>> {
        self.make_room()?;
        Ok(self.0.warnings())
    }

    /// Each tile's weight, with 0 for a wall.
    pub fn grid(&self) -> Result<Vec<f64>> {
        self.make_room()?;
        list(&self.0.grid()?, |weight| weight.unwrap_or(0.0))
    }

    pub fn shape(&self) -> Result<String> {
        self.make_room()?;
        shape(&self.0.grid()?)
    }

    pub fn missing_files(&self) -> Result<Vec<String>> {
        self.make_room()?;
        let file = |doubt: &Error| match doubt.root() {
            Error::MissingFile { file, .. } => Some(file.clone()),
            _ => None,
        };
        Ok(self.0.doubts().iter().filter_map(file).collect())
    }

    pub fn locate(&self, name: &str) -> Result<Vec<i32>> {
        Ok(<[i32; 2]>::from(self.0.locate(name)?).into())
    }

    pub fn tile_at(&self, x: f64, y: f64) -> Vec<i32> {
        <[i32; 2]>::from(self.0.tile_at([x, y])).into()
    }

    pub fn centre_of(&self, x: i32, y: i32) -> Vec<f64> {
        self.0.centre_of((x, y)).into()
    }

    fn make_room(&self) -> Result<()> {
        make_room(tile_count(self.0.bounds())? * 64)
    }
}
