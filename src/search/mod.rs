//! From a question to a path: the one procedure behind blocking, traced and paused searches.
//!
//! A [`Request`] is checked by `support`, and given an [`Aim`]. `plan` chooses the parts that
//! answer it, `dispatch` puts them together, a [`Run`] drives them, and `answer` reads the path off.

mod aim;
mod answer;
mod arrival;
pub(crate) mod backward;
pub(crate) mod cost_table;
pub(crate) mod detour;
mod dispatch;
mod estimate;
mod fewest_turns;
pub(crate) mod goal;
mod guides;
mod heuristic;
mod kept;
mod lookup;
mod metric;
mod nearest;
mod perimeter;
mod plan;
mod request;
pub(crate) mod ruler;
mod run;
mod support;

pub(crate) use aim::{Aim, goal_obstacle, origin};
pub(crate) use fewest_turns::fewest_turns;
pub(crate) use nearest::Nearest;
pub(crate) use plan::Pace;
pub(crate) use request::{Request, Settings};
pub(crate) use run::Run;
pub(crate) use support::Question;
