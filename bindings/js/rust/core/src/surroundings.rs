//! What a pathfinder knows without a search: tiles, sight and rooms.

use tilepath::{Point, Region};
use wasm_bindgen::prelude::*;

use crate::{
    Result,
    answer::{pair, pairs},
    pathfinder::RawPathfinder,
    record::points,
    shared::flatten,
};

/// The first tile, the size and the bounds of each.
fn regions(regions: impl IntoIterator<Item = Region>) -> Vec<f64> {
    let mut list = Vec::new();
    for region in regions {
        list.extend(pair(region.first()));
        list.push(region.size() as f64);
        list.extend(flatten(region.bounds()).map(f64::from));
    }
    list
}

#[wasm_bindgen]
impl RawPathfinder {
    pub fn weight(&self, x: i32, y: i32) -> Option<f64> {
        self.inner.weight(Point::new(x, y))
    }

    pub fn nearest_standing(&self, x: i32, y: i32) -> Vec<f64> {
        pairs(self.inner.nearest_standing(Point::new(x, y)))
    }

    pub fn neighbours(&self, x: i32, y: i32) -> Vec<f64> {
        pairs(self.inner.neighbours(Point::new(x, y)))
    }

    pub fn can_reach(&self, x: i32, y: i32, to_x: i32, to_y: i32) -> Result<bool> {
        self.make_room(1)?;
        Ok(self.inner.can_reach(Point::new(x, y), Point::new(to_x, to_y)))
    }

    pub fn can_see(&self, x: i32, y: i32, to_x: i32, to_y: i32) -> bool {
        self.inner.can_see(Point::new(x, y), Point::new(to_x, to_y))
    }

    pub fn distance(&self, x: i32, y: i32, to_x: i32, to_y: i32) -> Option<f64> {
        self.inner.distance(Point::new(x, y), Point::new(to_x, to_y))
    }

    pub fn field_of_view(&self, x: i32, y: i32, range: f64, opaque: &[f64]) -> Result<Vec<f64>> {
        self.make_room(1)?;
        Ok(pairs(self.inner.field_of_view((x, y), range, self.grid.is_one_of(opaque))?))
    }

    pub fn disc(&self, x: i32, y: i32, range: f64) -> Result<Vec<f64>> {
        self.make_room(1)?;
        Ok(pairs(self.inner.disc((x, y), range)))
    }

    pub fn ring(&self, x: i32, y: i32, range: f64) -> Result<Vec<f64>> {
        self.make_room(1)?;
        Ok(pairs(self.inner.ring((x, y), range)))
    }

    pub fn line(&self, x: i32, y: i32, to_x: i32, to_y: i32) -> Vec<f64> {
        pairs(self.inner.line((x, y), (to_x, to_y)))
    }

    pub fn region(&self, x: i32, y: i32) -> Result<Vec<f64>> {
        self.make_room(1)?;
        Ok(regions(self.inner.region((x, y))))
    }

    pub fn regions(&self) -> Result<Vec<f64>> {
        self.make_room(2)?;
        Ok(regions(self.inner.regions()))
    }

    pub fn region_tiles(&self, x: i32, y: i32) -> Result<Vec<f64>> {
        self.make_room(1)?;
        Ok(pairs(self.inner.region_tiles((x, y))))
    }

    pub fn would_cut_off(&self, walls: &[f64], starts: &[f64], goals: &[f64]) -> Result<bool> {
        self.make_room(1)?;
        Ok(self.inner.would_cut_off(points(walls), points(starts).zip(points(goals))))
    }
}
