//! Tables that take seconds to make and answer in microseconds.
//!
//! An even map with the default movement gets a [`Hierarchy`], which answers a plain query outright.
//! Every map gets [`Landmarks`], which sharpen the estimate of any other search for a cheapest path.

mod contraction;
mod corners;
mod hierarchy;
mod labels;
mod landmarks;
mod lookup;
mod meter;
mod offers;
mod rows;
mod side;
mod visible_corners;
mod witness;

use std::{cmp::Ordering, sync::Arc};

use hierarchy::Hierarchy;
pub(crate) use landmarks::Bound;
use landmarks::{Landmarks, MAX_LANES};
pub(crate) use lookup::Lookup;
pub(crate) use meter::Meter;
use meter::Stop;
pub(crate) use side::LookupTables;

use crate::{
    Error, Point,
    map::{
        Extras, Links, NavMap, Rules, TileWeights,
        tables::{Jumps, Regions},
    },
};

/// Beside a hierarchy, landmarks only stand in for it, so a few will do.
const LANES_BESIDE_HIERARCHY: usize = 8;
const ROW_BYTES: usize = 4 * LANES_BESIDE_HIERARCHY;

#[derive(Debug)]
pub(crate) struct Tables {
    /// The map that they were made from.
    tiles: TileWeights,
    rules: Rules,
    links: Links,
    hierarchy: Option<Hierarchy>,
    landmarks: Option<Landmarks>,
}

impl Tables {
    /// None if no method fits the budget.
    pub(crate) fn new(
        map: &NavMap,
        regions: &Regions,
        jumps: &Jumps,
        budget: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Error> {
        let (tiles, links) = (map.tiles().clone(), map.links().clone());
        let mut tables =
            Self { tiles, rules: *map.rules(), links, hierarchy: None, landmarks: None };
        let spare = |tables: &Self| budget.saturating_sub(tables.bytes());
        if Hierarchy::suits(map) {
            let kept_for_landmarks =
                ROW_BYTES.saturating_mul(map.layout().states()).min(spare(&tables) / 4);
            tables.hierarchy = Stop::sort(Hierarchy::new(
                map,
                jumps,
                spare(&tables) - kept_for_landmarks,
                ROW_BYTES,
                meter,
            ))?;
        }
        meter.stage(1.0);
        let lanes = if tables.hierarchy.is_some() { LANES_BESIDE_HIERARCHY } else { MAX_LANES };
        let corners = tables.hierarchy.as_ref().map_or(0, |hierarchy| hierarchy.points.len());
        let room = spare(&tables).saturating_sub(ROW_BYTES * corners);
        tables.landmarks = Stop::sort(Landmarks::new(map, regions, lanes, room, meter))?;
        if let (Some(hierarchy), Some(landmarks)) = (&mut tables.hierarchy, &tables.landmarks) {
            let states = hierarchy.points.iter().map(|&corner| map.layout().state_inside(corner));
            hierarchy.landmarks =
                Some(landmarks.select(states, map.positions().lightest().costs[0]));
        }
        Stop::sort(meter.report(1, 1))?;
        Ok((tables.hierarchy.is_some() || tables.landmarks.is_some()).then_some(tables))
    }

    pub(crate) fn bytes(&self) -> usize {
        let parts = self.hierarchy.as_ref().map_or(0, Hierarchy::bytes)
            + self.landmarks.as_ref().map_or(0, Landmarks::bytes);
        size_of::<Self>()
            + self.tiles.terrain.bytes()
            + self.links.bytes()
            + parts
            + self.tiles.step_costs.as_ref().map_or(0, crate::map::StepCosts::bytes)
    }

    /// How a tile of this weight compares with the one that the tables were made for.
    fn compare(&self, tile: Point, weight: Option<f64>) -> Ordering {
        weight.unwrap_or(f64::INFINITY).total_cmp(&self.tiles.weight(tile).unwrap_or(f64::INFINITY))
    }
}

/// Tables, and how today's map differs from theirs. That is a comparison of the two maps and not a
/// count of edits, so a door that opens and shuts again leaves the tables as good as new.
#[derive(Clone, Debug)]
pub(crate) struct Installed {
    tables: Arc<Tables>,
    cheaper_tiles: usize,
    dearer_tiles: usize,
    /// Less if the links now allow something cheaper, and greater if they only allow less.
    links: Ordering,
}

impl Installed {
    /// None if the tables are for another size of map or way of moving.
    pub(crate) fn new(tables: Arc<Tables>, map: &NavMap) -> Option<Self> {
        if (tables.tiles.layout, tables.rules) != (*map.layout(), *map.rules())
            || tables.tiles.step_costs.is_some() != map.has_step_costs()
        {
            return None;
        }
        let mut installed =
            Self { tables, cheaper_tiles: 0, dearer_tiles: 0, links: Ordering::Equal };
        for tile in map.layout().bounds().points() {
            installed.note_tile(
                tile,
                installed.tables.tiles.weight(tile),
                map.tiles().weight(tile),
            );
            if map.has_step_costs() {
                installed.note_extras(
                    tile,
                    &installed.tables.tiles.extras(tile),
                    &map.tiles().extras(tile),
                );
            }
        }
        installed.note_links(map.links());
        Some(installed)
    }

    pub(crate) fn note_tile(&mut self, tile: Point, old: Option<f64>, new: Option<f64>) {
        let (old, new) = (self.tables.compare(tile, old), self.tables.compare(tile, new));
        self.note_change(old, new);
    }

    pub(crate) fn note_extras(&mut self, tile: Point, old: &Extras, new: &Extras) {
        for (way, prepared) in self.tables.tiles.extras(tile).iter().enumerate() {
            self.note_change(old[way].total_cmp(prepared), new[way].total_cmp(prepared));
        }
    }

    fn note_change(&mut self, old: Ordering, new: Ordering) {
        self.cheaper_tiles =
            self.cheaper_tiles + usize::from(new.is_lt()) - usize::from(old.is_lt());
        self.dearer_tiles = self.dearer_tiles + usize::from(new.is_gt()) - usize::from(old.is_gt());
    }

    pub(crate) fn note_links(&mut self, links: &Links) {
        self.links = match links {
            _ if *links == self.tables.links => Ordering::Equal,
            _ if links.allow_no_more_than(&self.tables.links) => Ordering::Greater,
            _ => Ordering::Less,
        };
    }

    #[inline]
    pub(crate) fn is_exact(&self) -> bool {
        self.cheaper_tiles == 0 && self.dearer_tiles == 0 && self.links.is_eq()
    }

    #[inline]
    pub(crate) fn hierarchy(&self) -> Option<&Hierarchy> {
        self.tables.hierarchy.as_ref().filter(|_| self.is_exact())
    }

    #[inline]
    pub(crate) fn landmarks(&self) -> Option<&Landmarks> {
        self.tables.landmarks.as_ref().filter(|_| self.cheaper_tiles == 0 && self.links.is_ge())
    }
}
