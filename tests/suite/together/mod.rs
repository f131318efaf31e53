//! Features that meet: the table of what combines, and the answers that must be right there.

#![allow(clippy::float_cmp, reason = "the middles of tiles are exact")]

mod cases;
mod preferences;
mod random;
mod rooms;
mod saved;
mod sight;
mod table;
