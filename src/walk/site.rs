//! The walls that one walk must keep off: the map's own, and those of its query.

use std::sync::{Arc, Mutex};

use bitvec::{slice::BitSlice, vec::BitVec};

use super::{Frame, Ground, Lattice, fences::Fences};
use crate::{
    Error, Point, Rect, Tiling,
    limits::MAX_TILES,
    map::{Geometry, NavMap, Options},
    search::Question,
    types::{
        sync::{Version, lock},
        vector::Vector,
    },
    world::World,
};

/// What a lattice needs that the map does not keep in that form.
#[derive(Debug)]
struct Sheet {
    geometry: Geometry,
    /// None if the map's own bits will do.
    open: Option<BitVec>,
    fences: Fences,
}

/// The latest [`Sheet`], so that walks share one, and an edit costs only the tiles near it.
#[derive(Debug, Default)]
pub(crate) struct Sheets(Mutex<Option<(Version, Arc<Sheet>)>>);

impl Sheets {
    /// None for a map that needs none.
    fn of(&self, world: &World, frame: &Frame) -> Option<Arc<Sheet>> {
        let map = &world.map;
        // A map that has grown has room to spare in its rows.
        let has_own_bits =
            map.geometry().is_plain() && map.layout().capacity() == map.layout().bounds();
        if has_own_bits && !map.links().has_thin_walls() {
            return None;
        }
        let mut latest = lock(&self.0);
        let known = latest.take().filter(|it| it.1.geometry == *map.geometry());
        let sheet = match known {
            Some((version, sheet)) if version == world.version() => sheet,
            _ => {
                let edited = known.and_then(|(version, sheet)| {
                    let changes = world.changes_since(version);
                    let tiles: usize = changes.iter().map(|it| it.area()).sum();
                    let is_little = tiles < map.layout().bounds().area() / 64;
                    Some((Arc::into_inner(sheet)?.open.filter(|_| is_little)?, changes))
                });
                let open = (!has_own_bits).then(|| match edited {
                    Some((open, changes)) => brought_up_to_date(open, map, frame, &changes),
                    None => open_squares(map, frame, map.layout().bounds()),
                });
                Arc::new(Sheet { geometry: *map.geometry(), open, fences: Fences::new(map, frame) })
            }
        };
        *latest = Some((world.version(), Arc::clone(&sheet)));
        Some(sheet)
    }
}

fn brought_up_to_date(mut open: BitVec, map: &NavMap, frame: &Frame, changes: &[Rect]) -> BitVec {
    let bounds = map.layout().bounds();
    for tile in changes.iter().flat_map(|area| area.intersection(bounds).points()) {
        open.set(bit(frame, tile), map.tiles().weight(tile).is_some());
    }
    open
}

pub(crate) struct Site<'a> {
    pub(super) world: &'a World,
    pub(crate) ground: Ground<'a>,
    sheet: Option<Arc<Sheet>>,
    /// The open squares, if the query shuts some.
    overlaid: Option<BitVec>,
}

impl<'a> Site<'a> {
    /// Refuses the options and rules that a walk cannot honour. `unblocked` is in order.
    pub(crate) fn new(
        world: &'a World,
        sheets: &Sheets,
        options: &'a Options,
        unblocked: &'a [Point],
    ) -> Result<Self, Error> {
        let (map, bounds) = (&world.map, world.map.layout().bounds());
        Question::Walk.check(options, map)?;
        let ground = Ground::new(map, options, unblocked);
        let frame = &ground.frame;
        // A long, narrow map of diamonds lies aslant on a lattice that is mostly empty.
        if frame.columns as usize * frame.rows as usize > 4 * MAX_TILES {
            return Err(Error::TooLarge(format!(
                "a map of {} x {} staggered diamonds is too long for a walk; use a path",
                bounds.width(),
                bounds.height()
            )));
        }
        let mut site = Self { world, ground, sheet: sheets.of(world, frame), overlaid: None };
        let mut overlaid = options.area.map(|area| open_squares(map, frame, area));
        for (tile, occupant) in options.occupants() {
            if occupant.blocked && bounds.contains(tile) && unblocked.binary_search(&tile).is_err()
            {
                let open = overlaid.get_or_insert_with(|| BitVec::from_slice(site.open_words()));
                open.set(bit(frame, tile), false);
            }
        }
        site.overlaid = overlaid;
        Ok(site)
    }

    fn open_words(&self) -> &[usize] {
        let own = self.overlaid.as_ref().or(self.sheet.as_ref().and_then(|it| it.open.as_ref()));
        own.map_or(self.world.map.tiles().terrain.open_words(), BitVec::as_raw_slice)
    }

    /// Whether a disc can go straight between two real positions. `goes_on` says that it will not
    /// stop there.
    pub(crate) fn lets_slide(&self, ends: [Vector; 2], radius: f64, goes_on: bool) -> bool {
        let frame = &self.ground.frame;
        let on_lattice = ends.map(|it| frame.lattice_position(it));
        ends.iter().all(|&it| frame.contains(it))
            && self.lattice().lets_slide(on_lattice, radius, frame.slack, goes_on)
    }

    pub(super) fn lattice(&self) -> Lattice<'_> {
        let Frame { columns, rows, .. } = self.ground.frame;
        let fences = self.sheet.as_ref().map(|it| &it.fences).filter(|it| !it.is_empty());
        Lattice { open: self.open_words(), fences, columns, rows }
    }
}

fn bit(frame: &Frame, tile: Point) -> usize {
    let square = frame.square(tile);
    square.y as usize * frame.columns as usize + square.x as usize
}

/// A bit for each square of the lattice, set for the walkable tiles of `area`.
fn open_squares(map: &NavMap, frame: &Frame, area: Rect) -> BitVec {
    let words = (frame.columns as usize * frame.rows as usize).div_ceil(usize::BITS as usize);
    let (layout, mut open) = (map.layout(), BitVec::from_vec(vec![0; words]));
    let tiles: &BitSlice = BitSlice::from_slice(map.tiles().terrain.open_words());
    for row in layout.rows(area) {
        let (first, row) = (layout.point(row.start), &tiles[row.start as usize..row.end as usize]);
        if map.tiling() == Tiling::Squares {
            open[bit(frame, first)..][..row.len()].copy_from_bitslice(row);
        } else {
            row.iter_ones().for_each(|x| open.set(bit(frame, first.shifted(x as i32, 0)), true));
        }
    }
    open
}
