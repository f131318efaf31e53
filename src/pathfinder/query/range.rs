//! Everywhere a unit can get to within a cost.

use rustc_hash::FxHashMap;

use super::Query;
use crate::{
    Error, NoPath, Path, Point,
    finders::{HEADINGS, Steps, Turns},
    kernel::{BestFirst, Guide, Node, OneWay, Outcome, Pool, Rank, Sink, Space, State},
    limits::check_number,
    map::{Geometry, VIA_LINK, VIA_NOTHING},
    path::{Polyline, Pricer, Segment, Way},
    search::origin,
    types::cost::{Cost, to_fixed},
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
    stops: FxHashMap<Point, usize>,
    geometry: Geometry,
}

#[derive(Clone, Copy, Debug)]
struct Arrival {
    /// None at the start.
    segment: Option<Segment>,
    at: Point,
    parent: usize,
    cost: f64,
}

impl MoveRange {
    /// Each position with its cost, the cheapest first.
    pub fn iter(&self) -> impl Iterator<Item = (Point, f64)> + Clone {
        let stops = self
            .arrivals
            .iter()
            .enumerate()
            .filter(|(number, it)| self.stops.get(&it.at) == Some(number));
        stops.map(|(_, arrival)| (arrival.at, arrival.cost))
    }

    /// Whether the unit can stop here.
    #[must_use]
    pub fn contains(&self, position: impl Into<Point>) -> bool {
        self.stops.contains_key(&position.into())
    }

    /// The cost of getting here, if it is in range.
    #[must_use]
    pub fn cost(&self, position: impl Into<Point>) -> Option<f64> {
        Some(self.arrivals[*self.stops.get(&position.into())?].cost)
    }

    /// The cheapest path here, if it is in range.
    #[must_use]
    pub fn path_to(&self, position: impl Into<Point>) -> Option<Path> {
        let mut arrival = self.arrivals[*self.stops.get(&position.into())?];
        let (mut polyline, cost) = (Polyline::new(&self.geometry, arrival.at), arrival.cost);
        while let Some(segment) = arrival.segment {
            polyline.push(segment.from, segment.way);
            arrival = self.arrivals[arrival.parent];
        }
        polyline.reverse();
        Some(Path::new(polyline, cost))
    }

    /// Prices the search's tree as a path would be priced. `each` is the states to a position.
    fn new(pricer: Pricer<'_>, visits: &[(State, Node)], each: State) -> Self {
        let mut range = Self {
            arrivals: Vec::with_capacity(visits.len()),
            stops: FxHashMap::default(),
            geometry: *pricer.view.map.geometry(),
        };
        range.stops.reserve(visits.len() / each as usize);
        let numbers: FxHashMap<State, usize> =
            visits.iter().enumerate().map(|(number, it)| (it.0, number)).collect();
        for (number, &(state, node)) in visits.iter().enumerate() {
            let (at, parent) = (pricer.view.layout.point(state / each), numbers[&node.parent]);
            let mut arrival = Arrival { segment: None, at, parent, cost: 0.0 };
            if let Some(&before) = range.arrivals.get(parent).filter(|before| before.at == at) {
                // A turn on the spot is charged with the step that follows it.
                arrival = before;
            } else if let Some(before) = range.arrivals.get(parent) {
                let segment = Segment {
                    from: before.at,
                    to: at,
                    way: if node.via == VIA_LINK { Way::Link } else { Way::Line },
                    plane: range.geometry.plane(before.at),
                };
                arrival.cost = before.cost
                    + pricer.turn(before.segment, segment)
                    + pricer.segment(segment).unwrap_or(0.0);
                arrival.segment = Some(segment);
            }
            range.arrivals.push(arrival);
            if pricer.view.stopping(at).is_some() {
                range.stops.entry(at).or_insert(number);
            }
        }
        range
    }
}

impl Query<'_> {
    /// The [`MoveRange`] from `start` within `budget`, which is inclusive. Its costs are the least
    /// by grid steps, whatever the finder, and the work grows with the range and not the map.
    ///
    /// # Errors
    /// If the unit cannot stand at the start, the expansions run out, the budget or an option is
    /// bad, or [`nearest`](Self::nearest) is set.
    pub fn range(&self, start: impl Into<Point>, budget: f64) -> Result<MoveRange, Error> {
        check_number("the budget", budget, 0.0, f64::INFINITY)?;
        let (world, options, start) = (self.world()?, &self.options, start.into());
        if options.nearest {
            return Err(Error::Unsupported(
                "nearest cannot be used with range, which has no goal".to_owned(),
            ));
        }
        let view = options.view(&world.map, start, &[]);
        let origin = origin(&view, start)?;
        let budget = to_fixed(options.capped(budget));
        let mut flood = Flood { budget, visits: Vec::new() };
        let (states, limit) = (view.layout.states(), options.max_expansions.unwrap_or(u64::MAX));
        let each = if options.turn_cost > 0.0 { HEADINGS } else { 1 };
        self.pathfinder.scratch.with(|scratch| {
            if each == 1 {
                scratch.dense.reset(states);
                flood.run(&Steps::new(&view, true), &mut scratch.dense, origin, limit)
            } else {
                scratch.paged.reset(states);
                let turns = Turns { view: &view, turn_cost: to_fixed(options.turn_cost) };
                flood.run(&turns, &mut scratch.paged, Turns::first_state(origin), limit)
            }
        })?;
        Ok(MoveRange::new(options.pricer(&view), &flood.visits, each))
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
