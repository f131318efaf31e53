//! The limits on input. Past them a call is refused; within them no cost can overflow.
//!
//! ```
//! use tilepath::{Grid, limits};
//!
//! assert!(Grid::from_fn(limits::MAX_SIDE + 1, 1, |_| 0).is_err());
//! ```

use crate::{Error, Point};

/// The greatest width or height of a map.
pub const MAX_SIDE: usize = 32_768;
/// The most tiles in a map: 8,192 x 8,192.
pub const MAX_TILES: usize = 1 << 26;
/// How far from zero a coordinate of a map's origin may be.
pub const MAX_ORIGIN: i32 = 1_000_000_000;
/// The least weight of a tile.
pub const MIN_WEIGHT: f64 = 0.01;
/// The greatest weight of a tile, extra weight for one query, or cost of a turn.
pub const MAX_WEIGHT: f64 = 10_000.0;
/// The greatest cost of a link.
pub const MAX_LINK_COST: f64 = 1_000_000.0;
/// The most passages in one pathfinder. A two-way link counts as two.
pub const MAX_LINKS: usize = 1 << 20;
/// The greatest side of a unit in a [`Crowd`](crate::Crowd), in tiles.
pub const MAX_CROWD_UNIT_SIZE: usize = 16;

/// Refuses an empty or oversized map, before anything is allocated for it.
pub(crate) fn check_size(width: usize, height: usize) -> Result<(), Error> {
    if width == 0 || height == 0 {
        Err(Error::invalid("the map is empty; it needs at least one tile"))
    } else if width.max(height) > MAX_SIDE || width * height > MAX_TILES {
        Err(Error::TooLarge(format!(
            "a map of {width} x {height} is too large; the limits are {MAX_SIDE} tiles a side \
             and {MAX_TILES} in all"
        )))
    } else {
        Ok(())
    }
}

pub(crate) fn check_origin(origin: Point) -> Result<(), Error> {
    if origin.x.unsigned_abs().max(origin.y.unsigned_abs()) <= MAX_ORIGIN.unsigned_abs() {
        return Ok(());
    }
    Err(Error::TooLarge(format!("the origin {origin} is more than {MAX_ORIGIN} from zero")))
}

pub(crate) fn is_weight(weight: f64) -> bool {
    (MIN_WEIGHT..=MAX_WEIGHT).contains(&weight)
}

/// Refuses a number outside `least..=greatest`, NaN included.
pub(crate) fn check_number(name: &str, value: f64, least: f64, greatest: f64) -> Result<(), Error> {
    if (least..=greatest).contains(&value) {
        Ok(())
    } else if greatest.is_infinite() {
        Err(Error::invalid(format!("{name} is {value}; it must be {least} or more")))
    } else {
        Err(Error::invalid(format!("{name} is {value}; it must be from {least} to {greatest}")))
    }
}
