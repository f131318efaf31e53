//! Everywhere a unit can get to within a cost.

mod hexagons;

use rustc_hash::FxHashMap;

use super::Query;
use crate::{
    Error, NoPath, Path, Point,
    finders::{HEADINGS, Steps, Turns},
    kernel::{BestFirst, Guide, Node, OneWay, Outcome, Pool, Rank, Sink, Space, State},
    limits::check_number,
    map::{Geometry, Move, VIA_LINK, VIA_NOTHING, View},
    path::{Polyline, Pricer, Way},
    search::origin,
    types::{
        cost::{Budget, Cost, to_fixed},
        movement::Direction,
    },
};

/// The positions that a unit can stop at within a cost, with the cheapest path to each.
///
/// ```
/// use tilepath::{Finder, Grid, Pathfinder};
///
/// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii(".....")?, '.');
/// let range = pathfinder.query().no_stopping([(1, 0)]).range((0, 0), 2.0)?;
/// assert_eq!(range.iter().collect::<Vec<_>>(), [((0, 0).into(), 0.0), ((2, 0).into(), 2.0)]);
/// assert_eq!(range.path_to((2, 0)).map(|path| path.steps().count()), Some(3));
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct MoveRange {
    /// The cheapest first, so a parent always comes before its children.
    arrivals: Vec<Arrival>,
    /// The first arrival at each position where the unit may stop.
    stops: FxHashMap<Point, u32>,
    /// The same for the positions in a small window, which spares them the hashing.
    window: hexagons::Window,
    geometry: Geometry,
}

#[derive(Clone, Copy, Debug)]
struct Arrival {
    at: Point,
    cost: f64,
    parent: u32,
    /// The way that the unit faces, [`VIA_LINK`], or [`VIA_NOTHING`] at the start.
    heading: u8,
    /// Whether it is the one listed in `stops`.
    is_stop: bool,
}

impl MoveRange {
    /// Each position with its cost, the cheapest first.
    pub fn iter(&self) -> impl Iterator<Item = (Point, f64)> + Clone {
        self.arrivals.iter().filter(|it| it.is_stop).map(|arrival| (arrival.at, arrival.cost))
    }

    /// Whether the unit can stop here.
    #[must_use]
    pub fn contains(&self, position: impl Into<Point>) -> bool {
        self.stop(position.into()).is_some()
    }

    /// The cost of getting here, if it is in range.
    #[must_use]
    pub fn cost(&self, position: impl Into<Point>) -> Option<f64> {
        Some(self.stop(position.into())?.cost)
    }

    /// The cheapest path here, if it is in range.
    #[must_use]
    pub fn path_to(&self, position: impl Into<Point>) -> Option<Path> {
        let mut arrival = *self.stop(position.into())?;
        let (mut polyline, cost) = (Polyline::new(&self.geometry, arrival.at), arrival.cost);
        while arrival.heading != VIA_NOTHING {
            let way = if arrival.heading == VIA_LINK { Way::Link } else { Way::Line };
            arrival = self.arrivals[arrival.parent as usize];
            polyline.push(arrival.at, way);
        }
        polyline.reverse();
        Some(Path::new(polyline, cost))
    }

    fn stop(&self, position: Point) -> Option<&Arrival> {
        let in_window = self.window.arrival(position).and_then(|it| self.arrivals.get(it as usize));
        in_window
            .filter(|it| it.is_stop)
            .or_else(|| self.arrivals.get(*self.stops.get(&position)? as usize))
    }

    /// Prices the search's tree as a path would be priced. `each` is the states to a position.
    fn new(
        pricer: Pricer<'_>,
        visits: &[(State, Node)],
        each: State,
        pool: &mut impl Pool,
    ) -> Self {
        let (view, arrivals) = (pricer.view, Vec::with_capacity(visits.len()));
        let mut range = Self {
            arrivals,
            stops: FxHashMap::default(),
            window: hexagons::Window::default(),
            geometry: *view.map.geometry(),
        };
        range.stops.reserve(visits.len() / each as usize);
        for (number, &(state, node)) in (0..).zip(visits) {
            // The search is over, so its pool can say where in the list each state is.
            pool.set(state, Node { parent: number, ..node });
            let parent = pool.get(node.parent).map_or(0, |parent| parent.parent);
            let (from, to) =
                if each == 1 { (node.parent, state) } else { (node.parent / each, state / each) };
            let arrival = match range.arrivals.get(parent as usize) {
                None => Arrival {
                    at: view.layout.point(to),
                    cost: 0.0,
                    parent,
                    heading: VIA_NOTHING,
                    is_stop: false,
                },
                // A turn on the spot is charged with the step that follows it.
                Some(&before) if from == to => before,
                Some(_) if each == 1 || node.via == VIA_LINK => {
                    range.after(pricer, parent, Move { from, to, via: node.via })
                }
                // These nodes note the heading, which on hexagons is not the step's direction.
                Some(before) => {
                    let direction =
                        range.geometry.plane(before.at).direction(before.at, view.layout.point(to));
                    range.after(
                        pricer,
                        parent,
                        Move { from, to, via: direction.map_or(node.via, Direction::number) },
                    )
                }
            };
            range.add(view, arrival);
        }
        range
    }

    /// The arrival that one more move makes of another.
    #[inline]
    fn after(&self, pricer: Pricer<'_>, parent: u32, step: Move) -> Arrival {
        let (before, view) = (&self.arrivals[parent as usize], pricer.view);
        let (mut heading, mut cost) = (step.via, before.cost);
        if pricer.turn_cost > 0.0 && step.via != VIA_LINK {
            heading =
                self.geometry.whole.heading(before.at, Direction::from_number(step.via)).number();
            cost += if before.heading < VIA_NOTHING && before.heading != heading {
                pricer.turn_cost
            } else {
                0.0
            };
        }
        Arrival {
            at: view.layout.point(step.to),
            cost: cost + view.price(step),
            parent,
            heading,
            is_stop: false,
        }
    }

    #[inline]
    fn add(&mut self, view: &View<'_>, arrival: Arrival) {
        let number = self.arrivals.len() as u32;
        let is_stop = (view.is_plain() || view.stopping(arrival.at).is_some())
            && *self.stops.entry(arrival.at).or_insert(number) == number;
        self.arrivals.push(Arrival { is_stop, ..arrival });
    }

    /// Adds the positions that a last step reaches by costing more than is left.
    fn overspend(&mut self, pricer: Pricer<'_>, budget: Budget) {
        let (view, mut beyond) = (pricer.view, Vec::new());
        for (parent, before) in (0..).zip(&self.arrivals) {
            view.moves(view.layout.state_inside(before.at), false, |step| {
                let arrival = self.after(pricer, parent, step);
                if budget.allows(before.cost, arrival.cost) && self.stop(arrival.at).is_none() {
                    beyond.push(arrival);
                }
            });
        }
        beyond.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        for arrival in beyond {
            self.add(view, arrival);
        }
    }
}

impl Query<'_> {
    /// The [`MoveRange`] from `start` within `budget`, which is inclusive. Its costs are the least
    /// by grid steps, whatever the finder, and the work grows with the range and not the map.
    /// With [`overspend`](Self::overspend), some may be over the budget.
    ///
    /// # Errors
    /// If the unit cannot stand at the start, the expansions run out, the budget or an option is
    /// bad, or [`nearest`](Self::nearest) is set.
    pub fn range(&self, start: impl Into<Point>, budget: f64) -> Result<MoveRange, Error> {
        self.range_from(start.into(), budget)
    }

    fn range_from(&self, start: Point, budget: f64) -> Result<MoveRange, Error> {
        check_number("the budget", budget, 0.0, f64::INFINITY)?;
        let (world, options) = (self.world()?, &self.options);
        if options.nearest {
            return Err(Error::Unsupported(
                "nearest cannot be used with range, which has no goal".to_owned(),
            ));
        }
        let view = options.view(&world.map, start, &[]);
        let origin = origin(&view, start)?;
        let (budget, pricer) = (options.budget(budget), options.pricer(&view));
        let mut flood =
            Flood { budget: view.map.budget(budget.points.min(budget.limit)), visits: Vec::new() };
        let (states, limit) = (view.layout.states(), options.max_expansions.unwrap_or(u64::MAX));
        let mut range = self.pathfinder.scratch.with(|scratch| -> Result<MoveRange, NoPath> {
            if view.map.is_hexagonal()
                && options.turn_cost == 0.0
                && options.max_expansions.is_none()
                && let Some(range) =
                    hexagons::range(&view, origin, flood.budget, &mut scratch.levels)
            {
                Ok(range)
            } else if options.turn_cost > 0.0 {
                scratch.paged.reset();
                let turns = Turns { view: &view, turn_cost: to_fixed(options.turn_cost) };
                flood.run(&turns, &mut scratch.paged, Turns::first_state(origin), limit)?;
                Ok(MoveRange::new(pricer, &flood.visits, HEADINGS, &mut scratch.paged))
            } else {
                scratch.dense.reset(states);
                flood.run(&Steps::new(&view, true), &mut scratch.dense, origin, limit)?;
                Ok(MoveRange::new(pricer, &flood.visits, 1, &mut scratch.dense))
            }
        })?;
        if budget.overspends {
            range.overspend(pricer, budget);
        }
        Ok(range)
    }
}

/// Visits everything within a budget.
struct Flood {
    budget: Cost,
    visits: Vec<(State, Node)>,
}

impl Flood {
    fn run(
        &mut self,
        space: &impl Space,
        pool: &mut impl Pool,
        first: State,
        limit: u64,
    ) -> Result<(), NoPath> {
        let mut search = OneWay { guide: self, pool, frontier: &mut BestFirst::default() };
        search.offer(first, Node::open(0, first, VIA_NOTHING));
        // One visit more than the limit shows whether the limit cut anything off.
        match search.run(space, &mut limit.saturating_add(1)) {
            Outcome::Paused => Err(NoPath::ExpansionLimit),
            _ => Ok(()),
        }
    }
}

impl Guide for Flood {
    fn rank(&mut self, _: State, cost: Cost) -> Option<Rank> {
        (cost <= self.budget).then_some(Rank { total: cost, tie: 0 })
    }

    fn visit(&mut self, state: State, node: Node) -> bool {
        self.visits.push((state, node));
        false
    }
}
