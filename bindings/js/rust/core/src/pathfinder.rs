//! A pathfinder's settings and prepared tables.

use tilepath::{Finder, Pathfinder, Readiness};
use wasm_bindgen::prelude::*;

use crate::{
    Result,
    grid::RawGrid,
    record::Records,
    shared::{make_room, tile_count},
};

/// More than the bytes that a pathfinder, a search or a field takes for each tile.
const BYTES_PER_TILE: usize = 64;

#[wasm_bindgen]
#[derive(Clone)]
pub struct RawPathfinder {
    pub(crate) inner: Pathfinder,
    pub(crate) grid: RawGrid,
}

/// Pairs of a tile and its weight or, with none, each tile as its own weight and 0 as a wall.
fn rule(weights: Option<Vec<f64>>) -> impl Fn(&f64) -> Option<f64> + Send + Sync {
    move |&tile| match &weights {
        Some(pairs) => {
            let mut pairs = pairs.as_chunks::<2>().0.iter();
            pairs.find(|pair| pair[0].to_bits() == tile.to_bits()).map(|pair| pair[1])
        }
        None => (tile != 0.0).then_some(tile),
    }
}

impl RawPathfinder {
    /// Makes sure of room for this many searches of the whole map.
    pub(crate) fn make_room(&self, searches: usize) -> Result<()> {
        make_room((tile_count(self.inner.bounds())? * BYTES_PER_TILE).saturating_mul(searches))
    }
}

#[wasm_bindgen]
impl RawPathfinder {
    pub fn create(grid: &RawGrid, weights: Option<Vec<f64>>) -> Result<Self> {
        make_room(tile_count(grid.read().bounds())? * BYTES_PER_TILE)?;
        let inner = Pathfinder::try_new(Finder::AStar, &grid.read(), rule(weights))?;
        Ok(Self { inner, grid: grid.clone() })
    }

    pub fn copy(&self) -> Result<Self> {
        self.make_room(1)?;
        Ok(self.clone())
    }

    pub fn set_weights(&mut self, weights: Option<Vec<f64>>) -> Result<()> {
        Ok(self.inner.set_walkable(&self.grid.read(), rule(weights))?)
    }

    pub fn set_finder(&mut self, name: &str) -> Result<()> {
        self.inner.set_finder(name.parse()?);
        Ok(())
    }

    pub fn set_heuristic(&mut self, name: Option<String>) -> Result<()> {
        match name {
            Some(name) => self.inner.set_heuristic(name)?,
            None => self.inner.reset_heuristic(),
        }
        Ok(())
    }

    pub fn set_heuristic_factor(&mut self, factor: f64) -> Result<()> {
        Ok(self.inner.set_heuristic_factor(factor)?)
    }

    pub fn set_diagonal(&mut self, name: &str) -> Result<()> {
        self.inner.set_diagonal(name.parse()?);
        Ok(())
    }

    pub fn set_diagonal_cost(&mut self, cost: f64) -> Result<()> {
        if cost > 2.0 {
            Ok(self.inner.set_last_resort_diagonal_cost(cost)?)
        } else {
            Ok(self.inner.set_diagonal_cost(cost)?)
        }
    }

    pub fn set_size(&mut self, size: usize) -> Result<()> {
        Ok(self.inner.set_size(size)?)
    }

    pub fn set_hex(&mut self, name: Option<String>) -> Result<()> {
        Ok(self.inner.set_hex(name.map(|name| name.parse()).transpose()?)?)
    }

    pub fn set_wrap(&mut self, name: Option<String>) -> Result<()> {
        Ok(self.inner.set_wrap(name.map(|name| name.parse()).transpose()?)?)
    }

    pub fn clear_links(&mut self) {
        self.inner.clear_links();
    }

    pub fn add_links(&mut self, links: &[f64]) -> Result<()> {
        self.make_room(1)?;
        Ok(self.inner.add_links(Records(links).links())?)
    }

    pub fn remove_link(&mut self, link: &[f64]) -> bool {
        Records(link).links().any(|link| self.inner.remove_link(link))
    }

    pub fn prepare(&mut self) -> Result<()> {
        self.make_room(8)?;
        Ok(self.inner.prepare()?)
    }

    pub fn keep_prepared(&mut self) -> Result<()> {
        self.make_room(4)?;
        Ok(self.inner.keep_prepared()?)
    }

    pub fn unprepare(&mut self) {
        self.inner.unprepare();
    }

    pub fn repair(&self, blocks: usize) -> usize {
        self.inner.repair(blocks)
    }

    pub fn prepared_bytes(&self) -> usize {
        self.inner.prepared_bytes()
    }

    pub fn save_prepared(&self) -> Result<Vec<u8>> {
        make_room(self.inner.prepared_bytes().saturating_mul(3))?;
        Ok(self.inner.save_prepared()?)
    }

    pub fn load_prepared(&mut self, bytes: &[u8]) -> Result<()> {
        self.make_room(4)?;
        Ok(self.inner.load_prepared(bytes)?)
    }

    pub fn readiness(&self) -> String {
        let name = match self.inner.readiness() {
            Readiness::Ready => "ready",
            Readiness::Partial => "partial",
            Readiness::Outdated => "outdated",
            Readiness::Kept => "kept",
            _ => "unprepared",
        };
        name.to_owned()
    }
}
