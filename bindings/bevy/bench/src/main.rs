//! 1,000 agents cross a 256 x 256 map, in `bevy_tilepath` and in `bevy_northstar`.
//!
//! The arguments are the walls built in each frame (1), the number of runs (3), and a part of the
//! names of the contenders to run (all).

mod northstar;
mod ours;
mod scene;

use std::{
    error::Error,
    time::{Duration, Instant},
};

use bevy::{
    prelude::*,
    time::{TimePlugin, TimeUpdateStrategy},
};
use bevy_northstar::prelude::PathfindMode;
use bevy_tilepath::prelude::{Finder, Point};

use crate::{northstar::Northstar, ours::Ours, scene::Scene};

/// The first frames, in which most of the units are on their way.
const BUSY_FRAMES: usize = 240;

trait Contender {
    fn edit(&self, world: &mut World, edits: &[(Point, bool)]);
}

type SetUp = fn(&mut App, &Scene, &[Entity]) -> Box<dyn Contender>;

const CONTENDERS: [(&str, SetUp); 5] = [
    ("tilepath JPS", |app, scene, units| Box::new(Ours::new(app, scene, units, Finder::Jps))),
    ("tilepath A*", |app, scene, units| Box::new(Ours::new(app, scene, units, Finder::AStar))),
    ("northstar Refined, chunks of 8", |app, scene, units| {
        Box::new(Northstar::new(app, scene, units, PathfindMode::Refined, 8))
    }),
    ("northstar Refined, chunks of 16", |app, scene, units| {
        Box::new(Northstar::new(app, scene, units, PathfindMode::Refined, 16))
    }),
    ("northstar Coarse, chunks of 16", |app, scene, units| {
        Box::new(Northstar::new(app, scene, units, PathfindMode::Coarse, 16))
    }),
];

/// The title of each figure that `run` gives, and its decimal places.
const COLUMNS: [(&str, usize); 7] = [
    ("Set-up, ms", 1),
    ("All frames, ms", 0),
    ("Busy frame, ms", 2),
    ("Worst frame, ms", 1),
    ("Frames to set out", 0),
    ("Arrived", 0),
    ("Walked / shortest", 2),
];

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn centre(tile: Point) -> Vec3 {
    Vec3::new(tile.x as f32, tile.y as f32, 0.0)
}

fn run(scene: &Scene, set_up: SetUp) -> [f64; COLUMNS.len()] {
    let mut app = App::new();
    app.add_plugins(TimePlugin)
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60));
    app.update();
    let mut places: Vec<Vec3> = scene.journeys.iter().map(|it| centre(it.start)).collect();
    let transforms = places.iter().copied().map(Transform::from_translation);
    let units: Vec<Entity> = app.world_mut().spawn_batch(transforms).collect();

    let milliseconds = |since: Instant| since.elapsed().as_secs_f64() * 1e3;
    let began = Instant::now();
    let contender = set_up(&mut app, scene, &units);
    let set_up = milliseconds(began);

    let (mut frames, mut walked, mut set_out) = (Vec::new(), vec![0.0; units.len()], 0);
    for edits in &scene.edits {
        let began = Instant::now();
        if !edits.is_empty() {
            contender.edit(app.world_mut(), edits);
        }
        app.update();
        frames.push(milliseconds(began));
        // A few units may be walled in, so this waits for 99 in 100.
        set_out += usize::from(walked.iter().filter(|&&it| it == 0.0).count() > units.len() / 100);
        for ((&unit, place), walked) in units.iter().zip(&mut places).zip(&mut walked) {
            let now = app.world().get::<Transform>(unit).expect("the units stay").translation;
            *walked += f64::from(std::mem::replace(place, now).distance(now));
        }
    }

    let trips = scene.journeys.iter().zip(places).zip(walked);
    let arrived: Vec<(f64, f64)> = trips
        .filter(|((trip, place), _)| place.distance(centre(trip.goal)) < 0.01)
        .map(|((trip, _), walked)| (walked, trip.shortest))
        .collect();
    [
        set_up,
        frames.iter().sum(),
        median(frames[..BUSY_FRAMES].to_vec()),
        frames.iter().copied().fold(0.0, f64::max),
        set_out as f64,
        arrived.len() as f64,
        arrived.iter().map(|it| it.0).sum::<f64>() / arrived.iter().map(|it| it.1).sum::<f64>(),
    ]
}

fn main() -> Result<(), Box<dyn Error>> {
    let argument = |number, default: &str| std::env::args().nth(number).unwrap_or(default.into());
    let walls: u8 = argument(1, "1").parse()?;
    let runs: std::num::NonZeroUsize = argument(2, "3").parse()?;
    if walls > 16 {
        return Err("the map has room for at most 16 new walls a frame".into());
    }
    let scene = Scene::new(walls.into());
    println!("| | {} |", COLUMNS.map(|(title, _)| title).join(" | "));
    for (name, set_up) in CONTENDERS.into_iter().filter(|it| it.0.contains(&argument(3, ""))) {
        let results: Vec<_> = (0..runs.get()).map(|_| run(&scene, set_up)).collect();
        print!("| {name} |");
        for (column, (_, places)) in COLUMNS.into_iter().enumerate() {
            print!(" {:.places$} |", median(results.iter().map(|it| it[column]).collect()));
        }
        println!();
    }
    Ok(())
}
