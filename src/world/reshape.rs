//! Giving a world other bounds, at a cost that follows the area added and removed.

use super::World;
use crate::{
    Rect,
    map::{Edit, Geometry},
    types::capacity::capacity_for,
};

impl World {
    /// Whether [`reshape`](Self::reshape) can make this shape, and saves work by it.
    pub(crate) fn may_reshape(&self, new: &Geometry) -> bool {
        let old = self.map.geometry();
        let [before, after] = [old, new].map(|it| it.whole.bounds);
        let rows =
            |it: &Geometry| [it.plane(it.whole.bounds.min).bounds].map(|it| (it.min.y, it.max.y));
        let has_floors = old.floor_height > 0 || new.floor_height > 0;
        (!has_floors || rows(old) == rows(new))
            && 4 * before.intersection(after).area() >= before.area().max(after.area())
    }

    /// Takes the bounds and floors of `geometry`, on which the rules have been checked. `edit` has
    /// the tiles that are new or differ.
    pub(crate) fn reshape(&mut self, geometry: Geometry, edit: &Edit) {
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
        self.map.reshape(geometry, capacity_for(before.capacity(), old, new));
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
