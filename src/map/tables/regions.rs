//! Connected regions, so that a hopeless query needs no search.
//!
//! Each 64 x 64 chunk is labelled on its own, and the chunks' pieces are then joined along their
//! seams. An edit relabels one chunk and repeats the join, so even a door that cuts the map in two
//! costs nothing like a flood. One-way moves count both ways, so on a directed map sharing a region
//! is necessary for a path but not enough; [`OneWays`] knows the rest.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::{one_ways::OneWays, union_find::UnionFind};
use crate::{
    Point, Rect,
    kernel::State,
    map::{Layout, MoveMask, NavMap, View},
    types::movement::{Direction, Directions},
};

const SIDE: usize = 64;
/// Every query may follow this many one-way moves between zones.
const FEW_ONE_WAYS: usize = 256;
const WEST: u8 = Direction::WEST.bit();
const NORTH: u8 = Direction::NORTH.bit();
const NORTH_WEST: u8 = Direction::NORTH_WEST.bit();
const NORTH_EAST: u8 = Direction::NORTH_EAST.bit();

#[derive(Clone, Debug, Default)]
struct Chunk {
    pieces: u32,
    /// Its first piece's place in `Regions::of_piece`.
    first_piece: u32,
    /// A piece of this chunk, another chunk, and the piece of that one that it touches.
    seams: Vec<(u16, u32, u16)>,
    /// The ends of steps out of its positions that cannot be taken back.
    one_ways: Vec<(State, State)>,
    needs_labels: bool,
    needs_seams: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Regions {
    layout: Layout,
    chunks_across: usize,
    chunks: Vec<Chunk>,
    /// The piece of its chunk that each open position is in.
    labels: Vec<u16>,
    of_piece: Vec<u32>,
    one_ways: OneWays,
    stale: bool,
}

/// The neighbours that this position can step to and back from, as bits.
#[inline]
fn joined(view: &View<'_>, state: State, mask: MoveMask) -> u8 {
    let outward = mask.moves() & view.directions();
    if mask.is_rough() && view.map.is_directed() {
        outward & view.moves_into(state, mask).0
    } else {
        outward
    }
}

impl Regions {
    pub(crate) fn new(map: &NavMap) -> Self {
        let (layout, bounds) = (*map.layout(), map.layout().bounds());
        let chunks_across = bounds.width().div_ceil(SIDE);
        let mut regions = Self {
            layout,
            chunks_across,
            chunks: vec![Chunk::default(); chunks_across * bounds.height().div_ceil(SIDE)],
            labels: vec![0; layout.states()],
            of_piece: Vec::new(),
            one_ways: OneWays::default(),
            stale: true,
        };
        regions.invalidate(bounds);
        regions.settle(map);
        regions
    }

    /// Notes that positions in `area` changed. Many edits then share one `settle`.
    pub(crate) fn invalidate(&mut self, area: Rect) {
        self.stale = true;
        for number in self.chunks_in(area) {
            self.chunks[number].needs_labels = true;
        }
    }

    #[inline]
    pub(crate) fn is_stale(&self) -> bool {
        self.stale
    }

    /// Regions are numbered from zero up to this.
    pub(crate) fn count(&self) -> usize {
        self.of_piece.iter().max().map_or(0, |&last| last as usize + 1)
    }

    /// The region of an open position.
    #[inline]
    pub(crate) fn of(&self, state: State) -> u32 {
        self.of_piece[self.piece(state) as usize]
    }

    /// Whether there is a path from one open position to another.
    #[inline]
    pub(crate) fn leads(&self, from: State, to: State) -> bool {
        let [start, goal] = [from, to].map(|end| self.one_ways.zone(self.piece(end)));
        self.of(from) == self.of(to)
            && (start == goal || self.one_ways.reach(start, Some(goal)).contains(&goal))
    }

    /// A quick test for the positions of its region that one-way moves do not keep `from` out of.
    /// Where there are very many such moves, it passes them all.
    #[inline]
    pub(crate) fn may_lead(&self, from: State) -> impl Fn(State) -> bool {
        let (start, reached) =
            (self.one_ways.zone(self.piece(from)), OnceCell::<FxHashSet<u32>>::new());
        move |to: State| {
            let goal = self.one_ways.zone(self.piece(to));
            start == goal
                || self.one_ways.len() > FEW_ONE_WAYS
                || reached.get_or_init(|| self.one_ways.reach(start, None)).contains(&goal)
        }
    }

    /// Squares of the map that between them hold every position of the regions that pass `test`.
    pub(crate) fn areas(&self, test: impl Fn(u32) -> bool) -> Vec<Rect> {
        let holds = |chunk: &Chunk| {
            self.of_piece[chunk.first_piece as usize..][..chunk.pieces as usize]
                .iter()
                .any(|&it| test(it))
        };
        (0..self.chunks.len())
            .filter(|&it| holds(&self.chunks[it]))
            .map(|it| self.area(it))
            .collect()
    }

    pub(crate) fn settle(&mut self, map: &NavMap) {
        let view = View::plain(map);
        for number in 0..self.chunks.len() {
            if std::mem::take(&mut self.chunks[number].needs_labels) {
                self.label(&view, number);
                self.find_one_ways(&view, number);
                for neighbour in self.chunks_in(self.area(number).grown(1, 1)) {
                    self.chunks[neighbour].needs_seams = true;
                }
            }
        }
        let mut pieces = 0;
        for number in 0..self.chunks.len() {
            if std::mem::take(&mut self.chunks[number].needs_seams) {
                self.find_seams(&view, number);
            }
            self.chunks[number].first_piece = pieces;
            pieces += self.chunks[number].pieces;
        }
        let mut sets = UnionFind::new(pieces);
        for chunk in &self.chunks {
            for &(own, other, label) in &chunk.seams {
                let other = self.chunks[other as usize].first_piece + u32::from(label);
                sets.join(chunk.first_piece + u32::from(own), other);
            }
        }
        let mut moves = Vec::new();
        let mut note = |from: State, to: State| moves.push((self.piece(from), self.piece(to)));
        for (from, to, _) in map.links().passages() {
            if let (Some(from), Some(to)) = (map.standing(from), map.standing(to)) {
                note(from, to);
            }
        }
        map.for_each_seam_step(&mut note);
        self.chunks.iter().flat_map(|chunk| &chunk.one_ways).for_each(|&(from, to)| note(from, to));
        let zones = map.is_directed().then(|| sets.clone());
        for &(from, to) in &moves {
            sets.join(from, to);
        }
        self.one_ways = zones.map(|zones| OneWays::new(zones, moves)).unwrap_or_default();
        (self.of_piece, self.stale) = (sets.into_numbers().0, false);
    }

    fn find_one_ways(&mut self, view: &View<'_>, number: usize) {
        let (layout, area, mut one_ways) = (self.layout, self.area(number), Vec::new());
        for from in layout.rows(area).take_while(|_| view.map.is_directed()).flatten() {
            let mask = view.map.mask(from);
            for direction in
                Directions(mask.moves() & view.directions() & !joined(view, from, mask))
            {
                let to = layout.neighbour(from, direction);
                if self.chunk_of(to) != number
                    || self.labels[from as usize] != self.labels[to as usize]
                {
                    one_ways.push((from, to));
                }
            }
        }
        self.chunks[number].one_ways = one_ways;
    }

    fn label(&mut self, view: &View<'_>, number: usize) {
        let (layout, area) = (self.layout, self.area(number));
        let mut sets = UnionFind::default();
        // Weights, and passages, make a position rough without barring any of its steps.
        let is_unfenced = view.map.is_regular() && !view.map.links().has_fences();
        for (row_number, row) in layout.rows(area).enumerate() {
            let behind =
                if row_number == 0 { WEST } else { WEST | NORTH | NORTH_WEST | NORTH_EAST };
            let (mut state, mut label) = (row.start, 0);
            while state < row.end {
                let masks = &view.map.masks()[state as usize..row.end as usize];
                let mask = masks[0];
                let mut ties = joined(view, state, mask) & behind;
                if state == row.start {
                    ties &= !(WEST | NORTH_WEST);
                }
                if mask.is_irregular() && view.map.wraps() {
                    let is_beside =
                        |to: Direction| layout.neighbour(state, to) == layout.step(state, to);
                    ties = Directions(ties).such_that(is_beside);
                }
                if masks.len() == 1 {
                    ties &= !NORTH_EAST;
                }
                if ties & WEST == 0 && mask.is_open() {
                    label = sets.add() as u16;
                }
                // Away from fences, the tile to the north is already joined to both of its sides,
                // and to this row if the tile to the north-west is.
                if ties & NORTH != 0 && (is_unfenced || !mask.is_rough()) {
                    ties = if ties & (WEST | NORTH_WEST) == WEST | NORTH_WEST { 0 } else { NORTH };
                }
                for direction in Directions(ties & !WEST) {
                    let other = self.labels[layout.step(state, direction) as usize];
                    sets.join(u32::from(label), u32::from(other));
                }
                // In a run of clear or blocked positions, the first does the joining for all.
                let length = if mask.is_featureless() { MoveMask::run(masks) } else { 1 };
                self.labels[state as usize..][..length].fill(label);
                state += length as State;
            }
        }
        let (numbers, pieces) = sets.into_numbers();
        self.chunks[number].pieces = pieces;
        for row in layout.rows(area) {
            let labels = &mut self.labels[row.start as usize..row.end as usize];
            if pieces <= 1 {
                labels.fill(0);
            } else {
                for label in labels {
                    *label = numbers[usize::from(*label)] as u16;
                }
            }
        }
    }

    /// Lists the moves across the east and south edges. The others are the neighbours' to list.
    fn find_seams(&mut self, view: &View<'_>, number: usize) {
        let Rect { min, max } = self.area(number);
        let mut seams = std::mem::take(&mut self.chunks[number].seams);
        seams.clear();
        let edges = [
            (Rect { min: Point::new(max.x, min.y), max }, Direction::EAST),
            (Rect { min: Point::new(min.x, max.y), max }, Direction::SOUTH),
        ];
        for (edge, outward) in edges {
            let leaving = outward
                .sides()
                .iter()
                .fold(outward.bit(), |bits, &side| bits | outward.with(side).bit());
            for state in self.layout.rows(edge).flatten() {
                for direction in Directions(joined(view, state, view.map.mask(state)) & leaving) {
                    let other = self.layout.step(state, direction);
                    if other != self.layout.neighbour(state, direction) {
                        continue;
                    }
                    let [own, label] = [state, other].map(|it| self.labels[it as usize]);
                    let seam = (own, self.chunk_of(other) as u32, label);
                    if seams.last() != Some(&seam) {
                        seams.push(seam);
                    }
                }
            }
        }
        self.chunks[number].seams = seams;
    }

    #[inline]
    fn piece(&self, state: State) -> u32 {
        self.chunks[self.chunk_of(state)].first_piece + u32::from(self.labels[state as usize])
    }

    #[inline]
    fn chunk_of(&self, state: State) -> usize {
        let (column, row) = self.layout.column_and_row(state);
        (row as usize - 1) / SIDE * self.chunks_across + (column as usize - 1) / SIDE
    }

    fn area(&self, number: usize) -> Rect {
        let (column, row) =
            (number % self.chunks_across * SIDE, number / self.chunks_across * SIDE);
        let bounds = self.layout.bounds();
        Rect::new(bounds.min.shifted(column as i32, row as i32), SIDE, SIDE).intersection(bounds)
    }

    fn chunks_in(&self, area: Rect) -> impl Iterator<Item = usize> + use<> {
        let (bounds, across) = (self.layout.bounds(), self.chunks_across);
        let area = area.intersection(bounds);
        let chunk = |at: Point| {
            Point::new((at.x - bounds.min.x) / SIDE as i32, (at.y - bounds.min.y) / SIDE as i32)
        };
        let chunks =
            if area.is_empty() { area } else { Rect::between(chunk(area.min), chunk(area.max)) };
        chunks.points().map(move |Point { x, y }| y as usize * across + x as usize)
    }
}
