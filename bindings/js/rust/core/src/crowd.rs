//! A crowd whose units are plain numbers.

use std::{mem, rc::Rc};

use tilepath::{Crowd, Pathfinder, Point, Unit};
use wasm_bindgen::prelude::*;

use crate::{Result, answer::pair, pathfinder::RawPathfinder, record::Records};

/// What a saved crowd begins with. The last byte is the version of its form.
const SIGNATURE: [u8; 8] = *b"tpcrowd1";

#[wasm_bindgen]
pub struct RawCrowd {
    inner: Crowd,
    /// Each unit with its number, in the order added, which is also the order of both.
    units: Vec<(u32, Unit)>,
    added: u32,
    /// The pathfinders for the next turn, since one call cannot pass a list of them.
    lent: Vec<Rc<Pathfinder>>,
}

impl RawCrowd {
    fn unit(&self, number: u32) -> Result<Unit> {
        let found = self.units.binary_search_by_key(&number, |entry| entry.0);
        let missing = |_| JsError::new(&format!("unit {number} is not in the crowd"));
        found.map(|index| self.units[index].1).map_err(missing)
    }

    fn number(&self, unit: Unit) -> Option<u32> {
        let index = self.units.binary_search_by_key(&unit, |entry| entry.1).ok()?;
        Some(self.units[index].0)
    }
}

#[wasm_bindgen]
impl RawCrowd {
    pub fn create(seed: u32) -> Self {
        Self { inner: Crowd::new(seed.into()), units: Vec::new(), added: 0, lent: Vec::new() }
    }

    pub fn save(&self) -> Result<Vec<u8>> {
        let numbers: Vec<u32> = self.units.iter().map(|entry| entry.0).collect();
        let saved = postcard::to_allocvec(&(SIGNATURE, self.added, numbers, &self.inner));
        saved.map_err(|cause| JsError::new(&cause.to_string()))
    }

    pub fn load(bytes: &[u8]) -> Result<Self> {
        let read = postcard::from_bytes::<([u8; 8], u32, Vec<u32>, Crowd)>(bytes).ok();
        let sound = read.filter(|(signature, added, numbers, crowd)| {
            *signature == SIGNATURE
                && numbers.len() == crowd.len()
                && numbers.iter().chain([added]).is_sorted_by(|a, b| a < b)
        });
        let (_, added, numbers, inner) = sound.ok_or_else(|| {
            JsError::new(
                "these bytes are not a saved crowd, or are damaged or from a later release",
            )
        })?;
        let units = numbers.into_iter().zip(inner.iter().map(|(unit, _)| unit)).collect();
        Ok(Self { inner, units, added, lent: Vec::new() })
    }

    pub fn add(&mut self, pathfinder: &RawPathfinder, x: i32, y: i32) -> Result<u32> {
        pathfinder.make_room(1)?;
        let number = self.added;
        let next =
            number.checked_add(1).ok_or_else(|| JsError::new("the crowd is out of numbers"))?;
        self.units.push((number, self.inner.add(&pathfinder.inner, Point::new(x, y))?));
        self.added = next;
        Ok(number)
    }

    pub fn remove(&mut self, unit: u32) -> Result<()> {
        self.inner.remove(self.unit(unit)?)?;
        self.units.retain(|entry| entry.0 != unit);
        Ok(())
    }

    pub fn place(&mut self, pathfinder: &RawPathfinder, unit: u32, x: i32, y: i32) -> Result<()> {
        Ok(self.inner.place(&pathfinder.inner, self.unit(unit)?, Point::new(x, y))?)
    }

    pub fn set_goal(
        &mut self,
        pathfinder: &RawPathfinder,
        unit: u32,
        records: &[f64],
    ) -> Result<()> {
        Ok(self.inner.set_goal(self.unit(unit)?, Records(records).goal(&pathfinder.grid)?)?)
    }

    pub fn rules(&self, unit: u32) -> Result<usize> {
        Ok(self.inner.rules(self.unit(unit)?)?)
    }

    pub fn set_rules(&mut self, unit: u32, index: usize) -> Result<()> {
        Ok(self.inner.set_rules(self.unit(unit)?, index)?)
    }

    pub fn set_priority(&mut self, unit: u32, priority: i32) -> Result<()> {
        Ok(self.inner.set_priority(self.unit(unit)?, priority)?)
    }

    pub fn status(&self, unit: u32) -> Result<String> {
        Ok(self.inner.status(self.unit(unit)?)?.to_string().replace(' ', "-"))
    }

    pub fn arrivals(&self) -> Vec<u32> {
        self.inner.arrivals().into_iter().filter_map(|unit| self.number(unit)).collect()
    }

    pub fn is_at_rest(&self) -> bool {
        self.inner.is_at_rest()
    }

    pub fn clear_goal(&mut self, unit: u32) -> Result<()> {
        Ok(self.inner.clear_goal(self.unit(unit)?)?)
    }

    pub fn set_all_goals(&mut self, x: i32, y: i32) {
        self.inner.set_all_goals(Point::new(x, y));
    }

    pub fn set_immovable(&mut self, unit: u32, immovable: bool) -> Result<()> {
        Ok(self.inner.set_immovable(self.unit(unit)?, immovable)?)
    }

    pub fn set_size(&mut self, pathfinder: &RawPathfinder, unit: u32, size: usize) -> Result<()> {
        pathfinder.make_room(1)?;
        Ok(self.inner.set_size(&pathfinder.inner, self.unit(unit)?, size)?)
    }

    pub fn set_speed(&mut self, unit: u32, speed: Option<f64>) -> Result<()> {
        Ok(self.inner.set_speed(self.unit(unit)?, speed)?)
    }

    pub fn position(&self, unit: u32) -> Result<Vec<f64>> {
        Ok(pair(self.inner.position(self.unit(unit)?)?).into())
    }

    pub fn has_arrived(&self, unit: u32) -> Result<bool> {
        Ok(self.inner.has_arrived(self.unit(unit)?)?)
    }

    pub fn unit_at(&self, x: i32, y: i32) -> Option<u32> {
        self.number(self.inner.unit_at(Point::new(x, y))?)
    }

    /// The number, column and row of each unit.
    pub fn units(&self) -> Vec<f64> {
        let units = self.units.iter().zip(self.inner.iter());
        units.flat_map(|(entry, (_, at))| [entry.0.into(), at.x.into(), at.y.into()]).collect()
    }

    pub fn lend(&mut self, pathfinder: &RawPathfinder) {
        self.lent.push(Rc::clone(&pathfinder.inner));
    }

    /// Plays a turn with `pathfinder`, and after it those that were lent.
    pub fn step(&mut self, pathfinder: &RawPathfinder) -> Result<usize> {
        let lent = mem::take(&mut self.lent);
        // Each distinct goal has a table of its own, which is smaller than a search.
        let units = self.units.iter().map(|entry| self.inner.goal(entry.1).ok().flatten());
        let mut goals: Vec<Point> = units.flatten().collect();
        goals.sort_unstable();
        goals.dedup();
        pathfinder.make_room(1 + lent.len() + goals.len() / 32)?;
        let all: Vec<&Pathfinder> =
            [&pathfinder.inner].into_iter().chain(&lent).map(Rc::as_ref).collect();
        Ok(self.inner.step_with(&all)?)
    }
}
