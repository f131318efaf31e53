//! The loop of every search from one end. The frontier makes it best-, breadth- or depth-first.

use rustc_hash::FxHashSet;

use super::{Frontier, Guide, Node, Outcome, Pool, Sink, Space, State};

/// A search in progress. Offer it a node that is its own parent to begin, then `run` it.
pub(crate) struct OneWay<'a, G, P, F> {
    pub(crate) guide: &'a mut G,
    pub(crate) pool: &'a mut P,
    pub(crate) frontier: &'a mut F,
}

impl<G: Guide, P: Pool, F: Frontier> OneWay<'_, G, P, F> {
    /// Visits states until the guide is content, none is left or `budget` is spent.
    #[inline]
    pub(crate) fn run(&mut self, space: &impl Space, budget: &mut u64) -> Outcome {
        let mut left = *budget;
        let outcome = loop {
            if left == 0 {
                break Outcome::Paused;
            }
            let Some(state) = self.frontier.pop() else { break Outcome::Exhausted };
            let Some(node) = self.pool.get(state).filter(|node| !node.closed) else { continue };
            self.pool.set(state, Node { closed: true, ..node });
            left -= 1;
            if self.guide.visit(state, node) {
                break Outcome::Found(state);
            }
            space.expand(state, node, self);
        };
        *budget = left;
        outcome
    }

    /// Offers the successors of visited states once more, for a space that has changed.
    #[cold]
    pub(crate) fn expand_again(&mut self, space: &impl Space, states: &[State]) {
        for &state in states {
            if let Some(node) = self.pool.get(state) {
                space.expand(state, node, &mut Indirect(self));
            }
        }
    }
}

/// Takes each offer by a call, which keeps an expansion that is seldom run small.
struct Indirect<'a>(&'a mut dyn Sink);

impl Sink for Indirect<'_> {
    fn offer(&mut self, state: State, node: Node) {
        self.0.offer(state, node);
    }

    fn known(&self, state: State) -> Option<Node> {
        self.0.known(state)
    }
}

impl<G: Guide, P: Pool, F: Frontier> Sink for OneWay<'_, G, P, F> {
    #[inline(always)]
    fn offer(&mut self, state: State, node: Node) {
        let is_better = if self.frontier.prefers_any_cheaper() {
            node.cost < self.pool.cost(state)
        } else {
            self.pool.get(state).is_none_or(|known| self.frontier.prefers(node.cost, known))
        };
        if is_better && let Some(rank) = self.guide.rank(state, node.cost) {
            self.pool.set(state, node);
            self.frontier.push(state, rank);
        }
    }

    #[inline(always)]
    fn known(&self, state: State) -> Option<Node> {
        self.pool.get(state)
    }

    #[inline(always)]
    fn pass_through(&mut self, state: State, node: Node) -> bool {
        let is_kept = node.cost < self.pool.cost(state) && self.guide.admits(state, node.cost);
        if is_kept {
            self.pool.set(state, Node { closed: true, ..node });
        }
        is_kept
    }

    #[inline(always)]
    fn may_keep(&self, state: State, cost: u64) -> bool {
        cost < self.pool.cost(state)
    }
}

/// The open nodes among `queued`, each once, in the same order.
pub(crate) fn waiting(pool: &impl Pool, queued: Vec<State>) -> Vec<(State, Node)> {
    let mut listed = FxHashSet::default();
    let nodes = queued.into_iter().filter_map(|state| Some((state, pool.get(state)?)));
    nodes.filter(|(state, node)| !node.closed && listed.insert(*state)).collect()
}
