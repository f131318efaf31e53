//! Saved data keeps opening. The files in `data/frozen` never change.

use std::fmt::Debug;

use serde::{Serialize, de::DeserializeOwned};
use tilepath::{Diagonal, Finder, Grid, Heuristic, Link, NoPath, Path, Pathfinder};

/// Reads a frozen sample, which must also survive both a text and a binary round trip.
fn open<T: Serialize + DeserializeOwned + PartialEq + Debug>(frozen: &str) -> T {
    let value: T = serde_json::from_str(frozen).unwrap();
    assert_eq!(serde_json::from_str::<T>(&serde_json::to_string(&value).unwrap()).unwrap(), value);
    assert_eq!(postcard::from_bytes::<T>(&postcard::to_allocvec(&value).unwrap()).unwrap(), value);
    value
}

#[test]
fn a_grid_its_links_and_a_path_on_them() {
    let grid: Grid<char> = open(include_str!("../../data/frozen/grid.json"));
    assert_eq!(grid, Grid::from_ascii("...#.\n...#.").unwrap().with_origin((-1, 2)).unwrap());
    let links: Vec<Link> = open(include_str!("../../data/frozen/links.json"));
    let path: Path = open(include_str!("../../data/frozen/path.json"));

    let mut pathfinder = Pathfinder::new(Finder::ThetaStar, &grid, '.');
    pathfinder.set_diagonal(Diagonal::Never);
    pathfinder.add_links(links.clone()).unwrap();
    assert_eq!(pathfinder.links(), links);
    let found = pathfinder.query().nearest().find_path((-1, 2), (9, 2)).unwrap();
    let all = |path: &Path| {
        (path.cost(), path.goal(), path.shortfall(), path.steps().collect::<Vec<_>>())
    };
    assert_eq!((all(&path), &path), (all(&found), &found));
    assert_eq!(
        postcard::to_allocvec(&(grid, links, path)).unwrap(),
        include_bytes!("../../data/frozen/core.postcard")
    );
}

#[test]
fn settings_and_causes() {
    let names: (Vec<Finder>, Vec<Heuristic>, Vec<Diagonal>, Vec<NoPath>) =
        open(include_str!("../../data/frozen/names.json"));
    assert_eq!(
        (&names.0[..], &names.1[..], &names.2[..]),
        (Finder::ALL, Heuristic::ALL, Diagonal::ALL)
    );
    assert_eq!(postcard::to_allocvec(&names.3).unwrap(), [11, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
}

#[test]
fn bad_data_is_refused_on_the_way_in() {
    for grid in
        ["[]", "[[]]", "[[0],[0,0]]", r#"{"origin":[2000000000,0],"rows":[[0]]}"#, "{}", "[\"0\"]"]
    {
        assert!(serde_json::from_str::<Grid<u8>>(grid).is_err(), "{grid}");
    }
    for path in [
        r#"{"waypoints":[],"cost":0}"#,
        r#"{"waypoints":[[0,0]],"cost":-1}"#,
        r#"{"waypoints":[[0,0],[1,1]],"cost":1,"links":[1]}"#,
        r#"{"waypoints":[[0,0],[2147483647,1]],"cost":1}"#,
    ] {
        assert!(serde_json::from_str::<Path>(path).is_err(), "{path}");
    }
}
