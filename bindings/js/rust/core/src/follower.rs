//! A unit's progress along a path or a walk.

use tilepath::Follower;
use wasm_bindgen::prelude::*;

use crate::{
    Result,
    answer::{or_none, pair},
    pathfinder::RawPathfinder,
    record::Records,
};

#[wasm_bindgen]
pub struct RawFollower(Follower);

#[wasm_bindgen]
impl RawFollower {
    pub fn on_path(
        pathfinder: &RawPathfinder,
        x: i32,
        y: i32,
        records: &[f64],
    ) -> Result<Option<RawFollower>> {
        let path = pathfinder.path(x, y, Records(records))?;
        Ok(or_none(path.and_then(|path| Follower::on_path(&pathfinder.inner, &path)))?.map(Self))
    }

    pub fn on_walk(
        pathfinder: &RawPathfinder,
        body: &[f64],
        records: &[f64],
    ) -> Result<Option<RawFollower>> {
        Ok(or_none(pathfinder.walk(body, records)?)?.map(|walk| Self(Follower::on_walk(&walk))))
    }

    pub fn advance(&mut self, distance: f64) -> f64 {
        self.0.advance(distance)
    }

    pub fn advance_by_cost(&mut self, pathfinder: &RawPathfinder, cost: f64) -> Result<f64> {
        Ok(self.0.advance_by_cost(&pathfinder.inner, cost)?)
    }

    pub fn position(&self) -> Vec<f64> {
        self.0.position().into()
    }

    pub fn tile(&self) -> Vec<f64> {
        pair(self.0.tile()).into()
    }

    pub fn heading(&self) -> Option<Vec<f64>> {
        self.0.heading().map(Vec::from)
    }

    pub fn has_arrived(&self) -> bool {
        self.0.has_arrived()
    }

    pub fn remaining_length(&self) -> f64 {
        self.0.remaining_length()
    }

    pub fn remaining_points(&self) -> Vec<f64> {
        self.0.remaining_points().flatten().collect()
    }

    pub fn is_walkable(&mut self, pathfinder: &RawPathfinder) -> bool {
        self.0.is_walkable(&pathfinder.inner)
    }

    pub fn mend(&mut self, pathfinder: &RawPathfinder) -> Result<bool> {
        if !self.is_walkable(pathfinder) {
            pathfinder.make_room(8)?;
        }
        Ok(or_none(self.0.mend(&pathfinder.inner))?.is_some())
    }
}
