//! From a query about the user's nodes to a search among their numbers, and back.

use std::{fmt::Debug, hash::Hash};

use super::{
    Query, Route,
    guide::Sought,
    range::NodeRange,
    route::Taken,
    search::{Edges, Ending, GraphSearch, Queues},
};
use crate::{
    Entry, Error, Finder, NoPath, Visit, kernel::State, limits::check_number, types::cost::fits,
};

/// A graph with numbered nodes, as one query sees it.
pub(super) trait Network<N> {
    fn with_node<R>(&self, state: State, look: impl FnOnce(&N) -> R) -> R;
    /// The cheapest edge from one node to another.
    fn leg(&self, from: State, to: State) -> Option<Taken>;
    /// Lends the edges and working memory to a search.
    fn lend<R>(&self, search: impl FnOnce(&mut Edges<'_>, &mut Queues) -> R) -> R;

    fn checked_leg(&self, from: State, to: State) -> Result<Taken, Error> {
        self.leg(from, to).ok_or_else(|| {
            Error::invalid(
                "an edge on the route was not there when asked for again; a filter or successors \
                 must not change during a search, and predecessors must mirror successors",
            )
        })
    }

    fn route(&self, states: &[State], expanded: u64) -> Result<Route<N>, Error>
    where
        N: Clone,
    {
        let legs = states.windows(2).map(|ends| self.checked_leg(ends[0], ends[1]));
        let legs = legs.collect::<Result<_, _>>()?;
        let nodes = states.iter().map(|&state| self.with_node(state, N::clone)).collect();
        Ok(Route { nodes, legs, shortfall: None, expanded })
    }
}

/// Where a route should end.
pub(super) enum Target<'a, N> {
    Node(State),
    Matching(&'a dyn Fn(&N) -> bool),
}

pub(super) type Watch<'a, N> = Option<&'a mut dyn FnMut(&Visit<'_, N>)>;

impl<N: Clone + Eq + Hash + Debug, G> Query<'_, N, G> {
    pub(super) fn route(
        &self,
        network: &impl Network<N>,
        finder: Finder,
        (start, target): (State, Target<'_, N>),
        mut watch: Watch<'_, N>,
    ) -> Result<Route<N>, Error> {
        check_number("the greatest cost", self.max_cost, 0.0, f64::INFINITY)?;
        let goal = match target {
            Target::Node(goal) => Some(network.with_node(goal, N::clone)),
            Target::Matching(_) => None,
        };
        let guess = self.estimate.as_ref().map_err(Error::clone)?.as_ref().zip(goal);
        let guess =
            guess.map(|(guess, goal)| move |at| network.with_node(at, |it| guess(it, &goal)));
        let guess = guess.as_ref().map(|it| it as &dyn Fn(State) -> f64);
        if self.nearest && guess.is_none() {
            return Err(Error::Unsupported(
                "nearest needs a goal node and an estimate, which says what is near".to_owned(),
            ));
        }
        let accepts =
            |at: State| matches!(target, Target::Matching(it) if network.with_node(at, it));
        let mut search = GraphSearch {
            finder,
            estimate: guess.filter(|_| finder == Finder::AStar),
            name: &|state| network.with_node(state, |node| format!("{node:?}")),
            start,
            sought: match target {
                Target::Node(goal) => Sought::Node(goal),
                Target::Matching(_) => Sought::Matching(&accepts),
            },
            max_cost: self.max_cost,
            max_expansions: self.max_expansions,
            lists_visits: self.nearest,
        };
        let mut spent = 0;
        loop {
            let ending = run(network, &search, &mut watch)?;
            spent += ending.expanded;
            let route = match (&ending.route, guess.filter(|_| self.nearest)) {
                (Ok(states), _) => network.route(states, spent)?,
                (&Err(cause), Some(guess)) => {
                    let states = ending.nearest(start, guess);
                    Route { shortfall: Some(cause), ..network.route(&states, spent)? }
                }
                (&Err(cause), None) => return Err(cause.into()),
            };
            if fits(route.cost(), self.max_cost) {
                return Ok(route);
            } else if matches!(search.finder, Finder::AStar | Finder::Dijkstra) {
                return Err(NoPath::CostLimit.into());
            }
            // A finder that counts steps has gone over the greatest cost; the cheapest may not.
            (search.finder, search.max_expansions) =
                (Finder::Dijkstra, self.max_expansions - spent);
        }
    }

    pub(super) fn flood(
        &self,
        network: &impl Network<N>,
        start: State,
        budget: f64,
    ) -> Result<NodeRange<N>, Error> {
        check_number("the budget", budget, 0.0, f64::INFINITY)?;
        check_number("the greatest cost", self.max_cost, 0.0, f64::INFINITY)?;
        if self.nearest {
            let message = "nearest cannot be used with range, which has no goal";
            return Err(Error::Unsupported(message.to_owned()));
        }
        let search = GraphSearch {
            finder: Finder::Dijkstra,
            estimate: None,
            name: &|_| String::new(),
            start,
            sought: Sought::Matching(&|_| false),
            max_cost: budget.min(self.max_cost),
            // One visit more than the limit shows whether the limit cut anything off.
            max_expansions: self.max_expansions.saturating_add(1),
            lists_visits: true,
        };
        let ending = run(network, &search, &mut None)?;
        if ending.route == Err(NoPath::ExpansionLimit) {
            return Err(NoPath::ExpansionLimit.into());
        }
        NodeRange::new(network, &ending.visits)
    }
}

fn run<N: Clone>(
    network: &impl Network<N>,
    search: &GraphSearch<'_>,
    watch: &mut Watch<'_, N>,
) -> Result<Ending, Error> {
    let node = |state: State| network.with_node(state, N::clone);
    let named = |Entry { node: state, cost, estimate, predecessor }: Entry<State>| Entry {
        node: node(state),
        cost,
        estimate,
        predecessor: predecessor.map(node),
    };
    let mut show = watch.as_mut().map(|watch| {
        |entry: Entry<State>, frontier: &dyn Fn() -> Vec<Entry<State>>| {
            let frontier = &|| frontier().into_iter().map(named).collect();
            watch(&Visit { entry: named(entry), frontier });
        }
    });
    network.lend(|edges, queues| search.run(edges, queues, show.as_mut().map(|it| it as _)))
}

impl Ending {
    /// The route to the visited node with the least estimate; among equals, the cheapest.
    fn nearest(&self, start: State, estimate: &dyn Fn(State) -> f64) -> Vec<State> {
        let ranked = self.visits.iter().enumerate().map(|(number, &(state, node))| {
            ((ordered_float::OrderedFloat(estimate(state)), node.cost), number)
        });
        let Some((_, last)) = ranked.min() else { return vec![start] };
        // A parent was visited before its child, so one pass back finds them all.
        let (mut states, mut wanted) = (Vec::new(), self.visits[last].0);
        for &(state, node) in self.visits[..=last].iter().rev() {
            if state == wanted {
                states.push(state);
                wanted = node.parent;
            }
        }
        states.reverse();
        states
    }
}
