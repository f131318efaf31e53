//! The movement rules, written as plainly as possible and sharing no code with the library.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, BinaryHeap},
};

use tilepath::{Diagonal, Grid, Hex, Path, Point, Wrap};

use super::shape::slope;

pub type At = (i32, i32);

pub fn tile_weight(tile: char) -> Option<f64> {
    match tile {
        '.' | ',' | ':' => Some(1.0),
        'r' => Some(0.5),
        't' => Some(0.1),
        _ => tile.to_digit(10).map(f64::from),
    }
}

#[derive(Clone, Debug)]
pub struct Reference {
    pub grid: Grid<char>,
    pub diagonal: Diagonal,
    pub diagonal_cost: f64,
    pub size: i32,
    pub hex: Option<Hex>,
    pub diamonds: Option<Hex>,
    pub wrap: Option<Wrap>,
    pub floors: i32,
    pub has_slopes: bool,
    pub passages: BTreeMap<(At, At), f64>,
    /// Both orders of each pair.
    pub walls: BTreeSet<(At, At)>,
    /// One-way tiles, and the step that each points along.
    pub arrows: BTreeMap<At, At>,
    // One query's options.
    pub blocked: BTreeSet<At>,
    pub extra: BTreeMap<At, f64>,
    pub no_stop: BTreeSet<At>,
    /// The positions that a unit cannot leave, because it came into a zone of control.
    pub held: BTreeSet<At>,
    pub area: Option<(At, At)>,
    pub turn_cost: f64,
}

/// Where a move leads, what it costs, and its direction unless it is a link.
pub type Move = (At, f64, Option<At>);

impl Reference {
    pub fn new(grid: &Grid<char>, diagonal: Diagonal, size: i32) -> Self {
        Self {
            grid: grid.clone(),
            diagonal,
            diagonal_cost: std::f64::consts::SQRT_2,
            size,
            hex: None,
            diamonds: None,
            wrap: None,
            floors: 1,
            has_slopes: false,
            passages: BTreeMap::new(),
            walls: BTreeSet::new(),
            arrows: BTreeMap::new(),
            blocked: BTreeSet::new(),
            extra: BTreeMap::new(),
            no_stop: BTreeSet::new(),
            held: BTreeSet::new(),
            area: None,
            turn_cost: 0.0,
        }
    }

    pub fn square(&self, at: At) -> impl Iterator<Item = At> + Clone {
        let size = self.size;
        (0..size * size).map(move |n| self.shift(at, (n % size, n / size)))
    }

    pub fn positions(&self) -> impl Iterator<Item = At> + use<> {
        self.grid.bounds().points().map(At::from)
    }

    fn extra_at(&self, at: At) -> f64 {
        self.square(at).filter_map(|tile| self.extra.get(&tile).copied()).fold(0.0, f64::max)
    }

    /// The weight of a position, whether or not it is in the area.
    pub fn weight(&self, at: At) -> Option<f64> {
        let mut greatest: f64 = 0.0;
        for tile in self.square(at) {
            greatest = greatest.max(tile_weight(*self.grid.get(tile)?)?);
            let astride = |other| self.walls.contains(&(tile, other));
            if self.blocked.contains(&tile)
                || !self.walls.is_empty() && self.square(at).any(astride)
            {
                return None;
            }
        }
        Some(greatest + self.extra_at(at))
    }

    pub fn is_in_area(&self, at: At) -> bool {
        self.area.is_none_or(|(min, max)| {
            let (last, reach) =
                ((max.0 - self.size + 1, max.1 - self.size + 1), self.wrap.map_or(0, |_| 40));
            let is_inside = |(x, y): At| x >= min.0 && y >= min.1 && x <= last.0 && y <= last.1;
            let is_copy = |offset: At| {
                is_inside((at.0 + offset.0, at.1 + offset.1)) && self.shift(at, offset) == at
            };
            let laps =
                |length: i32| (-reach / length - 1..=reach / length + 1).map(move |n| n * length);
            let (width, height) =
                (self.grid.width() as i32, self.grid.height() as i32 / self.floors);
            (self.floor(min)..=self.floor(last)).contains(&self.floor(at))
                && laps(width).any(|dx| laps(height).any(|dy| is_copy((dx, dy))))
        })
    }

    pub fn can_stand(&self, at: At) -> bool {
        self.weight(at).is_some() && self.is_in_area(at)
    }

    pub fn can_stop(&self, at: At) -> bool {
        self.can_stand(at) && !self.square(at).any(|tile| self.no_stop.contains(&tile))
    }

    /// Whether the corner or thin wall between two neighbours can be passed.
    pub fn passes(&self, a: At, b: At, walls: bool, is_open: &dyn Fn(At) -> bool) -> bool {
        let unwalled = |a, b| !(walls && self.walls.contains(&(a, b)));
        let (dx, dy) = self.vector(a, b);
        if dx == 0 || dy == 0 || self.hex.is_some() {
            return unwalled(a, b);
        }
        let side = |vector| self.shift(a, self.offset_along(a, vector));
        let sides =
            self.diamonds.map_or([(a.0, b.1), (b.0, a.1)], |_| [side((dx, 0)), side((0, dy))]);
        let is_open = |side| self.grid.bounds().contains(side) && is_open(side);
        let sides = sides.into_iter().filter(|&side| unwalled(a, side) && unwalled(side, b));
        match self.diagonal {
            Diagonal::Tunnelling => sides.count() >= 1,
            Diagonal::CornerCutting => sides.filter(|&side| is_open(side)).count() >= 1,
            _ => sides.filter(|&side| is_open(side)).count() == 2,
        }
    }

    /// The most that any tile under the unit adds to a step, unless one forbids it.
    fn climb(&self, from: At, to: At) -> Option<f64> {
        if !self.has_slopes || self.weight(from).is_none() {
            return Some(0.0);
        }
        let mut pairs = self.square(from).zip(self.square(to));
        pairs.try_fold(0.0, |most, (a, b)| {
            Some(slope(*self.grid.get(a)?, *self.grid.get(b)?)?.max(most))
        })
    }

    pub fn moves(&self, from: At) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.held.contains(&from) {
            return moves;
        }
        for ((dx, dy), slanted) in self.around(from) {
            let to = self.shift(from, (dx, dy));
            let heading = self.vector(from, (from.0 + dx, from.1 + dy));
            let mut arrows = self.square(from).chain(self.square(to)).filter_map(|tile| {
                let (dx, dy) = self.arrows.get(&tile)?;
                Some(self.vector(tile, (tile.0 + dx, tile.1 + dy)))
            });
            if self.can_stand(to)
                && !(slanted && self.diagonal == Diagonal::Never)
                && self.passes(from, to, self.size == 1, &|at| self.weight(at).is_some())
                && arrows.all(|arrow| self.product(arrow, heading) >= 0)
                && let Some(climb) = self.climb(from, to)
            {
                let length = if slanted { self.diagonal_cost } else { 1.0 };
                moves.push((to, length * self.weight(to).unwrap() + climb, Some(heading)));
            }
        }
        for (&(entrance, to), cost) in &self.passages {
            if entrance == from && self.can_stand(from) && self.can_stand(to) {
                moves.push((to, cost + self.extra_at(to), None));
            }
        }
        moves
    }

    pub fn turn(&self, last: Option<At>, next: Option<At>) -> f64 {
        if last.is_some() && next.is_some() && last != next { self.turn_cost } else { 0.0 }
    }

    /// The least cost to every position that can be reached. The start itself is not checked.
    pub fn costs_from(&self, start: At) -> BTreeMap<At, f64> {
        self.costs_facing(start, None)
    }

    pub fn costs_facing(&self, start: At, heading: Option<At>) -> BTreeMap<At, f64> {
        self.flood(start, heading, false)
    }

    pub fn steps_from(&self, start: At) -> BTreeMap<At, f64> {
        self.flood(start, None, true)
    }

    fn flood(&self, start: At, heading: Option<At>, counts_steps: bool) -> BTreeMap<At, f64> {
        let (mut least, mut settled) = (BTreeMap::new(), BTreeSet::new());
        let mut queue = BinaryHeap::from([Reverse((0_f64.to_bits(), start, heading))]);
        while let Some(Reverse((bits, at, heading))) = queue.pop() {
            if settled.insert((at, heading)) {
                least.entry(at).or_insert(f64::from_bits(bits));
                for (to, cost, step) in self.moves(at) {
                    let cost = if counts_steps { 1.0 } else { cost + self.turn(heading, step) };
                    let heading = step.filter(|_| self.turn_cost > 0.0 && !counts_steps);
                    if !settled.contains(&(to, heading)) {
                        queue.push(Reverse(((f64::from_bits(bits) + cost).to_bits(), to, heading)));
                    }
                }
            }
        }
        least
    }

    /// Whether a shortest line between two centres is clear, whatever is at its ends.
    pub fn line_is_clear(&self, a: At, b: At, walls: bool, is_open: &dyn Fn(At) -> bool) -> bool {
        let is_clear = |offsets: Vec<At>| {
            let mut at = a;
            offsets.into_iter().all(|offset| {
                let before = at;
                at = self.shift(before, self.offset_along(before, offset));
                self.passes(before, at, walls, is_open)
                    && (at == b || self.grid.bounds().contains(at) && is_open(at))
            })
        };
        self.floor(a) == self.floor(b)
            && self.images(a, b).into_iter().any(|image| match self.hex {
                Some(_) => {
                    [1e-6, -1e-6].into_iter().any(|nudge| is_clear(self.hex_line(a, image, nudge)))
                }
                None => is_clear(square_line(self.axial(a), self.axial(image))),
            })
    }

    pub fn sees(&self, a: At, b: At) -> bool {
        let is_open = |at| self.weight(at).is_some();
        is_open(a) && is_open(b) && self.line_is_clear(a, b, self.size == 1, &is_open)
    }

    /// What a path really costs, or the number of its first illegal step. The start itself is not
    /// checked, nor is sight.
    pub fn price(&self, path: &Path) -> Result<f64, usize> {
        let (mut steps, mut links) =
            (path.steps().map(At::from).enumerate().skip(1), path.links().peekable());
        let (mut total, mut heading) = (0.0, None);
        for leg in path.waypoints().windows(2) {
            let is_link = links.next_if_eq(&(leg[0], leg[1])).is_some();
            let (mut at, end) = (At::from(leg[0]), At::from(leg[1]));
            let (dx, dy) = self.vector(at, self.images(at, end)[0]);
            let (mut taken, mut climbs) = (Vec::new(), 0.0);
            while at != end {
                let (number, to) = steps.next().expect("the steps pass every waypoint");
                let legal =
                    self.moves(at).into_iter().find(|it| it.0 == to && it.2.is_none() == is_link);
                taken.push(legal.ok_or(number)?);
                climbs += self.climb(at, to).unwrap_or(0.0);
                at = to;
            }
            let divisor = (1..=dx.abs().max(dy.abs()).max(1))
                .rev()
                .find(|n| dx % n == 0 && dy % n == 0)
                .unwrap();
            let direction = Some((dx / divisor, dy / divisor)).filter(|_| !is_link);
            total += self.turn(heading, direction);
            heading = direction;
            total += if self.hex.is_some() || taken.iter().all(|it| it.2 == direction) {
                taken.iter().map(|it| it.1).sum()
            } else {
                let weights: f64 = taken.iter().map(|it| self.weight(it.0).unwrap()).sum();
                f64::from(dx).hypot(f64::from(dy)) * weights / taken.len() as f64 + climbs
            };
        }
        assert_eq!(steps.next(), None);
        Ok(total)
    }

    /// What the first `count` steps of a legal path of grid steps cost.
    pub fn price_of_first(&self, path: &Path, count: usize) -> f64 {
        let (mut total, mut heading, mut links) = (0.0, None, path.links().peekable());
        for (from, to) in path.steps().zip(path.steps().skip(1)).take(count) {
            let is_link = links.next_if_eq(&(from, to)).is_some();
            let taken = self
                .moves(from.into())
                .into_iter()
                .find(|it| to == it.0 && it.2.is_none() == is_link)
                .unwrap();
            total += taken.1 + self.turn(std::mem::replace(&mut heading, taken.2), taken.2);
        }
        total
    }

    /// Panics unless the path is legal and its cost true.
    #[track_caller]
    pub fn check(&self, path: &Path) {
        super::assert_close(
            path.cost(),
            self.price(path).unwrap_or_else(|step| panic!("step {step} of {path:?}")),
        );
        let links: Vec<(Point, Point)> = path.links().collect();
        for leg in path.waypoints().windows(2).filter(|leg| !links.contains(&(leg[0], leg[1]))) {
            let is_open = |at| self.weight(at).is_some();
            assert!(
                self.hex.is_some()
                    || self.line_is_clear(leg[0].into(), leg[1].into(), self.size == 1, &is_open),
                "{leg:?} of {path:?}"
            );
        }
    }
}

/// The offsets of the steps along a line of squares.
fn square_line(a: At, b: At) -> Vec<At> {
    let (columns, rows) = ((b.0 - a.0).abs(), (b.1 - a.1).abs());
    // When the line changes column or row, over a common denominator.
    let column_times: BTreeSet<i32> = (0..columns).map(|n| (2 * n + 1) * rows.max(1)).collect();
    let row_times: BTreeSet<i32> = (0..rows).map(|n| (2 * n + 1) * columns.max(1)).collect();
    let offset = |time: &i32| {
        (
            (b.0 - a.0).signum() * i32::from(column_times.contains(time)),
            (b.1 - a.1).signum() * i32::from(row_times.contains(time)),
        )
    };
    column_times.union(&row_times).map(offset).collect()
}
