//! From a question to a path: the one procedure behind blocking, traced and paused searches.

mod aim;
mod answer;
mod arrival;
mod compass;
mod dispatch;
mod estimate;
mod fewest_turns;
pub(crate) mod goal;
mod guides;
mod kept;
mod method;
mod nearest;
mod perimeter;
mod request;
mod ruler;
mod run;
mod shaped;
mod shortcut;
mod sprint;

pub(crate) use aim::{Aim, goal_obstacle, origin};
pub(crate) use compass::Compass;
pub(crate) use fewest_turns::fewest_turns;
pub(crate) use nearest::Nearest;
pub(crate) use request::{Options, Request, Settings};
pub(crate) use run::{Mode, Run};
pub(crate) use shortcut::Shortcut;
