//! A question with options.

mod find;
mod paths;
mod plan;
mod range;
mod safest;
mod sliced;

use std::sync::Arc;

pub use plan::TurnPlan;
pub use range::MoveRange;
pub use sliced::Search;

use crate::{
    Error, Pathfinder, Point, Rect,
    limits::{MAX_WEIGHT, check_number},
    map::{Occupancy, Occupant, Options},
    types::vector::Vector,
    world::World,
};

/// Options for a [`Pathfinder`]'s questions, and the questions that take them.
///
/// Options combine with each other, with every [`Goal`](crate::Goal), movement rule and finder, or
/// are refused by name. A path, range or field keeps the options that it was made with.
/// They change nothing on the map, and one query can ask many times. A bad option is reported
/// by the question. Lists of tiles add up; any other option given twice takes its last value.
///
/// ```
/// use tilepath::{Finder, Grid, NoPath, Pathfinder};
///
/// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii(".....")?, '.');
/// let path = pathfinder.query().blocked([(3, 0)]).nearest().find_path((0, 0), (4, 0))?;
/// assert_eq!((path.end(), path.shortfall()), ((2, 0).into(), Some(NoPath::Unreachable)));
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a query does nothing until it is asked a question"]
pub struct Query<'a> {
    pub(crate) pathfinder: &'a Pathfinder,
    pub(crate) options: Options,
    fault: Option<Error>,
}

impl<'a> Query<'a> {
    #[inline]
    pub(crate) fn new(pathfinder: &'a Pathfinder) -> Self {
        Self { pathfinder, options: Options::default(), fault: None }
    }

    /// If the goal is blocked, outside, unreachable or past a limit, gives the path to the
    /// position nearest to it in a straight line; among equals, the cheapest to reach.
    /// [`Path::shortfall`](crate::Path::shortfall) then says why.
    pub fn nearest(mut self) -> Self {
        self.options.nearest = true;
        self
    }

    /// Lets a unit caught in a closing door step out of it, to any neighbour that it could step
    /// to if its own position were open.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii(".+.")?, '.');
    /// assert_eq!(pathfinder.query().leave_blocked_start().find_path((1, 0), (2, 0))?.cost(), 1.0);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn leave_blocked_start(mut self) -> Self {
        self.options.leaves_blocked_start = true;
        self
    }

    /// As [`leave_blocked_start`](Self::leave_blocked_start), from however deep inside a wall. The
    /// unit takes the fewest steps to open ground, through corners and thin walls, and pays the
    /// map's least weight for each blocked position on the way.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let grid = Grid::from_ascii("###..\n###..\n###..")?;
    /// let pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
    /// assert_eq!(pathfinder.query().dig_out().find_path((1, 1), (4, 1))?.cost(), 3.0);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn dig_out(mut self) -> Self {
        self.options.digs_out = true;
        self.leave_blocked_start()
    }

    /// Treats these tiles as walls. Those under the unit at the start, and any that the goal
    /// lists as a position to reach, do not block, so you can pass every unit's tile.
    pub fn blocked(self, tiles: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        self.occupant(tiles, |occupant| occupant.blocked = true)
    }

    /// Adds `extra` to the weight of these tiles, and to the cost of a link that lands on one.
    /// A tile listed twice gets it twice. A large unit pays the greatest extra under it.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("...")?, '.');
    /// assert_eq!(pathfinder.query().dearer([(1, 0)], 4.0).find_path((0, 0), (2, 0))?.cost(), 6.0);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn dearer(self, tiles: impl IntoIterator<Item = impl Into<Point>>, extra: f64) -> Self {
        let mut greatest = extra;
        let query = self.occupant(tiles, |occupant| {
            occupant.extra_weight += extra;
            greatest = greatest.max(occupant.extra_weight + occupant.penalty);
        });
        let name = "a tile's extra weight";
        query.checked(name, extra, MAX_WEIGHT).checked(name, greatest, MAX_WEIGHT)
    }

    /// Chooses the way as if these tiles were [`dearer`](Self::dearer) by `penalty`, but charges
    /// nothing for it: for fire, traps or an enemy's reach. Costs, budgets and followers leave the
    /// penalty out.
    ///
    /// So a [`range`](Self::range) has the same positions, each by the best way that the budget
    /// pays for. A [plan](Self::plan_turns) has as few turns, and is the best of those.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii(".....\n.....")?, '.');
    /// let wary = pathfinder.query().avoid([(2, 0)], 5.0);
    /// assert!(wary.find_path((0, 0), (4, 0))?.steps().all(|at| at != (2, 0)));
    /// // With 4 points, only the straight way arrives this turn.
    /// let plan = wary.plan_turns((0, 0), (4, 0), 4.0, 4.0)?;
    /// assert_eq!((plan.turns(), plan.path().cost()), (1, 4.0));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn avoid(self, tiles: impl IntoIterator<Item = impl Into<Point>>, penalty: f64) -> Self {
        let (mut greatest, mut avoids) = (penalty, self.options.avoids);
        let mut query = self.occupant(tiles, |occupant| {
            occupant.penalty += penalty;
            greatest = greatest.max(occupant.extra_weight + occupant.penalty);
            avoids |= penalty > 0.0;
        });
        query.options.avoids = avoids;
        let name = "a tile's penalty";
        query.checked(name, penalty, MAX_WEIGHT).checked(name, greatest, MAX_WEIGHT)
    }

    /// Lets a path pass through these tiles but not end on one, as with allies. The unit may stay
    /// where it starts.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("...")?, '.');
    /// let query = pathfinder.query().no_stopping([(1, 0)]);
    /// assert!(query.find_path((0, 0), (2, 0)).is_ok() && query.find_path((0, 0), (1, 0)).is_err());
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn no_stopping(self, tiles: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        self.occupant(tiles, |occupant| occupant.no_stop = true)
    }

    /// Ends the move on entering any of these tiles, as next to an enemy. A path or a range may
    /// end on one but not pass through it, and a unit that starts on one is free to leave.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("....")?, '.');
    /// let range = pathfinder.query().zones_of_control([(2, 0)]).range((0, 0), 9.0)?;
    /// assert!(range.contains((2, 0)) && !range.contains((3, 0)));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn zones_of_control(self, tiles: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        self.occupant(tiles, |occupant| occupant.ends_move = true)
    }

    /// Charges `cost` for each change of direction. A step next to a link is no turn, nor is the
    /// first unless the unit is [`facing`](Self::facing) another way. BFS and DFS report the charge but, as with weights, do not avoid it.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("..\n#.")?, '.');
    /// assert_eq!(pathfinder.query().turn_cost(0.5).find_path((0, 0), (1, 1))?.cost(), 2.5);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn turn_cost(mut self, cost: f64) -> Self {
        self.options.turn_cost = cost;
        self.checked("the turn cost", cost, MAX_WEIGHT)
    }

    /// Starts the unit pointing in a direction, so that a first step any other way pays the
    /// [`turn_cost`](Self::turn_cost). The direction is one between
    /// [real positions](crate::Tiling::centre_of), such as a follower's
    /// [`heading`](crate::Follower::heading), and stands for the step that is nearest to it.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("...\n.#.\n...")?, '.');
    /// let tank = pathfinder.query().turn_cost(0.5).facing((0.0, 1.0));
    /// assert_eq!(tank.find_path((0, 0), (2, 2))?.waypoints(), [(0, 0), (0, 2), (2, 2)]);
    /// assert_eq!(tank.find_path((0, 0), (2, 0))?.cost(), 2.5);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn facing(mut self, direction: impl Into<[f64; 2]>) -> Self {
        let [x, y] = direction.into();
        // Scaled first, so that its length neither overflows nor vanishes.
        let scale = x.abs().max(y.abs());
        self.options.facing = Vector::new(x / scale, y / scale).unit();
        if self.options.facing.is_none() {
            let fault = format!("the facing is ({x}, {y}); it must be a direction, such as (1, 0)");
            self.fault.get_or_insert(Error::Invalid(fault));
        }
        self
    }

    /// Lets the last step of a move cost more than is left, so long as something is. It applies to
    /// the budgets of [`range`](Self::range), [`cut`](Self::cut) and
    /// [`plan_turns`](Self::plan_turns), where a step must otherwise fit.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii(".M.")?, [('.', 1), ('M', 3)]);
    /// let path = pathfinder.find_path((0, 0), (2, 0))?;
    /// assert_eq!(pathfinder.query().overspend().cut(&path, 2.0)?.end(), (1, 0));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn overspend(mut self) -> Self {
        self.options.overspends = true;
        self
    }

    /// Of the cheapest paths, gives the one that keeps nearest to the straight line between its
    /// ends, as a ruler on a tabletop does. That takes a second search, which is slower than the
    /// first. It is for A*, Dijkstra and JPS, with no turn cost. If
    /// [`max_expansions`](Self::max_expansions) runs out in the second search, the path is that of
    /// the first.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_fn(5, 3, |_| '.')?, '.');
    /// let path = pathfinder.query().ruler().find_path((0, 0), (4, 2))?;
    /// assert!(path.steps().any(|step| step == (2, 1)));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn ruler(mut self) -> Self {
        self.options.has_ruler = true;
        self
    }

    /// Accepts no path dearer than `cost`. The limit is inclusive. If a finder that does not seek
    /// the cheapest path cannot keep to it, the cheapest path is used.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, NoPath, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii(".....")?, [('.', 0.1)]);
    /// let query = pathfinder.query().max_cost(0.3);
    /// assert!(query.find_path((0, 0), (3, 0)).is_ok());
    /// assert_eq!(query.find_path((0, 0), (4, 0)), Err(NoPath::CostLimit.into()));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn max_cost(mut self, cost: f64) -> Self {
        self.options.max_cost = Some(cost);
        self.checked("the greatest cost", cost, f64::INFINITY)
    }

    /// Gives up after expanding this many nodes. To spread a search over frames instead, see
    /// [`search`](Self::search), where the count begins again if the search does.
    pub fn max_expansions(mut self, expansions: u64) -> Self {
        self.options.max_expansions = Some(expansions);
        self
    }

    /// Keeps the whole unit inside `area`, which may reach past an edge that wraps.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, NoPath, Pathfinder, Rect};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii(".#.\n...")?, '.');
    /// let top_row = pathfinder.query().within(Rect::new((0, 0), 3, 1));
    /// assert_eq!(top_row.find_path((0, 0), (2, 0)), Err(NoPath::AreaLimit.into()));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn within(mut self, area: Rect) -> Self {
        self.options.area = Some(area);
        self
    }

    fn occupant(
        mut self,
        tiles: impl IntoIterator<Item = impl Into<Point>>,
        mut change: impl FnMut(&mut Occupant),
    ) -> Self {
        let mut tiles = tiles.into_iter().peekable();
        if tiles.peek().is_some() {
            let empty = || Arc::new(self.pathfinder.peek(|world| Occupancy::new(&world.map)));
            let occupancy = Arc::make_mut(self.options.occupancy.get_or_insert_with(empty));
            occupancy.reserve(tiles.size_hint().0);
            tiles.for_each(|tile| change(occupancy.entry(tile.into())));
        }
        self
    }

    fn checked(mut self, name: &str, value: f64, greatest: f64) -> Self {
        self.fault = self.fault.or_else(|| check_number(name, value, 0.0, greatest).err());
        self
    }

    /// The map as it is now, unless an option or a weight is bad.
    #[inline]
    pub(crate) fn world(&self) -> Result<Arc<World>, Error> {
        match &self.fault {
            Some(fault) => Err(fault.clone()),
            None => self.pathfinder.world(),
        }
    }
}
