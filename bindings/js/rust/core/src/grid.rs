//! A grid of numbers, some of which stand for characters.

use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use tilepath::{Floors, Grid, Hex, Point, Rect, Tiling};
use wasm_bindgen::prelude::*;

use crate::{
    Result,
    shared::{flatten, letter, make_room, tile_count},
};

/// Shared, so that a pathfinder's goals can read the tiles.
#[wasm_bindgen]
#[derive(Clone)]
pub struct RawGrid(Arc<RwLock<Grid<f64>>>);

impl RawGrid {
    pub fn read(&self) -> RwLockReadGuard<'_, Grid<f64>> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether the tile at a point is one of these.
    pub fn is_one_of(&self, tiles: &[f64]) -> impl Fn(Point) -> bool + Send + Sync + use<> {
        let (grid, tiles) = (self.clone(), tiles.to_vec());
        move |at| grid.read().get(at).is_some_and(|tile| tiles.contains(tile))
    }

    fn write(&self) -> RwLockWriteGuard<'_, Grid<f64>> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }

    fn holding(grid: Grid<f64>) -> Self {
        Self(Arc::new(RwLock::new(grid)))
    }

    fn of_letters(grid: &Grid<char>) -> Result<Self> {
        make_room(tile_count(grid.bounds())? * 16)?;
        Ok(Self::holding(grid.map(|&tile| letter(tile))))
    }
}

#[wasm_bindgen]
impl RawGrid {
    pub fn check_size(width: usize, height: usize) -> Result<()> {
        make_room(tile_count(Rect::new((0, 0), width, height))? * 16)
    }

    pub fn from_tiles(
        x: i32,
        y: i32,
        width: usize,
        height: usize,
        tiles: Vec<f64>,
    ) -> Result<Self> {
        Ok(Self::holding(Grid::from_vec(width, height, tiles)?.with_origin((x, y))?))
    }

    /// A copy whose rows are shared out among this many floors.
    pub fn as_floors(&self, count: usize) -> Result<Self> {
        let grid = self.read();
        make_room(tile_count(grid.bounds())? * 32)?;
        let rows: Vec<&[f64]> = grid.rows().collect();
        let floors = rows.chunks(rows.len().div_ceil(count.max(1))).map(|rows| {
            Grid::from_vec(grid.width(), rows.len(), rows.concat())?
                .with_origin(grid.bounds().origin())
        });
        let floors = Floors::new(floors.collect::<std::result::Result<Vec<_>, _>>()?)?;
        Ok(Self::holding(Grid::clone(&floors)))
    }

    pub fn from_text(text: &str, pad: Option<char>) -> Result<Self> {
        Self::of_letters(&match pad {
            Some(' ') => Grid::from_ascii_verbatim(text, pad),
            Some(pad) => Grid::from_ascii_padded(text, pad),
            None => Grid::from_ascii(text),
        }?)
    }

    pub fn from_moving_ai(text: &str) -> Result<Self> {
        Self::of_letters(&Grid::from_moving_ai(text)?)
    }

    pub fn bounds(&self) -> Vec<i32> {
        flatten(self.read().bounds()).into()
    }

    pub fn get(&self, x: i32, y: i32) -> Option<f64> {
        self.read().get((x, y)).copied()
    }

    pub fn row(&self, index: usize) -> Vec<f64> {
        self.read().rows().nth(index).unwrap_or_default().to_vec()
    }

    pub fn set(&self, x: i32, y: i32, tile: f64) -> Result<()> {
        Ok(self.write().set((x, y), tile)?)
    }

    /// Each edit is a column, a row and a tile.
    pub fn set_many(&self, edits: &[f64]) -> Result<()> {
        let edits = edits.as_chunks().0.iter();
        Ok(self
            .write()
            .set_many(edits.map(|&[x, y, tile]| (Point::new(x as i32, y as i32), tile)))?)
    }

    pub fn resize(&self, x: i32, y: i32, width: usize, height: usize, tile: f64) -> Result<()> {
        let bounds = Rect::new((x, y), width, height);
        make_room(tile_count(bounds)? * 96)?;
        Ok(self.write().resize(bounds, |_| tile)?)
    }

    pub fn fill(&self, x: i32, y: i32, width: usize, height: usize, tile: f64) -> Result<()> {
        let mut grid = self.write();
        make_room(tile_count(grid.bounds())? * 48)?;
        Ok(grid.fill(Rect::new((x, y), width, height), tile)?)
    }
}

#[wasm_bindgen]
pub fn hex_to_pixel(layout: &str, x: i32, y: i32, radius: f64) -> Result<Vec<f64>> {
    Ok(layout.parse::<Hex>()?.to_pixel((x, y), radius).into())
}

#[wasm_bindgen]
pub fn hex_from_pixel(layout: &str, x: f64, y: f64, radius: f64) -> Result<Vec<i32>> {
    let tile = layout.parse::<Hex>()?.from_pixel([x, y], radius);
    Ok(vec![tile.x, tile.y])
}

#[wasm_bindgen]
pub fn centre_of(tiling: &str, x: i32, y: i32) -> Result<Vec<f64>> {
    Ok(tiling.parse::<Tiling>()?.centre_of((x, y)).into())
}

#[wasm_bindgen]
pub fn tile_at(tiling: &str, x: f64, y: f64) -> Result<Vec<i32>> {
    Ok(<[i32; 2]>::from(tiling.parse::<Tiling>()?.tile_at([x, y])).into())
}

/// For the caller to ask before it copies a large argument in.
#[wasm_bindgen]
pub fn reserve(bytes: usize) -> Result<()> {
    make_room(bytes)
}
