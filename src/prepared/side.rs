//! One end of a lookup: from a position to the labelled corners above it.
//!
//! A path leaves its end for one of the corners in view there, and each of those is a *foothold*.
//! If the budget left some corners with no label, the side first climbs the hierarchy from them,
//! and the labelled corners that it comes to are the footholds instead.

use std::collections::BinaryHeap;

use super::{
    Hierarchy, Landmarks,
    offers::{Offers, TOO_LONG, UNKNOWN},
};
use crate::{
    Point,
    finders::{JumpPoints, corner_of_jump},
    kernel::{Node, Sink, Space, State},
    map::{VIA_NOTHING, View, tables::Jumps},
    types::{cost::octile_length, movement::Direction},
};

/// What a lookup reads.
pub(crate) struct LookupTables<'a> {
    pub(crate) view: &'a View<'a>,
    pub(crate) jumps: &'a Jumps,
    pub(crate) hierarchy: &'a Hierarchy,
    pub(crate) landmarks: Option<&'a Landmarks>,
}

impl LookupTables<'_> {
    /// Begins to bring what is first read about both ends into the cache, all at once.
    #[inline]
    pub(super) fn fetch_ends(&self, ends: [State; 2]) {
        let corners =
            self.hierarchy.visible_corners.as_ref().map(|it| ends.map(|end| it.firsts(end)));
        std::hint::black_box((self.landmarks.map(|it| ends.map(|end| it.first(end))), corners));
    }

    /// Whether a jump from `from` would pass `to`: diagonally, then straight past no jump point.
    pub(super) fn jump_passes(&self, from: Point, to: Point) -> bool {
        let (layout, map) = (self.view.layout, self.view.map);
        let bend = corner_of_jump(map, from, to);
        let segment = |from: Point, to: Point| {
            let (dx, dy) = from.delta(to);
            (layout.state_inside(from), Direction::towards(dx, dy), dx.abs().max(dy.abs()) as u32)
        };
        let ((start, diagonal, sweep), (turn, straight, run)) =
            (segment(from, bend), segment(bend, to));
        let (column, row) = layout.column_and_row(turn);
        let runs = || {
            map.mask(turn).allows(straight)
                && self.jumps.run(self.jumps.bit(straight, column, row)) >= run
        };
        (run == 0 || runs())
            && (0..sweep)
                .all(|steps| map.mask(layout.leap(start, diagonal, steps)).allows(diagonal))
    }
}

/// A corner reached from one end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Foothold {
    /// The least that a whole path through it can be.
    pub(super) bound: u64,
    pub(super) distance: u64,
    pub(super) node: u32,
    /// Whether nothing is known to stand between it and the far end.
    pub(super) may_be_only_turn: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Side {
    /// First the corners in view of the end; after a climb, the labelled ones that it stopped at.
    pub(super) footholds: Vec<Foothold>,
    /// The ways up from the corners in view, each of which is offered by itself.
    pub(super) climbed: Offers,
    far_end: State,
    /// Corners that are about to become footholds.
    found: Vec<u32>,
    unlabelled: BinaryHeap<u32>,
}

/// Notes the corners that an expansion finds.
struct Sighting<'a>(&'a Hierarchy, &'a mut Vec<u32>);

impl Sink for Sighting<'_> {
    fn offer(&mut self, state: State, _: Node) {
        self.1.extend(self.0.nodes.get(&state));
    }

    fn known(&self, _: State) -> Option<Node> {
        None
    }
}

impl Side {
    /// Finds the corners in view of `near`.
    pub(super) fn look(&mut self, tables: &LookupTables<'_>, [near, far]: [State; 2]) {
        let (hierarchy, at) = (tables.hierarchy, tables.view.layout.point(near));
        self.far_end = far;
        self.found.clear();
        if let Some(visible_corners) = &hierarchy.visible_corners {
            visible_corners.list(near, &mut self.found);
        } else {
            // No run comes back to where it began, so this target stops none.
            let jump_points = JumpPoints::<1>::new(tables.view, tables.jumps, &[near]);
            jump_points.expand(
                near,
                Node::open(0, near, VIA_NOTHING),
                &mut Sighting(hierarchy, &mut self.found),
            );
        }
        self.take_footholds(tables, |_, _, corner| octile_length(at, corner));
    }

    #[inline]
    fn take_footholds(
        &mut self,
        tables: &LookupTables<'_>,
        distance: impl Fn(&Offers, u32, Point) -> u64,
    ) {
        let (hierarchy, far) = (tables.hierarchy, tables.view.layout.point(self.far_end));
        let bound = tables.landmarks.zip(hierarchy.landmarks.as_ref());
        let bound = bound.map(|(by_position, by_corner)| {
            by_position.towards(&[self.far_end]).reading(by_corner)
        });
        self.footholds.clear();
        self.footholds.extend(self.found.iter().map(|&node| {
            let corner = hierarchy.points[node as usize];
            let (distance, direct) =
                (distance(&self.climbed, node, corner), octile_length(corner, far));
            let beyond = bound.as_ref().map_or(0, |bound| bound.length_from(node));
            Foothold {
                bound: distance + direct.max(beyond),
                distance,
                node,
                may_be_only_turn: beyond <= direct,
            }
        }));
    }

    /// Climbs from the footholds that have no label, showing each such corner and its distance to
    /// `visit`. Returns how many that was.
    pub(super) fn climb(
        &mut self,
        tables: &LookupTables<'_>,
        mut visit: impl FnMut(u32, u64),
    ) -> u64 {
        let (hierarchy, mut visits) = (tables.hierarchy, 0);
        self.climbed.reset(hierarchy.points.len());
        self.found.clear();
        let mut reach =
            |side: (&mut Offers, &mut BinaryHeap<u32>), node: u32, distance: u64, by: u32| {
                if side.0.distance(node) > UNKNOWN {
                    if node < hierarchy.labels.len() {
                        self.found.push(node);
                    } else {
                        side.1.push(node);
                    }
                }
                side.0.offer(node, distance, by);
            };
        for foothold in &self.footholds {
            reach(
                (&mut self.climbed, &mut self.unlabelled),
                foothold.node,
                foothold.distance,
                foothold.node,
            );
        }
        // The lowest first, so that every way to a corner is known by its turn.
        while let Some(node) = self.unlabelled.pop() {
            let distance = self.climbed.distance(node);
            visits += 1;
            visit(node, distance);
            for climb in hierarchy.climbs.row(node) {
                let distance = (distance + u64::from(climb.length)).min(TOO_LONG);
                reach((&mut self.climbed, &mut self.unlabelled), climb.to, distance, node);
            }
        }
        self.take_footholds(tables, |climbed, node, _| climbed.distance(node));
        visits
    }

    pub(super) fn put_best_first(&mut self) {
        let best = self.footholds.iter().enumerate().min_by_key(|(_, it)| (it.bound, it.distance));
        if let Some((place, _)) = best {
            self.footholds.swap(0, place);
        }
    }

    /// Keeps the first foothold and, in order, the others that could give less than `length`.
    pub(super) fn keep_promising(&mut self, length: u64) {
        let mut kept = self.footholds.len().min(1);
        for place in 1..self.footholds.len() {
            self.footholds[kept] = self.footholds[place];
            kept += usize::from(self.footholds[place].bound < length);
        }
        self.footholds.truncate(kept);
        self.footholds[kept.min(1)..].sort_unstable_by_key(|it| (it.bound, it.distance, it.node));
    }
}
