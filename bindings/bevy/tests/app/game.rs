//! An `App` whose frames are each an eighth of a second, and short ways to play it.

use std::time::Duration;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_tilepath::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;

/// A quarter of a tile a frame.
pub const SPEED: f32 = 2.0;

pub struct Game {
    pub app: App,
    pub arrivals: Vec<Arrived>,
    pub failures: Vec<JourneyFailed>,
}

pub fn open(width: usize, height: usize) -> String {
    vec![".".repeat(width); height].join("\n")
}

impl Game {
    pub fn new() -> Self {
        Self::with(TilepathPlugin::default())
    }

    pub fn with(plugin: TilepathPlugin) -> Self {
        let mut app = App::new();
        app.add_plugins((TimePlugin, plugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(125)));
        // No time passes in the first frame.
        app.update();
        Self { app, arrivals: Vec::new(), failures: Vec::new() }
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    /// A map with tiles of size 1, on which `.` is ground and `~` is four times as heavy.
    pub fn map(&mut self, text: &str) -> Entity {
        let grid = Grid::from_ascii(text).unwrap();
        let pathfinder = Pathfinder::new(Finder::AStar, &grid, [('.', 1.0), ('~', 4.0)]);
        self.world().spawn((NavMap::new(pathfinder, TileLayout::new(1.0)), TileGrid(grid))).id()
    }

    pub fn unit(&mut self, map: Entity, from: impl Into<Point>, to: impl Into<Point>) -> Entity {
        let at = Transform::from_translation(self.get::<NavMap>(map).to_world(from));
        self.world().spawn((Agent::new(map, SPEED), at, Destination::new(to.into()))).id()
    }

    pub fn get<C: Component>(&self, entity: Entity) -> &C {
        self.app.world().get(entity).unwrap()
    }

    pub fn get_mut<C>(&mut self, entity: Entity) -> Mut<'_, C>
    where
        C: Component<Mutability = bevy_ecs::component::Mutable>,
    {
        self.world().get_mut(entity).unwrap()
    }

    pub fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.world().entity_mut(entity).insert(bundle);
    }

    pub fn set(&mut self, map: Entity, at: impl Into<Point>, tile: char) {
        self.get_mut::<TileGrid<char>>(map).set(at, tile).unwrap();
    }

    pub fn at(&self, unit: Entity) -> Vec3 {
        self.get::<Transform>(unit).translation
    }

    pub fn play(&mut self, frames: usize) {
        for _ in 0..frames {
            self.app.update();
            let world = self.app.world_mut();
            self.arrivals.extend(world.resource_mut::<Messages<Arrived>>().drain());
            self.failures.extend(world.resource_mut::<Messages<JourneyFailed>>().drain());
        }
    }

    /// Plays until the unit has no order, and gives its translation after each frame.
    pub fn finish(&mut self, unit: Entity) -> Vec<Vec3> {
        let mut track = Vec::new();
        while self.has_order(unit) {
            assert!(track.len() < 2_000, "the journey never ends");
            self.play(1);
            track.push(self.at(unit));
        }
        track
    }

    /// Plays a frame, in which no unit may jump or enter a wall.
    pub fn play_checked(&mut self, map: Entity, units: &[Entity], case: impl std::fmt::Display) {
        let before: Vec<Vec3> = units.iter().map(|&unit| self.at(unit)).collect();
        self.play(1);
        let map = self.get::<NavMap>(map);
        let is_free = |at| map.pathfinder.can_stand(map.to_tile(at).unwrap());
        for (&unit, from) in units.iter().zip(before) {
            let to = self.at(unit);
            assert!(from.distance(to) < 0.2501, "{case}: {from} to {to}");
            assert!(is_free(to) || !is_free(from), "{case}: {from} to {to}");
        }
    }

    pub fn has_order(&self, unit: Entity) -> bool {
        let unit = self.app.world().entity(unit);
        unit.contains::<Destination>() || unit.contains::<FollowField>()
    }

    pub fn link(&mut self, map: Entity, link: Link) {
        self.get_mut::<NavMap>(map).pathfinder.add_link(link).unwrap();
    }

    pub fn causes(&self) -> Vec<Failure> {
        self.failures.iter().map(|it| it.cause.clone()).collect()
    }
}

pub fn xy(x: f32, y: f32) -> Vec3 {
    Vec3::new(x, y, 0.0)
}
