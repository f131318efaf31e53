//! The way that takes the fewest turns of a turn-based game.

use std::sync::Arc;

use super::Query;
use crate::{
    Error, Finder, Goal, Path, Point,
    limits::{MIN_WEIGHT, check_number},
    map::{Overlay, View},
    search::{Question, Request, Settings, fewest_turns},
};

/// More points than this would lose a light step in rounding.
const MAX_POINTS: f64 = 1e9;

/// A journey of several turns. See [`Query::plan_turns`].
#[derive(Clone, Debug, PartialEq)]
pub struct TurnPlan {
    path: Path,
    moves: Vec<Path>,
    left: f64,
}

impl TurnPlan {
    /// How many turns it takes, this one included. Zero if the unit is there already.
    #[must_use]
    pub fn turns(&self) -> usize {
        self.moves.len()
    }

    /// The move of each turn. The first has no steps if the unit must wait for new points.
    #[must_use]
    pub fn moves(&self) -> &[Path] {
        &self.moves
    }

    /// Where each turn ends.
    pub fn ends(&self) -> impl Iterator<Item = Point> + Clone {
        self.moves.iter().map(Path::end)
    }

    /// All the moves, [one after another](Path::append). To [check](Query::check) a plan that
    /// crosses a zone of control, check each move.
    #[must_use]
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The points that remain on arrival. A zone of control leaves none.
    #[must_use]
    pub fn left(&self) -> f64 {
        self.left
    }
}

impl Query<'_> {
    /// The way that takes the fewest turns and, of those, leaves the most points on arrival, for a
    /// unit that has `left` points now and `per_turn` in each later turn. Unspent points are lost,
    /// so it need not be the cheapest path.
    ///
    /// A step must fit the points unless the unit may [`overspend`](Self::overspend). A turn ends
    /// on entering a [zone of control](Self::zones_of_control), and never on a tile marked
    /// [`no_stopping`](Self::no_stopping). Each move is priced as a path of its own, so
    /// its first step pays no [`turn_cost`](Self::turn_cost), but for that of a unit
    /// [`facing`](Self::facing) another way at the start. The penalties of ground to
    /// [`avoid`](Self::avoid) count against the points left, and never add a turn. The finder and the heuristic play no part.
    ///
    /// ```
    /// use tilepath::{Diagonal, Finder, Grid, Pathfinder};
    ///
    /// let grid = Grid::from_ascii(".ffff\n.###.\n.....")?;
    /// let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, [('.', 1), ('f', 2)]);
    /// pathfinder.set_diagonal(Diagonal::Never);
    /// let plan = pathfinder.query().plan_turns((0, 0), (4, 0), 3.0, 3.0)?;
    /// assert_eq!(plan.ends().collect::<Vec<_>>(), [(1, 2), (4, 2), (4, 0)]);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`find_path`](Self::find_path), with [`NoPath::CostLimit`](crate::NoPath::CostLimit) if
    /// every way has a step that no turn can pay for. Also if `per_turn` is not from 0.01 to 10^9,
    /// or `left` from 0 to 10^9.
    pub fn plan_turns<'g>(
        &self,
        start: impl Into<Point>,
        goal: impl Into<Goal<'g>>,
        per_turn: f64,
        left: f64,
    ) -> Result<TurnPlan, Error> {
        self.plan(start.into(), &goal.into(), [left, per_turn])
    }

    fn plan(&self, start: Point, goal: &Goal<'_>, points: [f64; 2]) -> Result<TurnPlan, Error> {
        check_number("the number of points left", points[0], 0.0, MAX_POINTS)?;
        check_number("the number of points for each turn", points[1], MIN_WEIGHT, MAX_POINTS)?;
        let (world, settings) = (self.world()?, Settings::new(Finder::AStar));
        Question::Plan.check(&self.options, &world.map)?;
        let mut request =
            Request::of_checked_options(&world, &settings, &self.options, start, goal)?;
        let overlay = self.options.overlay(&world.map, start, goal.positions());
        request.view = View::new(&world.map, Overlay { leaves_zones: true, ..overlay });
        let (mut moves, left) = fewest_turns(&request, points)?;
        moves[1..].iter_mut().for_each(|later| later.face(None));
        let mut path = moves[0].clone();
        moves[1..].iter().try_for_each(|next| path.append(next))?;
        if let Some(options) = path.options.as_mut().filter(|_| moves.len() > 1) {
            // The whole journey passes through the zones of control at which its turns end.
            Arc::make_mut(options).forget_zones();
        }
        if path.waypoints().len() == 1 {
            moves.clear();
        }
        Ok(TurnPlan { path, moves, left })
    }
}
