//! Paths on every shape: saved, cut, smoothed and drawn.

use tilepath::{Error, Finder, Goal, Grid, Hex, NoPath, Path, Pathfinder, Point, Rect, Wrap};

use crate::common::{
    assert_close, grid,
    random::{Trial, shaped_seeds},
};

fn facts(path: &Path) -> (Vec<Point>, u64, u64) {
    (path.steps().collect(), path.length().to_bits(), path.cost().to_bits())
}

#[test]
fn a_saved_path_still_knows_its_steps_and_length() {
    for seed in shaped_seeds(360) {
        let mut trial = Trial::with_links(seed);
        let finders = trial.finders();
        trial.pathfinder.set_finder(finders[seed as usize % finders.len()]);
        let (start, goal) = (trial.end(), trial.end());
        let Ok(path) = trial.pathfinder.find_path(start, goal) else { continue };
        let from_text: Path = serde_json::from_str(&serde_json::to_string(&path).unwrap()).unwrap();
        // What follows a path in a binary file must be found where it was put.
        let (from_bytes, after): (Path, u8) =
            postcard::from_bytes(&postcard::to_allocvec(&(&path, 7_u8)).unwrap()).unwrap();
        assert_eq!((facts(&from_text), facts(&from_bytes), after), (facts(&path), facts(&path), 7));
        assert_close(trial.pathfinder.query().check(&from_bytes).unwrap(), path.cost());
        if trial.reference.hex.is_some() {
            assert_close(path.length(), (path.steps().count() - 1 - path.links().count()) as f64);
        }
    }
}

/// The fields that the first release reads. It refuses a path with no waypoint.
#[derive(serde::Deserialize)]
#[allow(dead_code, reason = "they are read to get past them")]
struct FirstForm {
    waypoints: Vec<Point>,
    cost: f64,
    links: Vec<usize>,
}

#[test]
fn the_frozen_samples_open_and_an_older_reader_refuses_them()
-> Result<(), Box<dyn std::error::Error>> {
    let mut pathfinder =
        Pathfinder::new(Finder::AStar, &grid("..#...\n..#...\n..#...\n..#..."), '.');
    pathfinder.set_hex(Some(Hex::OddR))?;
    let on_hexagons = pathfinder.find_path((3, 0), (5, 3))?;
    pathfinder.set_wrap(Some(Wrap::X))?;
    let across = pathfinder.find_path((4, 0), (1, 0))?;
    assert_eq!((on_hexagons.length(), across.length()), (4.0, 3.0));
    let house = tilepath::Floors::new([grid(".<"), grid(".>")])?;
    let all = (
        vec![on_hexagons, across],
        house,
        Rect::new((-1, 2), 3, 4),
        Hex::ALL.to_vec(),
        Wrap::ALL.to_vec(),
    );

    let (text, bytes) = (
        include_str!("../../data/frozen/shapes.json"),
        include_bytes!("../../data/frozen/shapes.postcard"),
    );
    for loaded in [serde_json::from_str(text)?, postcard::from_bytes(bytes).unwrap()] {
        assert_eq!(all, loaded);
        assert!(all.0.iter().map(facts).eq(loaded.0.iter().map(facts)));
    }
    assert_eq!(postcard::to_allocvec(&all).unwrap(), bytes);
    for path in &all.0 {
        let text = serde_json::to_string(path)?;
        assert!(serde_json::from_str::<FirstForm>(&text)?.waypoints.is_empty());
        assert!(
            postcard::from_bytes::<FirstForm>(&postcard::to_allocvec(path).unwrap())
                .unwrap()
                .waypoints
                .is_empty()
        );
        let later = serde_json::from_str::<Path>(&text.replace("\"version\":2", "\"version\":3"));
        assert!(later.unwrap_err().to_string().contains("version 3"));
    }
    Ok(())
}

#[test]
fn a_path_from_another_shape_is_refused() -> Result<(), Error> {
    let mut pathfinder = Pathfinder::new(Finder::AStar, &grid("....\n...."), '.');
    let mut on_squares = pathfinder.find_path((0, 0), (3, 1))?;
    pathfinder.set_hex(Some(Hex::OddR))?;
    assert!(matches!(pathfinder.query().check(&on_squares), Err(Error::Outdated(_))));
    assert!(matches!(pathfinder.query().cut(&on_squares, 1.0), Err(Error::Outdated(_))));
    assert!(on_squares.append(&pathfinder.find_path((3, 1), (0, 0))?).is_err());
    Ok(())
}

#[test]
fn nothing_walks_positions_outside_the_map() {
    let far = r#"{"waypoints":[[0,0],[0,1000000000]],"cost":1}"#;
    assert!(serde_json::from_str::<Path>(far).unwrap_err().to_string().contains("fits no map"));
    let mut pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_fn(6, 4, |_| 0).unwrap(), 0);
    for wrap in [None, Some(Wrap::Xy)] {
        pathfinder.set_wrap(wrap).unwrap();
        let bounds = pathfinder.bounds();
        let is_opaque = |at: Point| {
            assert!(bounds.contains(at), "{at}");
            false
        };
        for target in [(i32::MAX, 0), (0, i32::MIN), (-1, 0)] {
            let goal = Goal::in_sight(target, f64::INFINITY, is_opaque);
            assert_eq!(pathfinder.field(goal.clone()).unwrap_err(), NoPath::GoalOutside.into());
            let query = pathfinder.query().nearest().blocked([target]).max_cost(1.0);
            assert!(query.find_path((2, 2), goal.clone()).unwrap().shortfall().is_some());
            assert!(
                query
                    .plan_turns((2, 2), goal.clone(), 2.0, 2.0)
                    .unwrap()
                    .path()
                    .shortfall()
                    .is_some()
            );
            assert!(query.field(goal).is_ok() && !pathfinder.can_see((0, 0), target));
            assert!(pathfinder.nearest_standing(target).is_some());
        }
        let everything = Rect::between((i32::MIN, i32::MIN), (i32::MAX, i32::MAX));
        assert!(matches!(
            pathfinder.find_path((0, 0), Goal::next_to(everything)),
            Err(Error::Invalid(_))
        ));
        assert!(pathfinder.query().within(everything).find_path((0, 0), (3, 3)).is_ok());
    }
}

#[test]
fn a_cut_does_not_mind_a_break_beyond_its_budget() -> Result<(), Error> {
    let mut grid = grid("......");
    let pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
    let path = pathfinder.find_path((0, 0), (5, 0))?;
    grid.set((4, 0), '#')?;
    let query = pathfinder.query();
    assert_eq!(query.cut(&path, 2.0)?.waypoints(), [(0, 0), (2, 0)]);
    assert_eq!(query.cut(&path, 3.5)?.end(), (3, 0));
    assert!(matches!(query.cut(&path, 4.0), Err(Error::BrokenPath { step: 4, .. })));
    Ok(())
}

#[test]
fn a_smoothed_path_bends_beside_a_wall() -> Result<(), Error> {
    let is_beside = |grid: &Grid<bool>, at: Point| grid.iter_around(at, 2).any(|(_, open)| !open);
    let grid = Grid::from_fn(20, 10, |at| at != (1, 0))?;
    let pathfinder = Pathfinder::new(Finder::AStar, &grid, true);
    let smooth = pathfinder.query().smooth(&pathfinder.find_path((0, 0), (19, 9))?)?;
    assert!(smooth.waypoints().len() == 3 && is_beside(&grid, smooth.waypoints()[1]), "{smooth:?}");

    let (mut random, mut bends, mut in_the_open) = (fastrand::Rng::with_seed(1), 0, 0);
    for _ in 0..400 {
        let mut grid = Grid::from_fn(60, 60, |_| true)?;
        for _ in 0..8 {
            let corner = (random.i32(2..50), random.i32(2..50));
            grid.fill(Rect::new(corner, random.usize(1..9), random.usize(1..9)), false)?;
        }
        let pathfinder = Pathfinder::new(Finder::AStar, &grid, true);
        let path = pathfinder.find_path((0, random.i32(0..60)), (59, random.i32(0..60)))?;
        let smooth = pathfinder.query().smooth(&path)?;
        // Lines run between the centres of tiles, so a slight bend can be cheapest in the open.
        for three in smooth.waypoints().windows(3) {
            let [a, b] = [three[1] - three[0], three[2] - three[1]]
                .map(|it| f64::from(it.y).atan2(it.x.into()));
            if (a - b).abs().to_degrees() > 25.0 {
                bends += 1;
                in_the_open += usize::from(!is_beside(&grid, three[1]));
            }
        }
    }
    assert!(bends > 50 && 50 * in_the_open <= bends, "{in_the_open} of {bends}");
    Ok(())
}

#[cfg(feature = "render")]
#[test]
fn pictures_show_hexagons_and_part_a_path_at_the_seam() -> Result<(), Error> {
    let mut pathfinder = Pathfinder::new(Finder::AStar, &grid("..#..\n..#.."), '.');
    pathfinder.set_wrap(Some(Wrap::X))?;
    pathfinder.set_hex(Some(Hex::OddR))?;
    let path = pathfinder.find_path((3, 0), (1, 0))?;
    let svg = tilepath::render::Picture::new(&pathfinder).path(&path).to_svg()?;
    let outlines: usize = svg
        .lines()
        .filter(|line| line.starts_with("<path"))
        .map(|it| it.matches('z').count())
        .sum();
    // Each of the two stretches has a pale edge under it.
    assert_eq!((outlines, svg.matches("<polyline").count()), (10, 4));
    Ok(())
}

#[test]
fn tables_of_all_pairs_keep_to_the_row_where_diagonals_are_free() -> Result<(), Error> {
    let mut pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_fn(13, 7, |_| '.')?, '.');
    pathfinder.set_diagonal_cost(1.0)?;
    let tables = pathfinder.all_pairs()?;
    assert_eq!(pathfinder.path_in(&tables, (1, 3), (11, 3))?.waypoints(), [(1, 3), (11, 3)]);
    assert_eq!(pathfinder.next_hop_in(&tables, (1, 3), (11, 3))?, Some((2, 3).into()));
    Ok(())
}

#[test]
fn smoothing_leaves_no_bend_where_the_ends_see_each_other() -> Result<(), Error> {
    let walled = |at: Point| at == (7, 3) || at == (9, 4);
    let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_fn(12, 8, walled)?, false);
    let path = pathfinder.query().smooth(&pathfinder.find_path((9, 3), (7, 4))?)?;
    assert_eq!(path.waypoints(), [(9, 3), (7, 4)]);
    Ok(())
}
