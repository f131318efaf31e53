//! A navigation map with its tables, kept in step through edits.

pub(crate) mod live;
mod reshape;

use std::{collections::VecDeque, sync::Arc};

use crate::{
    Error, Link, Point, Rect,
    map::{
        Edit, Fixtures, Links, NavMap, Rules, TileWeights,
        tables::{Jumps, LightGround, Regions},
    },
    prepared::{Installed, Kept, Made},
    types::sync::Version,
};

const JOURNAL_LENGTH: usize = 1024;

/// Scattered edits are refreshed a square of this side at a time, or tile by tile within one.
const CELL: i32 = 32;

/// What an edit may have done.
#[derive(Clone, Copy)]
struct Change {
    /// If not, it changed only what moves cost, and the regions are spared.
    alters_moves: bool,
    /// Whether it may have opened a way, or made one cheaper.
    eases: bool,
}

impl Change {
    const ANY: Self = Self { alters_moves: true, eases: true };
}

#[derive(Clone, Debug)]
pub(crate) struct World {
    pub(crate) map: NavMap,
    pub(crate) regions: Regions,
    pub(crate) jumps: Jumps,
    pub(crate) light: LightGround,
    /// At most one of these two is set.
    prepared: Option<Installed>,
    kept: Option<Kept>,
    version: Version,
    /// The latest edits: the version before each, and the positions that it touched.
    journal: VecDeque<(Version, Rect)>,
}

impl World {
    pub(crate) fn new(tiles: TileWeights, rules: Rules, links: Links) -> Self {
        let map = NavMap::new(tiles, rules, links);
        let (regions, jumps) = (Regions::new(&map), Jumps::new(&map));
        Self {
            light: LightGround::new(&map),
            map,
            regions,
            jumps,
            prepared: None,
            kept: None,
            version: Version::new(),
            journal: VecDeque::new(),
        }
    }

    /// A world with the default rules, and the tiling and thin walls of the tiles' level.
    pub(crate) fn of(tiles: TileWeights) -> Self {
        let (mut rules, mut links) = (Rules::default(), Links::default());
        if let Some(fixtures) = &tiles.fixtures {
            rules = rules.with_tiling(fixtures.tiling).unwrap_or(rules);
            fixtures.put_up(&mut links, None);
        }
        Self::new(tiles, rules, links)
    }

    /// The fixtures of a grid, if it is another level than the one that this world was made from.
    pub(crate) fn other_level<'a>(&self, new: Option<&'a Arc<Fixtures>>) -> Option<&'a Fixtures> {
        let old = self.map.tiles().fixtures.as_ref();
        // A plain grid has no tiling of its own, so the user's choice outlives a plain level.
        let is_same =
            |new: &Arc<Fixtures>| old.map_or(**new == Fixtures::default(), |it| it == new);
        new.filter(|new| !is_same(new)).map(|new| &**new)
    }

    /// The rules that this world would have on other tiles, if they have a meaning there.
    pub(crate) fn rules_on(&self, tiles: &TileWeights) -> Result<Rules, Error> {
        let (rules, level) = (*self.map.rules(), self.other_level(tiles.fixtures.as_ref()));
        let rules = level.map_or(Ok(rules), |level| rules.with_tiling(level.tiling))?;
        tiles.check_rules(&rules).map(|()| rules)
    }

    /// A world of other tiles or rules, with the same links but for the thin walls of another
    /// level. It is kept prepared if this one is.
    pub(crate) fn remade(&self, mut tiles: TileWeights, rules: Rules) -> Self {
        let (old, mut links) = (&self.map.tiles().fixtures, self.map.links().clone());
        match self.other_level(tiles.fixtures.as_ref()) {
            Some(level) => level.put_up(&mut links, old.as_deref()),
            None => tiles.fixtures.clone_from(old),
        }
        let world = Self::new(tiles, rules, links);
        Self { kept: self.kept.as_ref().map(|kept| kept.emptied(&world.map)), ..world }
    }

    pub(crate) fn version(&self) -> Version {
        self.version
    }

    #[inline]
    pub(crate) fn prepared(&self) -> Option<&Installed> {
        self.prepared.as_ref()
    }

    #[inline]
    pub(crate) fn kept(&self) -> Option<&Kept> {
        self.kept.as_ref()
    }

    /// Makes a change to the world without its room to grow, since still tables go by the numbers of
    /// a map made afresh. If the change fails, the world keeps that room.
    pub(crate) fn change_tightly(
        world: &mut Arc<Self>,
        change: impl FnOnce(&mut Arc<Self>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (map, layout) = (&world.map, world.map.layout());
        if layout.capacity() == layout.bounds() {
            return change(world);
        }
        let mut tight = Arc::new(Self::new(map.tiles().tight(), *map.rules(), map.links().clone()));
        change(&mut tight).map(|()| *world = tight)
    }

    /// Begins to use tables, in place of any others.
    pub(crate) fn install(world: &mut Arc<Self>, made: &Made) -> Result<(), Error> {
        match made {
            Made::Still(_) => Self::change_tightly(world, |world| Self::take_tables(world, made)),
            Made::Kept(..) => Self::take_tables(world, made),
        }
    }

    fn take_tables(world: &mut Arc<Self>, made: &Made) -> Result<(), Error> {
        let (prepared, kept) = match made {
            Made::Still(tables) => (Installed::new(tables, &world.map), None),
            Made::Kept(kept, Some(source)) => (None, kept.caught_up(source, &world.map)),
            Made::Kept(kept, None) => (None, Some(Kept::clone(kept))),
        };
        if prepared.is_none() && kept.is_none() {
            let message = "these tables were prepared for other bounds or another way of moving";
            return Err(Error::Outdated(message.to_owned()));
        }
        let world = Arc::make_mut(world);
        (world.prepared, world.kept) = (prepared, kept);
        Ok(())
    }

    pub(crate) fn unprepare(&mut self) {
        (self.prepared, self.kept) = (None, None);
    }

    /// Areas that hold every position whose moves or weight may have changed since `version`.
    pub(crate) fn changes_since(&self, version: Version) -> Vec<Rect> {
        match self.journal.iter().rposition(|entry| entry.0 == version) {
            _ if version == self.version => Vec::new(),
            Some(first) => self.journal.range(first..).map(|entry| entry.1).collect(),
            None => vec![self.map.layout().bounds()],
        }
    }

    /// Gives tiles on the map new, checked weights and step costs.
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
        let mut change = Change { alters_moves: !changed.is_empty(), eases: !changed.is_empty() };
        for &(tile, weight) in &edit.weights {
            let old = self.map.tiles().weight(tile);
            change.alters_moves |= old.is_some() != weight.is_some();
            change.eases |= weight.is_some_and(|new| old.is_none_or(|old| new < old));
            if let Some(prepared) = &mut self.prepared {
                prepared.note_tile(tile, old, weight);
            }
            if self.map.set_weight(tile, weight) {
                changed.push(tile);
            }
        }
        self.refresh(&mut changed, change);
    }

    /// Adds checked links, or removes them.
    pub(crate) fn set_links(&mut self, links: &[Link], present: bool) {
        for &link in links {
            let mut note = |links: &Links, is_after: bool| {
                self.prepared.iter_mut().for_each(|it| it.note_link(links, link, is_after));
            };
            note(self.map.links(), false);
            self.map.set_link(link, present);
            note(self.map.links(), true);
        }
        self.regions.invalidate_links();
        self.refresh(
            &mut links.iter().flat_map(|link| link.ends()).collect::<Vec<Point>>(),
            Change::ANY,
        );
    }

    fn refresh(&mut self, tiles: &mut [Point], change: Change) {
        let all = tiles.iter().fold(Rect::EMPTY, |all, &tile| all.union(Rect::at(tile)));
        let work = |tiles: Rect| self.map.rules().covering(tiles).grown(2, 2).area();
        if tiles.len().saturating_mul(work(Rect::at(all.min))) > work(all) {
            self.refresh_area(all, change);
        } else if all.width().max(all.height()) > CELL as usize {
            let cell = |tile: &Point| (tile.y.div_euclid(CELL), tile.x.div_euclid(CELL));
            tiles.sort_by_key(cell);
            tiles
                .chunk_by_mut(|a, b| cell(a) == cell(b))
                .for_each(|part| self.refresh(part, change));
        } else {
            // A large unit's positions lag behind the tiles until refreshed, but each one that
            // changes lies in some later area, with all its neighbours.
            for &mut tile in tiles {
                self.refresh_area(Rect::at(tile), change);
            }
        }
    }

    fn refresh_area(&mut self, tiles: Rect, change: Change) {
        if let Some(kept) = &mut self.kept {
            kept.invalidate(&self.map, tiles, change.eases);
        }
        for area in self.map.refresh(tiles) {
            self.jumps.refresh(&self.map, area);
            self.light.refresh(&self.map, area);
            if change.alters_moves {
                self.regions.invalidate(area);
            }
            if self.journal.len() == JOURNAL_LENGTH {
                self.journal.pop_front();
            }
            self.journal.push_back((self.version, area));
            self.version = Version::new();
        }
    }

    #[inline]
    pub(crate) fn is_settled(&self) -> bool {
        !self.regions.is_stale() && !self.light.is_stale()
    }

    /// Does the work that edits put off until the next query.
    pub(crate) fn settle(&mut self) {
        if self.regions.is_stale() {
            self.regions.settle(&self.map);
        }
        if self.light.is_stale() {
            self.light = LightGround::new(&self.map);
        }
    }
}
