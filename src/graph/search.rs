//! The kernel's loops, run on a graph.

use std::{fmt::Debug, marker::PhantomData};

use super::{Route, route::Taken};
use crate::{
    Entry, Error, Finder, NoPath, Visit,
    kernel::{
        BestFirst, BreadthFirst, DepthFirst, Frontier, Guide, Node, OneWay, Outcome, Pool, Rank,
        Reversible, Sink, Space, State, TwoWay, ancestry, waiting,
    },
};

/// A graph with numbered nodes, as one query sees it.
pub(super) trait Network<N> {
    fn with_node<R>(&self, state: State, look: impl FnOnce(&N) -> R) -> R;
    /// Calls `take` with the far end and checked cost of each edge out of a node.
    fn successors(&self, from: State, take: impl FnMut(State, f64));
    /// The same for each edge into it.
    fn predecessors(&self, to: State, take: impl FnMut(State, f64));
    /// The cheapest edge from one node to another.
    fn leg(&self, from: State, to: State) -> Option<Taken>;
    /// A hint that these nodes have been queued.
    fn expect_visits(&self, _: &[State]) {}

    fn route(&self, states: &[State], expanded: u64) -> Result<Route<N>, Error>
    where
        N: Clone,
    {
        let legs = states.windows(2).map(|ends| self.leg(ends[0], ends[1]));
        let legs = legs.collect::<Option<_>>().ok_or_else(|| {
            Error::invalid(
                "an edge on the route was not there when asked for again; a filter or successors \
                 must not change during a search, and predecessors must mirror successors",
            )
        })?;
        let nodes = states.iter().map(|&state| self.with_node(state, N::clone)).collect();
        Ok(Route { nodes, legs, expanded })
    }
}

#[derive(Debug, Default)]
pub(super) struct Queues {
    best_first: BestFirst,
    breadth_first: BreadthFirst,
    depth_first: DepthFirst,
    two_way: TwoWay,
}

pub(super) type Watcher<'a, N> = Option<&'a mut dyn FnMut(&Visit<'_, N>)>;

/// Everything that one search is asked.
pub(super) struct GraphSearch<'a, N, W> {
    pub(super) network: &'a W,
    pub(super) finder: Finder,
    pub(super) estimate: Option<&'a dyn Fn(&N) -> f64>,
    pub(super) start: State,
    pub(super) goal: State,
    pub(super) max_expansions: u64,
}

impl<N: Clone + Debug, W: Network<N>> GraphSearch<'_, N, W> {
    /// Searches in an empty pool.
    pub(super) fn run(
        &self,
        pool: &mut impl Pool,
        queues: &mut Queues,
        watcher: Watcher<'_, N>,
    ) -> Result<Route<N>, Error> {
        let (outcome, expanded) = match self.finder {
            Finder::AStar | Finder::Dijkstra => {
                // Reopening keeps A* exact under an admissible estimate that is not consistent.
                queues.best_first.reset(true, false);
                self.one_way::<true>(pool, &mut queues.best_first, watcher)?
            }
            Finder::BiBfs if self.start != self.goal => {
                self.two_way(pool, &mut queues.two_way, watcher)
            }
            Finder::Bfs | Finder::BiBfs => {
                queues.breadth_first.reset();
                self.one_way::<false>(pool, &mut queues.breadth_first, watcher)?
            }
            Finder::Dfs => {
                queues.depth_first.reset();
                self.one_way::<false>(pool, &mut queues.depth_first, watcher)?
            }
            Finder::Jps | Finder::ThetaStar => {
                return Err(Error::Unsupported(format!(
                    "{} needs a grid; on a graph, choose from astar, dijkstra, bfs, bibfs, dfs",
                    self.finder
                )));
            }
        };
        match outcome {
            Outcome::Found(goal) => {
                let mut states: Vec<State> = ancestry(pool, goal).map(|it| it.0).collect();
                states.reverse();
                self.network.route(&states, expanded)
            }
            Outcome::Exhausted => Err(NoPath::Unreachable.into()),
            Outcome::Paused => Err(NoPath::ExpansionLimit.into()),
        }
    }

    fn one_way<const WEIGHTED: bool>(
        &self,
        pool: &mut impl Pool,
        frontier: &mut impl Frontier,
        mut watcher: Watcher<'_, N>,
    ) -> Result<(Outcome, u64), Error> {
        let space = Edges::<N, W, WEIGHTED>(self.network, PhantomData);
        let prunes = WEIGHTED && self.estimate.is_none() && watcher.is_none();
        let mut guide = GraphGuide {
            prunes,
            bound: u64::MAX,
            search: self,
            queued: 0,
            latest: [0; BATCH],
            visited: None,
            fault: None,
        };
        let mut search = OneWay { guide: &mut guide, pool, frontier };
        search.offer(self.start, Node::open(0, self.start, 0));
        let ending = self.spend(watcher.is_some(), |budget| {
            let outcome = search.run(&space, budget);
            let visited = search.guide.visited.take().filter(|_| search.guide.fault.is_none());
            self.show(&mut watcher, visited, search.pool, || search.frontier.list());
            outcome
        });
        guide.fault.map_or(Ok(ending), Err)
    }

    fn two_way(
        &self,
        pool: &mut impl Pool,
        search: &mut TwoWay,
        mut watcher: Watcher<'_, N>,
    ) -> (Outcome, u64) {
        let space = Edges::<N, W, false>(self.network, PhantomData);
        search.begin(pool, self.start, &[self.goal], 0);
        self.spend(watcher.is_some(), |budget| {
            let outcome = search.run(&space, pool, budget);
            self.show(&mut watcher, search.take_visit(), pool, || search.list());
            outcome
        })
    }

    /// Hands `advance` the budget, all at once or a visit at a time, and counts what it uses.
    fn spend(&self, singly: bool, mut advance: impl FnMut(&mut u64) -> Outcome) -> (Outcome, u64) {
        let mut spent = 0;
        loop {
            let ration = (self.max_expansions - spent).min(if singly { 1 } else { u64::MAX });
            let mut left = ration;
            let outcome = advance(&mut left);
            spent += ration - left;
            if outcome != Outcome::Paused || spent == self.max_expansions {
                return (outcome, spent);
            }
        }
    }

    fn show(
        &self,
        watcher: &mut Watcher<'_, N>,
        visited: Option<(State, Node)>,
        pool: &impl Pool,
        queued: impl Fn() -> Vec<State>,
    ) {
        if let (Some(watch), Some(visited)) = (watcher, visited) {
            let frontier =
                || waiting(pool, queued()).into_iter().map(|it| self.entry(it)).collect();
            watch(&Visit { entry: self.entry(visited), frontier: &frontier });
        }
    }

    fn entry(&self, (state, node): (State, Node)) -> Entry<N> {
        let name = |state: State| self.network.with_node(state, N::clone);
        Entry {
            node: name(state),
            cost: f64::from_bits(node.cost),
            estimate: self.estimate.map_or(0.0, |it| self.network.with_node(state, it)),
            predecessor: (node.parent != state).then(|| name(node.parent)),
        }
    }
}

/// A node's cost is the bits of an `f64` that is not negative, which sort as the number does.
/// Unless `WEIGHTED`, every edge counts as 1.
struct Edges<'a, N, W, const WEIGHTED: bool>(&'a W, PhantomData<N>);

#[inline(always)]
fn onward(state: State, node: Node, cost: f64) -> Node {
    Node::open((f64::from_bits(node.cost) + cost).to_bits(), state, 0)
}

impl<N, W: Network<N>, const WEIGHTED: bool> Space for Edges<'_, N, W, WEIGHTED> {
    #[inline(always)]
    fn expand(&self, state: State, node: Node, sink: &mut impl Sink) {
        self.0.successors(state, |to, cost| {
            sink.offer(to, onward(state, node, if WEIGHTED { cost } else { 1.0 }));
        });
    }
}

impl<N, W: Network<N>> Reversible for Edges<'_, N, W, false> {
    fn expand_back(&self, state: State, node: Node, sink: &mut impl Sink) {
        self.0.predecessors(state, |from, _| sink.offer(from, onward(state, node, 1.0)));
    }
}

/// How many queued nodes the network is told of at a time.
const BATCH: usize = 32;

/// Seeks one goal. Ties go to the goal, then to the node queued earliest at its present cost.
struct GraphGuide<'a, N, W> {
    search: &'a GraphSearch<'a, N, W>,
    /// Dijkstra never visits a node that costs as much as some way to the goal, so it need not
    /// queue one, unless the frontier is being watched.
    prunes: bool,
    bound: u64,
    queued: u32,
    /// The nodes last queued.
    latest: [State; BATCH],
    visited: Option<(State, Node)>,
    fault: Option<Error>,
}

impl<N: Debug, W: Network<N>> Guide for GraphGuide<'_, N, W> {
    #[inline(always)]
    fn rank(&mut self, state: State, cost: u64) -> Option<Rank> {
        if cost >= self.bound {
            return None;
        } else if self.prunes && state == self.search.goal {
            self.bound = cost;
        }
        let mut total = f64::from_bits(cost);
        if let Some(estimate) = self.search.estimate {
            let estimate = self.search.network.with_node(state, estimate);
            if estimate < 0.0 || estimate.is_nan() {
                let at = self.search.network.with_node(state, |node| format!("{node:?}"));
                self.fault.get_or_insert(Error::BadEstimate { estimate, at });
            }
            if self.fault.is_some() || estimate.is_infinite() {
                return None;
            }
            total += estimate;
        }
        self.latest[self.queued as usize % BATCH] = state;
        self.queued = self.queued.saturating_add(1);
        if (self.queued as usize).is_multiple_of(BATCH) {
            self.search.network.expect_visits(&self.latest);
        }
        let tie = if state == self.search.goal { 0 } else { self.queued };
        Some(Rank { total: total.to_bits(), tie })
    }

    #[inline(always)]
    fn visit(&mut self, state: State, node: Node) -> bool {
        self.visited = Some((state, node));
        state == self.search.goal || self.fault.is_some()
    }
}
