//! Tables that take time to make and answer far sooner than a search.
//!
//! *Still* tables suit a map that seldom changes. An even map with the default movement gets a
//! [`Hierarchy`], which answers a query outright. Every map gets [`Landmarks`], which sharpen the
//! estimate of any other search for a cheapest path. [`Kept`] tables follow every edit.

mod contraction;
mod corners;
mod hierarchy;
mod installed;
mod kept;
mod labels;
mod landmarks;
mod lookup;
mod meter;
mod offers;
mod passages;
mod rows;
mod side;
mod stored;
mod visible_corners;
mod witness;
mod words;

use std::sync::Arc;

use hierarchy::Hierarchy;
pub(crate) use installed::Installed;
pub(crate) use kept::{Blocks, Distances, Kept};
pub(crate) use landmarks::Bound;
use landmarks::{Landmarks, MAX_LANES};
pub(crate) use lookup::Lookup;
pub(crate) use meter::Meter;
use meter::Stop;
pub(crate) use passages::Passages;
pub(crate) use side::LookupTables;

use crate::{
    Error, Repair,
    map::{
        Links, NavMap, Rules, StepCosts, TileWeights,
        tables::{Jumps, Regions},
    },
};

/// Beside a hierarchy, landmarks only stand in for it, so a few will do.
const LANES_BESIDE_HIERARCHY: usize = 8;
const ROW_BYTES: usize = 4 * LANES_BESIDE_HIERARCHY;

/// All that a navigation map is made from. It is a small part of one, and so is quick to copy.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    tiles: TileWeights,
    rules: Rules,
    links: Links,
}

impl Source {
    pub(crate) fn of(map: &NavMap) -> Self {
        Self { tiles: map.tiles().tight(), rules: *map.rules(), links: map.links().clone() }
    }

    /// Whether the map has the same size and way of moving, whatever its tiles and links.
    fn has_shape_of(&self, map: &NavMap) -> bool {
        (self.tiles.layout.geometry(), &self.rules) == (map.geometry(), map.rules())
            && self.tiles.step_costs.is_some() == map.has_step_costs()
    }

    fn bytes(&self) -> usize {
        let step_costs = self.tiles.step_costs.as_ref().map_or(0, StepCosts::bytes);
        self.tiles.terrain.bytes() + self.links.bytes() + step_costs
    }
}

/// Tables of either kind.
#[derive(Clone, Debug)]
pub(crate) enum Made {
    Still(Arc<Tables>),
    /// With the map that they were made from, if it may have been edited since.
    Kept(Box<Kept>, Option<Arc<Source>>),
}

impl Made {
    /// Kept tables if there is a way to `repair` them. None if no still tables fit the budget.
    pub(crate) fn new(
        source: Source,
        repair: Option<Repair>,
        budget: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Error> {
        let map = NavMap::new(source.tiles, source.rules, source.links);
        let Some(repair) = repair else {
            return Ok(
                Tables::new(&map, budget, meter)?.map(|tables| Self::Still(Arc::new(tables)))
            );
        };
        let mut kept = Kept::empty(&map, repair, budget);
        Stop::sort(kept.fill(&map, meter))?;
        Ok(Some(Self::Kept(kept.into(), Some(Arc::new(Source::of(&map))))))
    }

    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::Still(tables) => tables.bytes(),
            Self::Kept(kept, _) => kept.bytes(),
        }
    }
}

/// Still tables.
#[derive(Debug)]
pub(crate) struct Tables {
    source: Source,
    hierarchy: Option<Hierarchy>,
    /// Set if the hierarchy leaves out the map's passages.
    passages: Option<Passages>,
    landmarks: Option<Landmarks>,
}

impl Tables {
    fn empty(map: &NavMap) -> Self {
        Self {
            source: Source::of(map),
            hierarchy: None,
            passages: Passages::of(map),
            landmarks: None,
        }
    }

    /// None if no method fits the budget.
    fn new(map: &NavMap, budget: usize, meter: &mut Meter<'_>) -> Result<Option<Self>, Error> {
        let mut tables = Self::empty(map);
        let spare = |tables: &Self| budget.saturating_sub(tables.bytes());
        let bare = tables.bare(map);
        if Hierarchy::suits(bare) {
            let kept_for_landmarks =
                ROW_BYTES.saturating_mul(map.layout().states()).min(spare(&tables) / 4);
            tables.hierarchy = Stop::sort(Hierarchy::new(
                bare,
                &Jumps::new(bare),
                spare(&tables) - kept_for_landmarks,
                ROW_BYTES,
                meter,
            ))?;
        }
        tables.passages.take_if(|_| tables.hierarchy.is_none());
        meter.stage(1.0);
        let lanes = if tables.hierarchy.is_some() { LANES_BESIDE_HIERARCHY } else { MAX_LANES };
        let corners = tables.hierarchy.as_ref().map_or(0, |hierarchy| hierarchy.points.len());
        let room = spare(&tables).saturating_sub(ROW_BYTES * corners);
        tables.landmarks = Stop::sort(Landmarks::new(map, &Regions::new(map), lanes, room, meter))?;
        tables.finish(map);
        Stop::sort(meter.report(1, 1))?;
        Ok((tables.hierarchy.is_some() || tables.landmarks.is_some()).then_some(tables))
    }

    /// The map that the hierarchy is for.
    fn bare<'a>(&'a self, map: &'a NavMap) -> &'a NavMap {
        self.passages.as_ref().map_or(map, |passages| &passages.bare)
    }

    /// Adds what is quick to work out from the rest, and so is never saved.
    fn finish(&mut self, map: &NavMap) {
        if let (Some(hierarchy), Some(landmarks)) = (&mut self.hierarchy, &self.landmarks) {
            let states = hierarchy.points.iter().map(|&corner| map.layout().state_inside(corner));
            hierarchy.landmarks =
                Some(landmarks.select(states, map.positions().lightest().costs[0]));
        }
        if let Some((passages, hierarchy)) = self.passages.take().zip(self.hierarchy.as_ref()) {
            self.passages = passages.measured(hierarchy, self.landmarks.as_ref());
            self.hierarchy.take_if(|_| self.passages.is_none());
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        let parts = self.hierarchy.as_ref().map_or(0, Hierarchy::bytes)
            + self.passages.as_ref().map_or(0, Passages::bytes)
            + self.landmarks.as_ref().map_or(0, Landmarks::bytes);
        size_of::<Self>() + self.source.bytes() + parts
    }
}
