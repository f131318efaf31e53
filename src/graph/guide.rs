//! Ranking a graph's nodes and recognising the goal, for the kernel.

use super::{
    doors::Doors,
    search::{GraphSearch, Held},
};
use crate::{
    Error,
    kernel::{Guide, Node, Rank, State},
    types::cost::fits,
};

/// What ends a search.
#[derive(Clone, Copy)]
pub(super) enum Sought<'a> {
    Node(State),
    Matching(&'a dyn Fn(State) -> bool),
}

/// How many queued nodes have their edges fetched at a time.
const BATCH: usize = 32;
/// Totals this close, in proportion, differ only by the rounding of their sums.
const ROUNDING: f64 = 1e-12;
/// Ties below this are for nodes that carry on from the last visit, and those above for the rest.
const MIDDLE_TIE: u32 = 1 << 31;
/// How many of one visit's successors keep their order when they carry on from it.
const SIBLINGS: u32 = 64;
/// A search that has queued this many nodes heeds the edges into its goal, if they are as few.
const LONG: u32 = 64;

pub(super) struct GraphGuide<'a> {
    search: &'a GraphSearch<'a>,
    exits: Option<&'a Doors>,
    goal: Option<State>,
    /// Infinite if the search counts steps, which a greatest cost says nothing about.
    max_cost: f64,
    /// Dijkstra never visits a node that costs as much as some way to the goal, so it need not
    /// queue one, unless the frontier is being watched.
    prunes: bool,
    bound: u64,
    /// The cheapest edge into the goal, unless nothing is to be left out of the search, and the
    /// cheapest way to the goal so far. A node is of no use if with the first it costs the second.
    last_edge: f64,
    best: f64,
    queued: u32,
    /// The nodes last queued.
    latest: [State; BATCH],
    /// The total and the estimate of the node being visited, under A*.
    level: (f64, f64),
    /// The ties left for the successors that carry on from it.
    onward: [u32; 2],
    pub(super) visited: Option<(State, Node)>,
    pub(super) visits: Vec<(State, Node)>,
    pub(super) over_budget: bool,
    pub(super) fault: Option<Error>,
}

impl<'a> GraphGuide<'a> {
    pub(super) fn new(
        search: &'a GraphSearch<'a>,
        held: Option<Held<'a>>,
        counts_steps: bool,
        is_watched: bool,
    ) -> Self {
        let goal = if let Sought::Node(goal) = search.sought { Some(goal) } else { None };
        let into_goal = held.zip(goal).filter(|(held, goal)| {
            !counts_steps && !is_watched && held.entrances.count(*goal) <= LONG as usize
        });
        let costs = into_goal.into_iter().flat_map(|(held, goal)| held.entrances.of(goal));
        Self {
            search,
            exits: held.map(|held| held.exits),
            goal,
            last_edge: costs.map(|door| door.cost).reduce(f64::min).unwrap_or(f64::NEG_INFINITY),
            best: f64::INFINITY,
            max_cost: if counts_steps { f64::INFINITY } else { search.max_cost },
            prunes: !counts_steps && search.estimate.is_none() && !is_watched,
            bound: u64::MAX,
            queued: 0,
            latest: [0; BATCH],
            level: (0.0, 0.0),
            onward: [MIDDLE_TIE; 2],
            visited: None,
            visits: Vec::new(),
            over_budget: false,
            fault: None,
        }
    }

    fn is_level(&self, total: f64) -> bool {
        (total - self.level.0).abs() <= self.level.0 * ROUNDING
    }

    /// The total and the tie under an estimate.
    ///
    /// A node that is nearer to the goal than the one being visited, at the same total, goes next.
    /// Otherwise A* would try every one of the many equal routes across open ground.
    fn guided(&mut self, state: State, cost: f64, estimate: f64, tie: u32) -> Option<(f64, u32)> {
        if estimate < 0.0 || estimate.is_nan() {
            let at = (self.search.name)(state);
            self.fault.get_or_insert(Error::BadEstimate { estimate, at });
        }
        if self.fault.is_some() || estimate.is_infinite() {
            None
        } else if estimate < self.level.1 && self.is_level(cost + estimate) {
            self.onward[0] = (self.onward[0] + 1).min(self.onward[1]);
            Some((self.level.0, self.onward[0]))
        } else {
            Some((cost + estimate, tie))
        }
    }
}

impl Guide for GraphGuide<'_> {
    #[inline(always)]
    fn rank(&mut self, state: State, cost: u64) -> Option<Rank> {
        let is_goal = self.goal == Some(state);
        if cost >= self.bound {
            return None;
        } else if !fits(f64::from_bits(cost), self.max_cost) {
            self.over_budget = true;
            return None;
        } else if is_goal {
            self.best = f64::from_bits(cost);
            self.bound = if self.prunes { cost } else { self.bound };
        } else if f64::from_bits(cost) + self.last_edge >= self.best && self.queued >= LONG {
            return None;
        }
        let (mut total, mut tie) = (f64::from_bits(cost), MIDDLE_TIE.saturating_add(self.queued));
        if let Some(estimate) = self.search.estimate {
            (total, tie) = self.guided(state, total, estimate(state), tie)?;
        }
        self.latest[self.queued as usize % BATCH] = state;
        self.queued = self.queued.saturating_add(1);
        if let Some(exits) = self.exits.filter(|_| (self.queued as usize).is_multiple_of(BATCH)) {
            exits.fetch(&self.latest);
        }
        Some(Rank { total: total.to_bits(), tie: if is_goal { 0 } else { tie } })
    }

    #[inline(always)]
    fn visit(&mut self, state: State, node: Node) -> bool {
        self.visited = Some((state, node));
        if self.search.lists_visits {
            self.visits.push((state, node));
        }
        if let Some(estimate) = self.search.estimate.map(|estimate| estimate(state)) {
            let total = f64::from_bits(node.cost) + estimate;
            self.level = (if self.is_level(total) { self.level.0 } else { total }, estimate);
            let last = self.onward[1].saturating_sub(SIBLINGS).max(SIBLINGS);
            self.onward = [last - SIBLINGS, last];
        }
        self.fault.is_some()
            || match self.search.sought {
                Sought::Node(goal) => state == goal,
                Sought::Matching(accepts) => accepts(state),
            }
    }
}
