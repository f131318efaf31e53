//! What tells a crowd's units the way: one search for each goal and size, kept from turn to turn.

mod course;
mod ground;
mod search;
mod table;

use rustc_hash::FxHashMap;

use self::{course::Course, table::Place};
pub(super) use self::{ground::Ground, search::Search, table::FAR};
use crate::{Error, Point, Rect, map::Rules, world::World};

/// The queue that all of a crowd's searches share, each while it runs. An entry is a position, with
/// the cost that it had when it was queued.
pub(super) type Ring = crate::kernel::Ring<(crate::kernel::State, crate::types::cost::Cost)>;

/// A position, and the size of some units that are making for it.
pub(super) type Errand = (Point, u8);

#[derive(Clone, Default)]
pub(super) struct Guide {
    courses: Vec<Course>,
    errands: Vec<Errand>,
    /// One for each of `errands`. None where the units cannot stand on the goal.
    searches: Vec<Option<Search>>,
    ring: Ring,
}

/// A guide, ready for one turn's questions.
pub(super) struct Ready<'a> {
    /// For each size in use, the least first.
    pub(super) grounds: Vec<Ground<'a>>,
    pub(super) searches: &'a mut [Option<Search>],
    pub(super) ring: &'a mut Ring,
}

impl Guide {
    /// The map for units of a size, made from that for one tile.
    pub(super) fn world<'a>(&'a mut self, source: &'a World, size: u8) -> Result<&'a World, Error> {
        let number = self.course(source, size)?;
        Ok(self.courses[number].world(source))
    }

    fn course(&mut self, source: &World, size: u8) -> Result<usize, Error> {
        Rules { size: size.into(), ..*source.map.rules() }.check(source.map.geometry())?;
        let number = self.courses.partition_point(|course| course.size < size);
        if self.courses.get(number).is_none_or(|course| course.size != size) {
            self.courses.insert(number, Course::new(size));
        }
        self.courses[number].follow(source);
        Ok(number)
    }

    /// Begins a turn. Each errand comes with the box that holds its units, each of `sizes` has had
    /// its [map](Self::world) asked for, and immovable units cover the tiles `pinned`.
    pub(super) fn ready<'a>(
        &'a mut self,
        source: &'a World,
        sizes: &[u8],
        errands: &[(Errand, Rect)],
        pinned: &[Point],
    ) -> Ready<'a> {
        self.courses.retain(|course| sizes.contains(&course.size));
        let news: Vec<_> = self.courses.iter_mut().map(|it| it.update(source, pinned)).collect();
        let grounds: Vec<Ground<'a>> = self.courses.iter().map(|it| it.ground(source)).collect();

        let mut old: FxHashMap<Errand, Option<Search>> =
            self.errands.drain(..).zip(self.searches.drain(..)).collect();
        self.errands.extend(errands.iter().map(|it| it.0));
        self.searches.extend(self.errands.iter().map(|errand| old.remove(errand).flatten()));
        let mut unused = old.into_values().flatten();
        for (slot, &((goal, size), units)) in self.searches.iter_mut().zip(errands) {
            let number = sizes.partition_point(|&it| it < size);
            let (ground, kept) = (&grounds[number], slot.take());
            let Some(goal) = ground.view.map.standing(goal) else { continue };
            let changed =
                news[number].as_ref().filter(|_| kept.as_ref().is_some_and(|it| it.goal() == goal));
            let search = slot.insert(kept.or_else(|| unused.next()).unwrap_or_default());
            let place = |at: Point| -> Place { ground.place(ground.view.layout.state_inside(at)) };
            search.expect([units.min, units.max].map(place));
            match changed {
                Some(changed) => search.repair(ground, changed),
                None => search.restart(ground, goal),
            }
        }
        Ready { grounds, searches: &mut self.searches, ring: &mut self.ring }
    }
}
