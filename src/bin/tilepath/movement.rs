//! The options that say how a unit moves, whatever the map holds.

use tilepath::{Diagonal, Error, Hex, Pathfinder, Wrap};

#[derive(clap::Args)]
pub struct MovementArgs {
    /// never, no-corner-cutting, corner-cutting or tunnelling [default: no-corner-cutting]
    #[arg(long, value_name = "RULE")]
    diagonal: Option<Diagonal>,
    /// The side of the unit, in tiles [default: 1]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// Read the tiles as hexagons: odd-r, even-r, odd-q or even-q
    #[arg(long, value_name = "LAYOUT")]
    hex: Option<Hex>,
    /// Join opposite edges of the map: x, y or xy
    #[arg(long, value_name = "AXES")]
    wrap: Option<Wrap>,
}

impl MovementArgs {
    /// Without `--hex`, a pathfinder keeps the layout that its map file gave it.
    pub fn apply(&self, pathfinder: &mut Pathfinder) -> Result<(), Error> {
        pathfinder.set_hex(self.hex.or(pathfinder.hex()))?;
        if self.diagonal.is_some() && pathfinder.hex().is_some() {
            return Err(Error::Unsupported(
                "--diagonal cannot be used with hexagons, which have no diagonals".to_owned(),
            ));
        }
        pathfinder.set_diagonal(self.diagonal.unwrap_or_default());
        pathfinder.set_size(self.size.unwrap_or(1))?;
        pathfinder.set_wrap(self.wrap)
    }

    /// Whether movement is as the Moving AI benchmarks define it.
    pub fn is_standard(&self) -> bool {
        self.diagonal.is_none_or(|rule| rule == Diagonal::default())
            && self.size.is_none_or(|size| size == 1)
            && self.hex.is_none()
            && self.wrap.is_none()
    }

    /// The name of the first of these options that was given.
    pub fn first_given(&self) -> Option<&'static str> {
        let given = [
            ("--diagonal", self.diagonal.is_some()),
            ("--size", self.size.is_some()),
            ("--hex", self.hex.is_some()),
            ("--wrap", self.wrap.is_some()),
        ];
        given.into_iter().find(|option| option.1).map(|option| option.0)
    }
}
