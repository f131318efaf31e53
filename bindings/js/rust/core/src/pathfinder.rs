//! A pathfinder's settings and prepared tables.

use std::rc::Rc;

use tilepath::{Finder, Pathfinder, Readiness};
use wasm_bindgen::prelude::*;

use crate::{
    Result,
    grid::RawGrid,
    record::Records,
    rule::{self, Unlisted},
    shared::{flatten, make_room, tile_count},
};

/// More than the bytes that a pathfinder, a search or a field takes for each tile.
const BYTES_PER_TILE: usize = 64;

#[wasm_bindgen]
pub struct RawPathfinder {
    /// Shared only with a crowd, for the length of its turn.
    pub(crate) inner: Rc<Pathfinder>,
    pub(crate) grid: RawGrid,
}

impl RawPathfinder {
    fn edit(&mut self) -> &mut Pathfinder {
        Rc::make_mut(&mut self.inner)
    }

    /// Makes sure of room for this many searches of the whole map.
    pub(crate) fn make_room(&self, searches: usize) -> Result<()> {
        make_room((tile_count(self.inner.bounds())? * BYTES_PER_TILE).saturating_mul(searches))
    }
}

#[wasm_bindgen]
impl RawPathfinder {
    pub fn create(grid: &RawGrid, weights: Vec<f64>, unlisted: Unlisted) -> Result<Self> {
        make_room(tile_count(grid.read().bounds())? * BYTES_PER_TILE)?;
        let rule = rule::weights(weights, unlisted);
        let inner = Rc::new(Pathfinder::try_new(Finder::AStar, &grid.read(), rule)?);
        Ok(Self { inner, grid: grid.clone() })
    }

    pub fn copy(&self) -> Result<Self> {
        self.make_room(1)?;
        Ok(Self { inner: Rc::new(Pathfinder::clone(&self.inner)), grid: self.grid.clone() })
    }

    pub fn bounds(&self) -> Vec<i32> {
        flatten(self.inner.bounds()).into()
    }

    pub fn set_weights(&mut self, weights: Vec<f64>, unlisted: Unlisted) -> Result<()> {
        let grid = self.grid.clone();
        Ok(self.edit().set_walkable(&grid.read(), rule::weights(weights, unlisted))?)
    }

    pub fn set_step_costs(&mut self, costs: &[f64]) -> Result<()> {
        self.make_room(2)?;
        let grid = self.grid.clone();
        if costs.is_empty() {
            Ok(self.edit().clear_step_cost(&grid.read())?)
        } else {
            Ok(self.edit().set_step_cost(&grid.read(), rule::step_costs(costs))?)
        }
    }

    pub fn set_finder(&mut self, name: &str) -> Result<()> {
        self.edit().set_finder(name.parse()?);
        Ok(())
    }

    pub fn set_heuristic(&mut self, name: Option<String>) -> Result<()> {
        match name {
            Some(name) => self.edit().set_heuristic(name)?,
            None => self.edit().reset_heuristic(),
        }
        Ok(())
    }

    pub fn set_heuristic_factor(&mut self, factor: f64) -> Result<()> {
        Ok(self.edit().set_heuristic_factor(factor)?)
    }

    pub fn set_diagonal(&mut self, name: &str) -> Result<()> {
        self.edit().set_diagonal(name.parse()?);
        Ok(())
    }

    pub fn set_diagonal_cost(&mut self, cost: f64) -> Result<()> {
        if cost > 2.0 {
            Ok(self.edit().set_last_resort_diagonal_cost(cost)?)
        } else {
            Ok(self.edit().set_diagonal_cost(cost)?)
        }
    }

    pub fn set_size(&mut self, size: usize) -> Result<()> {
        Ok(self.edit().set_size(size)?)
    }

    pub fn set_tiling(&mut self, name: &str) -> Result<()> {
        Ok(self.edit().set_tiling(name.parse()?)?)
    }

    pub fn set_wrap(&mut self, name: Option<String>) -> Result<()> {
        Ok(self.edit().set_wrap(name.map(|name| name.parse()).transpose()?)?)
    }

    pub fn clear_links(&mut self) {
        self.edit().clear_links();
    }

    pub fn add_links(&mut self, links: &[f64]) -> Result<()> {
        self.make_room(1)?;
        Ok(self.edit().add_links(Records(links).links())?)
    }

    pub fn remove_link(&mut self, link: &[f64]) -> bool {
        Records(link).links().any(|link| self.edit().remove_link(link))
    }

    pub fn prepare(&mut self) -> Result<()> {
        self.make_room(8)?;
        Ok(self.edit().prepare()?)
    }

    pub fn keep_prepared(&mut self) -> Result<()> {
        self.make_room(4)?;
        Ok(self.edit().keep_prepared()?)
    }

    pub fn unprepare(&mut self) {
        self.edit().unprepare();
    }

    pub fn repair(&self, blocks: usize) -> usize {
        self.inner.repair(blocks)
    }

    pub fn prepared_bytes(&self) -> usize {
        self.inner.prepared_bytes()
    }

    pub fn prepared_shortfall(&self) -> usize {
        self.inner.prepared_shortfall()
    }

    pub fn save_prepared(&self) -> Result<Vec<u8>> {
        make_room(self.inner.prepared_bytes().saturating_mul(3))?;
        Ok(self.inner.save_prepared()?)
    }

    pub fn load_prepared(&mut self, bytes: &[u8]) -> Result<()> {
        self.make_room(4)?;
        Ok(self.edit().load_prepared(bytes)?)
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
