//! Which expansion and frontier serve a finder for one request.

use super::{Mode, Request, aim::Aim};
use crate::{Finder, finders::MAX_JUMP_TARGETS};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Method {
    #[default]
    Steps,
    Hexagons,
    Jumps,
    Turns,
    AnyAngle,
    Breadth,
    BothEnds,
    Depth,
}

impl Method {
    /// Where a finder's own trick does not apply, a plainer method gives what it promises.
    #[inline]
    pub(super) fn choose(finder: Finder, request: &Request<'_>, aim: &Aim, mode: Mode) -> Self {
        let (options, map) = (request.options, &request.world.map);
        // A path that stops short may end anywhere, so every position on the way must be visited.
        let may_skip =
            !request.may_stop_anywhere() && mode != Mode::Unpruned && !aim.targets.is_empty();
        let can_jump = request.view.is_plain()
            && map.is_mostly_even()
            && !map.is_hexagonal()
            && aim.targets.len() <= MAX_JUMP_TARGETS
            && map.rules().diagonal_length.is_shortcut();
        match finder {
            Finder::ThetaStar => Self::AnyAngle,
            Finder::Dfs => Self::Depth,
            Finder::BiBfs
                if may_skip && options.max_cost.is_none() && !aim.targets.contains(&aim.origin) =>
            {
                Self::BothEnds
            }
            Finder::BiBfs | Finder::Bfs => Self::Breadth,
            _ if options.turn_cost > 0.0 => Self::Turns,
            Finder::Jps if may_skip && can_jump => Self::Jumps,
            _ if map.is_hexagonal() && mode != Mode::Unpruned => Self::Hexagons,
            Finder::Jps | Finder::AStar | Finder::Dijkstra => Self::Steps,
        }
    }

    /// Whether its costs are numbers of steps.
    pub(super) fn counts_steps(self) -> bool {
        matches!(self, Self::Breadth | Self::BothEnds | Self::Depth)
    }
}
