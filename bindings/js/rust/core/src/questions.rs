//! What a pathfinder is asked.

use tilepath::{Error, Path, Point, Query, Search, Walk};
use wasm_bindgen::prelude::*;

use crate::{
    Result,
    answer::{self, or_reason, pair},
    pathfinder::RawPathfinder,
    record::{Records, Tag},
};

impl RawPathfinder {
    pub(crate) fn query(&self, records: Records<'_>) -> Result<Query<'_>> {
        // With a turn cost, a tile is a node for each direction of arrival.
        self.make_room(if records.has(Tag::TurnCost) { 8 } else { 1 })?;
        Ok(records.options(self.inner.query()))
    }

    /// The library's answer, smoothed and cut if that was asked for.
    pub(crate) fn path(
        &self,
        x: i32,
        y: i32,
        records: Records<'_>,
    ) -> Result<std::result::Result<Path, Error>> {
        let query = self.query(records)?;
        Ok(query.find_path(Point::new(x, y), records.goal(&self.grid)?).and_then(|path| {
            let path = if records.has(Tag::Smooth) { query.smooth(&path)? } else { path };
            match records.number(Tag::Cut) {
                Some(budget) => query.cut(&path, budget),
                None => Ok(path),
            }
        }))
    }

    /// `body` is the start, the goal and the radius.
    pub(crate) fn walk(
        &self,
        body: &[f64],
        records: &[f64],
    ) -> Result<std::result::Result<Walk, Error>> {
        self.make_room(4)?;
        let [x, y, to_x, to_y, radius] = body.try_into()?;
        Ok(self.query(Records(records))?.find_walk([x, y], [to_x, to_y], radius))
    }
}

#[wasm_bindgen]
impl RawPathfinder {
    pub fn find_path(&self, x: i32, y: i32, records: &[f64]) -> Result<Vec<f64>> {
        or_reason(self.path(x, y, Records(records))?.map(|path| answer::path(&path)))
    }

    pub fn plan_turns(
        &self,
        x: i32,
        y: i32,
        per_turn: f64,
        left: f64,
        records: &[f64],
    ) -> Result<Vec<f64>> {
        self.make_room(8)?;
        let records = Records(records);
        let plan =
            self.query(records)?.plan_turns((x, y), records.goal(&self.grid)?, per_turn, left);
        or_reason(plan.map(|plan| answer::plan(&plan)))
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

    pub fn find_walk(&self, body: &[f64], records: &[f64]) -> Result<Vec<f64>> {
        or_reason(self.walk(body, records)?.map(|walk| answer::walk(&walk)))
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
