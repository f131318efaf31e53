//! Tables that follow edits, and saving tables of either kind.

use crate::common::{
    ask::Question,
    assert_close, grid,
    random::{Trial, seeds},
};
use fastrand::Rng;
use tilepath::{
    Diagonal, Error, Finder, Goal, Grid, Link, Path, Pathfinder, Point, Query, Readiness, Rect,
    Repair,
};

const WEIGHTS: [(char, f64); 5] = [('.', 1.0), ('r', 0.7), (',', 1.15), ('m', 3.0), ('~', 6.0)];

type Ask<'a> = &'a dyn Fn(&Pathfinder) -> Result<Path, Error>;

fn keep(pathfinder: &mut Pathfinder, repair: Repair, budget: usize) {
    let prepared = pathfinder.preparation().kept(repair).memory_budget(budget).run().unwrap();
    pathfinder.install(&prepared).unwrap();
}

/// Patches of every weight, and scattered walls.
fn country(side: usize, seed: u64) -> Grid<char> {
    let mut random = Rng::with_seed(seed);
    let patches: Vec<char> = (0..side * side).map(|_| WEIGHTS[random.usize(..5)].0).collect();
    let tile = |at: Point| match random.u8(..25) {
        0 => '#',
        _ => patches[at.y as usize / 5 * side + at.x as usize / 5],
    };
    Grid::from_fn(side, side, tile).unwrap()
}

fn in_slices(
    query: &Query<'_>,
    on: &Pathfinder,
    start: Point,
    goal: Goal<'static>,
) -> Result<Path, Error> {
    let mut search = query.search(start, goal)?;
    loop {
        if let Some(path) = search.advance(on, 3)? {
            return Ok(path);
        }
    }
}

/// A trial made three or four blocks wide and high, with all its rules and links.
fn large_trial(seed: u64) -> Trial {
    let mut trial = Trial::with_links(seed);
    if trial.reference.floors == 1 {
        let (old, mut random) = (trial.grid.clone(), Rng::with_seed(seed));
        let tiles: Vec<char> = old.iter().map(|it| *it.1).collect();
        let (width, height) =
            (old.width().max(2 * random.usize(16..27)), old.height().max(2 * random.usize(9..20)));
        let origin = old.bounds().origin();
        let tile = |at: Point| {
            let beyond =
                tiles[(at.x as usize % old.width()) + at.y as usize % old.height() * old.width()];
            if random.u8(..8) == 0 { '.' } else { beyond }
        };
        let grid = Grid::from_fn(width, height, tile).unwrap().with_origin(origin).unwrap();
        // A thin wall across the old seam would part two tiles that no longer touch.
        while trial.reference.wrap.is_some() && !trial.pathfinder.links().is_empty() {
            trial.remove_link();
        }
        trial.grid.replace(grid).unwrap();
        trial.reference.grid = trial.grid.clone();
    }
    trial
}

#[test]
fn every_answer_is_exact_and_free_of_history_through_long_runs_of_edits() {
    let mut by_tables = 0;
    for seed in seeds(72) {
        let mut trial = large_trial(seed);
        let repair = [Repair::Automatic, Repair::Manual][seed as usize % 2];
        keep(
            &mut trial.pathfinder,
            repair,
            [usize::MAX, usize::MAX, 170_000, 0][seed as usize / 2 % 4],
        );
        for round in 0..8 {
            for _ in 0..trial.random.usize(..12) {
                if seed % 3 == 0 && trial.random.bool() { trial.edit_links() } else { trial.edit() }
            }
            trial.pathfinder.repair(trial.random.usize(..4));
            let mut fresh = trial.fresh(&trial.grid);
            let unprepared = fresh.clone();
            fresh.keep_prepared().unwrap();
            let mut question = Question::new(&mut trial);
            if round % 2 == 0 {
                question.max_cost = question.max_cost.map(|cost| cost * 5.0);
            } else {
                (question.blocked, question.dearer, question.no_stop) = Default::default();
                (question.zones, question.area, question.turn_cost) = Default::default();
            }
            let finder = [Finder::AStar, Finder::Dijkstra, Finder::Jps][round % 3];
            trial.pathfinder.set_finder(finder);
            let ask =
                |on: &Pathfinder| question.query(on).find_path(question.start, question.goal());
            let (answer, kept) = (ask(&trial.pathfinder), &trial.pathfinder);
            question.truth(&trial).check(finder, &answer);
            assert_eq!(answer, ask(&fresh), "{question:?}");
            assert_eq!(
                answer,
                in_slices(&question.query(kept), kept, question.start.into(), question.goal())
            );
            let work = |answer: Result<Path, Error>| answer.map(|path| path.expanded());
            by_tables += usize::from(work(answer) != work(ask(&unprepared)));
            let limited = |on: &Pathfinder| {
                question
                    .query(on)
                    .max_expansions(9 * round as u64)
                    .find_path(question.start, question.goal())
            };
            assert_eq!(limited(kept), limited(&fresh));
            // The landmarks may sway the work of an unlimited query, but of no other.
            let roomy = |on: &Pathfinder| {
                question
                    .query(on)
                    .max_expansions(1 << 40)
                    .find_path(question.start, question.goal())
            };
            assert_eq!(work(roomy(kept)), work(roomy(&fresh)));
            assert!(limited(kept).iter().all(|path| path.expanded() <= 9 * round as u64));
        }
        assert_eq!(trial.pathfinder.readiness(), Readiness::Kept);
    }
    assert!(by_tables > 200, "{by_tables}");
}

#[test]
fn weights_too_great_for_narrow_tables_stay_exact() {
    for (seed, scale) in [(1, 30.0), (2, 1500.0), (3, 0.02), (4, 1.0)] {
        let mut grid = country(70, seed);
        let mut weights = WEIGHTS.map(|(tile, weight)| (tile, weight * scale));
        weights[4].1 = 10_000.0;
        let plain = Pathfinder::new(Finder::Dijkstra, &grid, weights);
        let (mut kept, mut random) = (plain.clone(), Rng::with_seed(seed));
        kept.keep_prepared().unwrap();
        for _ in 0..60 {
            let mut at = || Point::new(random.i32(0..70), random.i32(0..70));
            let (start, goal) = (at(), at());
            grid.fill(Rect::new(at(), 9, 2), ['#', '.', '~'][seed as usize % 3]).unwrap();
            match (kept.find_path(start, goal), plain.find_path(start, goal)) {
                (Ok(found), Ok(expected)) => assert_close(found.cost(), expected.cost()),
                (found, expected) => assert_eq!(found, expected),
            }
        }
    }
}

#[test]
fn the_options_of_games_keep_most_of_the_gain() {
    let mut grid = country(200, 5);
    let (start, goal) = (Point::new(8, 9), Point::new(188, 170));
    grid.fill(Rect::new(start, 3, 3), '.').unwrap();
    grid.fill(Rect::new(goal, 3, 3), '.').unwrap();
    let units: Vec<Point> = (1..200).map(|n| Point::new(n * 37 % 200, n * 91 % 200)).collect();
    let mut kinds = vec![Pathfinder::new(Finder::AStar, &grid, WEIGHTS); 3];
    kinds[1].set_size(2).unwrap();
    kinds[2]
        .add_links([
            Link::two_way((30, 150), (160, 40), 5.0),
            Link::one_way((60, 60), (90, 100), 9.0),
        ])
        .unwrap();
    for plain in kinds {
        let mut kept = plain.clone();
        kept.keep_prepared().unwrap();
        let questions: [Ask<'_>; 8] = [
            &|on| on.find_path(start, goal),
            &|on| on.query().blocked(&units).find_path(start, goal),
            &|on| on.find_path(start, Goal::next_to(goal)),
            &|on| on.find_path(start, Goal::in_range(goal, 5.0)),
            &|on| on.find_path(start, Goal::any_of([goal, Point::new(199, 199)])),
            &|on| on.query().max_cost(900.0).nearest().find_path(start, goal),
            &|on| on.query().max_expansions(100_000).find_path(start, goal),
            &|on| in_slices(&on.query(), on, start, goal.into()),
        ];
        for (number, ask) in questions.into_iter().enumerate() {
            let (with, without) = (ask(&kept).unwrap(), ask(&plain).unwrap());
            assert_close(with.cost(), without.cost());
            assert!(
                with.expanded() * if number == 1 { 5 } else { 10 } < without.expanded(),
                "{number}: {with:?} {}",
                without.expanded()
            );
        }
    }
}

#[test]
fn even_ground_is_searched_as_by_jps() {
    let grid = Grid::from_fn(150, 150, |at| if at.x % 7 == 3 && at.y % 5 < 3 { '#' } else { '.' })
        .unwrap();
    let (jps, mut kept) =
        (Pathfinder::new(Finder::Jps, &grid, '.'), Pathfinder::new(Finder::AStar, &grid, '.'));
    kept.keep_prepared().unwrap();
    let [expected, found] = [jps, kept].map(|it| it.find_path((0, 0), (149, 101)).unwrap());
    assert_eq!((found.expanded(), &found), (expected.expanded(), &expected));
}

#[test]
fn repairs_follow_what_changed_and_wait_to_be_paid_for() {
    let mut grid = country(129, 1);
    let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, WEIGHTS);
    keep(&mut pathfinder, Repair::Manual, usize::MAX);
    assert_eq!(pathfinder.repair(0), 0);
    assert!(pathfinder.prepared_bytes() <= 128 * 129 * 129);
    for tile in ['#', 'm', '#', '.'].into_iter().cycle().take(41) {
        grid.set((20, 20), tile).unwrap();
    }
    pathfinder.find_path((1, 1), (100, 100)).ok();
    assert_eq!(pathfinder.repair(0), 1);
    pathfinder.add_link(Link::one_way((40, 40), (70, 70), 1.0)).unwrap();
    assert_eq!((pathfinder.repair(0), pathfinder.repair(2), pathfinder.repair(9)), (3, 1, 0));
    grid.fill(Rect::new((0, 0), 64, 129), '~').unwrap();
    assert_eq!(pathfinder.repair(0), 32);

    pathfinder.keep_prepared().unwrap();
    grid.set((20, 20), '.').unwrap();
    pathfinder.find_path((20, 20), (20, 100)).unwrap();
    assert_eq!(pathfinder.repair(0), 0);
}

#[test]
fn keeping_outlasts_other_settings_and_gives_way_to_still_tables() {
    let mut grid = country(40, 2);
    let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, WEIGHTS);
    let early = pathfinder.preparation().kept(Repair::Manual).run().unwrap();
    grid.fill(Rect::new((2, 2), 3, 3), '#').unwrap();
    pathfinder.add_link(Link::thin_wall((20, 20), (21, 20))).unwrap();
    pathfinder.install(&early).unwrap();
    assert_eq!(pathfinder.repair(0), 2);
    pathfinder.set_size(2).unwrap();
    pathfinder.set_diagonal(Diagonal::Never);
    grid.replace(country(60, 3)).unwrap();
    assert_eq!((pathfinder.readiness(), pathfinder.repair(0)), (Readiness::Kept, 16));
    assert!(matches!(pathfinder.install(&early), Err(Error::Outdated(_))));
    pathfinder.prepare().unwrap();
    assert_eq!((pathfinder.readiness(), pathfinder.repair(1)), (Readiness::Ready, 0));
    pathfinder.keep_prepared().unwrap();
    pathfinder.unprepare();
    assert_eq!((pathfinder.readiness(), pathfinder.prepared_bytes()), (Readiness::Unprepared, 0));
}

#[test]
fn a_memory_budget_holds_through_edits_and_queries() {
    for budget in [0, 5_000, 300_000, 900_000] {
        let mut grid = country(100, 4);
        let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, WEIGHTS);
        // The first preparation of all starts the threads.
        pathfinder.clone().keep_prepared().unwrap();
        let memory =
            allocation_counter::measure(|| keep(&mut pathfinder, Repair::Automatic, budget));
        assert!(memory.bytes_current <= budget as i64, "{memory:?}");
        for at in (0..90).map(|n| Point::new(n, n * 7 % 100)) {
            grid.set(at, '.').unwrap();
            pathfinder.find_path(at, (99 - at.x, 50)).ok();
            pathfinder.repair(1);
            assert!(pathfinder.prepared_bytes() <= budget);
        }
        assert!(pathfinder.prepared_bytes() + 150_000 > budget);
    }
}

#[test]
fn saved_tables_give_the_same_paths() {
    for seed in seeds(24) {
        let mut trial = if seed % 3 == 0 && seed < 24 {
            Trial::sized(seed * 36 + 1, 40, 30)
        } else {
            large_trial(seed)
        };
        if seed % 2 == 0 { trial.pathfinder.prepare() } else { trial.pathfinder.keep_prepared() }
            .unwrap();
        let (bytes, mut loaded) =
            (trial.pathfinder.save_prepared().unwrap(), trial.fresh(&trial.grid));
        loaded.load_prepared(&bytes).unwrap();
        assert_eq!(loaded.readiness(), trial.pathfinder.readiness());
        assert_eq!((loaded.repair(0), loaded.save_prepared().unwrap()), (0, bytes));
        for _ in 0..20 {
            let (start, goal) = (trial.end(), trial.end());
            let [found, expected] = [&loaded, &trial.pathfinder]
                .map(|on| on.find_path(start, goal).map(|it| (it.expanded(), it)));
            assert_eq!(found, expected);
        }
    }
}

const FROZEN_MAP: &str = "......#...\n.##...#...\n.#..~~....\n....~~.##.\n..#.......";

/// For a hierarchy, for landmarks alone, and for kept tables.
fn frozen_pathfinders() -> [(Pathfinder, String); 3] {
    let (grid, weights) = (grid(FROZEN_MAP), [('.', 1.0), ('~', 4.0)]);
    let weighted = Pathfinder::new(Finder::AStar, &grid, weights);
    [
        (Pathfinder::new(Finder::Jps, &grid, ".~"), "hierarchy"),
        (weighted.clone(), "landmarks"),
        (weighted, "kept"),
    ]
    .map(|(pathfinder, name)| (pathfinder, format!("tests/data/frozen/prepared-{name}.v1.bin")))
}

#[test]
fn frozen_tables_load_and_are_what_any_build_makes() {
    for (mut pathfinder, file) in frozen_pathfinders() {
        let (mut made, plain) = (pathfinder.clone(), pathfinder.clone());
        if file.contains("kept") {
            keep(&mut made, Repair::Automatic, 128_000_000);
        } else {
            made.prepare().unwrap();
        }
        let bytes = std::fs::read(file).unwrap();
        pathfinder.load_prepared(&bytes).unwrap();
        assert_eq!(made.save_prepared().unwrap(), bytes);
        for goal in pathfinder.bounds().points().filter(|&at| plain.can_stand(at)) {
            let [found, expected] =
                [&pathfinder, &plain].map(|on| on.find_path((2, 2), goal).unwrap());
            assert_close(found.cost(), expected.cost());
        }
    }
}

#[test]
fn frozen_kept_tables_load_on_a_map_with_any_origin() {
    let tile = |at: Point| if (at.x * 3 + at.y) % 7 == 0 { '~' } else { '.' };
    let grid = Grid::from_fn(20, 5, tile).unwrap().with_origin((-3, 7)).unwrap();
    let plain = Pathfinder::new(Finder::AStar, &grid, [('.', 1.0), ('~', 4.0)]);
    for name in ["from-corner", "off-corner"] {
        let bytes = std::fs::read(format!("tests/data/frozen/prepared-kept-{name}.v1.bin"));
        let mut loaded = plain.clone();
        loaded.load_prepared(&bytes.unwrap()).unwrap();
        assert_eq!((loaded.readiness(), loaded.repair(0)), (Readiness::Kept, 0));
        for goal in grid.bounds().points() {
            let [found, expected] = [&loaded, &plain].map(|on| on.find_path((-3, 7), goal));
            assert_close(found.unwrap().cost(), expected.unwrap().cost());
        }
    }
}

#[test]
fn another_maps_data_and_damaged_data_are_refused() {
    for (mut pathfinder, file) in frozen_pathfinders() {
        let bytes = std::fs::read(file).unwrap();
        let changes: [fn(&mut Pathfinder); 4] = [
            |it| it.attach(&grid(&FROZEN_MAP.replacen('.', "#", 1))).unwrap(),
            |it| it.set_diagonal(Diagonal::Never),
            |it| it.set_diagonal_cost(1.5).unwrap(),
            |it| it.add_link(Link::one_way((0, 0), (9, 4), 1.0)).unwrap(),
        ];
        for change in changes {
            let mut other = pathfinder.clone();
            change(&mut other);
            assert!(matches!(other.load_prepared(&bytes), Err(Error::Outdated(_))));
        }
        for place in (0..bytes.len()).step_by(7) {
            let mut damaged = bytes.clone();
            damaged[place] ^= 1 << (place % 8);
            assert!(
                pathfinder.load_prepared(&damaged).is_err()
                    && pathfinder.load_prepared(&bytes[..place]).is_err()
            );
        }
        let later = [&bytes[..8], &[2], &bytes[9..]].concat();
        assert!(pathfinder.load_prepared(&later).unwrap_err().to_string().contains("version 2"));
        assert_eq!(pathfinder.readiness(), Readiness::Unprepared);
        assert!(matches!(pathfinder.save_prepared(), Err(Error::Outdated(_))));
    }
}

#[test]
fn data_with_a_right_checksum_and_wrong_contents_causes_no_panic() {
    let (mut random, mut loaded) = (Rng::with_seed(1), 0);
    let wide = Grid::from_fn(50, 6, |at| if at.x % 6 == at.y { '~' } else { '.' }).unwrap();
    let mut kept = Pathfinder::new(Finder::AStar, &wide, WEIGHTS);
    kept.keep_prepared().unwrap();
    let frozen =
        frozen_pathfinders().map(|(pathfinder, file)| (std::fs::read(file).unwrap(), pathfinder));
    for (bytes, mut pathfinder) in frozen.into_iter().chain([(kept.save_prepared().unwrap(), kept)])
    {
        for _ in 0..1500 {
            let mut words = bytes[..bytes.len() - 8].as_chunks::<4>().0.to_vec();
            for _ in 0..random.usize(1..4) {
                let (place, other) = (random.usize(5..words.len()), random.usize(5..words.len()));
                let values =
                    [random.u32(..), random.u32(..40), u32::MAX, u32::from_le_bytes(words[other])];
                words[place] = values[random.usize(..4)].to_le_bytes();
            }
            let checksum = xxhash_rust::xxh64::xxh64(words.as_flattened(), 0).to_le_bytes();
            if pathfinder.load_prepared(&[words.as_flattened(), &checksum].concat()).is_ok() {
                loaded += 1;
                let (width, height) =
                    (pathfinder.bounds().width() as i32, pathfinder.bounds().height() as i32);
                let mut at = || (random.i32(0..width), random.i32(0..height));
                for _ in 0..4 {
                    pathfinder.find_path(at(), at()).ok();
                    pathfinder.query().blocked([at()]).find_path(at(), at()).ok();
                }
            }
        }
    }
    assert!(loaded > 1000, "{loaded}");
}

#[cfg(feature = "cli")]
mod command {
    use std::{fs, path::Path, process::Command};

    use crate::common::{assert_close, data_folder};

    const SCENARIO: &str = "version 2\nheight 3\nwidth 4\ncost 1 octile\npatch a b.patch\ncommands\n\
        P 0 0 1 0\nQ 0 0 0 3 0 7\nP 1 1 1 2\nQ 1 0 0 3 0 9\nQ 1 0 0 1 0 0\nP 2 0 1 1\nQ 2 0 0 3 0 0\n";
    const PATCHES: &str = "type patch\npatches 2\npatch 0\nheight 2\nwidth 1\nmap\n@\n@\npatch 1\nheight 1\nwidth 1\nmap\n=\n";

    fn replay(scenario: &Path, flags: &[&str]) -> Result<serde_json::Value, String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tilepath"));
        let output =
            command.arg("replay").arg(scenario).args(flags).arg("--json").output().unwrap();
        match output.status.code() {
            Some(0) => Ok(serde_json::from_slice(&output.stdout).unwrap()),
            Some(2) => Err(String::from_utf8(output.stderr).unwrap()),
            _ => panic!("{output:?}"),
        }
    }

    fn replay_texts(scenario: &str, patches: &str) -> Result<serde_json::Value, String> {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.scen"), scenario).unwrap();
        fs::write(folder.path().join("a b.patch"), patches).unwrap();
        replay(&folder.path().join("a.scen"), &["--weight", "==3", "--keep-prepared"])
    }

    #[test]
    fn replay_gives_each_cost_and_tick_however_the_files_were_saved() {
        let forms: [fn(&str) -> String; 3] = [
            str::to_owned,
            |text| format!("\u{feff}{}", text.replace('\n', " \r\n\r\n")),
            |text| text.trim_end().replace('\n', "\r"),
        ];
        for form in forms {
            let report = replay_texts(&form(SCENARIO), &form(PATCHES)).unwrap();
            assert_close(report["costs"][0].as_f64().unwrap(), 5.0 + 2.0_f64.sqrt());
            assert_close(report["costs"][1].as_f64().unwrap(), 7.0 + 2.0_f64.sqrt());
            assert!(report["costs"][2].is_null() && report["costs"][3].is_null());
            assert_eq!(report["ticks_us"].as_array().unwrap().len(), 3);
            assert!(report["setup_s"].is_f64() && report["prepared_bytes"].as_u64().unwrap() > 0);
        }
    }

    #[test]
    fn replay_names_the_line_of_a_fault() {
        for (from, to, message) in [
            ("version 2", "version 1", "line 1: expected \"version 2\""),
            ("P 1 1 1 2", "P 1 2 1 2", "line 9: there is no patch 2"),
            ("P 2 0 1 1", "P 2 0 1 2", "line 12: patch 0 at (1, 2) does not fit"),
            ("Q 1 0 0 1 0 0", "Q 1 0 0 1", "line 11: expected \"P BUCKET"),
            ("width 4", "width 99999999", "line 3"),
            ("@\n@", "@\n@@", "line 8: patch 0 should have 2 rows of 1 tiles"),
        ] {
            let fault =
                replay_texts(&SCENARIO.replace(from, to), &PATCHES.replace(from, to)).unwrap_err();
            assert!(fault.contains(message), "{fault}");
        }
    }

    #[test]
    fn replay_survives_mutated_files() {
        let (mut random, mut replayed) = (fastrand::Rng::with_seed(2), 0);
        for round in 0..200 {
            let mut texts = [SCENARIO, PATCHES]
                .map(|text| text.split(' ').map(str::to_owned).collect::<Vec<_>>());
            let words = &mut texts[usize::from(round % 4 == 0)];
            let word = random.usize(..words.len());
            let number =
                ["0", "-1", "2", "2147483647", "-2147483648", "1e9", "\n", "é"][random.usize(..8)];
            words[word].replace_range(..1, number);
            replayed += usize::from(replay_texts(&texts[0].join(" "), &texts[1].join(" ")).is_ok());
        }
        assert!(replayed > 20, "{replayed}");
    }

    #[test]
    #[ignore = "needs the public maps, in the folder that TILEPATH_DATA names"]
    fn the_competitions_scenario_replays_with_every_cost_right() {
        let file = data_folder().join("changing/dao_arena2.scen");
        let text = fs::read_to_string(&file).unwrap();
        let queries = text.lines().filter(|line| line.starts_with('Q'));
        let listed: Vec<f64> =
            queries.map(|line| line.split(' ').next_back().unwrap().parse().unwrap()).collect();
        for flags in [&["--finder", "astar"][..], &["--finder", "jps"], &["--keep-prepared"]] {
            let costs = replay(&file, flags).unwrap()["costs"].as_array().unwrap().clone();
            assert!(costs.len() == listed.len() && listed.len() > 1000);
            for (found, listed) in costs.iter().zip(&listed) {
                assert_close(found.as_f64().unwrap_or(0.0), listed.max(0.0));
            }
        }
    }
}
