//! From a question to a path: the one procedure behind blocking, traced and paused searches.

mod aim;
mod answer;
mod estimate;
pub(crate) mod goal;
mod guides;
mod job;
mod method;
mod nearest;
mod run;
mod shortcut;

pub(crate) use aim::origin;
pub(crate) use job::{Job, Options, Settings};
pub(crate) use run::{Manner, Run};
pub(crate) use shortcut::Shortcut;
