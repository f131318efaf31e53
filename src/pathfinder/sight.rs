//! What a unit sees, and the discs, rings and lines of tiles round it.

use std::ops::ControlFlow;

use super::Pathfinder;
use crate::{Error, Point, Rect, limits::check_number, types::cost::fits};

impl Pathfinder {
    /// The tiles that a unit at `position` sees within `range`, in reading order, its own included.
    /// The work follows the area seen, so the range may be infinite.
    ///
    /// A tile that is not opaque is seen just when the unit has it
    /// [`in_sight`](crate::Goal::in_sight), so two units of one tile see each other or neither does.
    /// An opaque tile is also seen if it stops a part of the view, so the walls of a room have no
    /// gaps. Thin walls stop sight, and whether a tile is walkable plays no part.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let grid = Grid::from_ascii(".~M.")?;
    /// let scout = Pathfinder::new(Finder::AStar, &grid, '.');
    /// let seen = scout.field_of_view((0, 0), 8.0, |at| grid.get(at) == Some(&'M'))?;
    /// assert_eq!(seen, [(0, 0), (1, 0), (2, 0)]);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the position is outside the map, the range is negative or NaN, or a weight is bad.
    pub fn field_of_view(
        &self,
        position: impl Into<Point>,
        range: f64,
        is_opaque: impl Fn(Point) -> bool,
    ) -> Result<Vec<Point>, Error> {
        self.seen_from(position.into(), range, &is_opaque)
    }

    fn seen_from(
        &self,
        point: Point,
        range: f64,
        is_opaque: &dyn Fn(Point) -> bool,
    ) -> Result<Vec<Point>, Error> {
        check_number("the range", range, 0.0, f64::INFINITY)?;
        let world = self.world()?;
        let (map, bounds) = (&world.map, world.map.layout().bounds());
        if !bounds.contains(point) {
            return Err(Error::Outside { point, bounds });
        }
        let (plane, mut seen) = (map.geometry().plane(point), Vec::with_capacity(64));
        let body = map.rules().square(point);
        let _ = map.look_from(body, range, is_opaque, &mut |image, _| {
            let tile = plane.fold(image);
            // A large unit's own tiles may hang over the edge.
            if plane.bounds.contains(tile) {
                seen.push(tile);
            }
            ControlFlow::Continue(())
        });
        Ok(in_reading_order(seen))
    }

    /// The tiles at a [`distance`](Self::distance) of at most `range` from `centre`, walkable or
    /// not, in reading order. There are none if the centre is outside the map.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Hex, Pathfinder};
    /// let mut pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_fn(5, 5, |_| '.')?, '.');
    /// assert_eq!(pathfinder.disc((2, 2), 1.5).len(), 9);
    /// pathfinder.set_hex(Some(Hex::OddR))?;
    /// assert_eq!(pathfinder.disc((2, 2), 1.0).len(), 7);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[must_use]
    pub fn disc(&self, centre: impl Into<Point>, range: f64) -> Vec<Point> {
        self.tiles_between(centre.into(), -1.0, range)
    }

    /// The tiles of a [`disc`](Self::disc) that are not in the one whose range is 1 less. On
    /// hexagons, those are the tiles so many steps away.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Hex, Pathfinder};
    /// let mut pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_fn(5, 5, |_| '.')?, '.');
    /// assert_eq!((pathfinder.ring((2, 2), 1.0).len(), pathfinder.ring((2, 2), 1.5).len()), (4, 8));
    /// pathfinder.set_hex(Some(Hex::OddR))?;
    /// assert_eq!(pathfinder.ring((2, 2), 2.0).len(), 12);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[must_use]
    pub fn ring(&self, centre: impl Into<Point>, range: f64) -> Vec<Point> {
        self.tiles_between(centre.into(), range - 1.0, range)
    }

    /// The tiles further from `centre` than `inner`, and no further than `outer`.
    fn tiles_between(&self, centre: Point, inner: f64, outer: f64) -> Vec<Point> {
        let (plane, mut tiles) = (self.peek(|it| it.map.geometry().plane(centre)), Vec::new());
        if !(plane.bounds.contains(centre) && outer >= 0.0) {
            return tiles;
        }
        let reach = (outer.min(1e6) as i32 + 1) * plane.tiling.reach();
        for area in plane.pieces(Rect::at(centre).grown(reach, reach)) {
            for y in area.min.y..=area.max.y {
                let mut x = area.min.x;
                while x <= area.max.x {
                    let distance = plane.distance(centre, Point::new(x, y));
                    if fits(distance, outer) && !fits(distance, inner) {
                        tiles.push(Point::new(x, y));
                    }
                    // On no tiling is the next tile of a row more than 2 away.
                    x += (((inner - distance).max(distance - outer) / 2.0).clamp(1.0, 1e6)) as i32;
                }
            }
        }
        in_reading_order(tiles)
    }

    /// The tiles that the line between two centres crosses, from one end to the other, walkable or
    /// not. It is the line of [`can_see`](Self::can_see). There are none if an end is outside the
    /// map or on another floor.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii(".#.\n...")?, '.');
    /// assert_eq!(pathfinder.line((0, 0), (2, 1)), [(0, 0), (1, 0), (1, 1), (2, 1)]);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[must_use]
    pub fn line(&self, from: impl Into<Point>, to: impl Into<Point>) -> Vec<Point> {
        let (from, to) = (from.into(), to.into());
        let plane = self.peek(|world| world.map.geometry().plane(from));
        if !(plane.bounds.contains(from) && plane.bounds.contains(to)) {
            return Vec::new();
        }
        // Along the ragged edge of a map of hexagons, one side of the line is off the map.
        let [first, second] = [true, false].map(|side| {
            let steps = plane.tiling.line(from, plane.image(from, to), side);
            let tiles = steps.scan(from, |at, direction| {
                *at = plane.step(*at, direction);
                Some(*at)
            });
            [from].into_iter().chain(tiles).filter(|&at| plane.bounds.contains(at))
        });
        let (first, second): (Vec<Point>, Vec<Point>) = (first.collect(), second.collect());
        if second.len() > first.len() { second } else { first }
    }
}

/// Sorts tiles of one map, and drops repeats.
fn in_reading_order(mut tiles: Vec<Point>) -> Vec<Point> {
    let Some(&first) = tiles.first() else { return tiles };
    let Rect { min, max } = tiles.iter().fold(Rect::at(first), |Rect { min, max }, at| Rect {
        min: Point::new(min.x.min(at.x), min.y.min(at.y)),
        max: Point::new(max.x.max(at.x), max.y.max(at.y)),
    });
    let (words_across, rows) = ((max.x - min.x) as usize / 64 + 1, (max.y - min.y) as usize + 1);
    if words_across * rows > 4 * tiles.len() {
        tiles.sort_unstable();
        tiles.dedup();
        return tiles;
    }
    // Where they lie close together, a bit for each is quicker than comparing them.
    let mut words = vec![0_u64; words_across * rows];
    for at in tiles.drain(..) {
        let (column, row) = ((at.x - min.x) as usize, (at.y - min.y) as usize);
        words[row * words_across + column / 64] |= 1 << (column % 64);
    }
    for (y, row) in (min.y..).zip(words.chunks(words_across)) {
        for (left, mut word) in (min.x..).step_by(64).zip(row.iter().copied()) {
            while word != 0 {
                tiles.push(Point::new(left + word.trailing_zeros() as i32, y));
                word &= word - 1;
            }
        }
    }
    tiles
}
