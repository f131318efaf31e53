//! Every row of the tables that come with the public Tiled and `LDtk` files.

#![cfg(all(feature = "ldtk", feature = "tiled"))]

use std::collections::{BTreeMap, HashMap};

use tilepath::{
    Point,
    formats::{Cell, Layer, Loader},
};

fn table(name: &str) -> Vec<HashMap<String, String>> {
    let text = std::fs::read_to_string(crate::common::data_folder().join(name)).unwrap();
    let mut lines = text.lines().map(|line| line.split('\t').map(str::to_owned));
    let names = lines.next().unwrap();
    lines.map(|cells| names.clone().zip(cells).collect()).collect()
}

fn loader(folder: &str, row: &HashMap<String, String>) -> Loader<'static> {
    Loader::file(crate::common::data_folder().join(folder).join(&row["file"]))
}

/// Checks the layer, and the grid in which it is the walls, against the columns that `row` has.
fn check(loader: Loader<'_>, row: &HashMap<String, String>) -> Layer {
    let map = loader.walls(&row["layer"]).open().unwrap();
    let (layer, grid) = (map.layer(&row["layer"]).unwrap(), map.grid().unwrap());
    let walls = grid.iter().filter(|tile| tile.1.is_none()).map(|tile| tile.0);
    // The table counts a layer's own columns and rows, and these layers are drawn one tile higher.
    let is_raised = row["file"].contains("isometric") && row["layer"].starts_with("Above");
    let walls =
        walls.map(|at| Point::new(at.x + i32::from(is_raised), at.y + i32::from(is_raised)));
    let sum = |term: fn(Cell) -> i64| layer.cells().map(term).sum::<i64>();
    let bounds = layer.bounds();
    let found = [
        ("visible", layer.is_visible().into()),
        ("origin_x", bounds.origin().x.into()),
        ("origin_y", bounds.origin().y.into()),
        ("width", bounds.width() as i64),
        ("height", bounds.height() as i64),
        ("nonempty", sum(|_| 1)),
        ("nonempty", walls.clone().count() as i64),
        ("flagged", sum(|cell| (cell.flips != 0).into())),
        ("gid_sum", sum(|cell| cell.value.into())),
        ("x_sum", walls.clone().map(|at| i64::from(at.x)).sum()),
        ("y_sum", walls.map(|at| i64::from(at.y)).sum()),
    ];
    for (column, value) in found.into_iter().filter(|(column, _)| row.contains_key(*column)) {
        assert_eq!(value.to_string(), row[column], "{column} of {row:?}");
    }
    assert_eq!(layer.name(), row["layer"]);
    layer.clone()
}

#[test]
#[ignore = "needs the public maps in TILEPATH_DATA"]
fn tiled_layers() {
    let rows = table("tiled/expected.tsv");
    assert_eq!(rows.len(), 48);
    for row in &rows {
        let loader = loader("tiled", row);
        let listed =
            rows.iter().filter(|other| other["file"] == row["file"]).map(|it| &it["layer"]);
        assert!(loader.open().unwrap().layers().iter().map(Layer::name).eq(listed));
        check(loader, row);
    }
}

#[test]
#[ignore = "needs the public maps in TILEPATH_DATA"]
fn tiled_properties() {
    let rows = table("tiled/expected-properties.tsv");
    assert_eq!(rows.len(), 20);
    for row in rows {
        let map = loader("tiled", &row).open().unwrap();
        let layer = map.layer(&row["layer"]).unwrap();
        let values =
            layer.cells().filter_map(|cell| layer.tile_property(cell.value, &row["property"]));
        let count = values.filter(|value| value.to_string() == row["value"]).count();
        assert_eq!(count.to_string(), row["cells"], "{row:?}");
        if row["value"] == "true" {
            let grid = loader("tiled", &row).walls_property(&row["property"]).grid().unwrap();
            assert_eq!(grid.iter().filter(|tile| tile.1.is_none()).count(), count, "{row:?}");
        }
    }
}

#[test]
#[ignore = "needs the public maps in TILEPATH_DATA"]
fn ldtk_int_grids() {
    let mut rows = table("ldtk/expected.tsv");
    rows.retain(|row| row["type"] == "IntGrid");
    assert_eq!(rows.len(), 31);
    for row in rows {
        let layer = check(loader("ldtk", &row).level(&row["level"]), &row);
        let mut counts: BTreeMap<u32, usize> = BTreeMap::new();
        layer.cells().for_each(|cell| *counts.entry(cell.value).or_default() += 1);
        let counts: Vec<String> =
            counts.iter().map(|(value, count)| format!("{value}:{count}")).collect();
        assert_eq!(counts.join(","), row["value_counts"].trim_matches('-'), "{row:?}");
    }
}
