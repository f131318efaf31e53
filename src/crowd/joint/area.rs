//! The tiles and the units that one joint search is about.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    Unit,
    crowd::{
        board::{Board, Id, Mover, PINNED, tiles},
        random::mix,
    },
    kernel::State,
};

/// The tiles of a first search for a unit of one tile. The last has 128 times as many.
const FIRST_TILES: usize = 32;
const MAX_TILES: usize = 4096;
const MAX_UNITS: usize = 256;

pub(super) struct Area {
    /// The nearest first, in an order that does not depend on how the map numbers them.
    pub(super) tiles: Vec<State>,
    /// The index of each in `tiles`.
    pub(super) indices: FxHashMap<State, u16>,
    /// The tiles one move outside, and those under resting units that are only partly inside.
    pub(super) fence: Vec<State>,
    /// The units at rest, the nearest first, which is the one that the search is for. Units that
    /// are still on their way are left out: they will have gone, or can be pushed.
    pub(super) units: Vec<Id>,
    /// How many of `units` are in the nearest quarter, or all if the area is whole.
    pub(super) near: usize,
    /// Whether no move leads out of it.
    pub(super) is_whole: bool,
    /// Whether it cannot grow.
    pub(super) is_largest: bool,
    /// Changes with its tiles, their moves, and where its units are and are going.
    pub(super) fingerprint: u64,
}

impl Area {
    /// Spreads from a unit, over twice as many tiles for each search that has failed.
    pub(super) fn around(board: &Board<'_>, units: &[Unit], leader: Id, failures: u8) -> Self {
        let (layout, Mover { at, size, .. }) = (board.layout, board.mover(leader));
        let most = ((FIRST_TILES * usize::from(size).pow(2)) << failures).min(MAX_TILES);
        let mut reached: Vec<State> = tiles(layout, at, size).collect();
        let mut indices: FxHashMap<State, u16> = reached.iter().copied().zip(0..).collect();
        let (mut met, mut seen, mut near) = (Vec::new(), FxHashSet::default(), 1);
        let (mut fingerprint, mut count) = (0, 0);
        let mut note = |number: u64| fingerprint = mix(fingerprint ^ number).wrapping_add(1);
        let name = |state: State| {
            let tile = layout.point(state);
            u64::from(tile.x as u32) << 32 | u64::from(tile.y as u32)
        };
        let rests = |&id: &Id| id == leader || board.mover(id).stuck || board.mover(id).settled;
        while let Some(&tile) = reached.get(count).filter(|_| count < most && met.len() < MAX_UNITS)
        {
            count += 1;
            met.extend(board.holder(tile).filter(rests).filter(|&id| seen.insert(id)));
            near = if count <= most / 4 { met.len() } else { near };
            note(name(tile));
            for moves in board.kinds.iter().filter(|it| it.view.map.mask(tile).is_open()) {
                note(0);
                for inward in
                    [false, true].into_iter().take(1 + usize::from(moves.view.map.is_directed()))
                {
                    moves.view.moves(tile, inward, |step| {
                        let end = if inward { step.from } else { step.to };
                        if board.spot(end).holder != PINNED {
                            note(name(end) ^ u64::from(inward) << 63);
                            indices.entry(end).or_insert_with(|| {
                                reached.push(end);
                                (reached.len() - 1) as u16
                            });
                        }
                    });
                }
            }
        }
        let mut fence = reached.split_off(count);
        for it in &fence {
            indices.remove(it);
        }
        let (is_whole, is_full) = (fence.is_empty(), count == MAX_TILES || met.len() == MAX_UNITS);
        met.retain(|&id| {
            let Mover { at, size, kind, .. } = board.mover(id);
            let ends = board.ends(id);
            let goal = ends.first().map_or(0, |&it| name(it) ^ ends.len() as u64);
            [units[id as usize].0, name(at), goal, kind.into()].into_iter().for_each(&mut note);
            let is_inside = tiles(layout, at, size).all(|it| indices.contains_key(&it));
            fence.extend(tiles(layout, at, size).filter(|_| !is_inside));
            is_inside
        });
        let near = if is_whole { met.len() } else { near.min(met.len()) };
        let is_largest = is_whole || is_full;
        Self { tiles: reached, indices, fence, units: met, near, is_whole, is_largest, fingerprint }
    }
}
