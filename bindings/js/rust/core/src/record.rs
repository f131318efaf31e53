//! Goals, options and links arrive as one list of numbers: a tag, a count and that many values,
//! over and over. So a question takes one call, and leaves no object behind.

use std::iter;

use tilepath::{Flow, Goal, Link, Point, Query, Rect};
use wasm_bindgen::prelude::*;

use crate::{Result, grid::RawGrid};

macro_rules! tags {
    ($($tag:ident)*) => {
        #[wasm_bindgen]
        #[derive(Clone, Copy, PartialEq)]
        pub enum Tag { $($tag),* }

        const TAGS: &[Tag] = &[$(Tag::$tag),*];
    };
}

tags! {
    To AnyOf NextTo InRange InSight OnTile Valued
    Nearest LeaveBlockedStart DigOut Overspend Blocked Dearer NoStopping ZonesOfControl
    TurnCost MaxCost MaxExpansions Within Smooth Cut Flee Ruler Avoid Facing
    OneWay TwoWay OneWayTile ThinWall
}

#[derive(Clone, Copy)]
pub struct Records<'a>(pub &'a [f64]);

fn point(x: f64, y: f64) -> Point {
    Point::new(x as i32, y as i32)
}

pub fn points(values: &[f64]) -> impl Iterator<Item = Point> {
    values.as_chunks().0.iter().map(|&[x, y]| point(x, y))
}

impl<'a> Records<'a> {
    fn iter(self) -> impl Iterator<Item = (Tag, &'a [f64])> {
        let mut rest = self.0;
        iter::from_fn(move || {
            let (&[tag, count], after) = rest.split_first_chunk()?;
            let values;
            (values, rest) = after.split_at_checked(count as usize)?;
            Some((*TAGS.get(tag as usize)?, values))
        })
    }

    fn find(self, tag: Tag) -> Option<&'a [f64]> {
        self.iter().find(|record| record.0 == tag).map(|record| record.1)
    }

    pub fn has(self, tag: Tag) -> bool {
        self.find(tag).is_some()
    }

    pub fn number(self, tag: Tag) -> Option<f64> {
        self.find(tag)?.first().copied()
    }

    /// The goal is the first record.
    pub fn goal(self, grid: &RawGrid) -> Result<Goal<'static>> {
        Ok(match self.iter().next() {
            Some((Tag::To, &[x, y])) => point(x, y).into(),
            Some((Tag::AnyOf, values)) => Goal::any_of(points(values)),
            Some((Tag::NextTo, &[x, y, width, height])) => {
                Goal::next_to(Rect::new(point(x, y), width as usize, height as usize))
            }
            Some((Tag::InRange, &[x, y, range])) => Goal::in_range(point(x, y), range),
            Some((Tag::InSight, &[x, y, range, ref opaque @ ..])) => {
                Goal::in_sight(point(x, y), range, grid.is_one_of(opaque))
            }
            Some((Tag::OnTile, tiles)) => Goal::matching(grid.is_one_of(tiles)),
            _ => return Err(JsError::new("goals with values are for fields alone")),
        })
    }

    pub fn flow(self, grid: &RawGrid) -> Result<Flow<'static>> {
        let flow = match self.find(Tag::Valued) {
            Some(goals) => Flow::to_valued(
                goals.as_chunks().0.iter().map(|&[x, y, value]| (point(x, y), value)),
            ),
            None => Flow::to(self.goal(grid)?),
        };
        Ok(self.number(Tag::Flee).into_iter().fold(flow, Flow::fleeing))
    }

    pub fn options(self, query: Query<'_>) -> Query<'_> {
        self.iter().fold(query, |query, record| match record {
            (Tag::Nearest, _) => query.nearest(),
            (Tag::LeaveBlockedStart, _) => query.leave_blocked_start(),
            (Tag::DigOut, _) => query.dig_out(),
            (Tag::Overspend, _) => query.overspend(),
            (Tag::Ruler, _) => query.ruler(),
            (Tag::Facing, &[x, y]) => query.facing([x, y]),
            (Tag::Avoid, &[penalty, ref tiles @ ..]) => query.avoid(points(tiles), penalty),
            (Tag::Blocked, tiles) => query.blocked(points(tiles)),
            (Tag::Dearer, &[extra, ref tiles @ ..]) => query.dearer(points(tiles), extra),
            (Tag::NoStopping, tiles) => query.no_stopping(points(tiles)),
            (Tag::ZonesOfControl, tiles) => query.zones_of_control(points(tiles)),
            (Tag::TurnCost, &[cost]) => query.turn_cost(cost),
            (Tag::MaxCost, &[cost]) => query.max_cost(cost),
            (Tag::MaxExpansions, &[count]) => query.max_expansions(count as u64),
            (Tag::Within, &[x, y, width, height]) => {
                query.within(Rect::new(point(x, y), width as usize, height as usize))
            }
            _ => query,
        })
    }

    pub fn links(self) -> impl Iterator<Item = Link> {
        self.iter().filter_map(|(tag, values)| {
            let &[ax, ay, bx, by, cost] = values else { return None };
            let (a, b) = (point(ax, ay), point(bx, by));
            match tag {
                Tag::OneWay => Some(Link::one_way(a, b, cost)),
                Tag::TwoWay => Some(Link::two_way(a, b, cost)),
                Tag::OneWayTile => Some(Link::one_way_tile(a, b)),
                Tag::ThinWall => Some(Link::thin_wall(a, b)),
                _ => None,
            }
        })
    }
}
