//! Giving a world other bounds, at a cost that follows the area added and removed.

use super::World;
use crate::{
    Rect,
    map::{Edit, Geometry, NavMap, Rules},
    types::capacity::{ALIGNMENT, capacity_for},
};

impl World {
    /// Whether [`reshape`](Self::reshape) can make this shape, and saves work by it.
    pub(crate) fn may_reshape(&self, new: &Geometry) -> bool {
        let old = self.map.geometry();
        let [before, after] = [old, new].map(|it| it.whole.bounds);
        let rows = |it: &Geometry| {
            let ground = it.plane(it.whole.bounds.min).bounds;
            (ground.min.y, ground.max.y)
        };
        let has_floors = old.floor_height > 0 || new.floor_height > 0;
        (!has_floors || rows(old) == rows(new))
            && 4 * before.intersection(after).area() >= before.area().max(after.area())
    }

    /// Takes the bounds and floors of `geometry`, on which the rules have been checked. `edit` has
    /// the tiles that are new or differ.
    pub(crate) fn reshape(&mut self, geometry: Geometry, edit: &Edit) {
        let layout = self.map.layout();
        self.reshape_within(
            capacity_for(layout.capacity(), layout.bounds(), geometry.whole.bounds),
            geometry,
            edit,
        );
    }

    /// Takes the tiles, links and numbering of a world that has the same rules but for the unit's
    /// size. Returns false, and changes nothing, if making it anew would be as quick.
    pub(crate) fn imitate(&mut self, source: &NavMap) -> bool {
        let (old, new) = (self.map.layout().capacity(), source.layout().capacity());
        let (dx, dy) = old.min.delta(new.min);
        let is_alike = *source.rules() == Rules { size: source.rules().size, ..*self.map.rules() }
            && [dx, dy].iter().all(|it| it % i64::from(ALIGNMENT) == 0)
            && self.may_reshape(source.geometry());
        let Some(edit) = is_alike.then(|| self.map.tiles().edit_into(source.tiles())).flatten()
        else {
            return false;
        };
        self.reshape_within(new, *source.geometry(), &edit);
        let (gone, added) = (self.map.links().list(), source.links().list());
        if gone != added {
            self.set_links(&gone, false);
            self.set_links(&added, true);
        }
        true
    }

    fn reshape_within(&mut self, capacity: Rect, geometry: Geometry, edit: &Edit) {
        let (old, new, had_seams) =
            (self.map.layout().bounds(), geometry.whole.bounds, self.map.geometry().has_seams());
        self.prepared = None;
        // What is left outside the bounds becomes blocked, like the border.
        for area in old.without(new) {
            let extras =
                area.points().take_while(|_| self.map.has_step_costs()).map(|at| (at, [0.0; 8]));
            self.set_weights(&Edit {
                weights: area.points().map(|at| (at, None)).collect(),
                extras: extras.collect(),
            });
        }

        let before = *self.map.layout();
        self.map.reshape(geometry, capacity);
        if self.map.layout().capacity() != before.capacity() {
            self.jumps.reallocate(&before, self.map.layout());
        }
        self.regions.reshape(self.map.layout());
        self.light.reshape(&self.map);
        if let Some(kept) = &mut self.kept {
            kept.reshape(&self.map);
        }

        self.set_weights(edit);
        if had_seams || self.map.geometry().has_seams() {
            // The tiles by the old seams and the new have other neighbours.
            let edges = [old.intersection(new), new]
                .into_iter()
                .filter(|it| !it.is_empty())
                .flat_map(Rect::edges);
            // Only wrapping changes their steps, which is all that the kept tables go by.
            let spared = self.kept.take_if(|_| !self.map.wraps());
            edges.for_each(|edge| self.refresh_area(edge, super::Change::ANY));
            self.kept = spared.or(self.kept.take());
        }
        // Whatever was numbered by the old bounds is now out of date.
        self.journal.clear();
        self.version = crate::types::sync::Version::new();
    }
}
