//! The connected pieces of each 64 x 64 chunk, and the steps from one piece to another.
//!
//! A *piece* is joined by steps that can be made both ways. A *group* is the pieces of one chunk
//! that its one-way steps join. An edit relabels only the chunk that it is in.

use std::{
    mem::{replace, take},
    sync::OnceLock,
};

use super::{
    labels::{crosses_seam, joined, label},
    reach::Doors,
    union_find::UnionFind,
};
use crate::{
    Point, Rect, Region,
    kernel::State,
    map::{Layout, NavMap, View},
    types::{
        capacity::{ALIGNMENT, reallocate},
        movement::{Direction, Directions},
    },
};

pub(super) const SIDE: usize = ALIGNMENT as usize;

/// A chunk, and one of its pieces.
pub(super) type Piece = (usize, u16);

/// A piece of this chunk, another chunk, and a piece of that one.
pub(super) type Seam = (u16, u32, u16);

#[derive(Clone, Debug, Default)]
pub(super) struct Chunk {
    pub(super) pieces: u32,
    pub(super) groups: u32,
    /// The group of each piece. Empty if each is a group of its own.
    group_of: Vec<u16>,
    /// The two-way steps to the chunks that come after it. The others are the neighbours' to list.
    pub(super) seams: Vec<Seam>,
    /// The steps that cannot be taken back: between its own pieces, and out of it.
    pub(super) one_ways_inside: Vec<(u16, u16)>,
    pub(super) one_ways_out: Vec<Seam>,
    /// The open ends of passages, with their pieces.
    landings: Vec<(State, u16)>,
    /// The seams and the one-way steps out, as pairs of groups, each once.
    pub(super) joins: Vec<Seam>,
    /// These two are made when first asked for.
    pub(super) doors: OnceLock<Doors>,
    pub(super) census: OnceLock<Vec<Option<Region>>>,
    needs_labels: bool,
    needs_seams: bool,
}

impl Chunk {
    #[inline]
    pub(super) fn group(&self, piece: u16) -> u16 {
        self.group_of.get(usize::from(piece)).copied().unwrap_or(piece)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Pieces {
    layout: Layout,
    chunks_across: usize,
    pub(super) chunks: Vec<Chunk>,
    /// The piece of its chunk that each open position is in.
    labels: Vec<u16>,
}

impl Pieces {
    /// With every chunk still to be labelled.
    pub(super) fn new(layout: Layout) -> Self {
        let chunks_across = layout.capacity().width().div_ceil(SIDE);
        let count = chunks_across * layout.capacity().height().div_ceil(SIDE);
        let chunks = vec![Chunk { needs_labels: true, ..Chunk::default() }; count];
        Self { layout, chunks_across, chunks, labels: vec![0; layout.states()] }
    }

    /// Takes another layout. The chunks whose positions change must be invalidated as ever.
    pub(super) fn reshape(&mut self, layout: &Layout) {
        let old = replace(&mut self.layout, *layout);
        if old.capacity() != layout.capacity() {
            self.renumber(&old);
        }
        let [old, new] = [old.bounds(), layout.bounds()];
        old.without(new).chain(new.without(old)).for_each(|area| self.invalidate(area));
    }

    fn renumber(&mut self, old: &Layout) {
        let layout = self.layout;
        layout.take_over(old, &mut self.labels, &0);
        let [before, after] = [old.capacity(), layout.capacity()].map(|capacity| {
            let (x, y) = old.capacity().min.delta(capacity.min);
            let first = Point::new((x / SIDE as i64) as i32, (y / SIDE as i64) as i32);
            Rect::new(first, capacity.width().div_ceil(SIDE), capacity.height().div_ceil(SIDE))
        });
        reallocate(
            &mut self.chunks,
            [before, after],
            before.intersection(after),
            &Chunk::default(),
        );
        self.chunks_across = after.width();
        for chunk in &mut self.chunks {
            // Seams and doors name other chunks, and landings positions, by their old numbers.
            (chunk.needs_seams, chunk.doors) = (true, OnceLock::new());
            chunk.needs_labels |= !chunk.landings.is_empty();
        }
    }

    pub(super) fn invalidate(&mut self, area: Rect) {
        for number in self.chunks_in(area) {
            self.chunks[number].needs_labels = true;
        }
    }

    /// The chunk of an open position, and its piece there.
    #[inline]
    pub(super) fn of(&self, state: State) -> Piece {
        (self.chunk_of(state), self.label(state))
    }

    #[inline]
    pub(super) fn label(&self, state: State) -> u16 {
        self.labels[state as usize]
    }

    /// Catches up with edits. Returns whether the pieces, or what joins them, are now different.
    pub(super) fn settle(&mut self, map: &NavMap) -> bool {
        let (view, mut differs) = (View::plain(map), false);
        for number in 0..self.chunks.len() {
            if take(&mut self.chunks[number].needs_labels) {
                let before = self.chunks[number].pieces;
                self.relabel(&view, number);
                differs |= self.chunks[number].pieces != before;
                differs |= self.find_groups(&view, number) | self.find_landings(map, number);
                for neighbour in self.chunks_in(self.square(number).grown(1, 1)) {
                    self.chunks[neighbour].needs_seams = true;
                }
                for around in map.geometry().around(self.area(number), 1, 1) {
                    self.chunks_in(around).for_each(|it| self.chunks[it].doors = OnceLock::new());
                }
            }
        }
        for number in 0..self.chunks.len() {
            if take(&mut self.chunks[number].needs_seams) {
                let seams = self.find_seams(&view, number);
                let edges = self.rim(number);
                let mut out: Vec<Seam> = edges.flat_map(|it| self.one_ways(&view, it)).collect();
                out.retain(|step| step.1 as usize != number);
                let group = |chunk: usize, piece: u16| self.chunks[chunk].group(piece);
                let mut joins: Vec<Seam> = (seams.iter().chain(&out))
                    .map(|&(a, other, b)| (group(number, a), other, group(other as usize, b)))
                    .collect();
                joins.dedup();
                joins.sort_unstable();
                joins.dedup();
                let chunk = &mut self.chunks[number];
                differs |= chunk.seams != seams || chunk.one_ways_out != out;
                (chunk.seams, chunk.one_ways_out, chunk.joins) = (seams, out, joins);
            }
        }
        differs
    }

    /// The steps from an area that cannot be taken back, but for those across the map's seam.
    fn one_ways(&self, view: &View<'_>, area: Rect) -> Vec<Seam> {
        let (layout, mut steps) = (self.layout, Vec::new());
        for from in layout.rows(area).take_while(|_| view.map.is_directed()).flatten() {
            let mask = view.map.mask(from);
            for way in Directions(mask.moves() & view.directions() & !joined(view, from, mask)) {
                let to = layout.neighbour(from, way);
                if !crosses_seam(&layout, from, way) && self.of(from) != self.of(to) {
                    let (chunk, piece) = self.of(to);
                    steps.push((self.labels[from as usize], chunk as u32, piece));
                }
            }
        }
        steps.dedup();
        steps
    }

    /// Returns whether the one-way steps inside the chunk are now different.
    fn find_groups(&mut self, view: &View<'_>, number: usize) -> bool {
        let steps = self.one_ways(view, self.area(number)).into_iter();
        let inside: Vec<(u16, u16)> =
            steps.filter(|it| it.1 as usize == number).map(|(from, _, to)| (from, to)).collect();
        let chunk = &mut self.chunks[number];
        (chunk.group_of, chunk.groups) = (Vec::new(), chunk.pieces);
        if !inside.is_empty() {
            let mut sets = UnionFind::new(chunk.pieces);
            for &(from, to) in &inside {
                sets.join(from.into(), to.into());
            }
            let (numbers, groups) = sets.into_numbers();
            chunk.group_of = numbers.into_iter().map(|it| it as u16).collect();
            chunk.groups = groups;
        }
        replace(&mut chunk.one_ways_inside, inside) != chunk.one_ways_inside
    }

    /// Returns whether they are now different.
    fn find_landings(&mut self, map: &NavMap, number: usize) -> bool {
        let rows = self.layout.rows(self.area(number));
        let states = rows.take_while(|_| map.links().passages().len() > 0).flatten();
        let linked = states.filter(|&it| map.mask(it).is_linked() && map.mask(it).is_open());
        let landings = linked.map(|it| (it, self.labels[it as usize])).collect();
        replace(&mut self.chunks[number].landings, landings) != self.chunks[number].landings
    }

    fn relabel(&mut self, view: &View<'_>, number: usize) {
        let labels = label(view, self.area(number), Rect::EMPTY);
        for (row, new) in self.layout.rows(self.area(number)).zip(&labels.rows) {
            self.labels[row.start as usize..row.end as usize].copy_from_slice(&new[..row.len()]);
        }
        let chunk = &mut self.chunks[number];
        (chunk.pieces, chunk.census) = (labels.pieces, OnceLock::new());
    }

    fn find_seams(&self, view: &View<'_>, number: usize) -> Vec<Seam> {
        let (layout, mut seams) = (self.layout, Vec::new());
        for (edge, leaving) in self.later_edges(number) {
            for state in layout.rows(edge).flatten() {
                for direction in Directions(joined(view, state, view.map.mask(state)) & leaving) {
                    if crosses_seam(&layout, state, direction) {
                        continue;
                    }
                    let (chunk, label) = self.of(layout.neighbour(state, direction));
                    let seam = (self.labels[state as usize], chunk as u32, label);
                    if chunk != number && seams.last() != Some(&seam) {
                        seams.push(seam);
                    }
                }
            }
        }
        seams
    }

    /// The positions from which a step can leave a chunk, by its top, bottom, left and right.
    fn rim(&self, number: usize) -> impl Iterator<Item = Rect> + use<> {
        let (area, depth) = (self.area(number), self.layout.geometry().whole.tiling.reach() - 1);
        area.edges().into_iter().map(move |edge| edge.grown(depth, depth).intersection(area))
    }

    /// The bottom and right of the rim, each with the directions that may lead out by it.
    fn later_edges(&self, number: usize) -> impl Iterator<Item = (Rect, u8)> + use<> {
        let by_grid = self.layout.geometry().whole.tiling.steps_by_grid();
        let leaving = [Direction::SOUTH, Direction::EAST].map(|outward| {
            let [left, right] = outward.sides().map(|side| outward.with(side).bit());
            if by_grid { outward.bit() | left | right } else { Directions::ALL.0 }
        });
        self.rim(number).skip(1).step_by(2).zip(leaving)
    }

    #[inline]
    fn chunk_of(&self, state: State) -> usize {
        let (column, row) = self.layout.column_and_row(state);
        (row as usize - 1) / SIDE * self.chunks_across + (column as usize - 1) / SIDE
    }

    /// The part of a chunk that is on the map.
    pub(super) fn area(&self, number: usize) -> Rect {
        self.square(number).intersection(self.layout.bounds())
    }

    fn square(&self, number: usize) -> Rect {
        let (column, row) =
            (number % self.chunks_across * SIDE, number / self.chunks_across * SIDE);
        Rect::new(self.layout.capacity().min.shifted(column as i32, row as i32), SIDE, SIDE)
    }

    pub(super) fn chunks_in(&self, area: Rect) -> impl Iterator<Item = usize> + use<> {
        let (bounds, across) = (self.layout.capacity(), self.chunks_across);
        let area = area.intersection(bounds);
        let chunk = |at: Point| {
            Point::new((at.x - bounds.min.x) / SIDE as i32, (at.y - bounds.min.y) / SIDE as i32)
        };
        let chunks =
            if area.is_empty() { area } else { Rect::between(chunk(area.min), chunk(area.max)) };
        chunks.points().map(move |Point { x, y }| y as usize * across + x as usize)
    }
}
