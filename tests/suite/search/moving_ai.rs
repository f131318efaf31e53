//! The Moving AI benchmarks, whose costs are known.

use std::{collections::HashSet, fs};

use tilepath::{Finder, Grid, Pathfinder, formats::Scenario};

/// Checks about `rows` rows of each scenario.
fn check(finder: Finder, prepared: bool, rows: usize) {
    let folder = crate::common::data_folder().join("movingai");
    let pathless = fs::read_to_string(folder.join("no-path.tsv")).unwrap();
    let pathless: HashSet<Vec<&str>> =
        pathless.lines().map(|row| row.split('\t').take(2).collect()).collect();
    let families = fs::read_dir(&folder)
        .unwrap()
        .filter_map(|family| fs::read_dir(family.unwrap().path()).ok());
    let files = families.flatten().map(|file| file.unwrap().path());
    let scenarios: Vec<_> =
        files.filter(|file| file.extension().is_some_and(|it| it == "scen")).collect();
    assert!(!scenarios.is_empty());
    for file in scenarios {
        let grid =
            Grid::from_moving_ai(&fs::read_to_string(file.with_extension("")).unwrap()).unwrap();
        let scenario = Scenario::from_moving_ai(&fs::read_to_string(&file).unwrap()).unwrap();
        let name = file.strip_prefix(&folder).unwrap().to_str().unwrap().replace('\\', "/");
        let mut pathfinder = Pathfinder::new(finder, &grid, ".GS");
        if prepared {
            pathfinder.prepare().unwrap();
        }
        for row in scenario.rows().iter().step_by((scenario.rows().len() / rows).max(1)) {
            let path = pathfinder.find_path(row.start, row.goal).ok();
            let is_pathless = pathless.contains(&vec![&name[..], &row.line.to_string()]);
            assert_eq!(path.is_none(), is_pathless, "{name} {row:?}");
            if let Some(path) = path {
                assert!((path.cost() - row.cost).abs() <= 0.01, "{name} {row:?}: {}", path.cost());
                assert_eq!((path.start(), path.end()), (row.start, row.goal));
                crate::common::assert_close(pathfinder.query().check(&path).unwrap(), path.cost());
            }
        }
    }
}

/// `TILEPATH_ALL_ROWS=1` runs every row with the slower finders too.
fn spread(rows: usize) -> usize {
    if std::env::var_os("TILEPATH_ALL_ROWS").is_some() { usize::MAX } else { rows }
}

#[test]
#[ignore = "needs the public maps in TILEPATH_DATA"]
fn jps_on_every_row() {
    check(Finder::Jps, false, usize::MAX);
}

#[test]
#[ignore = "needs the public maps in TILEPATH_DATA"]
fn prepared_on_every_row() {
    check(Finder::Jps, true, usize::MAX);
}

#[test]
#[ignore = "needs the public maps in TILEPATH_DATA"]
fn astar_on_a_spread() {
    check(Finder::AStar, false, spread(200));
}

#[test]
#[ignore = "needs the public maps in TILEPATH_DATA"]
fn dijkstra_on_a_spread() {
    check(Finder::Dijkstra, false, spread(40));
}
