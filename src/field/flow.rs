//! What a field is asked to lead to, or away from.

use crate::{
    Error, Goal, NoPath, Point, Rect, kernel::State, limits::check_number, map::View,
    search::goal_obstacle,
};

/// How far from zero a starting value may be. Further out, a light step would be lost in rounding.
const MAX_VALUE: f64 = 1e9;

/// The goals and options of a [`Field`](crate::Field). A point or a [`Goal`] converts to one.
///
/// ```
/// use tilepath::{Finder, Flow, Grid, Pathfinder};
///
/// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii(".....")?, '.');
/// let scent = pathfinder.field(Flow::to((0, 0)).max_cost(2.0))?;
/// assert_eq!((scent.cost((2, 0)), scent.cost((3, 0))), (Some(2.0), None));
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Flow<'a> {
    pub(super) goal: Goal<'a>,
    /// The goal's positions with their starting values, if it has any.
    pub(super) values: Vec<(Point, f64)>,
    max_cost: f64,
    pub(super) nearest: bool,
    pub(super) daring: Option<f64>,
}

impl<'a, G: Into<Goal<'a>>> From<G> for Flow<'a> {
    fn from(goal: G) -> Self {
        Self::to(goal)
    }
}

impl<'a> Flow<'a> {
    /// Towards a position, or the cheapest that satisfies a [`Goal`].
    pub fn to(goal: impl Into<Goal<'a>>) -> Self {
        Self {
            goal: goal.into(),
            values: Vec::new(),
            max_cost: f64::INFINITY,
            nearest: false,
            daring: None,
        }
    }

    /// Towards positions that each have a starting value, which is added to the cost of getting
    /// there: the lower it is, the further units come for it. Values run from -10^9 to 10^9.
    ///
    /// ```
    /// # use tilepath::{Finder, Flow, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii(".....")?, '.');
    /// let (copper, gold) = ((0, 0), (4, 0));
    /// let loot = pathfinder.field(Flow::to_valued([(copper, 0.0), (gold, -2.5)]))?;
    /// assert_eq!((loot.next_step((1, 0)), loot.cost((1, 0))), (Some((2, 0).into()), Some(0.5)));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn to_valued(goals: impl IntoIterator<Item = (impl Into<Point>, f64)>) -> Self {
        let values: Vec<(Point, f64)> =
            goals.into_iter().map(|(goal, value)| (goal.into(), value)).collect();
        let goal = Goal::any_of(values.iter().map(|pair| pair.0));
        Self { values, ..Self::to(goal) }
    }

    /// Leaves out positions whose cost, with its starting value, is above `cost`, and does not
    /// search them. It may be negative, down to the least starting value.
    pub fn max_cost(self, cost: f64) -> Self {
        Self { max_cost: cost, ..self }
    }

    /// Where the goal is blocked, outside or cut off, leads instead to the nearest positions that
    /// can be reached. [`Path::shortfall`](crate::Path::shortfall) says why. To tell what is cut
    /// off takes a pass over the whole map, whatever the greatest cost.
    ///
    /// ```
    /// # use tilepath::{Finder, Flow, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("...#...")?, '.');
    /// let siege = pathfinder.field(Flow::to((3, 0)).nearest())?;
    /// assert_eq!((siege.cost((0, 0)), siege.cost((5, 0))), (Some(2.0), Some(1.0)));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn nearest(self) -> Self {
        Self { nearest: true, ..self }
    }

    /// Leads away from the goals, to wherever is far from them and not too dear to get to.
    ///
    /// Each position is worth `-daring` times its cost in the ordinary field, and the fleeing
    /// field leads to the least sum of worth and cost of the way. So a unit passes a dead end for
    /// the door to a wider world. `daring` runs from 1 to 100: at 1 a step away gains only what
    /// it costs, so units stay; at 1.2 a unit seldom turns towards the threat, and at 3 it readily
    /// dashes by. No way leads beyond the [greatest cost](Self::max_cost), or through a position
    /// named as a goal. A goal that is a rule, such as a range, can be crossed.
    ///
    /// ```
    /// # use tilepath::{Finder, Flow, Grid, Pathfinder};
    /// let grid = Grid::from_ascii("....########\n##.#########\n##..........")?;
    /// let pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
    /// let escape = pathfinder.field(Flow::to((0, 0)).fleeing(1.5))?;
    /// assert_eq!(escape.next_step((3, 0)), Some((2, 0).into())); // out of the dead end
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn fleeing(self, daring: f64) -> Self {
        Self { daring: Some(daring), ..self }
    }

    /// The greatest cost, forgiving the rounding of a sum as a query does.
    pub(super) fn limit(&self, of_query: Option<f64>) -> f64 {
        let max_cost = of_query.map_or(self.max_cost, |cost| cost.min(self.max_cost));
        max_cost + (max_cost - self.floor()) * 1e-9
    }

    /// No cost is lower.
    fn floor(&self) -> f64 {
        self.values.iter().fold(0.0, |least, pair| pair.1.min(least))
    }

    /// Checks everything, and gives the goals that a unit can stop on, in order, with their values.
    pub(super) fn sources(&self, view: &View<'_>) -> Result<Vec<(State, f64)>, Error> {
        let map = view.map;
        self.goal.check()?;
        check_number("the daring of a fleeing field", self.daring.unwrap_or(1.0), 1.0, 100.0)?;
        for &(_, value) in &self.values {
            check_number("a goal's starting value", value, -MAX_VALUE, MAX_VALUE)?;
        }
        check_number("the greatest cost", self.max_cost, self.floor(), f64::INFINITY)?;
        let source = |(at, value): (Point, f64)| Some((view.stopping(at)?, value));
        let mut sources: Vec<(State, f64)> = match self.goal.positions() {
            [] => {
                let areas: Vec<Rect> = match self.goal.surroundings(map)? {
                    Some(around) => around.pieces().collect(),
                    None => vec![map.layout().bounds()],
                };
                let open =
                    areas.into_iter().flat_map(Rect::points).filter_map(|at| source((at, 0.0)));
                open.filter(|it| self.goal.accepts(map, map.layout().point(it.0))).collect()
            }
            all if self.values.is_empty() => {
                all.iter().filter_map(|&at| source((at, 0.0))).collect()
            }
            _ => self.values.iter().copied().filter_map(source).collect(),
        };
        sources.sort_by_key(|source| source.0);
        if sources.is_empty() { Err(self.obstacle(view).into()) } else { Ok(sources) }
    }

    /// Why no goal can be stopped on.
    fn obstacle(&self, view: &View<'_>) -> NoPath {
        self.goal.positions().first().map_or(NoPath::Unreachable, |&at| goal_obstacle(view, at))
    }
}
