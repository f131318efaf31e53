//! Asking the user's closure what each step between two tiles adds.

use rustc_hash::FxHashMap;

use super::{
    Grid,
    edit::weight_of,
    resize::Strip,
    walkable::{Rule, StepCost},
};
use crate::{
    Error, Point, Rect, Wrap,
    limits::MAX_WEIGHT,
    map::{Extras, Geometry, StepCosts, TileWeights},
    types::movement::Directions,
};

impl<T> Grid<T> {
    /// Opposite edges count as neighbours, so that a pathfinder can begin to wrap without its grid.
    fn endless(&self, rule: &Rule<T>) -> Geometry {
        self.geometry().shaped(rule.tiling, Some(Wrap::Xy))
    }

    /// For the whole map, if the rule has a step cost.
    pub(super) fn step_costs(
        &self,
        rule: &Rule<T>,
        tiles: &TileWeights,
    ) -> Result<Option<StepCosts>, Error> {
        let Some(cost) = &rule.step_cost else { return Ok(None) };
        let (mut costs, geometry) =
            (StepCosts::free(tiles.layout.states(), rule.tiling), self.endless(rule));
        let walkable = |at: Point| tiles.weight(at).and(self.get(at));
        for at in self.bounds.points() {
            costs.set(tiles.layout.state_inside(at), &extras(&**cost, &geometry, at, &walkable)?);
        }
        Ok(Some(costs))
    }

    /// For each tile whose neighbours differ on a grid of another shape, which has new `strips`.
    pub(super) fn extras_on(
        &self,
        rule: &Rule<T>,
        shape: Geometry,
        strips: &[Strip<T>],
    ) -> Result<Vec<(Point, Extras)>, Error> {
        let Some(cost) = &rule.step_cost else { return Ok(Vec::new()) };
        let (geometry, bounds, reach) =
            (shape.shaped(rule.tiling, Some(Wrap::Xy)), shape.whole.bounds, rule.tiling.reach());
        let walkable = |at: Point| {
            let strip = strips.iter().find(|strip| strip.0.contains(at));
            let new = strip.map(|(area, tiles)| {
                let (column, row) = area.min.delta(at);
                &tiles[row as usize * area.width() + column as usize]
            });
            let tile = new.or_else(|| self.get(at))?;
            weight_of(rule, at, tile).ok()?.and(Some(tile))
        };
        let edges = [self.bounds, bounds].into_iter().flat_map(Rect::edges);
        let areas = strips.iter().map(|strip| strip.0).chain(edges);
        let touched = areas.flat_map(|area| area.grown(reach, reach).intersection(bounds).points());
        touched.map(|at| Ok((at, extras(&**cost, &geometry, at, &walkable)?))).collect()
    }

    /// For each tile that these edits touch or border, as it will be once they are made.
    pub(super) fn extras_after(
        &self,
        rule: &Rule<T>,
        edits: &[(Point, usize, T)],
    ) -> Result<Vec<(Point, Extras)>, Error> {
        let Some(cost) = &rule.step_cost else { return Ok(Vec::new()) };
        let edited: FxHashMap<Point, &T> = edits.iter().map(|(at, _, tile)| (*at, tile)).collect();
        let walkable = |at: Point| {
            let tile = edited.get(&at).copied().or_else(|| self.get(at))?;
            weight_of(rule, at, tile).ok()?.and(Some(tile))
        };
        let (geometry, reach) = (self.endless(rule), rule.tiling.reach());
        let around = edits.iter().flat_map(|edit| geometry.around(Rect::at(edit.0), reach, reach));
        let mut touched: Vec<Point> = around.flat_map(Rect::points).collect();
        touched.sort_unstable();
        touched.dedup();
        touched.into_iter().map(|at| Ok((at, extras(&**cost, &geometry, at, &walkable)?))).collect()
    }
}

/// What the steps out of one tile add. A step to or from a wall is never asked about.
fn extras<'a, T: 'a>(
    cost: &StepCost<T>,
    geometry: &Geometry,
    from: Point,
    walkable: &impl Fn(Point) -> Option<&'a T>,
) -> Result<Extras, Error> {
    let (mut extras, plane) = ([0.0; 8], geometry.plane(from));
    let Some(left) = walkable(from) else { return Ok(extras) };
    for direction in Directions::ALL {
        let to = plane.step(from, direction);
        extras[direction.index()] = match walkable(to)
            .map_or(Some(0.0), |entered| cost(left, entered))
        {
            None => f64::INFINITY,
            // Minus zero would differ from zero in its bits.
            Some(extra) if (0.0..=MAX_WEIGHT).contains(&extra) => extra.abs(),
            Some(bad) => {
                return Err(Error::invalid(format!(
                    "the step from {from} to {to} adds {bad}; a step cost must be from 0 to {MAX_WEIGHT}"
                )));
            }
        };
    }
    Ok(extras)
}
