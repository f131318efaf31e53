//! Damaged copies of sound files, given to every reader. Whatever loads is then used.
//!
//! Set `TILEPATH_SEED` to a number to try other damage.

#![cfg(all(feature = "csv", feature = "ldtk", feature = "render", feature = "tiled"))]

use std::{collections::BTreeMap, env, fs, panic};

use serde_json::Value;
use tilepath::{Floors, Grid};

/// The files in a folder, in the order of their names.
fn files(folder: &str) -> Vec<Vec<u8>> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths.iter().filter(|path| path.is_file()).map(|path| fs::read(path).unwrap()).collect()
}

/// Fails unless each of so many readers took enough of the damaged files for the test to bite.
fn mutate(
    samples: &[Vec<u8>],
    rounds: usize,
    readers: usize,
    read: fn(&[u8]) -> Vec<&'static str>,
) {
    let seed = env::var("TILEPATH_SEED").map_or(10, |seed| seed.parse().unwrap());
    let (mut random, mut counts) = (fastrand::Rng::with_seed(seed), BTreeMap::new());
    for sample in samples.iter().cycle().take(rounds) {
        let bytes = crate::editors::mutated(sample, &mut random);
        let names = panic::catch_unwind(|| read(&bytes));
        for name in names.unwrap_or_else(|_| panic!("the input was b\"{}\"", bytes.escape_ascii()))
        {
            *counts.entry(name).or_insert(0) += 1;
        }
    }
    assert!(counts.len() == readers && counts.values().all(|&count| count >= 5), "{counts:?}");
}

#[test]
fn plain_maps() {
    let samples = [
        "\n  #####\n  #S é#\n  #####\n",
        "Title;;\n0;\"1\";-1\n;;\n-2147483645;0;0;\n",
        "{\"origin\": [-1, 2], \"rows\": [[0, 1], [0, 0]]}",
        "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n",
        "version 1\n0\ta.map\t8\t8\t1\t1\t4\t1\t3.0\n",
    ];
    let mut samples = samples.map(Vec::from).to_vec();
    samples.push(fs::read("maps/cave.png").unwrap());
    mutate(&samples, 7200, 10, crate::exercise::plain);
}

#[test]
fn levels() {
    let mut samples = ["", "/cases", "/simplified/West"]
        .map(|it| files(&format!("tests/data/levels{it}")))
        .concat();
    let maps = ["keep.tmx", "keep.tmj", "keep.tsx", "yard.tmx", "ledges.tmx", "island.ldtk"];
    samples.extend(maps.map(|name| fs::read(format!("maps/{name}")).unwrap()));
    for shape in ["isometric", "hexagonal\" hexsidelength=\"8", "staggered\" staggerindex=\"even"] {
        let yard = include_str!("../../../maps/yard.tmx")
            .replace("orthogonal", &format!("{shape}\" staggeraxis=\"x"));
        samples.extend([yard.clone().into(), crate::editors::as_json(&yard).into()]);
    }
    samples.push(crate::editors::as_json(include_str!("../../data/levels/kit.tmx")).into());
    samples.push(br#"{"maps": [{"fileName": "room.tmx", "x": 0}, {"fileName": "room.tmx", "x": -48, "y": 16}]}"#.into());
    mutate(&samples, 8000, 6, crate::exercise::level);
}

#[test]
fn saved_forms() {
    let floors = Floors::new([Grid::from_ascii("..").unwrap(), Grid::from_ascii(".#").unwrap()]);
    let mut samples = files("tests/data/frozen");
    samples.extend([serde_json::to_vec(&floors.unwrap()).unwrap(), br#"["odd-r","xy"]"#.into()]);
    // Some frozen files hold lists of values, so their items are samples too.
    for _ in 0..2 {
        let lists = samples.iter().filter_map(|it| serde_json::from_slice::<Vec<Value>>(it).ok());
        let items: Vec<Value> = lists.flatten().filter(|it| !it.is_string()).collect();
        samples.extend(items.iter().map(|item| item.to_string().into_bytes()));
    }
    let packed: Vec<_> =
        samples.iter().flat_map(|it| crate::exercise::saved(it)).map(|it| it.1).collect();
    let read = |bytes: &[u8]| crate::exercise::saved(bytes).into_iter().map(|it| it.0).collect();
    mutate(&[samples, packed].concat(), 60_000, 14, read);
}
