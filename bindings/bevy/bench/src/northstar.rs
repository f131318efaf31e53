//! The scene in `bevy_northstar`, with the two things that it leaves to a game: moving the units,
//! and noticing that a path is broken.

use bevy::prelude::*;
use bevy_northstar::prelude::*;
use bevy_tilepath::prelude::Point;

use crate::{
    Contender,
    scene::{SIDE, SPEED, Scene},
};

pub struct Northstar {
    map: Entity,
}

/// The tiles closed in this frame.
#[derive(Resource, Default)]
struct Closed(Vec<UVec3>);

/// The distance that a unit had left over when it reached a tile, so that no frame is lost there.
#[derive(Component, Default)]
struct Spare(f32);

fn cell(tile: Point) -> UVec3 {
    UVec3::new(tile.x as u32, tile.y as u32, 0)
}

fn nav(is_open: bool) -> Nav {
    if is_open { Nav::Passable(1) } else { Nav::Impassable }
}

impl Northstar {
    pub fn new(
        app: &mut App,
        scene: &Scene,
        units: &[Entity],
        mode: PathfindMode,
        chunk_size: u32,
    ) -> Self {
        app.add_plugins(NorthstarPlugin::<OrdinalNeighborhood>::default())
            .init_resource::<Closed>()
            .add_systems(Update, (reroute.before(PathingSet), walk.after(PathingSet)));
        let settings = GridSettingsBuilder::new_2d(SIDE as u32, SIDE as u32)
            .chunk_size(chunk_size)
            .add_neighbor_filter(filter::NoCornerCuttingFlat)
            .build();
        let mut grid = OrdinalGrid::new(&settings);
        for (tile, &is_open) in scene.grid.iter() {
            grid.set_nav(cell(tile), nav(is_open));
        }
        grid.build();
        let map = app.world_mut().spawn(grid).id();
        for (&unit, trip) in units.iter().zip(&scene.journeys) {
            let order = Pathfind::new(cell(trip.goal)).mode(mode);
            let agent = (AgentPos(cell(trip.start)), AgentOfGrid(map), Spare::default(), order);
            app.world_mut().entity_mut(unit).insert(agent);
        }
        Self { map }
    }
}

impl Contender for Northstar {
    fn edit(&self, world: &mut World, edits: &[(Point, bool)]) {
        let mut grid = world.get_mut::<OrdinalGrid>(self.map).expect("the map stays");
        for &(tile, is_open) in edits {
            grid.set_nav(cell(tile), nav(is_open));
        }
        grid.build();
        let closed = edits.iter().filter(|(_, is_open)| !is_open).map(|&(tile, _)| cell(tile));
        world.resource_mut::<Closed>().0 = closed.collect();
    }
}

type Progress<'a> = (Option<&'a Path>, Option<&'a NextPos>, Has<PathfindingFailed>);

/// Asks again for each path that has a closed tile on it, and for each that was not found.
fn reroute(
    units: Query<(Entity, &mut Pathfind, Progress)>,
    closed: Res<Closed>,
    mut commands: Commands,
) {
    for (unit, mut order, (path, next, has_failed)) in units {
        let is_ahead = |&tile: &UVec3| {
            next.is_some_and(|it| it.0 == tile)
                || path.is_some_and(|it| it.is_position_in_path(tile))
        };
        if has_failed || closed.0.iter().any(is_ahead) {
            order.set_changed();
            commands.entity(unit).remove::<(Path, NextPos)>();
        }
    }
}

fn walk(
    units: Query<(Entity, &NextPos, &mut AgentPos, &mut Transform, &mut Spare)>,
    time: Res<Time>,
    mut commands: Commands,
) {
    for (unit, next, mut at, mut transform, mut spare) in units {
        let (distance, target) = (SPEED * time.delta_secs() + spare.0, next.0.as_vec3());
        spare.0 = (distance - transform.translation.distance(target)).max(0.0);
        transform.translation = transform.translation.move_towards(target, distance);
        if transform.translation == target {
            at.0 = next.0;
            commands.entity(unit).remove::<NextPos>();
        }
    }
}
