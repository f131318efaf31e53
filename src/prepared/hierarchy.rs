//! The corners of an even, eight-way map, ranked, with the ways up from each and their labels.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{
    contraction::Contraction,
    corners::Corners,
    labels::{self, Hub, MAX_CLIMBS, NODE_BITS},
    landmarks::Landmarks,
    meter::{Meter, Stop},
    rows::Rows,
    visible_corners::VisibleCorners,
};
use crate::{
    Diagonal, Point,
    finders::corner_of_jump,
    kernel::State,
    map::{NavMap, tables::Jumps},
    path::{Polyline, Way},
    types::cost::{DiagonalLength, octile_length},
};

/// Counted work, not the clock, bounds each stage, so that every machine prepares the same tables.
/// Each of these is several seconds.
const MAX_SCOUTING: u64 = 2_000_000_000;
const MAX_CONTRACTING: u64 = 2_000_000_000;
const MAX_LABELLING: u64 = 2_000_000_000;

/// An edge to a higher corner.
#[derive(Clone, Copy, Debug)]
pub(super) struct Climb {
    pub(super) to: u32,
    pub(super) length: u32,
}

/// Corners are numbered from the top of the hierarchy down.
#[derive(Debug, Default)]
pub(crate) struct Hierarchy {
    pub(super) nodes: FxHashMap<State, u32>,
    pub(super) points: Vec<Point>,
    pub(super) climbs: Rows<Climb>,
    /// The waypoints of each climb, the last climb first, as columns and rows with both ends.
    /// They are written out in full, since copying is far quicker than unfolding shortcuts.
    pub(super) waypoints: Rows<[u16; 2]>,
    /// Of the first corners; all of them, if the budget allows.
    pub(super) labels: Rows<Hub>,
    /// If the budget allows.
    pub(super) visible_corners: Option<VisibleCorners>,
    /// The corners' own rows of the map's landmarks, together so that they stay in the cache.
    pub(super) landmarks: Option<Landmarks>,
}

impl Hierarchy {
    pub(super) fn suits(map: &NavMap) -> bool {
        Self::suits_but_for_links(map) && map.links().is_empty()
    }

    pub(super) fn suits_but_for_links(map: &NavMap) -> bool {
        let rules = map.rules();
        rules.diagonal == Diagonal::NoCornerCutting
            && rules.diagonal_length == DiagonalLength::EUCLIDEAN
            && map.positions().is_uniform()
            && map.is_regular()
            && !map.has_floors()
    }

    /// Leaves `spare_per_corner` bytes of the budget unspent.
    pub(super) fn new(
        map: &NavMap,
        jumps: &Jumps,
        budget: usize,
        spare_per_corner: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        // No climb takes less than 20 bytes, with its waypoints.
        let max_edges = (budget / 20).min(1 << 26);
        meter.stage(0.05);
        let Corners { states, edges } = Corners::find(map, max_edges, MAX_SCOUTING, meter)?;
        Stop::unless(states.len() < 1 << NODE_BITS)?;
        let budget = budget.saturating_sub(spare_per_corner * states.len());
        let point = |corner: u32| map.layout().point(states[corner as usize]);
        let edges = edges
            .into_iter()
            .map(|(from, to)| (from, to, octile_length(point(from), point(to)) as u32));
        meter.stage(0.5);
        let graph = Contraction::new(states.len(), edges, max_edges, MAX_CONTRACTING, meter)?;

        let mut order: Vec<u32> = (0..states.len() as u32).collect();
        order.sort_by_key(|&corner| Reverse(graph.levels[corner as usize]));
        let mut hierarchy = Self::ranked(map, &graph, &states, &order, budget)?;
        let levels: Vec<u32> = order.iter().map(|&corner| graph.levels[corner as usize]).collect();
        drop(graph);
        // Labels save more for each byte than lists of visible corners do, so they are left the larger share.
        hierarchy.visible_corners =
            VisibleCorners::new(map, jumps, &hierarchy, (budget - hierarchy.bytes()) / 2);
        meter.stage(0.85);
        hierarchy.labels = labels::label(
            &hierarchy.climbs,
            &levels,
            budget - hierarchy.bytes(),
            MAX_LABELLING,
            meter,
        )?;
        Ok(hierarchy)
    }

    /// Renumbers the corners by `order`, and writes out their climbs.
    fn ranked(
        map: &NavMap,
        graph: &Contraction,
        states: &[State],
        order: &[u32],
        budget: usize,
    ) -> Result<Self, Stop> {
        let (layout, origin) = (map.layout(), map.layout().bounds().origin());
        let point = |corner: u32| layout.point(states[corner as usize]);
        let mut hierarchy = Self {
            nodes: order.iter().map(|&corner| states[corner as usize]).zip(0..).collect(),
            points: order.iter().copied().map(point).collect(),
            ..Self::default()
        };
        for above in order.iter().map(|&corner| &graph.neighbours[corner as usize]) {
            Stop::unless(above.len() <= MAX_CLIMBS)?;
            let rank = |corner: u32| hierarchy.nodes[&states[corner as usize]];
            hierarchy
                .climbs
                .push(above.iter().map(|it| Climb { to: rank(it.node), length: it.length }));
        }
        // A shortcut's halves are climbs from a lower corner, so going upward finds them written.
        let (mut polyline, mut rows) = (Polyline::default(), vec![0; graph.edges.len()]);
        let global = |&[column, row]: &[u16; 2]| origin.shifted(column.into(), row.into());
        for &corner in order.iter().rev() {
            for above in graph.neighbours[corner as usize].iter().rev() {
                let edge = graph.edges[above.edge as usize];
                polyline.restart(map.geometry(), point(corner));
                if let Some(halves) = edge.halves {
                    let [first, second] =
                        halves.map(|half| hierarchy.waypoints.row(rows[half as usize]));
                    let (down, up) =
                        if edge.from == corner { (first, second) } else { (second, first) };
                    polyline.extend_by_turns(down.iter().rev().skip(1).map(global));
                    polyline.extend_by_turns(up.iter().skip(1).map(global));
                } else {
                    polyline.push(corner_of_jump(map, point(edge.from), point(edge.to)), Way::Line);
                    polyline.push(point(above.node), Way::Line);
                }
                rows[above.edge as usize] = hierarchy.waypoints.len();
                let local = |at: &Point| [(at.x - origin.x) as u16, (at.y - origin.y) as u16];
                hierarchy.waypoints.push(polyline.waypoints.iter().map(local));
            }
            Stop::unless(hierarchy.bytes() <= budget.min(u32::MAX as usize))?;
        }
        Stop::unless(hierarchy.bytes() <= budget)?;
        hierarchy.climbs.shrink_to_fit();
        hierarchy.waypoints.shrink_to_fit();
        Ok(hierarchy)
    }

    /// Which row holds the waypoints of the climb at this place among all.
    #[inline]
    pub(super) fn row_of_waypoints(&self, place: usize) -> u32 {
        self.waypoints.len() - 1 - place as u32
    }

    #[inline]
    pub(super) fn has_unlabelled(&self) -> bool {
        (self.labels.len() as usize) < self.points.len()
    }

    pub(super) fn bytes(&self) -> usize {
        // A hash table has up to two and a third slots for each entry, each with a byte of its own.
        let nodes = self.nodes.len() * 7 / 3 * (size_of::<(State, u32)>() + 1);
        let rows = self.climbs.bytes() + self.waypoints.bytes() + self.labels.bytes();
        let extras = self.visible_corners.as_ref().map_or(0, VisibleCorners::bytes)
            + self.landmarks.as_ref().map_or(0, Landmarks::bytes);
        nodes + size_of_val(&self.points[..]) + rows + extras
    }
}
