//! Tables and JSON rows.

use std::str::FromStr;

use serde::Deserialize;
use serde_json::Value;
use tilepath::Grid;
use wasm_bindgen::prelude::*;

use crate::{Result, list, shape::shape, shared::letter};

const EXPECTED: &str = "a tile is a number of up to 32 bits, or one character";

#[derive(Clone, Deserialize)]
#[serde(try_from = "Value")]
struct Tile(f64);

impl Tile {
    fn number(number: f64) -> Option<Self> {
        // Adding zero makes -0 the same tile as 0.
        (number.abs() <= u32::MAX.into()).then_some(Self(number + 0.0))
    }

    fn letter(text: &str) -> Option<Self> {
        text.parse().ok().map(letter).map(Self)
    }
}

impl FromStr for Tile {
    type Err = &'static str;

    fn from_str(cell: &str) -> std::result::Result<Self, Self::Err> {
        cell.parse().ok().and_then(Self::number).or_else(|| Self::letter(cell)).ok_or(EXPECTED)
    }
}

impl TryFrom<Value> for Tile {
    type Error = &'static str;

    fn try_from(value: Value) -> std::result::Result<Self, Self::Error> {
        let number = value.as_f64().and_then(Self::number);
        number.or_else(|| Self::letter(value.as_str()?)).ok_or(EXPECTED)
    }
}

#[wasm_bindgen]
pub fn read_csv(text: &str, blank: Option<f64>) -> Result<Vec<f64>> {
    let grid = match blank {
        Some(blank) => Grid::from_csv_padded(text, Tile(blank)),
        None => Grid::from_csv(text),
    };
    list(&grid?, |tile| tile.0)
}

#[wasm_bindgen]
pub fn read_json(text: &str) -> Result<Vec<f64>> {
    list(&Grid::<Tile>::from_json(text)?, |tile| tile.0)
}

#[wasm_bindgen]
pub fn read_json_shape(text: &str) -> Result<String> {
    shape(&Grid::<Tile>::from_json(text)?)
}
