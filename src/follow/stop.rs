//! The places along a follower's way, and the legs between them.

use serde::{Deserialize, Serialize};

use crate::{
    Point,
    map::{Move, NavMap, Plane, VIA_LINK, View},
    path::{Segment, Way},
    types::{movement::Direction, vector::Vector},
};

/// How a unit gets to a stop from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Leg {
    /// A leg of a walk, or one that stays on a tile.
    Free,
    Step,
    /// One step of a line at any angle, which is paid for as if it were this long.
    Slant(f64),
    Link,
    /// The first leg of a walk whose disc starts where it does not fit.
    Escape,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Stop {
    pub(super) at: Vector,
    pub(super) tile: Point,
    pub(super) leg: Leg,
    /// The leg as a vector. Across a seam it is not the difference of the two stops.
    pub(super) offset: Vector,
    /// The length from here to the end.
    #[serde(skip)]
    pub(super) remaining: f64,
}

/// The middle of a unit at a position.
pub(super) fn middle(map: &NavMap, position: Point) -> Vector {
    let half = f64::from(map.rules().size - 1) / 2.0;
    map.geometry().whole.tiling.centre(position) + Vector::new(half, half)
}

impl Stop {
    pub(super) fn new(at: Vector, tile: Point) -> Self {
        Self { at, tile, leg: Leg::Free, offset: Vector::default(), remaining: 0.0 }
    }

    /// The stop that a free leg from here leads to.
    pub(super) fn then(self, at: Vector, tile: Point) -> Self {
        Self { offset: at - self.at, ..Self::new(at, tile) }
    }

    /// A stop for each position that a leg of a path enters.
    pub(super) fn along(map: &NavMap, segment: Segment) -> impl Iterator<Item = Self> {
        let (plane, first) = (segment.plane, middle(map, segment.from));
        let leg = match segment.way {
            Way::Link => Leg::Link,
            _ if segment.follows_grid() || !plane.tiling.has_corners() => Leg::Step,
            _ => Leg::Slant(segment.length() / segment.steps().count() as f64),
        };
        let end = plane.image(segment.from, segment.to);
        let (whole, flat) = (middle(map, end) - first, Plane { wrap: None, ..plane });
        let steps_to = move |image: Point| {
            let (columns, rows) = flat.steps_apart(segment.from, image);
            (columns + rows) as f64
        };
        let (mut image, mut last) = (segment.from, Vector::default());
        segment.steps().map(move |tile| {
            if leg == Leg::Link {
                return Self { leg, ..Self::new(middle(map, tile), tile) };
            }
            image = plane.image(image, tile);
            let stepped = middle(map, image) - first;
            // A slanting line has its stop where it crosses the diagonal of the tile.
            let share = steps_to(image) / steps_to(end);
            let here = if leg == Leg::Step { stepped } else { whole * share };
            let (at, offset) = (middle(map, tile) + (here - stepped), here - last);
            last = here;
            Self { at, tile, leg, offset, remaining: 0.0 }
        })
    }

    /// Where its leg begins, on the position `from`.
    pub(super) fn start(&self, map: &NavMap, from: Point) -> Vector {
        if self.leg == Leg::Link {
            return middle(map, from);
        }
        let image = map.geometry().plane(self.tile).image(self.tile, from);
        self.at - self.offset + (middle(map, from) - middle(map, image))
    }

    /// Whether a unit that came here by one step changes direction for the next.
    pub(super) fn turns_into(&self, next: &Self) -> bool {
        let is_step = |stop: &Self| matches!(stop.leg, Leg::Step | Leg::Slant(_));
        let is_straight =
            self.offset.cross(next.offset).abs() < 1e-6 && self.offset.dot(next.offset) > 0.0;
        is_step(self) && is_step(next) && !is_straight
    }

    /// What the leg of a path from the position `from` to this stop costs, if it is legal.
    pub(super) fn price(&self, view: &View<'_>, from: Point) -> Option<f64> {
        if self.leg == Leg::Free {
            let state = view.starting(from).filter(|_| from == self.tile)?;
            return Some(self.offset.length() * view.weight_entered(state));
        }
        let (from, to) = (view.layout.state(from)?, view.layout.state(self.tile)?);
        let mut found: Option<Move> = None;
        view.moves(from, false, |it| {
            if it.to == to && (it.via == VIA_LINK) == (self.leg == Leg::Link) {
                found = Some(it);
            }
        });
        let (price, direction) = (view.price(found?), Direction::from_number(found?.via));
        Some(match self.leg {
            Leg::Slant(length) => {
                price + view.weight_entered(to) * (length - view.step_length(direction))
            }
            _ => price,
        })
    }
}
