//! Flow fields and crowds.

mod calls;
mod command;
mod fields;
mod moves;
mod puzzles;
