//! How a grid's edits reach the maps made from it.

use std::sync::{Arc, Mutex, PoisonError, RwLock, Weak};

use crate::{
    Error, Link,
    map::{Edit, Fixtures, Geometry, TileWeights},
    types::sync::{lock, push_pruning},
    world::World,
};

/// The current state of one navigation map.
///
/// A query takes a reference to the world and lets go of the lock, so queries never wait for each
/// other. An edit works in place, unless a query is running at that moment and needs a copy.
#[derive(Debug)]
pub(crate) struct LiveMap(RwLock<Arc<World>>);

impl LiveMap {
    /// The world, ready for a query.
    #[inline]
    pub(crate) fn world(&self) -> Arc<World> {
        let settled = self.peek(|world| world.is_settled().then(|| Arc::clone(world)));
        settled.unwrap_or_else(|| {
            self.change(|world| {
                if !world.is_settled() {
                    Arc::make_mut(world).settle();
                }
                Arc::clone(world)
            })
        })
    }

    /// Runs a look-up that needs no regions. Any number of threads may do so at once.
    #[inline]
    pub(crate) fn peek<R>(&self, look: impl FnOnce(&Arc<World>) -> R) -> R {
        look(&self.0.read().unwrap_or_else(PoisonError::into_inner))
    }

    pub(crate) fn change<R>(&self, change: impl FnOnce(&mut Arc<World>) -> R) -> R {
        change(&mut self.0.write().unwrap_or_else(PoisonError::into_inner))
    }
}

/// The maps that read one grid by one walkable rule.
#[derive(Debug, Default)]
pub(crate) struct Feed(Mutex<Vec<Weak<LiveMap>>>);

impl Feed {
    /// Adds a map. No edit can fall between `world` being called and the map being listed.
    pub(crate) fn subscribe(&self, world: impl FnOnce() -> Arc<World>) -> Arc<LiveMap> {
        let mut maps = lock(&self.0);
        let map = Arc::new(LiveMap(RwLock::new(world())));
        push_pruning(&mut maps, Arc::downgrade(&map), |map| map.strong_count() > 0);
        map
    }

    fn for_each(&self, change: impl Fn(&mut Arc<World>)) {
        for map in lock(&self.0).iter().filter_map(Weak::upgrade) {
            map.change(&change);
        }
    }

    pub(crate) fn set_weights(&self, edit: &Edit) {
        self.for_each(|world| set_weights(world, edit));
    }

    /// Refuses tiles that some map's rules have no meaning on.
    pub(crate) fn check(&self, tiles: &TileWeights) -> Result<(), Error> {
        let check = |world: &Arc<World>| world.rules_on(tiles).map(drop);
        lock(&self.0).iter().filter_map(Weak::upgrade).try_for_each(|map| map.peek(check))
    }

    /// The same for bounds and floors.
    pub(crate) fn check_geometry(&self, geometry: &Geometry) -> Result<(), Error> {
        let check = |world: &Arc<World>| world.map.rules().check(geometry);
        lock(&self.0).iter().filter_map(Weak::upgrade).try_for_each(|map| map.peek(check))
    }

    pub(crate) fn reshape(
        &self,
        geometry: Geometry,
        edit: &Edit,
        fixtures: Option<&Arc<Fixtures>>,
    ) {
        self.for_each(|world| {
            let (old, world) = (world.map.layout().bounds(), Arc::make_mut(world));
            if geometry.floor_height > 0 && geometry.whole.bounds.max.y > old.max.y {
                // These lead to rows that the map has lost, and not to the floor that now lies there.
                let mut stray = world.map.links().list();
                stray.retain(|link| match *link {
                    Link::OneWayTile { at, .. } => at.y > old.max.y,
                    _ => link.ends().iter().any(|end| end.y > old.max.y),
                });
                world.set_links(&stray, false);
            }
            world.reshape(geometry, edit);
            if let Some(fixtures) = fixtures {
                let added: Vec<Link> =
                    fixtures.links().filter(|it| !old.contains(it.ends()[0])).collect();
                world.set_links(&added, true);
                world.map.set_fixtures(fixtures);
            }
        });
    }

    pub(crate) fn replace(&self, tiles: &TileWeights) {
        self.for_each(|world| replace(world, tiles));
    }
}

fn set_weights(world: &mut Arc<World>, edit: &Edit) {
    if world.map.tiles().is_changed_by(edit) {
        Arc::make_mut(world).set_weights(edit);
    }
}

/// Gives a world other tiles, on which its rules have been checked. Restoring a snapshot costs, and
/// outdates, only what differs.
pub(crate) fn replace(world: &mut Arc<World>, tiles: &TileWeights) {
    let (rules, geometry) = (world.map.rules(), *tiles.layout.geometry());
    let is_same_shape = geometry.shaped(rules.tiling, rules.wrap) == *world.map.geometry();
    if world.other_level(tiles.fixtures.as_ref()).is_none()
        && (is_same_shape || world.may_reshape(&geometry))
        && let Some(edit) = world.map.tiles().edit_into(tiles)
    {
        if is_same_shape {
            set_weights(world, &edit);
        } else {
            Arc::make_mut(world).reshape(geometry, &edit);
        }
    } else if let Ok(rules) = world.rules_on(tiles) {
        *world = Arc::new(world.remade(tiles.clone(), rules));
    }
}
