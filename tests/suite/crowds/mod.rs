//! Flow fields and crowds.

mod arrival;
mod calls;
mod command;
mod fields;
mod moves;
mod puzzles;
mod traffic;
mod units;
