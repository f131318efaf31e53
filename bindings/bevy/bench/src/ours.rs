//! The scene in `bevy_tilepath`.

use bevy::prelude::*;
use bevy_tilepath::prelude::*;

use crate::{
    Contender,
    scene::{SPEED, Scene},
};

pub struct Ours {
    map: Entity,
}

impl Ours {
    pub fn new(app: &mut App, scene: &Scene, units: &[Entity], finder: Finder) -> Self {
        app.add_plugins(TilepathPlugin::default());
        let grid = scene.grid.clone();
        let map = NavMap::new(Pathfinder::new(finder, &grid, true), TileLayout::new(1.0));
        let map = app.world_mut().spawn((map, TileGrid(grid))).id();
        for (&unit, trip) in units.iter().zip(&scene.journeys) {
            let goal = trip.goal;
            let mut unit = app.world_mut().entity_mut(unit);
            unit.insert((Agent::new(map, SPEED), Destination::new(goal)));
            // A wall that cuts a unit off is soon gone, so it tries again.
            unit.observe(move |event: On<JourneyFailed>, mut commands: Commands| {
                commands.entity(event.entity).insert(Destination::new(goal));
            });
        }
        Self { map }
    }
}

impl Contender for Ours {
    fn edit(&self, world: &mut World, edits: &[(Point, bool)]) {
        let mut grid = world.get_mut::<TileGrid<bool>>(self.map).expect("the map stays");
        grid.set_many(edits.iter().copied()).expect("the edits are on the map");
    }
}
