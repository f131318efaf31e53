//! The links on one map, in a form that does not depend on the order they were added in.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Link, Point, Rect, types::movement::Direction};

/// A query may look at this many passages, however short it is.
pub(crate) const FEW_PASSAGES: usize = 64;

const FIRST: Point = Point::new(i32::MIN, i32::MIN);
const LAST: Point = Point::new(i32::MAX, i32::MAX);

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Links {
    /// Costs by entrance and exit.
    outward: BTreeMap<(Point, Point), f64>,
    /// The same by exit and entrance.
    inward: BTreeMap<(Point, Point), f64>,
    /// The passages with no way back.
    unpaired: usize,
    /// The two tiles of each thin wall, the lesser first.
    walls: BTreeSet<(Point, Point)>,
    arrows: BTreeMap<Point, Direction>,
}

/// The first and last point of each row of `area`.
fn row_ends(area: Rect) -> impl Iterator<Item = (Point, Point)> {
    (area.min.y..=area.max.y).map(move |y| (Point::new(area.min.x, y), Point::new(area.max.x, y)))
}

impl Links {
    /// Adds a checked link, in place of any of its kind between the same tiles.
    pub(super) fn add(&mut self, link: Link) {
        match link {
            Link::OneWay { from, to, cost } => self.set_passage(from, to, Some(cost)),
            Link::TwoWay { a, b, cost } => {
                self.set_passage(a, b, Some(cost));
                self.set_passage(b, a, Some(cost));
            }
            Link::OneWayTile { at, towards } => {
                let (dx, dy) = at.delta(towards);
                self.arrows.insert(at, Direction::towards(dx, dy));
            }
            Link::ThinWall { a, b } => {
                self.walls.insert((a.min(b), a.max(b)));
            }
        }
    }

    pub(super) fn remove(&mut self, link: Link) {
        match link {
            Link::OneWay { from, to, .. } => self.set_passage(from, to, None),
            Link::TwoWay { a, b, .. } => {
                self.set_passage(a, b, None);
                self.set_passage(b, a, None);
            }
            Link::OneWayTile { at, .. } => {
                self.arrows.remove(&at);
            }
            Link::ThinWall { a, b } => {
                self.walls.remove(&(a.min(b), a.max(b)));
            }
        }
    }

    /// Whether `remove` would find anything. Costs do not matter.
    pub(crate) fn has(&self, link: Link) -> bool {
        match link {
            Link::OneWay { from, to, .. } => self.cost(from, to).is_some(),
            Link::TwoWay { a, b, .. } => self.cost(a, b).or(self.cost(b, a)).is_some(),
            Link::OneWayTile { at, towards } => {
                self.arrows.get(&at).is_some_and(|arrow| arrow.step_from(at) == towards)
            }
            Link::ThinWall { a, b } => self.has_wall(a, b),
        }
    }

    fn set_passage(&mut self, from: Point, to: Point, cost: Option<f64>) {
        let is_unpaired =
            |links: &Self| links.cost(from, to).is_some() != links.cost(to, from).is_some();
        self.unpaired -= usize::from(is_unpaired(self));
        if let Some(cost) = cost {
            self.outward.insert((from, to), cost);
            self.inward.insert((to, from), cost);
        } else {
            self.outward.remove(&(from, to));
            self.inward.remove(&(to, from));
        }
        self.unpaired += usize::from(is_unpaired(self));
    }

    pub(crate) fn list(&self) -> Vec<Link> {
        let passages = self.passages().filter_map(|(from, to, cost)| {
            if self.cost(to, from) == Some(cost) {
                (from < to).then(|| Link::two_way(from, to, cost))
            } else {
                Some(Link::one_way(from, to, cost))
            }
        });
        passages.chain(self.fences()).collect()
    }

    fn fences(&self) -> impl Iterator<Item = Link> {
        let arrows =
            self.arrows.iter().map(|(&at, arrow)| Link::one_way_tile(at, arrow.step_from(at)));
        arrows.chain(self.walls.iter().map(|&(a, b)| Link::thin_wall(a, b)))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.outward.is_empty() && !self.has_fences()
    }

    /// Whether there are thin walls or one-way tiles.
    #[inline]
    pub(crate) fn has_fences(&self) -> bool {
        !self.walls.is_empty() || !self.arrows.is_empty()
    }

    pub(crate) fn has_arrows(&self) -> bool {
        !self.arrows.is_empty()
    }

    #[inline]
    pub(crate) fn has_thin_walls(&self) -> bool {
        !self.walls.is_empty()
    }

    /// Whether some move may have no way back.
    pub(crate) fn is_directed(&self) -> bool {
        self.unpaired > 0 || !self.arrows.is_empty()
    }

    /// Whether every move has a way back at the same cost.
    pub(crate) fn is_symmetric(&self) -> bool {
        self.arrows.is_empty() && self.outward == self.inward
    }

    /// How many passages, thin walls and arrows let these allow something that `other` does not, or
    /// allow it more cheaply.
    pub(crate) fn count_freer(&self, other: &Self) -> usize {
        let passages = self.passages().map(|(from, to, cost)| Link::one_way(from, to, cost));
        passages.chain(other.fences()).map(|link| self.count_freer_at(other, link)).sum()
    }

    /// As [`count_freer`](Self::count_freer), counting only at the ends of one link.
    pub(crate) fn count_freer_at(&self, other: &Self, link: Link) -> usize {
        let is_cheaper = |from: Point, to: Point| {
            let [ours, theirs] = [self, other].map(|it| it.cost(from, to).unwrap_or(f64::INFINITY));
            usize::from(ours < theirs)
        };
        match link {
            Link::OneWay { from, to, .. } => is_cheaper(from, to),
            Link::TwoWay { a, b, .. } => {
                is_cheaper(a, b) + if a == b { 0 } else { is_cheaper(b, a) }
            }
            Link::OneWayTile { at, .. } => usize::from(
                other.arrows.get(&at).is_some_and(|it| self.arrows.get(&at) != Some(it)),
            ),
            Link::ThinWall { a, b } => usize::from(other.has_wall(a, b) && !self.has_wall(a, b)),
        }
    }

    /// The links of either that the other lacks or has in another form.
    pub(crate) fn differences(&self, other: &Self) -> Vec<Link> {
        let differs =
            |&link: &Link| self.count_freer_at(other, link) + other.count_freer_at(self, link) > 0;
        self.list().into_iter().chain(other.list()).filter(differs).collect()
    }

    /// Allows for tree nodes that are half empty.
    pub(crate) fn bytes(&self) -> usize {
        48 * (2 * self.outward.len() + self.walls.len() + self.arrows.len())
    }

    /// Every entrance, exit and cost.
    pub(crate) fn passages(&self) -> impl ExactSizeIterator<Item = (Point, Point, f64)> + Clone {
        self.outward.iter().map(|(&(from, to), &cost)| (from, to, cost))
    }

    pub(crate) fn cost(&self, from: Point, to: Point) -> Option<f64> {
        self.outward.get(&(from, to)).copied()
    }

    /// The far ends and costs of the passages that leave `at` or, if `inward`, lead to it.
    pub(super) fn passages_at(
        &self,
        at: Point,
        inward: bool,
    ) -> impl Iterator<Item = (Point, f64)> {
        let passages = if inward { &self.inward } else { &self.outward };
        passages.range((at, FIRST)..=(at, LAST)).map(|(&(_, end), &cost)| (end, cost))
    }

    /// A position is given once as an entrance and once as an exit, however many passages it has.
    pub(super) fn passage_ends_in(&self, area: Rect) -> impl Iterator<Item = Point> {
        let rows = row_ends(area).flat_map(|row| [(&self.outward, row), (&self.inward, row)]);
        rows.flat_map(|(passages, (first, last))| {
            let from = move |at: Point| {
                let found = passages.range((at, FIRST)..).next();
                found.map(|(ends, _)| ends.0).filter(|&end| end <= last)
            };
            std::iter::successors(from(first), move |end| from(end.shifted(1, 0)))
        })
    }

    /// The entrances of the passages that lead into `area`.
    pub(crate) fn entrances_to(&self, area: Rect) -> impl Iterator<Item = Point> {
        let rows = row_ends(area).take_while(|_| !self.inward.is_empty());
        rows.flat_map(|(first, last)| self.inward.range((first, FIRST)..=(last, LAST)))
            .map(|it| it.0.1)
    }

    pub(super) fn has_wall(&self, a: Point, b: Point) -> bool {
        self.walls.contains(&(a.min(b), a.max(b)))
    }

    pub(crate) fn thin_walls(&self) -> impl Iterator<Item = (Point, Point)> {
        self.walls.iter().copied()
    }

    /// The thin walls whose lesser tile is in `area`.
    pub(super) fn walls_in(&self, area: Rect) -> impl Iterator<Item = (Point, Point)> {
        row_ends(area)
            .flat_map(|(first, last)| self.walls.range((first, FIRST)..=(last, LAST)).copied())
    }

    pub(super) fn arrows_in(&self, area: Rect) -> impl Iterator<Item = (Point, Direction)> {
        row_ends(area)
            .flat_map(|(first, last)| self.arrows.range(first..=last).map(|(&at, &to)| (at, to)))
    }
}
