//! Reading maps, and saving values.

mod bad;
mod command;
mod ldtk;
mod mutation;
mod pictures;
mod plain;
mod public;
mod stored;
mod tiled;
