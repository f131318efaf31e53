//! Everywhere a unit can get to within a cost.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Query;
use crate::{
    Error, NoPath, Path, Point,
    finders::{HEADINGS, Hexagons, Steps, Turns},
    kernel::{BestFirst, Guide, Node, OneWay, Outcome, Pool, Rank, Sink, Space, State},
    limits::check_number,
    map::{Layout, Move, Options, VIA_LINK, VIA_NOTHING, View},
    path::{Polyline, Pricer, Way},
    search::{
        Question, Run, origin,
        ruler::{Moves, Ruler},
    },
    types::{
        cost::{Budget, Cost, to_fixed},
        movement::Direction,
    },
};

/// The parent of the start.
const NONE: u32 = u32::MAX;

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
    layout: Layout,
    options: Option<Arc<Options>>,
    /// With the ruler, the moves out of each position that the search visited, and their costs.
    moves: FxHashMap<State, Vec<(Move, Cost)>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub(super) at: Point,
    pub(super) cost: f64,
    parent: u32,
    /// The way that the unit faces, [`VIA_LINK`], or [`VIA_NOTHING`] if it starts facing no way.
    pub(super) heading: u8,
    /// Whether it is the one listed in `stops`.
    is_stop: bool,
}

impl Arrival {
    pub(super) fn first(view: &View<'_>, at: Point) -> Self {
        let heading = view.facing().map_or(VIA_NOTHING, Direction::number);
        Self { at, cost: 0.0, parent: NONE, heading, is_stop: false }
    }
}

impl MoveRange {
    /// Each position with its cost, the cheapest first. Any [penalties](Query::avoid) count towards
    /// that order, and not towards the costs.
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

    /// The cheapest path here, if it is in range. It keeps the query's options, and with
    /// [`ruler`](Query::ruler) it is the path that [`find_path`](Query::find_path) gives.
    #[must_use]
    pub fn path_to(&self, position: impl Into<Point>) -> Option<Path> {
        let arrival = *self.stop(position.into())?;
        let polyline = self.route_by_ruler(arrival.at).unwrap_or_else(|| self.route(arrival));
        Some(Path { options: self.options.clone(), ..Path::new(polyline, arrival.cost) })
    }

    fn route_by_ruler(&self, end: Point) -> Option<Polyline> {
        self.options.as_ref().filter(|options| options.has_ruler)?;
        let moves: Moves<'_> = &|from, take| {
            self.moves.get(&from).into_iter().flatten().for_each(|&(step, cost)| take(step, cost));
        };
        Ruler::new(&self.layout, [self.arrivals[0].at, end]).advance(moves, &mut { u64::MAX })
    }

    fn route(&self, mut arrival: Arrival) -> Polyline {
        let mut polyline = Polyline::new(self.layout.geometry(), arrival.at);
        while arrival.parent != NONE {
            let way = if arrival.heading == VIA_LINK { Way::Link } else { Way::Line };
            arrival = self.arrivals[arrival.parent as usize];
            polyline.push(arrival.at, way);
        }
        polyline.reverse();
        polyline
    }

    fn stop(&self, position: Point) -> Option<&Arrival> {
        self.arrivals.get(*self.stops.get(&position)? as usize)
    }

    pub(super) fn empty(view: &View<'_>) -> Self {
        let (arrivals, stops, moves) = Default::default();
        Self { arrivals, stops, layout: *view.layout, options: None, moves }
    }

    /// Prices the search's tree as a path would be priced. `each` is the states to a position.
    fn new(
        pricer: Pricer<'_>,
        visits: &[(State, Node)],
        each: State,
        pool: &mut impl Pool,
    ) -> Self {
        let (view, mut range) = (pricer.view, Self::empty(pricer.view));
        range.arrivals.reserve(visits.len());
        range.stops.reserve(visits.len() / each as usize);
        for (number, &(state, node)) in (0..).zip(visits) {
            // The search is over, so its pool can say where in the list each state is.
            pool.set(state, Node { parent: number, ..node });
            let parent = pool.get(node.parent).map_or(0, |parent| parent.parent);
            let (from, to) =
                if each == 1 { (node.parent, state) } else { (node.parent / each, state / each) };
            let arrival = match range.arrivals.get(parent as usize) {
                None => Arrival::first(view, view.layout.point(to)),
                // A turn on the spot is charged with the step that follows it.
                Some(&before) if from == to => before,
                Some(_) if each == 1 || node.via == VIA_LINK => {
                    range.after(pricer, parent, Move { from, to, via: node.via })
                }
                // These nodes note the heading, which on hexagons is not the step's direction.
                Some(before) => {
                    let direction = view
                        .map
                        .geometry()
                        .plane(before.at)
                        .direction(before.at, view.layout.point(to));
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
    pub(super) fn after(&self, pricer: Pricer<'_>, parent: u32, step: Move) -> Arrival {
        let (before, view) = (&self.arrivals[parent as usize], pricer.view);
        let (mut heading, mut cost) = (step.via, before.cost);
        if pricer.turn_cost > 0.0 && step.via != VIA_LINK {
            heading = view.heading(step);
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
    pub(super) fn add(&mut self, view: &View<'_>, arrival: Arrival) {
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
        Question::Range.check(options, &world.map)?;
        let view = options.view(&world.map, start, &[]);
        let origin = origin(&view, start)?;
        let (budget, pricer) = (options.budget(budget), Pricer::new(&view, options));
        if options.avoids {
            let range = MoveRange::safest(pricer, start, budget, options.max_expansions)?;
            return Ok(MoveRange { options: options.to_keep(), ..range });
        }
        let mut flood =
            Flood { budget: view.map.budget(budget.points.min(budget.limit)), visits: Vec::new() };
        let (states, limit) = (view.layout.states(), options.max_expansions.unwrap_or(u64::MAX));
        let mut range = self.pathfinder.scratch.with(|run| -> Result<MoveRange, NoPath> {
            let Run { pools, queues, .. } = run;
            let queue = &mut queues.best_first;
            queue.reset(true, false);
            queue.expect_steps_of(view.map.positions().lightest().costs[0]);
            if options.turn_cost > 0.0 {
                pools.paged.reset();
                let turns = Turns { view: &view, turn_cost: to_fixed(options.turn_cost) };
                flood.run(
                    &turns,
                    &mut pools.paged,
                    queue,
                    (Turns::first_state(&view, origin), limit),
                )?;
                return Ok(MoveRange::new(pricer, &flood.visits, HEADINGS, &mut pools.paged));
            }
            pools.dense.reset(states);
            if view.map.tiling().has_corners() {
                flood.run(&Steps::new(&view, true), &mut pools.dense, queue, (origin, limit))?;
            } else {
                flood.run(&Hexagons(&view), &mut pools.dense, queue, (origin, limit))?;
            }
            Ok(MoveRange::new(pricer, &flood.visits, 1, &mut pools.dense))
        })?;
        range.options = options.to_keep();
        for arrival in range.arrivals.iter().take_while(|_| options.has_ruler) {
            let from = view.layout.state_inside(arrival.at);
            let moves = range.moves.entry(from).or_default();
            view.moves(from, false, |step| moves.push((step, view.cost(step))));
        }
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
        frontier: &mut BestFirst,
        (first, limit): (State, u64),
    ) -> Result<(), NoPath> {
        let mut search = OneWay { guide: self, pool, frontier };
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
