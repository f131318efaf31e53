//! Flow fields.

use tilepath::{Field, Point};
use wasm_bindgen::prelude::*;

use crate::{Result, answer::or_none, pathfinder::RawPathfinder, record::Records};

#[wasm_bindgen]
pub struct RawField(Field);

#[wasm_bindgen]
impl RawField {
    pub fn create(pathfinder: &RawPathfinder, records: &[f64]) -> Result<Option<RawField>> {
        let records = Records(records);
        Ok(or_none(pathfinder.query(records)?.field(records.flow(&pathfinder.grid)?))?.map(Self))
    }

    pub fn costs(&self) -> Vec<f64> {
        self.0.bounds().points().map(|at| self.0.cost(at).unwrap_or(f64::INFINITY)).collect()
    }

    /// The index of every tile's next step, or -1.
    pub fn next(&self) -> Vec<i32> {
        let bounds = self.0.bounds();
        let index = |at: Point| {
            let offset = at - bounds.origin();
            offset.y * bounds.width() as i32 + offset.x
        };
        bounds.points().map(|at| self.0.next_step(at).map_or(-1, index)).collect()
    }

    pub fn direction(&self, x: f64, y: f64) -> Option<Vec<f64>> {
        self.0.direction([x, y]).map(Vec::from)
    }
}
