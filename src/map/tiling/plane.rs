//! One floor: a tiling with edges, which may be joined.
//!
//! Where a floor wraps, think of it as repeated without end. Each tile then has many *images*;
//! measuring is done between the nearest, and [`Plane::fold`] brings any image back onto the map.

use crate::{
    Point, Rect, Tiling, Wrap,
    types::{
        movement::{Direction, Directions},
        vector::Vector,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Plane {
    pub(crate) bounds: Rect,
    pub(crate) tiling: Tiling,
    pub(crate) wrap: Option<Wrap>,
}

impl Default for Plane {
    fn default() -> Self {
        Self { bounds: Rect::EMPTY, tiling: Tiling::Squares, wrap: None }
    }
}

impl Plane {
    /// Along `x` and `y`, the tiles after which the floor repeats, or zero if it does not.
    #[inline]
    pub(crate) fn periods(&self) -> [i32; 2] {
        let ([x, y], Rect { min, max }) = (Wrap::axes(self.wrap), self.bounds);
        [if x { max.x - min.x + 1 } else { 0 }, if y { max.y - min.y + 1 } else { 0 }]
    }

    /// The tile that this is an image of.
    #[inline]
    pub(crate) fn fold(&self, image: Point) -> Point {
        if self.wrap.is_none() || self.bounds.contains(image) {
            return image;
        }
        let ([width, height], (dx, dy)) = (self.periods(), self.bounds.min.delta(image));
        let fold = |first: i32, offset: i64, period: i32| {
            // Most images are a step over the seam, and need no division.
            let offset = match i64::from(period) {
                period if period == 0 || (0..period).contains(&offset) => offset,
                period if offset == -1 => period - 1,
                period if offset == period => 0,
                period => offset.rem_euclid(period),
            };
            (i64::from(first) + offset) as i32
        };
        Point::new(fold(self.bounds.min.x, dx, width), fold(self.bounds.min.y, dy, height))
    }

    /// The real position on the map that this is an image of.
    pub(crate) fn fold_position(&self, position: Vector) -> Vector {
        if self.wrap.is_none() {
            return position;
        }
        let image = self.tiling.tile_under(position);
        match self.fold(image) {
            tile if tile == image => position,
            tile => position + (self.tiling.centre(tile) - self.tiling.centre(image)),
        }
    }

    /// The tile one step away, which is off the floor at an edge that does not wrap.
    #[inline]
    pub(crate) fn step(&self, from: Point, direction: Direction) -> Point {
        self.fold(self.tiling.step(from, direction))
    }

    /// The direction of the step between two tiles, if they touch.
    pub(crate) fn direction(&self, from: Point, to: Point) -> Option<Direction> {
        Directions(self.tiling.directions(from)).find(|&direction| self.step(from, direction) == to)
    }

    /// Whether two tiles have an edge in common.
    pub(crate) fn share_edge(&self, a: Point, b: Point) -> bool {
        self.direction(a, b).is_some_and(|it| !self.is_across_corner(it))
    }

    /// Whether a step in this direction passes between two other tiles.
    #[inline(always)]
    pub(crate) fn is_across_corner(&self, direction: Direction) -> bool {
        direction.is_diagonal() && self.tiling.has_corners()
    }

    /// The two tiles that a move passes between, if its ends touch at a corner.
    pub(crate) fn corner_sides(&self, from: Point, to: Point) -> Option<[Point; 2]> {
        let (dx, dy) = self.offset(from, to);
        (self.tiling.has_corners() && dx.abs() == 1 && dy.abs() == 1)
            .then(|| Direction::towards(dx, dy).parts().map(|part| self.step(from, part)))
    }

    /// How far one tile along `x`, and one along `y`, moves a place, on a tiling that can wrap.
    #[inline]
    pub(crate) fn scale(&self) -> [i64; 2] {
        self.tiling.stagger().map_or([1, 1], |hex| hex.upright((2, 1)).into())
    }

    /// The offset between two places, the short way round. A tie does not cross the seam.
    #[inline]
    pub(crate) fn offset(&self, from: Point, to: Point) -> (i64, i64) {
        let (from, to) = (self.tiling.place(from), self.tiling.place(to));
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        if self.wrap.is_none() {
            return (dx, dy);
        }
        let ([width, height], [x_scale, y_scale]) = (self.periods(), self.scale());
        let shorten = |offset: i64, period: i64| {
            if 2 * offset.abs() <= period || period == 0 {
                return offset;
            }
            let offset = if offset.abs() < period { offset } else { offset % period };
            if 2 * offset.abs() > period { offset - period * offset.signum() } else { offset }
        };
        (shorten(dx, i64::from(width) * x_scale), shorten(dy, i64::from(height) * y_scale))
    }

    /// The image of `to` that the [offset](Self::offset) leads to.
    #[inline]
    pub(crate) fn image(&self, from: Point, to: Point) -> Point {
        if self.wrap.is_none() {
            return to;
        }
        let ((x, y), (dx, dy)) = (self.tiling.place(from), self.offset(from, to));
        self.tiling.tile((x + dx, y + dy))
    }

    /// Every image of `to` that is nearest to `area`, which is one tile on hexagons. There are
    /// several only from exactly half way round.
    pub(crate) fn nearest_images(&self, area: Rect, to: Point) -> impl Iterator<Item = Point> {
        let (to, [width, height], scale) = (self.image(area.min, to), self.periods(), self.scale());
        let (first, last, place) =
            (self.tiling.place(area.min), self.tiling.place(area.max), self.tiling.place(to));
        let shifts = |first: i64, last: i64, place: i64, period: i32, scale: i64| {
            let gap = move |shift: i32| {
                let place = place + i64::from(shift) * scale;
                (first - place).max(place - last).max(0)
            };
            let all = [0, period, -period].into_iter().take(if period == 0 { 1 } else { 3 });
            let shortest = all.clone().map(gap).min();
            all.filter(move |&shift| Some(gap(shift)) == shortest)
        };
        let down = shifts(first.1, last.1, place.1, height, scale[1]);
        shifts(first.0, last.0, place.0, width, scale[0])
            .flat_map(move |dx| down.clone().map(move |dy| to.shifted(dx, dy)))
    }

    /// The square of the distance: in steps on hexagons, and otherwise in a straight line.
    #[inline]
    pub(crate) fn squared_distance(&self, a: Point, b: Point) -> u128 {
        let (dx, dy) = self.steps_apart(a, b);
        u128::from(dx).pow(2) + u128::from(dy).pow(2)
    }

    /// Uses `sqrt`, which unlike `hypot` gives the same bits on every platform.
    #[inline]
    pub(crate) fn distance(&self, a: Point, b: Point) -> f64 {
        let (dx, dy) = self.steps_apart(a, b);
        (dx as f64 * dx as f64 + dy as f64 * dy as f64).sqrt()
    }

    /// The columns and rows between two squares, or the steps between two hexagons and zero.
    #[inline]
    pub(crate) fn steps_apart(&self, a: Point, b: Point) -> (u64, u64) {
        let (dx, dy) = self.offset(a, b);
        self.tiling.steps(dx.unsigned_abs(), dy.unsigned_abs())
    }

    /// Whether a unit changes direction at `at`.
    #[inline]
    pub(crate) fn is_turn(&self, before: Point, at: Point, after: Point) -> bool {
        let ((ax, ay), (bx, by)) = (self.offset(before, at), self.offset(at, after));
        ax * by != ay * bx || ax * bx + ay * by < 0
    }

    /// Whether the line from `before` to `after` is the two lines through `at`. It is not if it
    /// would go round the other way.
    #[inline(never)]
    pub(super) fn is_on_the_way(&self, before: Point, at: Point, after: Point) -> bool {
        let ((ax, ay), (bx, by)) = (self.offset(before, at), self.offset(at, after));
        let whole = (ax + bx, ay + by);
        // Well short of half way round, there is no need to ask which way is shorter.
        let ([width, height], reach) = (self.periods(), 2 * whole.0.abs().max(whole.1.abs()));
        let is_short = [width, height].iter().all(|&period| period == 0 || reach < period.into());
        ax * by == ay * bx
            && ax * bx + ay * by >= 0
            && (is_short || self.offset(before, after) == whole)
            && (self.wrap.is_none() || self.bounds.contains(before) && self.bounds.contains(after))
    }

    /// A number below eight that two steps share if they point the same way. On hexagons, the
    /// [`Direction`] of such steps differs from one row to the next.
    #[inline]
    pub(crate) fn heading(&self, from: Point, direction: Direction) -> Direction {
        if self.tiling.has_corners() {
            return direction;
        }
        let (dx, dy) = self.offset(from, direction.step_from(from));
        Direction::towards(dx, dy)
    }

    /// Whether a step loses ground along the arrow of a one-way tile. Each is given by its ends.
    pub(crate) fn opposes(&self, step: [Point; 2], arrow: [Point; 2]) -> bool {
        self.tiling.product(self.offset(step[0], step[1]), self.offset(arrow[0], arrow[1])) < 0
    }

    /// Whether some image of a tile is in `area`.
    #[inline]
    pub(crate) fn is_in(&self, area: Rect, at: Point) -> bool {
        area.contains(at)
            || self.wrap.is_some() && {
                let ([width, height], (dx, dy)) = (self.periods(), area.min.delta(at));
                let fits = |offset: i64, period: i32, length: usize| {
                    (0..length as i64)
                        .contains(&offset.checked_rem_euclid(period.into()).unwrap_or(offset))
                };
                fits(dx, width, area.width()) && fits(dy, height, area.height())
            }
    }

    /// `area` without what lies past an edge that does not wrap, and with no tile in it twice.
    pub(crate) fn clip(&self, area: Rect) -> Rect {
        let ([width, height], mut limits) = (self.periods(), self.bounds);
        if area.width() < width as usize {
            (limits.min.x, limits.max.x) = (area.min.x, area.max.x);
        }
        if area.height() < height as usize {
            (limits.min.y, limits.max.y) = (area.min.y, area.max.y);
        }
        let mut area = area;
        if width > 0 && !area.is_empty() {
            (area.min.x, area.max.x) = (limits.min.x, limits.max.x);
        }
        if height > 0 && !area.is_empty() {
            (area.min.y, area.max.y) = (limits.min.y, limits.max.y);
        }
        area.intersection(limits)
    }

    /// The tiles that have an image in `area`, as up to four rectangles.
    pub(crate) fn pieces(&self, area: Rect) -> impl Iterator<Item = Rect> + Clone + use<> {
        let (area, bounds, [width, height]) = (self.clip(area), self.bounds, self.periods());
        let first = Rect::new(self.fold(area.min), area.width(), area.height());
        [
            (true, 0, 0),
            (width > 0, width, 0),
            (height > 0, 0, height),
            (width * height > 0, width, height),
        ]
        .into_iter()
        .filter(move |piece| piece.0 && !area.is_empty())
        .map(move |(_, dx, dy)| {
            Rect { min: first.min.shifted(-dx, -dy), max: first.max.shifted(-dx, -dy) }
                .intersection(bounds)
        })
        .filter(|piece| !piece.is_empty())
    }
}
