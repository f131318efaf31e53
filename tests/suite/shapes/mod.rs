//! Hexagons, seams, floors, slopes and turns. The tests of queries and fields also mix them with
//! every goal and option.

mod cases;
mod paths;
mod random;
mod turns;
