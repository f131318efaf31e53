//! Where tiles lie among real positions, and which of several equally cheap moves looks best.

use super::{Move, NavMap, Plane, VIA_LINK, View};
use crate::{
    Point,
    types::{movement::Direction, vector::Vector},
};

/// The radius of hexagons whose middles are 1 apart.
const HEX_RADIUS: f64 = 0.577_350_269_189_625_8;

impl Plane {
    pub(crate) fn centre(&self, tile: Point) -> Vector {
        match self.hex {
            Some(hex) => hex.to_pixel(tile, HEX_RADIUS).into(),
            None => Vector::from(tile) + Vector::new(0.5, 0.5),
        }
    }

    pub(crate) fn tile_at(&self, position: Vector) -> Point {
        self.hex.map_or(position.tile(), |hex| hex.from_pixel(position.into(), HEX_RADIUS))
    }
}

impl NavMap {
    /// Whether a diagonal step costs no more than a straight one, so that a zigzag is free.
    pub(crate) fn has_free_diagonals(&self) -> bool {
        let rules = self.rules();
        rules.diagonal_length.exact <= 1.0 && !rules.is_four_way() && !self.is_hexagonal()
    }
}

impl View<'_> {
    /// Ranks equally cheap moves. A way that always takes the lowest turns once on open ground.
    /// Straight steps come first, and links last.
    #[inline]
    pub(crate) fn precedence(&self, step: Move) -> u8 {
        if step.via == VIA_LINK || !self.map.is_hexagonal() {
            return step.via;
        }
        let at = self.layout.point(step.from);
        self.map.geometry().plane(at).heading(at, Direction::from_number(step.via)).number()
    }
}
