//! The options that say how a unit moves, whatever the map holds.

use tilepath::{Diagonal, Error, Pathfinder};

#[derive(clap::Args)]
pub struct MovementArgs {
    /// never, no-corner-cutting, corner-cutting or tunnelling [default: no-corner-cutting]
    #[arg(long, value_name = "RULE")]
    diagonal: Option<Diagonal>,
    /// The side of the unit, in tiles [default: 1]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
}

impl MovementArgs {
    pub fn apply(&self, pathfinder: &mut Pathfinder) -> Result<(), Error> {
        pathfinder.set_diagonal(self.diagonal.unwrap_or_default());
        pathfinder.set_size(self.size.unwrap_or(1))
    }

    /// Whether movement is as the Moving AI benchmarks define it.
    pub fn is_standard(&self) -> bool {
        self.diagonal.is_none_or(|rule| rule == Diagonal::default())
            && self.size.is_none_or(|size| size == 1)
    }

    /// The name of the first of these options that was given.
    pub fn first_given(&self) -> Option<&'static str> {
        self.diagonal.map(|_| "--diagonal").or(self.size.map(|_| "--size"))
    }
}
