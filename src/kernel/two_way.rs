//! Breadth-first search from both ends.

use std::collections::VecDeque;

use super::{Node, Outcome, Pool, Sink, Space, State, ancestry};

/// A space that can also be searched against its arrows.
pub(crate) trait Reversible: Space {
    /// Offers every state that has `state` as a successor.
    fn expand_back(&self, state: State, node: Node, sink: &mut impl Sink);
}

/// Set in the `via` of nodes reached from the goal. One pool serves both sides, because the
/// search ends as soon as one touches a node of the other.
const BACKWARD: u8 = 128;

/// Expands one whole level at a time, from the side with fewer states waiting. That makes the
/// first meeting a shortest route.
#[derive(Clone, Debug, Default)]
pub(crate) struct TwoWay {
    /// From the start, then from the goal.
    queues: [VecDeque<State>; 2],
    backward: bool,
    left_in_level: usize,
    meeting: Option<Meeting>,
    /// Noted for a trace, because joining the two halves rewrites the pool.
    last_visit: Option<(State, Node)>,
}

/// The edge that joins the two sides.
#[derive(Clone, Copy, Debug)]
struct Meeting {
    from: State,
    to: State,
    via: u8,
}

impl TwoWay {
    /// Begins a search in an empty pool. The start is not among the goals.
    pub(crate) fn begin(&mut self, pool: &mut impl Pool, start: State, goals: &[State], via: u8) {
        self.queues.iter_mut().for_each(VecDeque::clear);
        (self.left_in_level, self.meeting, self.last_visit) = (0, None, None);
        pool.set(start, Node::open(0, start, via));
        self.queues[0].push_back(start);
        for &goal in goals {
            pool.set(goal, Node::open(0, goal, via | BACKWARD));
            self.queues[1].push_back(goal);
        }
    }

    /// On `Found`, the pool holds the whole route as the ancestry of the goal that it names.
    pub(crate) fn run(
        &mut self,
        space: &impl Reversible,
        pool: &mut impl Pool,
        budget: &mut u64,
    ) -> Outcome {
        while *budget > 0 {
            if self.left_in_level == 0 {
                self.backward = self.queues[1].len() < self.queues[0].len();
                self.left_in_level = self.queues[usize::from(self.backward)].len();
            }
            let next = self.queues[usize::from(self.backward)].pop_front();
            let Some((state, node)) = next.and_then(|state| Some((state, pool.get(state)?))) else {
                return Outcome::Exhausted;
            };
            self.left_in_level -= 1;
            *budget -= 1;
            let node = Node { via: node.via & !BACKWARD, ..node };
            self.last_visit = Some((state, node));
            let mut side = Side { search: self, pool };
            if side.search.backward {
                space.expand_back(state, node, &mut side);
            } else {
                space.expand(state, node, &mut side);
            }
            if let Some(meeting) = self.meeting {
                return Outcome::Found(join(pool, meeting));
            }
        }
        Outcome::Paused
    }

    /// The latest state visited, once only.
    pub(crate) fn take_visit(&mut self) -> Option<(State, Node)> {
        self.last_visit.take()
    }

    /// Everything queued, the side now being expanded first.
    pub(crate) fn list(&self) -> Vec<State> {
        let first = usize::from(self.backward);
        self.queues[first].iter().chain(&self.queues[1 - first]).copied().collect()
    }
}

/// Turns the goal's half of the route round to hang from the start's, and returns the goal.
fn join(pool: &mut impl Pool, Meeting { mut from, mut to, mut via }: Meeting) -> State {
    let mut cost = ancestry(pool, from).next().map_or(0, |(_, node)| node.cost);
    while let Some(node) = pool.get(to) {
        cost += 1;
        pool.set(to, Node { cost, parent: from, via, closed: true });
        if node.parent == to {
            break;
        }
        (from, to, via) = (to, node.parent, node.via & !BACKWARD);
    }
    to
}

struct Side<'a, P> {
    search: &'a mut TwoWay,
    pool: &'a mut P,
}

impl<P: Pool> Sink for Side<'_, P> {
    #[inline(always)]
    fn offer(&mut self, state: State, node: Node) {
        let backward = self.search.backward;
        match self.pool.get(state) {
            None => {
                let via = if backward { node.via | BACKWARD } else { node.via };
                self.pool.set(state, Node { via, ..node });
                self.search.queues[usize::from(backward)].push_back(state);
            }
            Some(known) if (known.via & BACKWARD != 0) != backward => {
                let (from, to) = if backward { (state, node.parent) } else { (node.parent, state) };
                self.search.meeting.get_or_insert(Meeting { from, to, via: node.via });
            }
            Some(_) => {}
        }
    }

    fn known(&self, state: State) -> Option<Node> {
        self.pool.get(state)
    }
}
