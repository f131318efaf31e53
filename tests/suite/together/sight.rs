//! Fields of view, discs, rings and lines, held to the reference's lines and distances.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use tilepath::{Error, Finder, Goal, Grid, Hex, NoPath, Pathfinder, Point, Rect, Tiling};

use crate::common::{
    grid,
    random::{Trial, seeds},
    reference::{At, Reference},
};

/// Whether a unit at `at` has a clear line to a tile in range, from a nearest tile of its own.
fn has_line(it: &Reference, at: At, tile: At, range: f64, is_opaque: &dyn Fn(At) -> bool) -> bool {
    let least = it.square(at).map(|own| it.remoteness(own, tile)).min().unwrap();
    let mut eyes = it.square(at).filter(|&own| it.remoteness(own, tile) == least);
    least.0 == 0
        && (least.1 as f64).sqrt() <= range
        && eyes.any(|eye| it.line_is_clear(eye, tile, true, &|at| !is_opaque(at)))
}

#[test]
fn a_view_holds_just_the_tiles_in_sight_and_the_walls_beside_them() {
    let (mut seen_in_all, mut faces) = (0, 0);
    for seed in seeds(700) {
        let mut trial = Trial::with_links(seed);
        for range in [1.5, 4.0, 7.3, f64::INFINITY] {
            trial.edit();
            trial.edit_links();
            let (eye, reference) = (trial.end(), &trial.reference);
            if !reference.can_stand(eye) {
                continue;
            }
            let is_opaque = |at: At| matches!(trial.grid.get(at).unwrap(), '#' | '3');
            let seen =
                trial.pathfinder.field_of_view(eye, range, |at| is_opaque(at.into())).unwrap();
            assert!(seen.is_sorted_by(|a, b| a < b));
            for tile in reference.positions() {
                let is_seen = seen.binary_search(&tile.into()).is_ok();
                if is_seen == has_line(reference, eye, tile, range, &is_opaque) {
                    continue;
                }
                let mut distances =
                    reference.square(eye).map(|own| reference.remoteness(own, tile));
                let is_in_range = distances.any(|it| it.0 == 0 && (it.1 as f64).sqrt() <= range);
                let is_bare = reference.around(tile).any(|(offset, _)| {
                    let beside = reference.shift(tile, offset);
                    trial.grid.bounds().contains(beside) && !is_opaque(beside)
                        || reference.square(eye).any(|own| own == beside)
                });
                assert!(
                    is_seen && is_opaque(tile) && is_in_range && is_bare,
                    "{eye:?} {tile:?} {range}"
                );
                faces += 1;
            }
            seen_in_all += seen.len();
        }
    }
    assert!(seen_in_all > 100_000 && faces > 1000, "{seen_in_all}, {faces}");
}

#[test]
fn every_wall_of_a_room_is_seen_from_anywhere_in_it_and_nothing_beyond() -> Result<(), Error> {
    let (inside, room) = (Rect::new((3, 3), 14, 6), Rect::new((2, 2), 16, 8));
    let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_fn(20, 12, |_| '.')?, '.');
    for eye in inside.points() {
        let seen = pathfinder.field_of_view(eye, 99.0, |at| !inside.contains(at))?;
        assert_eq!(seen, room.points().collect::<Vec<Point>>(), "{eye}");
    }
    let scout = Pathfinder::new(Finder::AStar, &grid("..M."), '.');
    assert_eq!(scout.field_of_view((1, 0), 9.0, |at| at.x == 2)?, [(0, 0), (1, 0), (2, 0)]);
    assert!(matches!(scout.field_of_view((4, 0), 1.0, |_| false), Err(Error::Outside { .. })));
    assert!(matches!(scout.field_of_view((0, 0), f64::NAN, |_| false), Err(Error::Invalid(_))));
    Ok(())
}

#[test]
fn a_view_s_work_follows_the_area_seen() -> Result<(), Error> {
    for &tiling in Tiling::ALL {
        let mut pathfinder =
            Pathfinder::new(Finder::AStar, &Grid::from_fn(300, 300, |_| '.')?, '.');
        pathfinder.set_tiling(tiling)?;
        let (room, asked) = (Rect::new((140, 140), 21, 21), AtomicUsize::new(0));
        let seen = pathfinder.field_of_view((150, 150), f64::INFINITY, |at| {
            asked.fetch_add(1, Relaxed);
            !room.contains(at)
        })?;
        assert!(seen.len() > 400 && asked.into_inner() < 2 * seen.len(), "{tiling}");
    }
    Ok(())
}

#[test]
fn a_walled_in_target_takes_no_flood_at_any_range() -> Result<(), Error> {
    let (cell, target) = (Rect::new((297, 297), 7, 7), (300, 300));
    let is_wall = |at: Point| cell.contains(at) && !Rect::new((298, 298), 5, 5).contains(at);
    let mut grid = Grid::from_fn(600, 600, |at| if is_wall(at) { '#' } else { '.' })?;
    let pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
    let asked = AtomicUsize::new(0);
    let is_opaque = |at: Point| asked.fetch_add(1, Relaxed) < usize::MAX && is_wall(at);
    for range in [15.0, 20.0, 250.0] {
        let query = pathfinder.query().max_expansions(1);
        let answer = query.find_path((10, 10), Goal::in_sight(target, range, is_opaque));
        assert_eq!(answer, Err(NoPath::Unreachable.into()));
        assert!(asked.swap(0, Relaxed) < 20_000, "{range}");
    }
    // A curtain lets a unit in, but no sight out.
    grid.set((303, 300), '.')?;
    let shot = |range: f64| Goal::in_sight(target, range, is_opaque);
    let expanded = [5.0, 250.0].map(|range| {
        let guarded = pathfinder.query().blocked([(304, 300)]).max_expansions(5000);
        assert_eq!(guarded.find_path((10, 300), shot(range)), Err(NoPath::Unreachable.into()));
        pathfinder.find_path((10, 300), shot(range)).unwrap().expanded()
    });
    assert!(expanded[1] <= 2 * expanded[0], "{expanded:?}");
    Ok(())
}

#[test]
fn discs_rings_and_lines_follow_the_tiling() {
    for seed in seeds(300) {
        let mut trial = Trial::with_links(seed);
        let (centre, other) = (trial.tile(), trial.tile());
        let (pathfinder, reference) = (&trial.pathfinder, &trial.reference);
        let between = |inner: f64, outer: f64| {
            let holds = |&at: &At| {
                let (floors, square) = reference.remoteness(centre, at);
                floors == 0 && (square as f64).sqrt() > inner && (square as f64).sqrt() <= outer
            };
            reference.positions().filter(holds).map(Point::from).collect::<Vec<Point>>()
        };
        for range in [0.0, 1.0, 2.5, 9.0, 40.0] {
            assert_eq!(pathfinder.disc(centre, range), between(-1.0, range));
            assert_eq!(pathfinder.ring(centre, range), between(range - 1.0, range));
        }
        let line = pathfinder.line(centre, other);
        if reference.floor(centre) != reference.floor(other) {
            assert!(line.is_empty());
            continue;
        }
        assert!(line[0] == centre && line[line.len() - 1] == other);
        // With no walls in the way, sight needs these tiles and no others.
        let bare = Reference { diagonal: tilepath::Diagonal::Tunnelling, ..reference.clone() };
        let is_clear =
            |is_open: &dyn Fn(At) -> bool| bare.line_is_clear(centre, other, false, is_open);
        assert!(is_clear(&|at| line.contains(&at.into())) || !is_clear(&|_| true));
    }
    let mut pathfinder = Pathfinder::new(Finder::AStar, &grid("...\n...\n..."), '.');
    pathfinder.set_hex(Some(Hex::OddR)).unwrap();
    assert_eq!(pathfinder.ring((1, 1), 1.0).len(), 6);
    assert!(
        pathfinder.disc((3, 0), 9.0).is_empty() && pathfinder.disc((0, 0), f64::NAN).is_empty()
    );
}
