//! The ways to expand a position. With a frontier from the kernel, each makes a finder.
//!
//! | Finder | Expansion | Frontier |
//! | --- | --- | --- |
//! | A*, Dijkstra | [`Steps`], [`Hexagons`], or [`Turns`] when turning costs | best first |
//! | JPS | [`JumpPoints`] | best first |
//! | Theta* | [`AnyAngle`] | best first |
//! | BFS, bidirectional BFS, DFS | [`Hops`] | oldest or newest first |

mod any_angle;
mod hexagons;
mod hops;
mod jump_points;
mod sightlines;
mod steps;
mod turns;

pub(crate) use any_angle::AnyAngle;
pub(crate) use hexagons::Hexagons;
pub(crate) use hops::Hops;
pub(crate) use jump_points::{JumpPoints, MAX_JUMP_TARGETS, corner_of_jump};
pub(crate) use steps::Steps;
pub(crate) use turns::{HEADINGS, Turns};
