//! The kernel's loops, run on a graph whose nodes are numbered.
//!
//! Nothing here knows the user's type of node, so it is compiled once and not in every program.

use rustc_hash::FxHashSet;

use super::{
    doors::{Door, Doors},
    guide::{GraphGuide, Sought},
};
use crate::{
    Entry, Error, Finder, NoPath,
    kernel::{
        BestFirst, DensePool, Frontier, InOrder, Node, OneWay, Outcome, PagedPool, Pool,
        Reversible, Sink, Space, State, TwoWay, ancestry, waiting,
    },
};

/// After this many visits, and each time that they have grown eightfold, a search looks back from
/// its goal.
const FIRST_LOOK: u64 = 128;

/// Edges that a graph holds, less those that a query's filter refuses.
#[derive(Clone, Copy)]
pub(super) struct Held<'a> {
    pub(super) exits: &'a Doors,
    pub(super) entrances: &'a Doors,
    pub(super) allows: Option<&'a dyn Fn(State, State, Door) -> bool>,
}

/// Gives its last argument the far end and cost of each edge out of a node or, if told to, into it.
pub(super) type Asked<'a> = &'a dyn Fn(State, bool, &mut dyn FnMut(State, f64));

/// A graph's edges, with the kind of pool that suits it.
pub(super) enum Edges<'a> {
    Held(Held<'a>, &'a mut DensePool),
    Asked(Asked<'a>, &'a mut PagedPool),
}

trait Neighbours {
    fn each(&self, near: State, inward: bool, take: impl FnMut(State, f64));
}

impl Neighbours for Held<'_> {
    #[inline(always)]
    fn each(&self, near: State, inward: bool, mut take: impl FnMut(State, f64)) {
        for door in if inward { self.entrances } else { self.exits }.of(near) {
            let (from, to) = if inward { (door.far_end, near) } else { (near, door.far_end) };
            if self.allows.is_none_or(|allows| allows(from, to, door)) {
                take(door.far_end, door.cost);
            }
        }
    }
}

impl Neighbours for Asked<'_> {
    fn each(&self, near: State, inward: bool, mut take: impl FnMut(State, f64)) {
        self(near, inward, &mut take);
    }
}

#[derive(Debug, Default)]
pub(super) struct Queues {
    best_first: BestFirst,
    in_order: InOrder,
    two_way: TwoWay,
}

/// Is shown each visit, with a way to list the frontier.
pub(super) type Watcher<'a> = &'a mut dyn FnMut(Entry<State>, &dyn Fn() -> Vec<Entry<State>>);

/// Everything that one search is asked.
#[derive(Clone, Copy)]
pub(super) struct GraphSearch<'a> {
    pub(super) finder: Finder,
    pub(super) estimate: Option<&'a dyn Fn(State) -> f64>,
    /// Names a node in an error.
    pub(super) name: &'a dyn Fn(State) -> String,
    pub(super) start: State,
    pub(super) sought: Sought<'a>,
    pub(super) max_cost: f64,
    pub(super) max_expansions: u64,
    /// Whether every visit is listed in the [`Ending`].
    pub(super) lists_visits: bool,
}

/// How a search ended.
pub(super) struct Ending {
    /// From the start to the goal.
    pub(super) route: Result<Vec<State>, NoPath>,
    pub(super) visits: Vec<(State, Node)>,
    pub(super) expanded: u64,
}

impl GraphSearch<'_> {
    pub(super) fn run(
        &self,
        edges: &mut Edges<'_>,
        queues: &mut Queues,
        watcher: Option<Watcher<'_>>,
    ) -> Result<Ending, Error> {
        match edges {
            Edges::Held(held, pool) => {
                // With room to spare, so that a growing graph seldom needs a new pool.
                pool.reset(held.exits.nodes().next_power_of_two());
                self.run_in(held, Some(*held), *pool, queues, watcher)
            }
            Edges::Asked(asked, pool) => {
                pool.reset();
                self.run_in(asked, None, *pool, queues, watcher)
            }
        }
    }

    fn run_in(
        &self,
        edges: &impl Neighbours,
        held: Option<Held<'_>>,
        pool: &mut impl Pool,
        queues: &mut Queues,
        watcher: Option<Watcher<'_>>,
    ) -> Result<Ending, Error> {
        let counts_steps = !matches!(self.finder, Finder::AStar | Finder::Dijkstra);
        let mut guide = GraphGuide::new(self, held, counts_steps, watcher.is_some());
        // Where only the whole search can say what to show, or why it failed, it is left to run.
        let held =
            held.filter(|_| watcher.is_none() && !self.lists_visits && self.max_cost.is_infinite());
        let (outcome, expanded) = match (self.finder, self.sought) {
            (Finder::AStar | Finder::Dijkstra, _) => {
                // Reopening keeps A* exact under an admissible estimate that is not consistent.
                queues.best_first.reset(true, false);
                let search = OneWay { guide: &mut guide, pool, frontier: &mut queues.best_first };
                self.one_way(search, &Walk::<_, true>(edges), held, watcher)
            }
            (Finder::BiBfs, Sought::Node(goal)) if self.start != goal && !self.lists_visits => {
                self.two_way(&Walk(edges), goal, pool, &mut queues.two_way, watcher)
            }
            (Finder::Bfs | Finder::BiBfs | Finder::Dfs, _) => {
                queues.in_order.reset(self.finder == Finder::Dfs);
                let search = OneWay { guide: &mut guide, pool, frontier: &mut queues.in_order };
                self.one_way(search, &Walk::<_, false>(edges), held, watcher)
            }
            (Finder::Jps | Finder::ThetaStar, _) => {
                return Err(Error::Unsupported(format!(
                    "{} needs a grid; on a graph, choose from astar, dijkstra, bfs, bibfs, dfs",
                    self.finder
                )));
            }
        };
        let route = match outcome {
            Outcome::Found(goal) => {
                let mut states: Vec<State> = ancestry(pool, goal).map(|it| it.0).collect();
                states.reverse();
                Ok(states)
            }
            Outcome::Exhausted if guide.over_budget => Err(NoPath::CostLimit),
            Outcome::Exhausted => Err(NoPath::Unreachable),
            Outcome::Paused => Err(NoPath::ExpansionLimit),
        };
        guide.fault.map_or(Ok(Ending { route, visits: guide.visits, expanded }), Err)
    }

    fn one_way(
        &self,
        mut search: OneWay<'_, GraphGuide<'_>, impl Pool, impl Frontier>,
        space: &impl Space,
        held: Option<Held<'_>>,
        mut watcher: Option<Watcher<'_>>,
    ) -> (Outcome, u64) {
        search.offer(self.start, Node::open(0, self.start, 0));
        self.spend(watcher.is_some(), held, |budget| {
            let outcome = search.run(space, budget);
            let visited = search.guide.visited.take().filter(|_| search.guide.fault.is_none());
            self.show(&mut watcher, visited, &|| waiting(search.pool, search.frontier.list()));
            outcome
        })
    }

    fn two_way(
        &self,
        space: &Walk<'_, impl Neighbours, false>,
        goal: State,
        pool: &mut impl Pool,
        search: &mut TwoWay,
        mut watcher: Option<Watcher<'_>>,
    ) -> (Outcome, u64) {
        search.begin(pool, self.start, &[goal], 0);
        self.spend(watcher.is_some(), None, |budget| {
            let outcome = search.run(space, pool, budget);
            self.show(&mut watcher, search.take_visit(), &|| waiting(pool, search.list()));
            outcome
        })
    }

    /// Advances a search to its end, one visit at a time if `singly`. Also gives the visits made.
    /// Given `held`, it now and then looks whether the goal is sealed off.
    fn spend(
        &self,
        singly: bool,
        held: Option<Held<'_>>,
        mut advance: impl FnMut(&mut u64) -> Outcome,
    ) -> (Outcome, u64) {
        let mut spent: u64 = 0;
        loop {
            let stretch = if singly { 1 } else { spent.saturating_mul(7).max(FIRST_LOOK) };
            let ration = (self.max_expansions - spent).min(stretch);
            let mut left = ration;
            let outcome = advance(&mut left);
            spent += ration - left;
            if outcome != Outcome::Paused || spent == self.max_expansions {
                return (outcome, spent);
            } else if held.is_some_and(|held| self.is_sealed(held, (spent / 8) as usize)) {
                return (Outcome::Exhausted, spent);
            }
        }
    }

    /// Whether a search back from the goal runs out within this many edges, short of the start.
    fn is_sealed(&self, held: Held<'_>, mut edges: usize) -> bool {
        let Sought::Node(goal) = self.sought else { return false };
        let (mut seen, mut waiting) = (FxHashSet::from_iter([goal]), vec![goal]);
        while let Some(node) = waiting.pop() {
            if node == self.start || held.entrances.count(node) > edges {
                return false;
            }
            edges -= held.entrances.count(node);
            held.each(node, true, |from, _| waiting.extend(seen.insert(from).then_some(from)));
        }
        true
    }

    fn show(
        &self,
        watcher: &mut Option<Watcher<'_>>,
        visited: Option<(State, Node)>,
        frontier: &dyn Fn() -> Vec<(State, Node)>,
    ) {
        let entry = |(state, node): (State, Node)| Entry {
            node: state,
            cost: f64::from_bits(node.cost),
            estimate: self.estimate.map_or(0.0, |estimate| estimate(state)),
            predecessor: (node.parent != state).then_some(node.parent),
        };
        if let (Some(watch), Some(visited)) = (watcher, visited) {
            watch(entry(visited), &|| frontier().into_iter().map(entry).collect());
        }
    }
}

/// A node's cost is the bits of an `f64` that is not negative, which sort as the number does.
/// Unless `WEIGHTED`, every edge counts as 1.
struct Walk<'a, E, const WEIGHTED: bool>(&'a E);

#[inline(always)]
fn onward(state: State, node: Node, cost: f64) -> Node {
    Node::open((f64::from_bits(node.cost) + cost).to_bits(), state, 0)
}

impl<E: Neighbours, const WEIGHTED: bool> Space for Walk<'_, E, WEIGHTED> {
    #[inline(always)]
    fn expand(&self, state: State, node: Node, sink: &mut impl Sink) {
        self.0.each(state, false, |to, cost| {
            sink.offer(to, onward(state, node, if WEIGHTED { cost } else { 1.0 }));
        });
    }
}

impl<E: Neighbours> Reversible for Walk<'_, E, false> {
    fn expand_back(&self, state: State, node: Node, sink: &mut impl Sink) {
        self.0.each(state, true, |from, _| sink.offer(from, onward(state, node, 1.0)));
    }
}
