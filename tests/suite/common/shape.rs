//! The reference's tilings: hexagons, diamonds, seams and floors, by trying every case.

use tilepath::{Hex, Wrap};

use super::reference::{At, Reference};

/// Stands for any tile past the edge of a floor.
const NOWHERE: At = (1 << 20, 1 << 20);

/// What a step between two kinds of tile adds, on maps that have slopes.
pub fn slope(from: char, to: char) -> Option<f64> {
    match (from, to) {
        ('.', ':') | ('3', ',') => None,
        ('.', ',') => Some(2.5),
        (',' | 'r', ':') => Some(0.75),
        _ => Some(0.0),
    }
}

impl Reference {
    /// The floor of a tile, or the one nearest to a point off the map.
    pub fn floor(&self, at: At) -> i32 {
        let row = at.1.saturating_sub(self.grid.bounds().origin().y);
        row.clamp(0, self.grid.height() as i32 - 1) / self.floor_height()
    }

    fn floor_height(&self) -> i32 {
        self.grid.height() as i32 / self.floors
    }

    /// How far it is round the world, each way that it wraps.
    fn laps(&self) -> At {
        let lap = |other: Wrap, length: i32| {
            if self.wrap.is_some_and(|it| it != other) { length } else { 0 }
        };
        (lap(Wrap::Y, self.grid.width() as i32), lap(Wrap::X, self.floor_height()))
    }

    /// The tile at an offset from another.
    pub fn shift(&self, from: At, (dx, dy): At) -> At {
        let (mut x, mut y) = (from.0 + dx, from.1 + dy);
        if self.wrap.is_none() && self.floors == 1 || !self.grid.bounds().contains(from) {
            return (x, y);
        }
        let (origin, laps) = (self.grid.bounds().origin(), self.laps());
        let top = origin.y + self.floor(from) * self.floor_height();
        if laps.0 > 0 {
            x = origin.x + (x - origin.x).rem_euclid(laps.0);
        }
        if laps.1 > 0 {
            y = top + (y - top).rem_euclid(laps.1);
        }
        if (top..top + self.floor_height()).contains(&y) { (x, y) } else { NOWHERE }
    }

    /// Axial coordinates on hexagons, and the point itself on squares. On diamonds they are the
    /// column and row that a viewer sees with the head tilted.
    pub fn axial(&self, (x, y): At) -> At {
        if let Some(layout) = self.diamonds {
            let pushed =
                |line: i32| i32::from(matches!(layout, Hex::OddR | Hex::OddQ) == (line & 1 == 1));
            let (x, y) =
                if layout.is_pointy() { (2 * x + pushed(y), y) } else { (x, 2 * y + pushed(x)) };
            return ((x + y).div_euclid(2), (y - x).div_euclid(2));
        }
        match self.hex {
            Some(Hex::OddR) => (x - y.div_euclid(2), y),
            Some(Hex::EvenR) => (x - (y + 1).div_euclid(2), y),
            Some(Hex::OddQ) => (x, y - x.div_euclid(2)),
            Some(Hex::EvenQ) => (x, y - (x + 1).div_euclid(2)),
            _ => (x, y),
        }
    }

    /// The offset between two points, in axial coordinates on hexagons.
    pub fn vector(&self, a: At, b: At) -> At {
        let (a, b) = (self.axial(a), self.axial(b));
        (b.0 - a.0, b.1 - a.1)
    }

    /// The scalar product of two vectors, times a constant.
    pub fn product(&self, a: At, b: At) -> i32 {
        2 * (a.0 * b.0 + a.1 * b.1) + self.hex.map_or(0, |_| a.0 * b.1 + a.1 * b.0)
    }

    /// The offset of each point that touches this one, and whether it does so only at a corner.
    pub fn around(&self, from: At) -> impl Iterator<Item = (At, bool)> {
        let reach = self.diamonds.map_or(1, |_| 2);
        let offsets = (-reach..=reach).flat_map(move |dy| (-reach..=reach).map(move |dx| (dx, dy)));
        offsets.filter_map(move |offset| {
            let vector = self.vector(from, (from.0 + offset.0, from.1 + offset.1));
            let square = self.product(vector, vector);
            (square == 2 || square == 4 && self.hex.is_none()).then_some((offset, square == 4))
        })
    }

    /// The offset in the grid of a step among squares, which diamonds are too.
    pub fn offset_along(&self, from: At, step: At) -> At {
        let leads = |offset: &At| self.vector(from, (from.0 + offset.0, from.1 + offset.1)) == step;
        self.diamonds.map_or(step, |_| self.around(from).map(|it| it.0).find(leads).unwrap())
    }

    /// The copies of `b` that are nearest to `a` in a straight line, `b` itself first.
    pub fn images(&self, a: At, b: At) -> Vec<At> {
        let (laps, mut all) = (self.laps(), vec![b]);
        if self.wrap.is_some() {
            let most = |lap: i32, gap: i32| if lap == 0 { 0 } else { gap.abs() / lap + 1 };
            let (across, down) = (most(laps.0, b.0 - a.0), most(laps.1, b.1 - a.1));
            let turns = (-across..=across).flat_map(|x| (-down..=down).map(move |y| (x, y)));
            all.extend(turns.map(|(x, y)| (b.0 + x * laps.0, b.1 + y * laps.1)));
            let length = |image: At| self.product(self.vector(a, image), self.vector(a, image));
            // Of equals, one that crosses fewer seams goes first.
            all.sort_by_key(|&image| (length(image), image.0 != b.0, image.1 != b.1));
            let least = length(all[0]);
            all.retain(|&image| length(image) == least);
            all.dedup();
        }
        all
    }

    /// The floors between two points, and the square of their distance were they on one.
    pub fn remoteness(&self, a: At, b: At) -> (i32, i128) {
        let floors = self.floor(a) - self.floor(b);
        let b = self.images(a, (b.0, b.1 + floors * self.floor_height()))[0];
        let [(ax, ay), (bx, by)] = [a, b].map(|it| self.axial(it));
        let (dx, dy) = (i128::from(bx) - i128::from(ax), i128::from(by) - i128::from(ay));
        let steps = dx.abs().max(dy.abs()).max((dx + dy).abs());
        (floors.abs(), if self.hex.is_some() { steps * steps } else { dx * dx + dy * dy })
    }

    /// The offsets of the steps along a line of hexagons that is nudged to one side.
    pub fn hex_line(&self, a: At, b: At, nudge: f64) -> Vec<At> {
        let (q, r) = self.vector(a, b);
        let (steps, mut at) = (q.abs().max(r.abs()).max((q + r).abs()), a);
        let step = |number: i32| {
            let share = f64::from(number) / f64::from(steps);
            let aim = (f64::from(q) * share + nudge, f64::from(r) * share + 2.0 * nudge);
            let miss = |offset: &At| {
                let (q, r) = self.vector(a, (at.0 + offset.0, at.1 + offset.1));
                let (q, r) = (f64::from(q) - aim.0, f64::from(r) - aim.1);
                q * q + q * r + r * r
            };
            let offset = (0..9)
                .map(|n| (n % 3 - 1, n / 3 - 1))
                .min_by(|a, b| miss(a).total_cmp(&miss(b)))
                .unwrap();
            at = (at.0 + offset.0, at.1 + offset.1);
            offset
        };
        (1..=steps).map(step).collect()
    }
}
