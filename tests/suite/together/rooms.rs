//! Regions, and walls that would cut them, held to the reference's floods.

use std::collections::{BTreeMap, BTreeSet};

use tilepath::{Error, Finder, Grid, Pathfinder, Point, Rect};

use crate::common::{
    random::{Trial, seeds},
    reference::{At, Reference},
};

/// The positions of each region, with every move taken both ways.
fn flood(reference: &Reference) -> Vec<Vec<Point>> {
    let mut ties: BTreeMap<Point, Vec<Point>> = BTreeMap::new();
    for at in reference.positions().filter(|&at| reference.can_stand(at)) {
        ties.entry(at.into()).or_default();
        for (to, ..) in reference.moves(at) {
            ties.entry(at.into()).or_default().push(to.into());
            ties.entry(to.into()).or_default().push(at.into());
        }
    }
    let mut regions = Vec::new();
    while let Some((first, mut waiting)) = ties.pop_first() {
        let mut region = BTreeSet::from([first]);
        while let Some(at) = waiting.pop() {
            region.insert(at);
            waiting.extend(ties.remove(&at).unwrap_or_default());
        }
        regions.push(region.into_iter().collect());
    }
    regions
}

#[test]
fn regions_are_those_of_a_flood_through_edits() {
    let mut rooms = 0;
    for seed in seeds(150) {
        let mut trial = Trial::with_links(seed);
        for _ in 0..4 {
            let (pathfinder, expected) = (&trial.pathfinder, flood(&trial.reference));
            let regions = pathfinder.regions();
            assert_eq!(regions.len(), expected.len());
            for (region, tiles) in regions.into_iter().zip(expected) {
                let (xs, last) = (tiles.iter().map(|at| at.x), tiles[tiles.len() - 1]);
                let corners =
                    ((xs.clone().min().unwrap(), tiles[0].y), (xs.max().unwrap(), last.y));
                assert_eq!((region.first(), region.size()), (tiles[0], tiles.len()));
                assert_eq!(region.bounds(), Rect::between(corners.0, corners.1));
                assert!(tiles.iter().all(|&at| pathfinder.region(at) == Some(region)));
                assert_eq!(pathfinder.region_tiles(last), tiles);
                rooms += 1;
            }
            let at = trial.end();
            assert_eq!(trial.pathfinder.region(at).is_some(), trial.reference.can_stand(at));
            trial.edit();
            trial.edit_links();
        }
    }
    assert!(rooms > 3000, "{rooms}");
}

#[test]
fn walls_cut_routes_off_just_when_building_them_would() {
    let mut answers = [0; 2];
    for seed in seeds(150) {
        let mut trial = Trial::with_links(seed);
        for _ in 0..6 {
            let corner = trial.tile();
            let (width, height) = [(1, 1), (2, 2), (1, 9), (9, 1)][trial.random.usize(..4)];
            let walls: Vec<Point> =
                Rect::new(corner, width, height).points().chain([trial.tile().into()]).collect();
            let goal = trial.end();
            let routes = [(trial.end(), goal), (trial.end(), goal), (trial.end(), trial.end())];
            let mut walled = trial.reference.clone();
            walled.blocked.extend(walls.iter().map(|&at| At::from(at)));
            let leads = |it: &Reference, (start, goal): (At, At)| {
                it.can_stand(start) && it.steps_from(start).contains_key(&goal)
            };
            let is_cut =
                routes.iter().any(|&it| leads(&trial.reference, it) && !leads(&walled, it));
            assert_eq!(
                trial.pathfinder.would_cut_off(&walls, routes),
                is_cut,
                "{walls:?} {routes:?}"
            );
            answers[usize::from(is_cut)] += 1;
            trial.edit();
            trial.edit_links();
        }
    }
    assert!(answers.iter().all(|&count| count > 300), "{answers:?}");
}

/// Hills on which nearly every tile has a height of its own, and no step may go up.
fn downhill(side: usize) -> Result<(Grid<i32>, Pathfinder), Error> {
    let wave = |it: i32| (it % 40 - 20).abs();
    let heights = Grid::from_fn(side, side, |at| 3 * wave(at.x) + 2 * wave(at.y))?;
    let mut pathfinder = Pathfinder::with_predicate(Finder::AStar, &heights, |&it| it >= 0);
    pathfinder.set_step_cost(&heights, |from, to| (to <= from).then_some(0.0))?;
    Ok((heights, pathfinder))
}

#[test]
fn can_reach_after_an_edit_looks_only_nearby_where_no_step_may_go_uphill() -> Result<(), Error> {
    let mut bytes = Vec::new();
    for side in [200, 632] {
        let (mut heights, pathfinder) = downhill(side)?;
        heights.set((90, 90), 7)?;
        let work = allocation_counter::measure(|| {
            assert!(pathfinder.can_reach((85, 95), (94, 95)));
            assert!(!pathfinder.can_reach((94, 95), (85, 95)));
        });
        bytes.push(work.bytes_total);
    }
    assert!(bytes[1] < bytes[0] * 3 / 2, "{bytes:?}");

    let ((mut heights, pathfinder), mut random) = (downhill(130)?, fastrand::Rng::with_seed(1));
    let mut answers = [0; 2];
    for round in 0..900 {
        let start = Point::new(random.i32(0..130), random.i32(0..130));
        let goal = start + (random.i32(-12..12), random.i32(-12..12));
        // The last rounds have no edits, so that the searches give way to the table.
        if round < 100 {
            heights.set(start + (0, i32::from(start.y == 0) * 2 - 1), random.i32(-20..100))?;
        }
        let reach = pathfinder.query().range(start, f64::INFINITY);
        let expected = reach.is_ok_and(|it| it.contains(goal));
        assert_eq!(pathfinder.can_reach(start, goal), expected, "{start} to {goal}");
        answers[usize::from(expected)] += 1;
    }
    assert!(answers.iter().all(|&count| count > 100), "{answers:?}");
    Ok(())
}
