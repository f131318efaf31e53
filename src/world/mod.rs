//! A navigation map with its tables, kept in step through edits.

pub(crate) mod live;

use std::collections::VecDeque;

use crate::{
    Link, Point, Rect,
    map::{
        Edit, Links, NavMap, Rules, TileWeights,
        tables::{Jumps, Regions},
    },
    prepared::Installed,
    types::sync::Version,
};

const JOURNAL_LENGTH: usize = 1024;

#[derive(Clone, Debug)]
pub(crate) struct World {
    pub(crate) map: NavMap,
    pub(crate) regions: Regions,
    pub(crate) jumps: Jumps,
    prepared: Option<Installed>,
    version: Version,
    /// The latest edits: the version before each, and the positions that it touched.
    journal: VecDeque<(Version, Rect)>,
}

impl World {
    pub(crate) fn new(tiles: TileWeights, rules: Rules, links: Links) -> Self {
        let map = NavMap::new(tiles, rules, links);
        let (regions, jumps) = (Regions::new(&map), Jumps::new(&map));
        Self {
            map,
            regions,
            jumps,
            prepared: None,
            version: Version::new(),
            journal: VecDeque::new(),
        }
    }

    pub(crate) fn version(&self) -> Version {
        self.version
    }

    #[inline]
    pub(crate) fn prepared(&self) -> Option<&Installed> {
        self.prepared.as_ref()
    }

    pub(crate) fn set_prepared(&mut self, prepared: Option<Installed>) {
        self.prepared = prepared;
    }

    /// Areas that hold every position whose moves or weight may have changed since `version`.
    pub(crate) fn changes_since(&self, version: Version) -> Vec<Rect> {
        match self.journal.iter().rposition(|entry| entry.0 == version) {
            _ if version == self.version => Vec::new(),
            Some(first) => self.journal.range(first..).map(|entry| entry.1).collect(),
            None => vec![self.map.layout().bounds()],
        }
    }

    /// Gives tiles on the map new, checked weights and costs from two tiles.
    pub(crate) fn set_weights(&mut self, edit: &Edit) {
        let mut changed = Vec::new();
        for (tile, extras) in &edit.extras {
            if let Some(prepared) = &mut self.prepared {
                prepared.note_extras(*tile, &self.map.tiles().extras(*tile), extras);
            }
            if self.map.set_extras(*tile, extras) {
                changed.push(*tile);
            }
        }
        for &(tile, weight) in &edit.weights {
            if let Some(prepared) = &mut self.prepared {
                prepared.note_tile(tile, self.map.tiles().weight(tile), weight);
            }
            if self.map.set_weight(tile, weight) {
                changed.push(tile);
            }
        }
        self.refresh(&changed);
    }

    /// Adds checked links, or removes them.
    pub(crate) fn set_links(&mut self, links: &[Link], present: bool) {
        for &link in links {
            self.map.set_link(link, present);
        }
        if let Some(prepared) = &mut self.prepared {
            prepared.note_links(self.map.links());
        }
        self.refresh(&links.iter().flat_map(|link| link.ends()).collect::<Vec<Point>>());
    }

    fn refresh(&mut self, tiles: &[Point]) {
        let all = tiles.iter().fold(Rect::EMPTY, |all, &tile| all.union(Rect::at(tile)));
        let work = |tiles: Rect| self.map.rules().covering(tiles).grown(2, 2).area();
        if tiles.len().saturating_mul(work(Rect::at(all.min))) > work(all) {
            self.refresh_area(all);
        } else {
            // A large unit's positions lag behind the tiles until refreshed, but each one that
            // changes lies in some later area, with all its neighbours.
            for &tile in tiles {
                self.refresh_area(Rect::at(tile));
            }
        }
    }

    fn refresh_area(&mut self, tiles: Rect) {
        for area in self.map.refresh(tiles) {
            self.jumps.refresh(&self.map, area);
            self.regions.invalidate(area);
            if self.journal.len() == JOURNAL_LENGTH {
                self.journal.pop_front();
            }
            self.journal.push_back((self.version, area));
            self.version = Version::new();
        }
    }

    /// Does the work that edits put off until the next query.
    pub(crate) fn settle(&mut self) {
        self.regions.settle(&self.map);
    }
}
