//! A crowd's refusals, and its saved form.

use tilepath::{Crowd, Diagonal, Field, Finder, Floors, Grid, Link, Pathfinder, Point, Status};

fn room() -> (Grid<char>, Pathfinder) {
    let grid = Grid::from_ascii(".....\n.#.#.\n.....").unwrap();
    let pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
    (grid, pathfinder)
}

fn saved(crowd: &Crowd) -> String {
    serde_json::to_string(crowd).unwrap()
}

#[track_caller]
fn assert_says<T: std::fmt::Debug>(result: Result<T, impl ToString>, words: &str) {
    let message = result.map_err(|error| error.to_string()).unwrap_err();
    assert!(message.contains(words), "{message}");
}

#[test]
fn fields_and_crowds_can_be_kept_anywhere() {
    fn keep<T: Clone + Send + Sync + 'static>(value: T) -> T {
        std::thread::spawn(move || value).join().unwrap()
    }
    let field: Field = keep(room().1.field((0, 0)).unwrap());
    assert_eq!((field.cost((2, 0)), keep(Crowd::new(0)).len()), (Some(2.0), 0));
}

#[test]
fn a_bad_call_is_a_clear_error_and_changes_nothing() {
    let ((mut grid, pathfinder), mut crowd) = (room(), Crowd::new(0));
    let [first, second, gone] = [0, 2, 4].map(|x| crowd.add(&pathfinder, (x, 0)).unwrap());
    crowd.set_all_goals((4, 2));
    crowd.remove(gone).unwrap();
    let before = saved(&crowd);
    assert_says(crowd.add(&pathfinder, (0, 0)), "(0, 0) is taken by unit 0");
    assert_says(crowd.add(&pathfinder, (1, 1)), "(1, 1), which is blocked");
    assert_says(crowd.add(&pathfinder, (9, 9)), "outside the map");
    assert_says(crowd.place(&pathfinder, first, (2, 0)), "taken by unit 1");
    assert_says(crowd.place(&pathfinder, first, (1, 1)), "blocked");
    for result in [
        crowd.remove(gone),
        crowd.place(&pathfinder, gone, (4, 0)),
        crowd.set_goal(gone, (0, 0)),
        crowd.clear_goal(gone),
        crowd.set_immovable(gone, true),
        crowd.position(gone).map(drop),
        crowd.has_arrived(gone).map(drop),
    ] {
        assert_says(result, "unit 2 is not in this crowd");
    }
    let mut ogres = pathfinder.clone();
    ogres.set_size(2).unwrap();
    assert_says(crowd.step(&ogres), "size is 2");
    grid.set((2, 0), '#').unwrap();
    assert_says(crowd.step(&pathfinder), "unit 1 cannot stand at (2, 0)");
    assert_eq!(saved(&crowd), before);
    crowd.place(&pathfinder, second, (3, 0)).unwrap();
    assert_eq!(crowd.step(&pathfinder), Ok(2));
}

#[test]
fn a_goal_takes_memory_for_its_search_and_not_for_the_map() {
    let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_fn(2080, 2048, |_| 0).unwrap(), 0);
    let mut crowd = Crowd::new(0);
    let units: Vec<_> = (0..260).map(|n| crowd.add(&pathfinder, (n * 8, n * 7)).unwrap()).collect();
    crowd.step(&pathfinder).unwrap();
    for (n, &unit) in (0..).zip(&units) {
        crowd.set_goal(unit, (n * 8, n * 7 + 5)).unwrap();
    }
    let memory = allocation_counter::measure(|| assert_eq!(crowd.step(&pathfinder), Ok(260)));
    assert!(memory.bytes_max < 6_000_000, "{memory:?}");
}

#[test]
fn portals_and_stairs_do_not_blind_the_searches() {
    let grid = Grid::from_fn(600, 600, |_| 0).unwrap();
    let floor = || Grid::from_fn(600, 300, |_| 0).unwrap();
    let house = Floors::new([floor(), floor()]).unwrap();
    let first_turn = |grid: &Grid<i32>, link: Option<Link>| {
        let (mut pathfinder, mut crowd) = (Pathfinder::new(Finder::AStar, grid, 0), Crowd::new(0));
        pathfinder.add_links(link).unwrap();
        let mut random = fastrand::Rng::with_seed(1);
        let mut tile = || (random.i32(0..600), random.i32(0..600));
        for _ in 0..50 {
            let unit = crowd.add(&pathfinder, tile()).unwrap();
            crowd.set_goal(unit, tile()).unwrap();
        }
        allocation_counter::measure(|| _ = crowd.step(&pathfinder).unwrap()).bytes_max
    };
    let plain = first_turn(&grid, None);
    for (grid, ends) in
        [(&grid, [(0, 0), (9, 0)]), (&grid, [(0, 0), (599, 599)]), (&house, [(9, 9), (9, 309)])]
    {
        let bytes = first_turn(grid, Some(Link::two_way(ends[0], ends[1], 1.0)));
        assert!(bytes < 2 * plain, "{ends:?}: {bytes} against {plain}");
    }
}

#[test]
fn a_frozen_crowd_opens_and_goes_on() {
    let (text, pathfinder) = (include_str!("../../data/frozen/crowd.json").trim(), room().1);
    let mut crowd: Crowd = serde_json::from_str(text).unwrap();
    let bytes = include_bytes!("../../data/frozen/crowd.postcard");
    assert_eq!(saved(&postcard::from_bytes(bytes).unwrap()), saved(&crowd));
    while crowd.step(&pathfinder).unwrap() > 0 {}
    let ends: Vec<Point> = crowd.iter().map(|(_, at)| at).collect();
    assert_eq!(ends, [(4, 0), (2, 0), (2, 1)]);
    assert!(
        crowd.iter().map(|(unit, _)| crowd.has_arrived(unit).unwrap()).eq([true, false, false])
    );

    let damaged = |from, to| serde_json::from_str::<Crowd>(&text.replace(from, to));
    assert_says(damaged("[2,1]", "[2,0]"), "(2, 0) is taken");
    assert_says(damaged("\"unit\":3", "\"unit\":2"), "listed twice");
    assert_says(damaged("\"next_unit\":4", "\"next_unit\":3"), "must be above");
}

/// It holds a search, a plan, a jam, a route and each kind of goal.
#[test]
fn a_frozen_crowd_of_the_third_form_opens_and_goes_on() {
    let text = include_str!("../../data/frozen/crowd-3.json").trim();
    let bytes = include_bytes!("../../data/frozen/crowd-3.postcard");
    let mut crowd: Crowd = serde_json::from_str(text).unwrap();
    assert_eq!(saved(&postcard::from_bytes(bytes).unwrap()), saved(&crowd));
    let rows = [
        &".".repeat(24),
        "",
        "...#.......",
        "",
        "#.#",
        "#.#",
        "#.#",
        "...",
        "...",
        "#.#",
        "#.#",
        "#.#",
    ];
    let grid = Grid::from_ascii(&rows.map(|row| format!("{row:#<24}")).join("\n")).unwrap();
    let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
    pathfinder.set_diagonal(Diagonal::Never);
    assert!((0..2000).any(|_| crowd.step_with(&[&pathfinder; 2]).is_ok() && crowd.is_at_rest()));
    let statuses: Vec<Status> = crowd.iter().map(|it| crowd.status(it.0).unwrap()).collect();
    assert_eq!(statuses[..11], [&[Status::Arrived; 9][..], &[Status::Jammed; 2]].concat());
    assert!(statuses[11..].contains(&Status::Jammed));
    let later = serde_json::from_str::<Crowd>(&text.replace("\"version\":3", "\"version\":4"));
    assert_says(later, "version 4");
}
