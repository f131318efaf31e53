//! Still tables in use, and how far they hold.

use std::{cmp::Ordering, sync::Arc};

use super::{Hierarchy, Landmarks, Passages, Tables};
use crate::{
    Link, Point,
    map::{Extras, Links, NavMap},
};

/// Tables, and how today's map differs from theirs. That is a comparison of the two maps and not a
/// count of edits, so a door that opens and shuts again leaves the tables as good as new.
#[derive(Clone, Debug)]
pub(crate) struct Installed {
    pub(crate) tables: Arc<Tables>,
    /// How many tiles, steps and links now allow something cheaper.
    cheaper: usize,
    /// How many now cost more, or have closed.
    dearer: usize,
}

impl Installed {
    /// None if the tables are for another size of map or way of moving.
    pub(crate) fn new(tables: &Arc<Tables>, map: &NavMap) -> Option<Self> {
        let (then, links) = (&tables.source, map.links());
        if !then.has_shape_of(map) {
            return None;
        }
        let (cheaper, dearer) = (links.count_freer(&then.links), then.links.count_freer(links));
        let mut installed = Self { tables: Arc::clone(tables), cheaper, dearer };
        for tile in map.layout().bounds().points() {
            installed.note_tile(tile, then.tiles.weight(tile), map.tiles().weight(tile));
            if map.has_step_costs() {
                installed.note_extras(tile, &then.tiles.extras(tile), &map.tiles().extras(tile));
            }
        }
        Some(installed)
    }

    pub(crate) fn note_tile(&mut self, tile: Point, old: Option<f64>, new: Option<f64>) {
        let prepared = self.tables.source.tiles.weight(tile).unwrap_or(f64::INFINITY);
        let [old, new] = [old, new].map(|it| it.unwrap_or(f64::INFINITY).total_cmp(&prepared));
        self.note_change(old, new);
    }

    pub(crate) fn note_extras(&mut self, tile: Point, old: &Extras, new: &Extras) {
        for (way, prepared) in self.tables.source.tiles.extras(tile).iter().enumerate() {
            self.note_change(old[way].total_cmp(prepared), new[way].total_cmp(prepared));
        }
    }

    fn note_change(&mut self, old: Ordering, new: Ordering) {
        self.cheaper = self.cheaper + usize::from(new.is_lt()) - usize::from(old.is_lt());
        self.dearer = self.dearer + usize::from(new.is_gt()) - usize::from(old.is_gt());
    }

    /// Is called before a link changes, to take back what its place added to the counts, and again
    /// afterwards, to add what it does now.
    pub(crate) fn note_link(&mut self, links: &Links, link: Link, is_after: bool) {
        let then = &self.tables.source.links;
        let change = if is_after { usize::wrapping_add } else { usize::wrapping_sub };
        self.cheaper = change(self.cheaper, links.count_freer_at(then, link));
        self.dearer = change(self.dearer, then.count_freer_at(links, link));
    }

    #[inline]
    pub(crate) fn is_exact(&self) -> bool {
        self.cheaper == 0 && self.dearer == 0
    }

    #[inline]
    pub(crate) fn hierarchy(&self) -> Option<&Hierarchy> {
        self.tables.hierarchy.as_ref().filter(|_| self.is_exact())
    }

    /// What the [`hierarchy`](Self::hierarchy) leaves out.
    #[inline]
    pub(crate) fn passages(&self) -> Option<&Passages> {
        self.tables.passages.as_ref()
    }

    #[inline]
    pub(crate) fn landmarks(&self) -> Option<&Landmarks> {
        self.tables.landmarks.as_ref().filter(|_| self.cheaper == 0)
    }
}
