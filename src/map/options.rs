//! A query's options, which its paths, fields, ranges and followers keep.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{NavMap, Occupancy, Occupant, Overlay, View};
use crate::{
    Error, Point, Rect,
    limits::{MAX_WEIGHT, check_number},
    types::{
        cost::{Budget, fits},
        movement::{Direction, Directions},
        stored::Version,
        vector::Vector,
    },
};

/// What a [`Query`](crate::Query) adds.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
#[allow(clippy::struct_excessive_bools, reason = "each is an option of its own")]
pub(crate) struct Options {
    pub(crate) occupancy: Option<Arc<Occupancy>>,
    pub(crate) area: Option<Rect>,
    pub(crate) max_cost: Option<f64>,
    pub(crate) max_expansions: Option<u64>,
    pub(crate) turn_cost: f64,
    pub(crate) nearest: bool,
    pub(crate) leaves_blocked_start: bool,
    pub(crate) digs_out: bool,
    pub(crate) overspends: bool,
    pub(crate) has_ruler: bool,
    /// The way that the unit points at the start, at length 1.
    pub(crate) facing: Option<Vector>,
    /// Whether some occupant has a penalty.
    pub(crate) avoids: bool,
}

impl Options {
    /// The map as a unit at `start` sees it, on its way to `targets`.
    #[inline]
    pub(crate) fn view<'a>(
        &'a self,
        map: &'a NavMap,
        start: Point,
        targets: &'a [Point],
    ) -> View<'a> {
        View::new(map, self.overlay(map, start, targets))
    }

    #[inline]
    pub(crate) fn overlay<'a>(
        &'a self,
        map: &NavMap,
        start: Point,
        targets: &'a [Point],
    ) -> Overlay<'a> {
        Overlay {
            occupancy: self.occupancy.as_deref(),
            area: self.area.map(|area| area.grown(0, 1 - map.rules().size)),
            mover: Some(start),
            targets,
            escape: Some(start)
                .filter(|&start| self.leaves_blocked_start && map.standing(start).is_none()),
            digs: self.digs_out,
            leaves_zones: false,
            adds_penalties: false,
            facing: self.facing.and_then(|it| self.first_step(map, it)).map(|it| it.0),
        }
    }

    /// The [heading](super::Plane::heading) and the offset of the step that is nearest to a
    /// direction, if turning away from it has a cost.
    pub(crate) fn first_step(&self, map: &NavMap, facing: Vector) -> Option<(Direction, Vector)> {
        let (tiling, from) = (map.tiling(), Point::default());
        let plane = super::Plane { tiling, ..super::Plane::default() };
        let steps =
            Directions(tiling.directions(from) & map.rules().diagonal.directions().0).map(|it| {
                (
                    plane.heading(from, it),
                    tiling.centre(tiling.step(from, it)) - tiling.centre(from),
                )
            });
        let nearness = |step: &(Direction, Vector)| step.1.dot(facing) / step.1.length();
        steps.filter(|_| self.turn_cost > 0.0).max_by(|a, b| nearness(a).total_cmp(&nearness(b)))
    }

    /// The tiles that differ for this query, in no order.
    pub(crate) fn occupants(&self) -> impl Iterator<Item = (Point, Occupant)> {
        self.occupancy.iter().flat_map(|it| it.tiles())
    }

    /// Whether both have the same units, zones and area.
    pub(crate) fn lays_the_same_as(&self, other: &Self) -> bool {
        let occupancies = self.occupancy.as_ref().zip(other.occupancy.as_ref());
        let has_none = self.occupancy.is_none() && other.occupancy.is_none();
        self.area == other.area
            && occupancies.map_or(has_none, |(a, b)| Arc::ptr_eq(a, b) || a.has_tiles_of(b))
    }

    pub(crate) fn affords(&self, cost: f64) -> bool {
        self.max_cost.is_none_or(|max_cost| fits(cost, max_cost))
    }

    pub(crate) fn budget(&self, points: f64) -> Budget {
        Budget {
            points,
            overspends: self.overspends,
            limit: self.max_cost.unwrap_or(f64::INFINITY),
        }
    }

    /// Whether any is set.
    #[inline]
    pub(crate) fn has_any(&self) -> bool {
        let Self {
            occupancy,
            area,
            max_cost,
            max_expansions,
            turn_cost,
            nearest,
            leaves_blocked_start,
            digs_out,
            overspends,
            has_ruler,
            facing,
            avoids: _,
        } = self;
        let is_limited = area.is_some() || max_cost.is_some() || max_expansions.is_some();
        occupancy.is_some()
            || is_limited
            || facing.is_some()
            || *turn_cost > 0.0
            || [nearest, leaves_blocked_start, digs_out, overspends, has_ruler].contains(&&true)
    }

    /// A copy for an answer to keep. A plain question's answer needs none, and so allocates none.
    #[inline]
    pub(crate) fn to_keep(&self) -> Option<Arc<Self>> {
        self.has_any().then(|| Arc::new(self.clone()))
    }

    pub(crate) fn forget_zones(&mut self) {
        self.occupancy.iter_mut().for_each(|it| Arc::make_mut(it).forget_zones());
    }

    /// Readies options that were kept, or loaded, for a map that may have another shape.
    pub(crate) fn fit(&mut self, map: &NavMap) {
        if let Some(occupancy) = self.occupancy.as_mut().filter(|it| !it.fits(map)) {
            *occupancy = Arc::new(occupancy.refitted(map));
        }
    }
}

/// The saved form of [`Options`].
#[derive(Serialize, Deserialize)]
#[serde(rename = "Options")]
#[allow(clippy::struct_excessive_bools, reason = "each is an option of its own")]
struct Stored {
    version: Version<1>,
    occupants: Vec<(Point, Occupant)>,
    area: Option<Rect>,
    max_cost: Option<f64>,
    max_expansions: Option<u64>,
    turn_cost: f64,
    nearest: bool,
    leaves_blocked_start: bool,
    digs_out: bool,
    overspends: bool,
    has_ruler: bool,
    facing: Option<Vector>,
}

impl From<Options> for Stored {
    fn from(options: Options) -> Self {
        let Options {
            occupancy,
            area,
            max_cost,
            max_expansions,
            turn_cost,
            nearest,
            leaves_blocked_start,
            digs_out,
            overspends,
            has_ruler,
            facing,
            avoids: _,
        } = options;
        let mut occupants: Vec<(Point, Occupant)> =
            occupancy.iter().flat_map(|it| it.tiles()).collect();
        occupants.sort_unstable_by_key(|it| it.0);
        let max_cost = max_cost.filter(|cost| cost.is_finite());
        Self {
            version: Version,
            occupants,
            area,
            max_cost,
            max_expansions,
            turn_cost,
            nearest,
            leaves_blocked_start,
            digs_out,
            overspends,
            has_ruler,
            facing,
        }
    }
}

impl TryFrom<Stored> for Options {
    type Error = Error;

    fn try_from(stored: Stored) -> Result<Self, Error> {
        let Stored {
            occupants,
            area,
            max_cost,
            max_expansions,
            turn_cost,
            nearest,
            leaves_blocked_start,
            digs_out,
            overspends,
            has_ruler,
            facing,
            ..
        } = stored;
        check_number("the greatest cost", max_cost.unwrap_or(0.0), 0.0, f64::INFINITY)?;
        check_number("the turn cost", turn_cost, 0.0, MAX_WEIGHT)?;
        for (_, occupant) in &occupants {
            check_number("a tile's extra weight", occupant.extra_weight, 0.0, MAX_WEIGHT)?;
            let room = MAX_WEIGHT - occupant.extra_weight;
            check_number("a tile's penalty", occupant.penalty, 0.0, room * (1.0 + 1e-9) + 1e-9)?;
        }
        check_number("the length of a facing", facing.map_or(1.0, Vector::length), 0.5, 2.0)?;
        let avoids = occupants.iter().any(|it| it.1.penalty > 0.0);
        let occupancy = (!occupants.is_empty()).then(|| Arc::new(Occupancy::unfitted(occupants)));
        Ok(Self {
            occupancy,
            area,
            max_cost,
            max_expansions,
            turn_cost,
            nearest,
            leaves_blocked_start,
            digs_out,
            overspends,
            has_ruler,
            facing,
            avoids,
        })
    }
}
