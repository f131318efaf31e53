//! Connected regions, so that a hopeless query needs no search.
//!
//! They are joined from the [`Pieces`] of chunks, so even a door that cuts the map in two costs
//! nothing like a flood. One-way moves count both ways, so on a directed map sharing a region is
//! necessary for a path but not enough; [`OneWays`] knows the rest.

use std::{
    cell::OnceCell,
    mem::take,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicUsize, Ordering},
    },
};

use rustc_hash::FxHashSet;

use super::{
    one_ways::OneWays,
    pieces::{Chunk, Pieces},
    reach::{PieceGraph, Side},
    union_find::UnionFind,
};
use crate::{
    Rect, Region,
    kernel::State,
    map::{Layout, NavMap, View},
};

/// Every query may follow this many one-way moves between zones.
const FEW_ONE_WAYS: usize = 256;
/// With more moves between pieces than this, the zones wait until `leads` has had as much work.
const MANY_MOVES: usize = 8192;

#[derive(Clone, Debug)]
pub(crate) struct Regions {
    pub(super) pieces: Pieces,
    /// By chunk, the numbers on the whole map of its first piece and its first group.
    firsts: Vec<(u32, u32)>,
    of_group: Vec<u32>,
    /// The ends of passages and of steps across the seam, if the map is directed.
    far_moves: Vec<(State, State)>,
    /// How many moves between pieces may have no way back.
    doubtful_moves: usize,
    one_ways: OnceLock<OneWays>,
    /// How many moves `leads` has followed for want of the zones.
    moves_followed: Arc<AtomicUsize>,
    pub(super) census: OnceLock<Vec<Option<Region>>>,
    is_stale: bool,
    has_new_links: bool,
}

impl Regions {
    pub(crate) fn new(map: &NavMap) -> Self {
        let mut regions = Self {
            pieces: Pieces::new(*map.layout()),
            firsts: Vec::new(),
            of_group: Vec::new(),
            far_moves: Vec::new(),
            doubtful_moves: 0,
            one_ways: OnceLock::new(),
            moves_followed: Arc::default(),
            census: OnceLock::new(),
            is_stale: true,
            has_new_links: true,
        };
        regions.settle(map);
        regions
    }

    /// Notes that positions in `area` changed. Many edits then share one `settle`.
    pub(crate) fn invalidate(&mut self, area: Rect) {
        self.is_stale = true;
        self.pieces.invalidate(area);
    }

    pub(crate) fn reshape(&mut self, layout: &Layout) {
        self.pieces.reshape(layout);
        self.invalidate_links();
    }

    pub(crate) fn invalidate_links(&mut self) {
        (self.is_stale, self.has_new_links) = (true, true);
    }

    #[inline]
    pub(crate) fn is_stale(&self) -> bool {
        self.is_stale
    }

    /// Regions are numbered from zero up to this.
    pub(crate) fn count(&self) -> usize {
        self.of_group.iter().max().map_or(0, |&last| last as usize + 1)
    }

    /// The region of an open position.
    #[inline]
    pub(crate) fn of(&self, state: State) -> u32 {
        self.of_group[self.group(self.pieces.of(state)) as usize]
    }

    /// Whether there is a path from one open position to another.
    #[inline]
    pub(crate) fn leads(&self, map: &NavMap, from: State, to: State) -> bool {
        self.of(from) == self.of(to) && (self.doubtful_moves == 0 || self.is_led_to(map, from, to))
    }

    /// Working out the zones takes a look at the whole map, after every edit. So the pieces are
    /// searched instead, until those searches have cost as much.
    fn is_led_to(&self, map: &NavMap, from: State, to: State) -> bool {
        if self.doubtful_moves > MANY_MOVES && self.one_ways.get().is_none() {
            let (view, followed) = (View::plain(map), self.moves_followed.load(Ordering::Relaxed));
            let graph = PieceGraph::new(&view, &self.pieces, &[]);
            let allowed = self.doubtful_moves.saturating_sub(followed);
            let mut left = allowed;
            let answer = graph.leads(graph.piece(from), &mut Side::new(graph.piece(to)), &mut left);
            self.moves_followed.fetch_add(allowed - left, Ordering::Relaxed);
            if let Some(answer) = answer {
                return answer;
            }
        }
        let [start, goal] = [from, to].map(|end| self.zone(end));
        start == goal || self.one_ways().reach(start, Some(goal)).contains(&goal)
    }

    /// The region of each group of a chunk.
    pub(super) fn of_groups(&self, chunk: usize) -> &[u32] {
        &self.of_group[self.firsts[chunk].1 as usize..][..self.pieces.chunks[chunk].groups as usize]
    }

    /// A quick test for the positions of its region that one-way moves do not keep `from` out of.
    /// Where there are very many such moves, it passes them all.
    #[inline]
    pub(crate) fn may_lead(&self, from: State) -> impl Fn(State) -> bool {
        let is_quick = (1..=MANY_MOVES).contains(&self.doubtful_moves)
            && self.one_ways().len() <= FEW_ONE_WAYS;
        let reached = OnceCell::<FxHashSet<u32>>::new();
        move |to: State| {
            !is_quick || {
                let [start, goal] = [from, to].map(|end| self.zone(end));
                start == goal
                    || reached.get_or_init(|| self.one_ways().reach(start, None)).contains(&goal)
            }
        }
    }

    /// Squares of the map that between them hold every position of the regions that pass `test`.
    pub(crate) fn areas(&self, test: impl Fn(u32) -> bool) -> Vec<Rect> {
        let holds = |&chunk: &usize| self.of_groups(chunk).iter().any(|&it| test(it));
        (0..self.pieces.chunks.len()).filter(holds).map(|it| self.pieces.area(it)).collect()
    }

    /// Most edits leave the pieces joined as they were, and then nothing is joined again.
    pub(crate) fn settle(&mut self, map: &NavMap) {
        (self.is_stale, self.census) = (false, OnceLock::new());
        if self.pieces.settle(map) | take(&mut self.has_new_links) | map.wraps() {
            self.join(map);
        }
    }

    fn join(&mut self, map: &NavMap) {
        let (mut pieces, mut groups) = (0, 0);
        self.firsts.clear();
        for chunk in &self.pieces.chunks {
            self.firsts.push((pieces, groups));
            (pieces, groups) = (pieces + chunk.pieces, groups + chunk.groups);
        }
        let (mut sets, mut one_ways) = (UnionFind::new(groups), 0);
        for (number, chunk) in self.chunks() {
            let group = |chunk: usize, group: u16| self.firsts[chunk].1 + u32::from(group);
            for &(own, other, theirs) in &chunk.joins {
                sets.join(group(number, own), group(other as usize, theirs));
            }
            one_ways += chunk.one_ways_inside.len() + chunk.one_ways_out.len();
        }
        let mut far_moves = Vec::new();
        let mut note = |from: State, to: State| {
            let [a, b] = [from, to].map(|end| self.pieces.of(end));
            sets.join(self.group(a), self.group(b));
            far_moves.extend((map.is_directed() && a != b).then_some((from, to)));
        };
        for (from, to, _) in map.links().passages() {
            if let (Some(from), Some(to)) = (map.standing(from), map.standing(to)) {
                note(from, to);
            }
        }
        map.for_each_seam_step(&mut note);
        (self.doubtful_moves, self.far_moves) = (one_ways + far_moves.len(), far_moves);
        (self.of_group, self.one_ways) = (sets.into_numbers().0, OnceLock::new());
        self.moves_followed = Arc::default();
    }

    #[inline]
    fn one_ways(&self) -> &OneWays {
        self.one_ways.get_or_init(|| {
            let mut zones = UnionFind::new(self.chunks().map(|it| it.1.pieces).sum());
            let far = self.far_moves.iter().map(|&(a, b)| (self.pieces.of(a), self.pieces.of(b)));
            let mut moves: Vec<(u32, u32)> =
                far.map(|(a, b)| (self.piece(a), self.piece(b))).collect();
            for (number, chunk) in self.chunks() {
                let ends = |(own, other, label): (u16, u32, u16)| {
                    (self.piece((number, own)), self.piece((other as usize, label)))
                };
                chunk.seams.iter().map(|&it| ends(it)).for_each(|(a, b)| zones.join(a, b));
                let inside = chunk.one_ways_inside.iter().map(|&(a, b)| (a, number as u32, b));
                moves.extend(inside.chain(chunk.one_ways_out.iter().copied()).map(ends));
            }
            OneWays::new(zones, moves)
        })
    }

    fn chunks(&self) -> impl Iterator<Item = (usize, &Chunk)> {
        self.pieces.chunks.iter().enumerate()
    }

    #[inline]
    fn piece(&self, (chunk, label): (usize, u16)) -> u32 {
        self.firsts[chunk].0 + u32::from(label)
    }

    #[inline]
    fn group(&self, (chunk, label): (usize, u16)) -> u32 {
        self.firsts[chunk].1 + u32::from(self.pieces.chunks[chunk].group(label))
    }

    #[inline]
    fn zone(&self, state: State) -> u32 {
        self.one_ways().zone(self.piece(self.pieces.of(state)))
    }
}
