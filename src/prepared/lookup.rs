//! Answering a query from a hierarchy.
//!
//! A JPS expansion at each end gives the corners at which a path from there can first turn. Some
//! cheapest path runs straight between the ends, or turns at one corner of the start, or joins a
//! corner of each; the last is read from their labels. The idea is from Harabor, Uras, Stuckey and
//! Koenig, "Regarding Jump Point Search and Subgoal Graphs", 2019.

use super::{
    Hierarchy,
    offers::{Offers, TOO_LONG, pack, unpack},
    side::{LookupTables, Side},
};
use crate::{
    Point,
    finders::corner_of_jump,
    kernel::State,
    path::{Polyline, Way},
    types::cost::octile_length,
};

/// The best path so far.
#[derive(Clone, Copy, Debug)]
struct Meeting {
    length: u64,
    /// Where the climbs from the start and from the goal stopped, and the hub that they share.
    footholds: [u32; 2],
    hub: u32,
}

/// Working memory for lookups.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lookup {
    sides: [Side; 2],
    hubs: Offers,
    /// Each side's climbs by their place among all, the lowest first.
    climbs: [Vec<usize>; 2],
    /// How many corners have had their label or their climbs read.
    pub(crate) corners_read: u64,
}

impl Lookup {
    /// Puts a cheapest route between two positions of one region into `polyline`, and gives its
    /// length. None only if that is too long to count.
    pub(crate) fn find(
        &mut self,
        tables: &LookupTables<'_>,
        ends: [State; 2],
        polyline: &mut Polyline,
    ) -> Option<u64> {
        let (map, hierarchy) = (tables.view.map, tables.hierarchy);
        let [start, goal] = ends.map(|end| map.layout().point(end));
        polyline.restart(map.geometry(), start);
        let mut length = octile_length(start, goal);
        tables.fetch_ends(ends);
        if tables.jump_passes(start, goal) {
            polyline.push(corner_of_jump(map, start, goal), Way::Line);
            polyline.push(goal, Way::Line);
            return Some(length);
        }
        let mut best = Meeting { length: TOO_LONG, footholds: [0; 2], hub: 0 };
        let [first, second] = &mut self.sides;
        first.look(tables, ends);
        second.look(tables, [ends[1], ends[0]]);
        // The goal's own corners need not include this one, if no turn is forced there from its side.
        let mut turns = first.footholds.iter().filter(|corner| corner.may_be_only_turn);
        let mut only_turn = None;
        while let Some(corner) = turns.find(|corner| corner.bound < best.length) {
            if tables.jump_passes(goal, hierarchy.points[corner.node as usize]) {
                (best.length, only_turn) =
                    (corner.bound, Some(hierarchy.points[corner.node as usize]));
            }
        }
        if hierarchy.has_unlabelled() {
            self.corners_read += first.climb(tables, |_, _| {});
            self.corners_read += second.climb(tables, |node, distance| {
                let length = first.climbed.distance(node) + distance;
                if length < best.length {
                    (best, only_turn) = (Meeting { length, footholds: [node; 2], hub: node }, None);
                }
            });
        }
        length = best.length;
        self.meet(hierarchy, &mut best);

        if let Some(corner) = only_turn.filter(|_| best.length == length) {
            polyline.push(corner_of_jump(map, start, corner), Way::Line);
            polyline.push(corner, Way::Line);
        } else if best.length < TOO_LONG {
            self.unfold(tables, best, polyline)?;
        } else {
            return None;
        }
        polyline.push(corner_of_jump(map, goal, polyline.end()), Way::Line);
        polyline.push(goal, Way::Line);
        Some(best.length)
    }

    /// Finds the best hub that the two sides' labels share. The most promising pair goes first, and
    /// its length rules most of the other footholds out.
    fn meet(&mut self, hierarchy: &Hierarchy, best: &mut Meeting) {
        self.hubs.reset(hierarchy.labels.len() as usize);
        self.sides.iter_mut().for_each(Side::put_best_first);
        let mut spread = 0;
        for count in [1, usize::MAX] {
            let footholds =
                self.sides.iter().flat_map(|side| side.footholds.iter().take(count.min(4)));
            hierarchy.labels.fetch(footholds.map(|it| it.node), |hub| hub.distance);
            let mut has_news = false;
            for start in self.sides[0].footholds.iter().take(count).skip(spread) {
                if start.bound < best.length && self.hubs.distance(start.node) > start.distance {
                    (has_news, self.corners_read) = (true, self.corners_read + 1);
                    for hub in hierarchy.labels.row(start.node) {
                        self.hubs.offer(
                            hub.node(),
                            start.distance + u64::from(hub.distance),
                            start.node,
                        );
                    }
                }
            }
            for goal in
                self.sides[1].footholds.iter().take(count).skip(if has_news { 0 } else { spread })
            {
                if goal.bound < best.length {
                    self.corners_read += 1;
                    let label = hierarchy.labels.row(goal.node).iter();
                    let ways = label.map(|hub| {
                        pack(self.hubs.distance(hub.node()) + u64::from(hub.distance), hub.node())
                    });
                    let (length, hub) = unpack(ways.fold(u64::MAX, u64::min));
                    if length + goal.distance < best.length {
                        let footholds = [self.hubs.offered_by(hub), goal.node];
                        *best = Meeting { length: length + goal.distance, footholds, hub };
                    }
                }
            }
            if spread == 0 {
                self.sides.iter_mut().for_each(|side| side.keep_promising(best.length));
            }
            spread = 1;
        }
    }

    /// Carries `polyline` from the start up to the hub, and down to the last corner before the goal.
    fn unfold(
        &mut self,
        tables: &LookupTables<'_>,
        meeting: Meeting,
        polyline: &mut Polyline,
    ) -> Option<()> {
        let (hierarchy, map) = (tables.hierarchy, tables.view.map);
        let origin = map.layout().bounds().origin();
        let point = |&[column, row]: &[u16; 2]| {
            Point::new(origin.x + i32::from(column), origin.y + i32::from(row))
        };
        let (mut lowest, mut nodes) = (meeting.footholds, meeting.footholds);
        for ((side, climbs), lowest) in self.sides.iter().zip(&mut self.climbs).zip(&mut lowest) {
            climbs.clear();
            while hierarchy.has_unlabelled() && side.climbed.offered_by(*lowest) != *lowest {
                let below = side.climbed.offered_by(*lowest);
                let mut places = hierarchy.climbs.places(below);
                climbs.push(places.find(|&place| hierarchy.climbs.items[place].to == *lowest)?);
                *lowest = below;
            }
            climbs.reverse();
        }
        // The two sides climb in turn, so that each waits for memory while the other does.
        while nodes != [meeting.hub; 2] {
            hierarchy.climbs.fetch_firsts(nodes.into_iter(), |climb| climb.to);
            hierarchy.labels.fetch_firsts(nodes.into_iter(), |hub| hub.distance);
            for (node, climbs) in
                nodes.iter_mut().zip(&mut self.climbs).filter(|it| *it.0 != meeting.hub)
            {
                let hub =
                    hierarchy.labels.row(*node).iter().find(|hub| hub.node() == meeting.hub)?;
                let place = hierarchy.climbs.places(*node).start + hub.climb();
                climbs.push(place);
                *node = hierarchy.climbs.items[place].to;
            }
        }
        let rows = self.climbs.iter().flatten().map(|&place| hierarchy.row_of_waypoints(place));
        hierarchy.waypoints.fetch_firsts(rows, |&[column, _]| column.into());

        let corner = hierarchy.points[lowest[0] as usize];
        polyline.push(corner_of_jump(map, polyline.end(), corner), Way::Line);
        polyline.push(corner, Way::Line);
        let waypoints = |&place: &usize| hierarchy.waypoints.row(hierarchy.row_of_waypoints(place));
        for climb in self.climbs[0].iter().map(waypoints) {
            polyline.extend_by_turns(climb[1..].iter().map(point));
        }
        for climb in self.climbs[1].iter().rev().map(waypoints) {
            polyline.extend_by_turns(climb[..climb.len() - 1].iter().rev().map(point));
        }
        Some(())
    }
}
