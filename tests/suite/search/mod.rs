//! Paths on square tiles: every finder, goal, option and kind of tables.

mod api;
mod command;
mod finders;
mod floods;
mod kept;
mod moving_ai;
mod options;
mod prepared;
mod queries;
mod sliced;
