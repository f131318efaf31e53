//! How a request is answered: with which tables, finder, expansion, guide, pool and queue.
//!
//! Every choice is made here, by pure functions. `dispatch.rs` only puts the chosen parts together.

use super::{Aim, Request, heuristic::FittedHeuristic};
use crate::{
    Finder,
    finders::MAX_JUMP_TARGETS,
    prepared::{Bound, Installed, Kept},
    types::heuristic::Estimator,
};

/// How the caller runs a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Pace {
    /// To its end, in one call.
    #[default]
    AtOnce,
    /// A few expansions at a time.
    Paused,
    /// One visit at a time, showing the finder's own search.
    Traced,
    /// Paused, and skipping no position, so that it can be told about edits.
    Unpruned,
}

/// What a search has found out so far. Each of these makes it start again with another plan.
#[derive(Clone, Copy, Debug, Default)]
#[allow(clippy::struct_excessive_bools, reason = "each is found out by itself")]
pub(super) struct Findings {
    /// The user's finder may have missed a path that fits the greatest cost.
    pub(super) needs_cheapest: bool,
    /// Costs have outgrown the compact pool.
    pub(super) is_too_dear: bool,
    /// The kept tables have been searched, and their costs now serve as the estimate.
    pub(super) has_exact_costs: bool,
    /// The search from the goal has raised the estimate.
    pub(super) has_surplus: bool,
}

/// The way to expand a position. See [`crate::finders`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Expansion {
    #[default]
    Steps,
    Hexagons,
    Jumps,
    Turns,
    AnyAngle,
    Hops,
}

/// What ranks positions and recognises the goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum GuideKind {
    /// Any goal, heuristic and limit.
    #[default]
    General,
    /// The estimate to one target, with nothing to check or note.
    Target,
    /// The same, where that is a metric counted in the columns and rows of plain squares.
    SquareTarget,
}

/// Where the nodes are kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum PoolKind {
    /// Two words for each position of the map.
    #[default]
    Dense,
    /// One word for each, with no parent.
    Compact,
    /// Pages, so that memory follows the states touched.
    Paged,
    /// A hash table, for states that lie far apart.
    Sparse,
}

/// The order of the visits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Queue {
    /// The least total first, by a binary heap.
    #[default]
    Heap,
    /// The same order, with the nearer totals waiting in buckets.
    Buckets,
    OldestFirst,
    NewestFirst,
    /// The oldest first, from the start and from the goal by turns.
    BothEnds,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Plan {
    pub(super) expansion: Expansion,
    pub(super) guide: GuideKind,
    pub(super) pool: PoolKind,
    pub(super) queue: Queue,
    /// Whether moves that an equally cheap path makes needless are skipped.
    pub(super) prunes: bool,
    /// Whether a cheaper way to a visited position counts.
    pub(super) reopens: bool,
}

impl Plan {
    /// The plan for a finder, as [`Request::finder_in_place`] gives it, and its heuristic.
    #[inline]
    pub(super) fn new(
        request: &Request<'_>,
        (finder, heuristic): (Finder, &FittedHeuristic),
        aim: &Aim,
        pace: Pace,
        findings: Findings,
    ) -> Self {
        let (options, map) = (request.options, &request.world.map);
        // A path that stops short may end anywhere, so every position on the way must be visited.
        let may_skip =
            !request.may_stop_anywhere() && pace != Pace::Unpruned && !aim.targets.is_empty();
        let can_jump = may_skip
            && request.view.is_plain()
            && !findings.has_exact_costs
            && map.suits_jumps()
            && map.tiling() == crate::Tiling::Squares
            && aim.targets.len() <= MAX_JUMP_TARGETS
            && map.rules().diagonal_length.is_shortcut();
        // Where a finder's own trick does not apply, a plainer expansion gives what it promises.
        let expansion = match finder {
            Finder::ThetaStar => Expansion::AnyAngle,
            Finder::Bfs | Finder::BiBfs | Finder::Dfs => Expansion::Hops,
            _ if options.turn_cost > 0.0 => Expansion::Turns,
            Finder::Jps if can_jump => Expansion::Jumps,
            _ if !map.tiling().has_corners() && pace != Pace::Unpruned => Expansion::Hexagons,
            Finder::Jps | Finder::AStar | Finder::Dijkstra => Expansion::Steps,
        };

        let can_meet =
            || may_skip && options.max_cost.is_none() && !aim.targets.contains(&aim.origin);
        let queue = match finder {
            Finder::Dfs => Queue::NewestFirst,
            Finder::BiBfs if can_meet() => Queue::BothEnds,
            Finder::BiBfs | Finder::Bfs => Queue::OldestFirst,
            // Jumps differ too much in length for buckets to pay.
            _ if heuristic.is_admissible && expansion != Expansion::Jumps => Queue::Buckets,
            _ => Queue::Heap,
        };

        let has_one_target = aim.targets.len() == 1 && heuristic.is_built_in();
        let has_extras = !pace.is_quick()
            || options.max_cost.is_some()
            || request.may_stop_anywhere()
            || findings.has_exact_costs
            || findings.has_surplus;
        let is_by_columns = map.tiling() == crate::Tiling::Squares
            && !map.geometry().has_seams()
            && heuristic.estimate.is_direct()
            && heuristic.estimate.metric.round == 0.0;
        // An entry that is not a link's has its parent one step back, so it need not be kept.
        let fits_a_word = pace == Pace::AtOnce
            && heuristic.is_admissible
            && !findings.is_too_dear
            && map.links().passages().len() == 0;
        let (guide, pool) = match expansion {
            Expansion::Turns => (GuideKind::General, PoolKind::Paged),
            _ if !has_one_target || has_extras || queue == Queue::BothEnds => {
                (GuideKind::General, pace.pool())
            }
            Expansion::Jumps if is_by_columns => (GuideKind::SquareTarget, PoolKind::Sparse),
            Expansion::Steps if is_by_columns && fits_a_word => {
                (GuideKind::SquareTarget, PoolKind::Compact)
            }
            Expansion::Steps | Expansion::Hexagons if fits_a_word => {
                (GuideKind::Target, PoolKind::Compact)
            }
            Expansion::Steps if is_by_columns && pace == Pace::Paused => {
                (GuideKind::SquareTarget, PoolKind::Paged)
            }
            Expansion::AnyAngle | Expansion::Hops if pace == Pace::AtOnce => {
                (GuideKind::Target, PoolKind::Dense)
            }
            _ => (GuideKind::General, pace.pool()),
        };

        // Exact costs lead straight to the goal, and pruning could only send them down a dead end.
        let prunes = heuristic.is_admissible && pace != Pace::Unpruned && !findings.has_exact_costs;
        // Jumps skip moves on the strength of cheapest costs, so they must be able to correct one.
        let reopens = expansion == Expansion::Jumps
            || !heuristic.is_greedy && expansion != Expansion::AnyAngle;
        Self { expansion, guide, pool, queue, prunes, reopens }
    }

    /// Whether its costs are numbers of steps.
    pub(super) fn counts_steps(self) -> bool {
        self.expansion == Expansion::Hops
    }
}

impl Pace {
    /// Whether only the answer matters. A trace shows the finder's own search, and an unpruned one
    /// must outlast any tables.
    #[inline]
    pub(super) fn is_quick(self) -> bool {
        matches!(self, Self::AtOnce | Self::Paused)
    }

    /// Hundreds of searches may be paused at once, so those cannot each have a slot for every tile.
    #[inline]
    fn pool(self) -> PoolKind {
        if self == Self::AtOnce { PoolKind::Dense } else { PoolKind::Paged }
    }
}

impl<'a> Request<'a> {
    /// Whether the user asks only for a cheapest path, and not for a way to find it.
    #[inline]
    #[allow(clippy::float_cmp, reason = "any other factor is the user's own choice")]
    fn may_use_tables(&self) -> bool {
        let settings = self.settings;
        let is_default =
            matches!(settings.estimator, Estimator::Tightest) && settings.factor == 1.0;
        settings.finder == Finder::Dijkstra
            || is_default && matches!(settings.finder, Finder::AStar | Finder::Jps)
    }

    #[inline]
    fn prepared(&self) -> Option<&'a Installed> {
        self.world.prepared().filter(|_| self.may_use_tables())
    }

    #[inline]
    pub(super) fn kept(&self) -> Option<&'a Kept> {
        self.world.kept().filter(|_| self.may_use_tables())
    }

    /// The still tables, if their hierarchy may answer with no search at all.
    #[inline]
    pub(super) fn tables_to_look_up(&self) -> Option<&'a Installed> {
        self.prepared().filter(|_| {
            self.options.turn_cost == 0.0
                && !self.options.has_ruler
                && self.world.map.standing(self.start).is_some()
        })
    }

    /// The bound from the still tables' landmarks, if it holds for this search.
    #[inline]
    pub(super) fn landmarks_towards(&self, aim: &Aim, pace: Pace) -> Option<Bound<'a>> {
        let landmarks = self.prepared()?.landmarks()?;
        let applies =
            pace.is_quick() && !aim.targets.is_empty() && self.view.map.mask(aim.origin).is_open();
        applies.then(|| landmarks.towards(&aim.targets))
    }

    /// The finder that searches in place of the user's, with its default heuristic.
    #[inline]
    pub(super) fn finder_in_place(&self, pace: Pace, findings: Findings) -> Option<Finder> {
        let map = &self.world.map;
        if findings.needs_cheapest {
            Some(Finder::AStar)
        } else if !pace.is_quick() {
            None
        } else if self.kept().is_some() {
            let jumps_pay = map.positions().is_uniform() || map.is_nearly_even();
            Some(if jumps_pay { Finder::Jps } else { Finder::AStar })
        } else {
            let has_landmarks = self.prepared().is_some_and(|it| it.landmarks().is_some());
            (has_landmarks && self.settings.finder == Finder::Dijkstra).then_some(Finder::AStar)
        }
    }
}
