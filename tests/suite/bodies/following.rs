//! Followers, and a field's directions.

use tilepath::{
    Diagonal, Error, Finder, Follower, Goal, Grid, Hex, Link, NoPath, Path, Pathfinder, Point,
    Rect, Wrap,
};

use super::ground::{At, Ground, distance};
use crate::common::{assert_close, random::Trial};

fn open_ground(width: usize, height: usize) -> (Grid<char>, Pathfinder) {
    let grid = Grid::from_fn(width, height, |_| '.').unwrap();
    let pathfinder = Pathfinder::new(Finder::AStar, &grid, [('.', 1.0), ('~', 4.0)]);
    (grid, pathfinder)
}

fn rest_of(unit: &Follower) -> Vec<At> {
    let mut points: Vec<At> =
        [unit.position()].into_iter().chain(unit.remaining_points()).collect();
    points.push(points[points.len() - 1]);
    points.dedup();
    if points.len() == 1 { vec![points[0]; 2] } else { points }
}

/// The tiles that a copy of the unit passes, with its own first.
fn tiles_ahead(unit: &Follower, size: usize) -> Vec<Point> {
    let corner = |it: f64| (it - (size - 1) as f64 / 2.0).floor() as i32;
    let ahead = unit.remaining_points().map(|[x, y]| Point::new(corner(x), corner(y)));
    let mut tiles: Vec<Point> = [unit.tile()].into_iter().chain(ahead).collect();
    tiles.dedup();
    tiles
}

#[test]
fn a_follower_spends_just_the_length_and_the_cost_of_its_path() {
    let mut paths = 0;
    for seed in 0..1500 {
        let mut trial = Trial::with_links(seed);
        let (start, goal, pathfinder) = (trial.end(), trial.end(), &trial.pathfinder);
        let Ok(path) = pathfinder.find_path(start, goal) else { continue };
        for path in pathfinder.query().smooth(&path).into_iter().chain([path]) {
            let mut unit = Follower::on_path(pathfinder, &path).unwrap();
            assert!(unit.is_walkable(pathfinder));
            assert_close(unit.remaining_length(), path.length());
            let (mut payer, half) = (unit.clone(), path.cost() / 2.0);
            let left = [half, half + 1.0].map(|it| payer.advance_by_cost(pathfinder, it).unwrap());
            assert_close(left[0] + left[1], 1.0);
            assert_close(unit.advance(path.length() + 2.0), 2.0);
            assert!(unit.has_arrived() && payer.has_arrived() && unit.tile() == goal);
            paths += 1;
        }
    }
    assert!(paths > 500, "{paths}");
}

#[test]
fn a_path_is_walkable_just_when_what_remains_is_and_is_mended_if_it_can_be() {
    let (mut kept, mut mended) = (0, 0);
    for seed in 0..4000 {
        let mut trial = Trial::with_links(seed);
        let (start, goal, size) = (trial.end(), trial.end(), trial.pathfinder.size());
        let Ok(path) = trial.pathfinder.find_path(start, goal) else { continue };
        let mut unit = Follower::on_path(&trial.pathfinder, &path).unwrap();
        for _ in 0..10 {
            unit.advance(trial.random.f64());
            trial.edit();
            let (pathfinder, reference) = (&trial.pathfinder, &trial.reference);
            let is_legal = |unit: &Follower| {
                let leads =
                    |it: &[Point]| reference.moves(it[0].into()).iter().any(|to| it[1] == to.0);
                reference.can_stand(unit.tile().into())
                    && tiles_ahead(unit, size).windows(2).all(leads)
            };
            if unit.is_walkable(pathfinder) {
                assert!(is_legal(&unit), "seed {seed}");
                kept += 1;
                continue;
            }
            // A link may join the same two tiles as a step that has been barred.
            assert!(!is_legal(&unit) || !pathfinder.links().is_empty(), "seed {seed}");
            let before = unit.position();
            let is_mended = unit.mend(pathfinder).is_ok();
            assert_eq!(is_mended, pathfinder.can_reach(unit.tile(), goal), "seed {seed}");
            assert_eq!((is_legal(&unit), unit.is_walkable(pathfinder)), (is_mended, is_mended));
            assert!(distance(unit.position(), before) < 1e-9);
            assert!(tiles_ahead(&unit, size).last().unwrap() == &goal);
            mended += usize::from(is_mended);
        }
    }
    assert!(kept > 2000 && mended > 100, "{kept}, {mended}");
}

#[test]
fn a_walk_is_walkable_just_when_what_remains_is_and_is_mended_if_it_can_be() {
    let mut mended = 0;
    for (seed, radius) in (0..6000).zip([0.0, 0.0, 0.3, 0.5, 0.8].into_iter().cycle()) {
        let mut ground = Ground::new(seed, 24);
        let (start, goal) = (ground.position(), ground.position());
        let Ok(walk) = ground.pathfinder.find_walk(start, goal, radius) else { continue };
        let mut unit = Follower::on_walk(&walk);
        assert_close(
            unit.clone().advance_by_cost(&ground.pathfinder, walk.length() + 1.0).unwrap(),
            1.0,
        );
        for _ in 0..20 {
            unit.advance(ground.random.f64() / 2.0);
            ground.edit();
            let (pathfinder, before) = (&ground.pathfinder, unit.position());
            let is_walkable = ground.can_walk(&rest_of(&unit), radius);
            assert_eq!(unit.is_walkable(pathfinder), is_walkable, "seed {seed}: {unit:?}");
            let is_mended = unit.mend(pathfinder).is_ok();
            assert_eq!(
                is_mended,
                pathfinder.find_walk(before, goal, radius).is_ok(),
                "seed {seed}"
            );
            let rest = rest_of(&unit);
            assert_eq!(ground.can_walk(&rest, radius), is_mended, "seed {seed}");
            assert!(distance(rest[0], before) + distance(rest[rest.len() - 1], goal) < 1e-9);
            mended += usize::from(is_mended && !is_walkable);
        }
    }
    assert!(mended > 500, "{mended}");
}

#[test]
fn a_mend_keeps_the_rest_and_a_failed_one_changes_nothing() {
    let (mut grid, pathfinder) = open_ground(60, 9);
    let mut patrol = pathfinder.find_path((0, 4), (59, 4)).unwrap();
    patrol.append(&pathfinder.find_path((59, 4), (59, 0)).unwrap()).unwrap();
    let mut unit = Follower::on_path(&pathfinder, &patrol).unwrap();
    grid.set((30, 4), '#').unwrap();
    unit.mend(&pathfinder).unwrap();
    assert_eq!(patrol.steps().filter(|it| !tiles_ahead(&unit, 1).contains(it)).count(), 1);
    grid.set((59, 0), '#').unwrap();
    let before = rest_of(&unit);
    assert_eq!(unit.mend(&pathfinder), Err(NoPath::GoalBlocked.into()));
    assert_eq!(rest_of(&unit), before);
    let small = open_ground(2, 2).1;
    assert!(matches!(Follower::on_path(&small, &patrol), Err(Error::Outside { .. })));
}

#[test]
fn a_follower_crosses_mud_links_seams_and_hexagons() {
    let (mut grid, mut pathfinder) = open_ground(6, 4);
    grid.set((1, 0), '~').unwrap();
    let top_row = pathfinder.query().within(Rect::new((0, 0), 6, 1));
    let mut unit = Follower::on_walk(&top_row.find_walk((0.5, 0.5), (1.75, 0.5), 0.0).unwrap());
    unit.advance_by_cost(&pathfinder, 2.5).unwrap();
    assert!(distance(unit.position(), [1.5, 0.5]) < 1e-9);

    let follow =
        |it: &Pathfinder, to| Follower::on_path(it, &it.find_path((0, 2), to).unwrap()).unwrap();
    pathfinder.add_link(Link::one_way((0, 2), (3, 0), 2.0)).unwrap();
    let mut unit = follow(&pathfinder, (3, 0));
    unit.advance_by_cost(&pathfinder, 1.5).unwrap();
    assert_eq!((unit.position(), unit.heading()), ([0.5, 2.5], None));
    unit.advance_by_cost(&pathfinder, 0.5).unwrap();
    assert!(unit.has_arrived());

    pathfinder.set_wrap(Some(Wrap::X)).unwrap();
    let mut unit = follow(&pathfinder, (4, 2));
    unit.advance(0.75);
    assert_eq!((unit.position(), unit.heading()), ([5.75, 2.5], Some([-1.0, 0.0])));
    pathfinder.set_hex(Some(Hex::OddR)).unwrap();
    let mut unit = follow(&pathfinder, (4, 3));
    assert_close(unit.advance(3.0), 1.0);
    assert!(distance(unit.position(), Hex::OddR.to_pixel((4, 3), 1.0 / 3.0_f64.sqrt())) < 1e-9);
}

#[test]
fn a_frozen_follower_opens_and_goes_on() {
    let text = include_str!("../../data/frozen/follower.json").trim();
    let unit: Follower = serde_json::from_str(text).unwrap();
    let bytes = include_bytes!("../../data/frozen/follower.postcard");
    assert_eq!(postcard::to_allocvec(&unit).unwrap(), bytes);
    let mut unit: Follower = postcard::from_bytes(bytes).unwrap();
    assert_eq!(serde_json::to_string(&unit).unwrap(), text);
    assert_eq!((unit.position(), unit.remaining_length()), ([0.75, 0.5], 0.75));
    assert!(unit.is_walkable(&open_ground(2, 1).1));
    assert!(serde_json::from_str::<Follower>(&text.replace("0.25", "2.0")).is_err());
}

#[test]
fn a_fields_directions_lead_to_its_goal_and_through_no_wall() {
    let (mut steps, mut sharp) = (0, 0);
    for seed in 0..1500 {
        let mut ground = Ground::new(seed, 24);
        ground
            .pathfinder
            .set_diagonal([Diagonal::NoCornerCutting, Diagonal::Never][seed as usize % 2]);
        let (goal, start) = (ground.tile(), ground.tile());
        let Ok(field) = ground.pathfinder.field(goal) else { continue };
        let Some(cost) = field.cost(start) else { continue };
        let mut at = [start.x, start.y].map(|it| f64::from(it) + 0.05 + 0.9 * ground.random.f64());
        let (mut walked, mut last) = (0.0, None);
        while let Some(way) = field.direction(at) {
            let next = [at[0] + 0.05 * way[0], at[1] + 0.05 * way[1]];
            assert!(
                ground.is_clear(at, next, 0.0) && walked < 1.2 * cost + 2.0,
                "seed {seed}: {at:?}"
            );
            sharp += usize::from(last.replace(way).is_some_and(|last| distance(last, way) > 0.3));
            (at, walked, steps) = (next, walked + 0.05, steps + 1);
        }
        assert_eq!(goal, (at[0].floor() as i32, at[1].floor() as i32), "seed {seed}");
        assert_eq!(field.direction([f64::NAN, 0.0]).or(field.direction([1e300, -1e30])), None);
    }
    assert!(steps > 50_000 && sharp * 200 < steps, "{sharp} of {steps}");
}

#[test]
fn a_fields_paths_turn_once_on_open_ground() {
    let turns = |path: Path| path.waypoints().len().saturating_sub(2);
    for shape in 0..8 {
        let (_, mut pathfinder) = open_ground(60, 40);
        match shape {
            0 => {}
            1 => pathfinder.set_diagonal(Diagonal::Never),
            2 | 3 => pathfinder.set_diagonal_cost([1.0, 1.5][shape - 2]).unwrap(),
            _ => pathfinder.set_hex(Some(Hex::ALL[shape - 4])).unwrap(),
        }
        let field = pathfinder.field((57, 28)).unwrap();
        // The two ends lie in one straight line of odd-q hexagons.
        let least = usize::from(pathfinder.hex() != Some(Hex::OddQ));
        assert_eq!(turns(field.path_from((2, 1)).unwrap()), least, "shape {shape}");
        let field = pathfinder.field((30, 20)).unwrap();
        let mut paths = Rect::new((18, 8), 25, 25).points().map(|at| field.path_from(at).unwrap());
        assert!(paths.all(|path| turns(path) <= 1), "shape {shape}");
    }
}

#[test]
fn a_field_takes_the_fewest_diagonals_where_they_are_free() {
    for (map, goal) in [(".....\n.#...\n.....", (4, 2)), (".....\n.#...\n.....", (4, 0))] {
        let mut pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii(map).unwrap(), '.');
        pathfinder.set_diagonal_cost(1.0).unwrap();
        assert_close(pathfinder.field(goal).unwrap().path_from((0, 1)).unwrap().length(), 5.0);
    }
    let (_, mut pathfinder) = open_ground(13, 7);
    pathfinder.set_diagonal_cost(1.0).unwrap();
    let path = pathfinder.field(Goal::next_to((11, 3))).unwrap().path_from((1, 3)).unwrap();
    assert_eq!(path.waypoints(), [(1, 3), (10, 3)]);
}
