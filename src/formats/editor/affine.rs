//! Moving, turning, scaling and skewing points.

/// A position or a size, with y down.
pub(crate) type Pair = [f64; 2];

/// Sends (0, 0) to `origin`, and the unit steps along the two axes to `across` and `down`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Affine {
    pub origin: Pair,
    pub across: Pair,
    pub down: Pair,
}

impl Affine {
    pub const IDENTITY: Self = Self::scale([1.0; 2]);

    pub const fn scale([x, y]: Pair) -> Self {
        Self { origin: [0.0; 2], across: [x, 0.0], down: [0.0, y] }
    }

    /// Clockwise on the screen.
    pub fn rotation(degrees: f64) -> Self {
        let [cosine, sine] = direction(degrees);
        Self { origin: [0.0; 2], across: [cosine, sine], down: [-sine, cosine] }
    }

    pub fn shifted(self, [x, y]: Pair) -> Self {
        Self { origin: [self.origin[0] + x, self.origin[1] + y], ..self }
    }

    /// The same, but leaving (0, 0) where it is.
    pub fn linear(self) -> Self {
        Self { origin: [0.0; 2], ..self }
    }

    pub fn apply(&self, [x, y]: Pair) -> Pair {
        [0, 1].map(|axis| self.origin[axis] + x * self.across[axis] + y * self.down[axis])
    }

    pub fn then(self, next: Self) -> Self {
        let [across, down] = [self.across, self.down].map(|step| next.linear().apply(step));
        Self { origin: next.apply(self.origin), across, down }
    }

    /// The point that `apply` sends here.
    pub fn undo(&self, [x, y]: Pair) -> Pair {
        let (x, y) = (x - self.origin[0], y - self.origin[1]);
        [x * self.down[1] - y * self.down[0], y * self.across[0] - x * self.across[1]]
            .map(|scaled| scaled / self.area())
    }

    pub fn area(&self) -> f64 {
        self.across[0] * self.down[1] - self.across[1] * self.down[0]
    }
}

/// The cosine and sine of an angle, exact at right angles. A platform's own differ in the last bit,
/// which can move a wall, and those of `libm` do not.
fn direction(degrees: f64) -> Pair {
    let degrees = degrees % 360.0;
    let quarters = (degrees / 90.0).round();
    let angle = (degrees - 90.0 * quarters).to_radians();
    let (sine, cosine) = libm::sincos(angle);
    match (quarters as i32).rem_euclid(4) {
        0 => [cosine, sine],
        1 => [-sine, cosine],
        2 => [-cosine, -sine],
        _ => [sine, -cosine],
    }
}
