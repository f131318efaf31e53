//! Flow fields: the way to a goal from everywhere at once.

mod costs;
mod direction;
mod flow;
mod gains;
mod ground;
mod nearest;
mod query;
mod queue;
mod repair;
mod straighten;

use std::{fmt, sync::Arc};

use costs::{Costs, Terms};
pub use flow::Flow;
use ground::{Ground, overlaid};
use nearest::{Basin, Basins, Shortfall};
use queue::Queue;
use repair::Basis;
use rustc_hash::FxHashMap;

use crate::{
    Error, Path, Pathfinder, Point, Rect,
    kernel::State,
    map::{Options, Overlay, VIA_LINK, VIA_NOTHING, View},
    path::{Polyline, Way},
    search::Question,
    types::movement::Direction,
    world::World,
};

/// The cost to go and the best next step from every position, each read in constant time.
///
/// One field serves any number of units. It honours the pathfinder's movement rule, weights, size
/// and links, and its costs are those of an exact finder's paths. It borrows nothing, takes nine
/// bytes a tile, and describes the map as it was when it was computed.
///
/// ```
/// use tilepath::{Finder, Grid, Pathfinder};
///
/// let grid = Grid::from_ascii("...\n##.")?;
/// let field = Pathfinder::new(Finder::AStar, &grid, '.').field((2, 1))?;
/// assert_eq!(field.cost((0, 0)), Some(3.0));
/// assert_eq!(field.next_step((0, 0)), Some((1, 0).into()));
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone)]
pub struct Field {
    costs: Costs,
    onward: Onward,
    /// The positions named as goals. With none, the goal is a rule that any edit may sway.
    named: Vec<Point>,
    shortfall: Option<Shortfall>,
    /// Those of the query that made it, if it had any.
    options: Option<Arc<Options>>,
    expanded: u64,
    /// Set if it can be repaired.
    basis: Option<Basis>,
    queue: Queue,
}

/// The first move of each position's best way.
#[derive(Clone, Default)]
struct Onward {
    /// A direction's number, [`VIA_LINK`], or [`VIA_NOTHING`] where the way ends.
    moves: Vec<u8>,
    exits: FxHashMap<State, State>,
    /// By state, how many diagonal steps its way has. Counted only where they are free, since tied
    /// ways differ in them only then.
    diagonals: Vec<u32>,
    /// The positions that a fleeing unit will not enter, in order.
    threats: Vec<State>,
    /// Whether a step may be barred between two positions that both have a cost.
    has_barriers: bool,
}

impl Onward {
    fn clear(&mut self, states: usize) {
        self.moves.clear();
        self.moves.resize(states, VIA_NOTHING);
        self.exits.clear();
        self.threats.clear();
    }
}

impl Terms for Onward {
    #[inline(always)]
    fn toll(&self, state: State) -> f64 {
        if self.threats.binary_search(&state).is_ok() { f64::INFINITY } else { 0.0 }
    }

    fn has_tolls(&self) -> bool {
        !self.threats.is_empty()
    }

    #[inline(always)]
    fn note_step(&mut self, from: State, direction: Direction) {
        self.moves[from as usize] = direction.number();
    }

    fn note_link(&mut self, from: State, exit: State) {
        self.moves[from as usize] = VIA_LINK;
        self.exits.insert(from, exit);
    }
}

impl Pathfinder {
    /// The [`Field`] to a position, a [`Goal`](crate::Goal) or a [`Flow`]. Goals that the unit
    /// cannot stand on are passed over.
    ///
    /// ```
    /// # use tilepath::{Finder, Goal, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii(".....")?, '.');
    /// let exits = pathfinder.field(Goal::any_of([(0, 0), (4, 0)]))?;
    /// assert_eq!(exits.cost((3, 0)), Some(1.0));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NoPath`] with the cause, if the unit can stand on no goal. Also if an option, a
    /// weight or the goal is bad.
    pub fn field<'g>(&self, flow: impl Into<Flow<'g>>) -> Result<Field, Error> {
        self.query().field(flow)
    }
}

impl Field {
    fn new(world: &World, options: &Options, flow: &Flow<'_>) -> Result<Self, Error> {
        let mut field = Self {
            costs: Costs::new(world),
            onward: Onward::default(),
            named: Vec::new(),
            shortfall: None,
            options: None,
            expanded: 0,
            basis: None,
            queue: Queue::default(),
        };
        field.fill(world, options, flow)?;
        Ok(field)
    }

    /// Becomes the field for `flow` on the map as it is now, in the same memory. It keeps the options
    /// of the query that made it. To give it others, use [`Query::recompute`](crate::Query::recompute).
    ///
    /// If only the map has changed, the field is repaired, at a cost that follows how many of its
    /// costs change. The result is the same as a new field. One that flees or leads to the
    /// [nearest](Flow::nearest) positions is made anew, as is any on a map with a free link.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("....")?, '.');
    /// let mut field = pathfinder.field((3, 0))?;
    /// field.recompute(&pathfinder, (2, 0))?;
    /// assert_eq!(field.cost((0, 0)), Some(2.0));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Pathfinder::field`].
    pub fn recompute<'g>(
        &mut self,
        pathfinder: &Pathfinder,
        flow: impl Into<Flow<'g>>,
    ) -> Result<(), Error> {
        let (world, mut options) =
            (pathfinder.world()?, self.options.as_deref().cloned().unwrap_or_default());
        options.fit(&world.map);
        self.fill(&world, &options, &flow.into())
    }

    fn fill(&mut self, world: &World, options: &Options, flow: &Flow<'_>) -> Result<(), Error> {
        Question::Field.check(options, &world.map)?;
        let overlay = options.overlay(&world.map, Point::default(), flow.goal.positions());
        let overlay = Overlay { mover: None, ..overlay };
        let (view, limit) = (View::new(&world.map, overlay), flow.limit(options.max_cost));
        let (sources, mut basins) = match (flow.sources(&view), flow.nearest || options.nearest) {
            (sources, false) => (sources?, None),
            (sources, true) => (Vec::new(), Some(Basins::around(&view, flow, sources)?)),
        };
        self.onward.has_barriers = world.map.links().has_fences() || world.map.has_step_costs();
        let is_simple = basins.is_none() && flow.daring.is_none();
        let is_as_before =
            is_simple && self.named == flow.goal.positions() && self.has_tiles_of(options);
        if let Some(mut basis) =
            self.basis.take().filter(|it| is_as_before && it.is_for(&sources, limit))
            && self.repair(world, &view, &basis)
        {
            basis.led = self.lead_occupants(&world.map, overlay, limit, None);
            (self.basis, self.options) = (Some(basis), options.to_keep());
            return Ok(());
        }

        let Self { costs, onward, named, queue, .. } = self;
        flow.goal.positions().clone_into(named);
        costs.clear(world, queue);
        self.expanded = world.map.layout().bounds().area() as u64;
        onward.clear(costs.layout.states());
        let overlaid = overlaid(&world.map, overlay);
        let ground = Ground { view: &view, overlaid: &overlaid };
        let whole = [Basin { remoteness: 0, ends: sources, members: Vec::new() }];
        let mut held = Vec::new();
        for Basin { ends, members, .. } in basins.as_ref().map_or(&whole[..], |it| &it.list) {
            for &(state, value) in ends.iter().filter(|end| end.1 <= limit) {
                costs.add_goal(state, value, queue);
            }
            costs.flood(ground, queue, limit, onward);
            // A later basin must not draw these away from the nearer ends that they lead to.
            held.extend(members.iter().map(|&it| (it, costs.replace(it, f64::NEG_INFINITY))));
        }
        for (state, cost) in held {
            costs.replace(state, cost);
        }
        if let Some(daring) = flow.daring {
            onward.clear(costs.layout.states());
            onward.threats.extend(named.iter().filter_map(|&at| world.map.standing(at)));
            costs.invert(daring, queue, |at| {
                view.is_plain() || view.stopping(view.layout.point(at)).is_some()
            });
            costs.flood(ground, queue, f64::INFINITY, onward);
            costs.forget_shut_out();
        }
        let drawn = basins.as_mut().filter(|_| flow.daring.is_none());
        onward.straighten(ground, costs, drawn.as_ref().map_or(&[], |it| &it.numbers));
        let limit = if flow.daring.is_some() { f64::INFINITY } else { limit };
        let led = self.lead_occupants(&world.map, overlay, limit, drawn.map(|it| (it, flow)));
        let [Basin { ends: sources, .. }] = whole;
        self.basis = Basis { sources, limit, overlaid, led }
            .if_worth_keeping(&world.map)
            .filter(|_| is_simple);
        self.options = options.to_keep();
        self.shortfall = basins.map(|it| it.shortfall);
        if self.shortfall.is_some() {
            // Any edit may open a nearer position.
            self.named.clear();
        }
        Ok(())
    }

    /// The bounds of the map that it was computed on.
    #[must_use]
    pub fn bounds(&self) -> Rect {
        self.costs.layout.bounds()
    }

    /// How many positions were gone over when it was last computed: all of the map's, or only those
    /// that a [repair](Self::recompute) looked at.
    #[must_use]
    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    /// The least cost from here to a goal, with that goal's starting value. None where the unit
    /// cannot stand, or can reach no goal within the greatest cost.
    #[must_use]
    pub fn cost(&self, position: impl Into<Point>) -> Option<f64> {
        Some(self.costs.at(self.costs.reached(position.into())?))
    }

    /// Where the best move from here leads, by a step or a link. None where there is no
    /// [cost](Self::cost), and where the way ends. Following it never goes round in a circle.
    #[must_use]
    pub fn next_step(&self, position: impl Into<Point>) -> Option<Point> {
        let (next, _) = self.after(self.costs.reached(position.into())?)?;
        Some(self.costs.layout.point(next))
    }

    fn after(&self, state: State) -> Option<(State, Way)> {
        match self.onward.moves[state as usize] {
            VIA_NOTHING => None,
            VIA_LINK => Some((*self.onward.exits.get(&state)?, Way::Link)),
            number => Some((
                self.costs.layout.neighbour(state, Direction::from_number(number)),
                Way::Line,
            )),
        }
    }

    /// The path that the next steps make, if there is a [cost](Self::cost) here. The path's own
    /// cost leaves out the starting value.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("...\n##.")?, '.');
    /// let path = pathfinder.field((2, 1))?.path_from((0, 0));
    /// assert_eq!(path, Some(pathfinder.find_path((0, 0), (2, 1))?));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[must_use]
    pub fn path_from(&self, position: impl Into<Point>) -> Option<Path> {
        let position = position.into();
        let start = self.costs.reached(position)?;
        let (mut polyline, mut end) =
            (Polyline::new(self.costs.layout.geometry(), position), start);
        let halts = self.shortfall.as_ref().map_or(&[][..], |it| &it.halts);
        let halts_at = |state: State| state != start && halts.binary_search(&state).is_ok();
        while let Some((next, way)) = self.after(end).filter(|_| !halts_at(end)) {
            polyline.push(self.costs.layout.point(next), way);
            end = next;
        }
        let short = self.shortfall.as_ref().and_then(|it| Some((it.cause, *it.ends.get(&end)?)));
        let rest = short.filter(|_| halts_at(end)).map_or(self.costs.at(end), |(_, it)| it.1);
        let mut path = Path::new(polyline, self.costs.at(start) - rest);
        path.options.clone_from(&self.options);
        if let Some((cause, (goal, _))) = short {
            (path.goal, path.shortfall) = (goal, Some(cause));
        }
        Some(path)
    }

    /// Whether it needs [recomputing](Self::recompute) for the map and rules that `pathfinder` has
    /// now. False means that every cost still holds. For a field to named positions, an edit away
    /// from them and from everywhere that has a cost does not count.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let mut grid = Grid::from_ascii("..#...")?;
    /// let pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
    /// let field = pathfinder.field((0, 0))?;
    /// grid.set((5, 0), '#')?;
    /// assert!(!field.is_outdated(&pathfinder));
    /// grid.set((2, 0), '.')?;
    /// assert!(field.is_outdated(&pathfinder));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[must_use]
    pub fn is_outdated(&self, pathfinder: &Pathfinder) -> bool {
        pathfinder.peek(|world| {
            if self.named.is_empty() {
                !self.costs.is_of(world)
            } else {
                self.costs.is_touched(world, &self.named)
            }
        })
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field").field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}
