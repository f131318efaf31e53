//! What a pathfinder is asked.

use tilepath::{Error, Path, Point, Query, Search};
use wasm_bindgen::prelude::*;

use crate::{
    Result,
    answer::{self, or_reason, pair},
    pathfinder::RawPathfinder,
    record::{Records, Tag},
};

impl RawPathfinder {
    fn query(&self, records: Records<'_>) -> Result<Query<'_>> {
        // With a turn cost, a tile is a node for each direction of arrival.
        self.make_room(if records.has(Tag::TurnCost) { 8 } else { 1 })?;
        Ok(records.options(self.inner.query()))
    }
}

/// Smooths and cuts the path, if that was asked for.
fn finish(query: &Query<'_>, records: Records<'_>, path: Path) -> std::result::Result<Path, Error> {
    let path = if records.has(Tag::Smooth) { query.smooth(&path)? } else { path };
    match records.number(Tag::Cut) {
        Some(budget) => query.cut(&path, budget),
        None => Ok(path),
    }
}

#[wasm_bindgen]
impl RawPathfinder {
    pub fn find_path(&self, x: i32, y: i32, records: &[f64]) -> Result<Vec<f64>> {
        let records = Records(records);
        let query = self.query(records)?;
        let found = query.find_path(Point::new(x, y), records.goal(&self.grid)?);
        let found = found.and_then(|path| finish(&query, records, path));
        or_reason(found.map(|path| answer::path(&path)))
    }

    /// The numbers of tiles visited and in the frontier, those tiles, and then the answer.
    pub fn trace(&self, x: i32, y: i32, records: &[f64]) -> Result<Vec<f64>> {
        let records = Records(records);
        let query = self.query(records)?;
        let limit = records.number(Tag::MaxExpansions).map(|count| count as usize);
        let (mut list, mut visited, mut waiting) = (vec![0.0; 2], 0, Vec::new());
        let found = query.trace(Point::new(x, y), records.goal(&self.grid)?, |visit| {
            list.extend(pair(visit.entry().node));
            visited += 1;
            if Some(visited) == limit {
                waiting = visit.frontier();
            }
        });
        list[..2].copy_from_slice(&[visited as f64, waiting.len() as f64]);
        list.extend(waiting.iter().flat_map(|entry| pair(entry.node)));
        list.extend(or_reason(found.map(|path| answer::path(&path)))?);
        Ok(list)
    }

    pub fn search(&self, x: i32, y: i32, records: &[f64]) -> Result<RawSearch> {
        let records = Records(records);
        Ok(RawSearch(self.query(records)?.search(Point::new(x, y), records.goal(&self.grid)?)?))
    }

    /// The column, row and cost of each tile.
    pub fn range(&self, x: i32, y: i32, budget: f64, records: &[f64]) -> Result<Vec<f64>> {
        let range = self.query(Records(records))?.range(Point::new(x, y), budget);
        or_reason(range.map(|range| {
            range.iter().flat_map(|(at, cost)| [at.x.into(), at.y.into(), cost]).collect()
        }))
    }

    /// The cost of every tile, and then the index of every tile's next step, or -1.
    pub fn field(&self, records: &[f64]) -> Result<Vec<f64>> {
        let records = Records(records);
        let field = self.query(records)?.field(records.flow(&self.grid)?);
        or_reason(field.map(|field| {
            let bounds = field.bounds();
            let index = |at: Point| {
                let offset = at - bounds.origin();
                f64::from(offset.y * bounds.width() as i32 + offset.x)
            };
            let mut list = Vec::with_capacity(2 * bounds.width() * bounds.height());
            list.extend(bounds.points().map(|at| field.cost(at).unwrap_or(f64::INFINITY)));
            list.extend(bounds.points().map(|at| field.next_step(at).map_or(-1.0, index)));
            list
        }))
    }

    /// The length, and then the points.
    pub fn find_walk(&self, x: f64, y: f64, to_x: f64, to_y: f64, radius: f64) -> Result<Vec<f64>> {
        self.make_room(4)?;
        let walk = self.inner.find_walk([x, y], [to_x, to_y], radius);
        or_reason(walk.map(|walk| [&[walk.length()], walk.points().as_flattened()].concat()))
    }

    pub fn weight(&self, x: i32, y: i32) -> Option<f64> {
        self.inner.weight(Point::new(x, y))
    }

    pub fn nearest_standing(&self, x: i32, y: i32) -> Vec<f64> {
        self.inner.nearest_standing(Point::new(x, y)).into_iter().flat_map(pair).collect()
    }

    pub fn neighbours(&self, x: i32, y: i32) -> Vec<f64> {
        self.inner.neighbours(Point::new(x, y)).into_iter().flat_map(pair).collect()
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
}

#[wasm_bindgen]
pub struct RawSearch(Search);

#[wasm_bindgen]
impl RawSearch {
    /// The answer, which is empty until there is one.
    pub fn advance(&mut self, pathfinder: &RawPathfinder, expansions: u32) -> Result<Vec<f64>> {
        pathfinder.make_room(1)?;
        let found = self.0.advance(&pathfinder.inner, expansions.into());
        or_reason(found.map(|path| path.as_ref().map(answer::path).unwrap_or_default()))
    }
}
