//! From a question to a path: the one procedure behind blocking, traced and paused searches.

mod aim;
mod answer;
mod estimate;
pub(crate) mod goal;
mod guides;
mod method;
mod nearest;
mod request;
mod run;
mod shortcut;

pub(crate) use aim::origin;
pub(crate) use request::{Options, Request, Settings};
pub(crate) use run::{Mode, Run};
pub(crate) use shortcut::Shortcut;
