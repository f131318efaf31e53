//! Damaged files: each is refused with its cause, and none makes a loader panic.

#![cfg(all(feature = "csv", feature = "ldtk", feature = "tiled"))]

use crate::editors::{ENCODINGS, assert_refused, tmj, tmx};
use base64::{Engine, engine::general_purpose::STANDARD};
use tilepath::{
    Error, Grid,
    formats::{Loader, Scenario, TileMap},
};

const TILESET: &str = include_str!("../../../maps/keep.tsx");
const SAMPLES: [&str; 3] = [
    include_str!("../../../maps/keep.tmx"),
    include_str!("../../../maps/keep.tmj"),
    include_str!("../../../maps/island.ldtk"),
];

fn open(text: &str) -> Result<TileMap, Error> {
    Loader::bytes(text).with_file("keep.tsx", TILESET).open()
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    for sample in SAMPLES.map(str::trim_end) {
        assert!(open(sample).is_ok());
        assert!((0..sample.len()).all(|end| open(&sample[..end]).is_err()));
    }
    for end in 0..TILESET.trim_end().len() {
        let loader = Loader::bytes(SAMPLES[0]).with_file("keep.tsx", &TILESET[..end]);
        assert_refused(loader.open(), &["keep.tsx"]);
    }
}

#[test]
fn an_error_names_the_file_and_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let saved = |text: &[u8]| {
        std::fs::write(folder.path().join("a.tmx"), text).unwrap();
        Loader::file(folder.path().join("a.tmx")).open()
    };
    let keep = SAMPLES[0];
    assert!(saved(keep.as_bytes()).unwrap().warnings()[0].starts_with("keep.tsx: the map needs"));
    let marked = Loader::file(folder.path().join("a.tmx")).walls_property("solid");
    assert_refused(marked.open(), &["a.tmx: keep.tsx: the map needs this file"]);
    assert_refused(saved(keep.replace("keep.tsx", ".").as_bytes()), &["a.tmx", "is not one"]);
    assert_refused(saved(&keep.as_bytes()[..400]), &["a.tmx: line 8", "ends inside <data>"]);
    assert_refused(saved(b"\xff\xfe<\0"), &["a.tmx", "not UTF-8"]);
    assert_refused(saved(TILESET.as_bytes()), &["a Tiled tileset, not a map"]);
    for shape in ["hexagonal", "staggered"] {
        assert_refused(saved(keep.replace("orthogonal", shape).as_bytes()), &["a.tmx", shape]);
    }
    assert_refused(open(&keep.replace("tilewidth=\"16\"", "tilewidth=\"0\"")), &["no area"]);
    assert_refused(open(&keep.replacen("width=\"12\"", "width=\"13\"", 1)), &["12 x 8", "13 x 8"]);
    assert_refused(open(&keep.replacen("width=\"12\"", "width=\"-1\"", 1)), &["line 2", "\"-1\""]);
}

#[test]
fn a_size_that_disagrees_with_the_data_is_refused() {
    for (encoding, write) in
        ENCODINGS.iter().flat_map(|it| [(it, tmx as fn(&_, &_, _) -> _), (it, tmj)])
    {
        for is_infinite in [false, true] {
            let map = |width, height| {
                open(&write(&[((0, 0, width, height), vec![1; 12])], encoding, is_infinite))
            };
            assert!(map(4, 3).is_ok());
            assert_refused(map(4, 4), &["\"Walls\"", "holds 12 cells", "4 x 4"]);
            assert_refused(map(4, 2), &["\"Walls\"", "4 x 2"]);
            assert_refused(map(8192, 8192), &["holds 12 cells"]);
            assert_refused(map(2_000_000_000, 2_000_000_000), &["too large"]);
        }
    }
}

/// Each stream is cut short at its far end, so only a reader that stops early gives this cause.
#[test]
fn unpacking_stops_at_the_declared_size() {
    let cells = vec![0; 1 << 21];
    for compression in ["zlib", "gzip", "zstd"] {
        let whole = crate::editors::packed(&cells, compression);
        let bytes = STANDARD.decode(&whole).unwrap();
        let cut = STANDARD.encode(&bytes[..bytes.len() - 12]);
        let map = |width, height| {
            open(
                &tmx(&[((0, 0, width, height), cells.clone())], compression, false)
                    .replace(&whole, &cut),
            )
        };
        assert_refused(map(4, 4), &["expands past its declared size of 4 x 4"]);
        assert_refused(map(2048, 1024), &["damaged", compression]);
    }
}

#[test]
fn a_wrong_checksum_is_refused() {
    for compression in ["zlib", "gzip", "zstd"] {
        let whole = crate::editors::packed(&[1, 0], compression);
        let mut bytes = STANDARD.decode(&whole).unwrap();
        *bytes.last_mut().unwrap() ^= 1;
        let text = tmx(&[((0, 0, 2, 1), vec![1, 0])], compression, false);
        assert_refused(open(&text.replace(&whole, &STANDARD.encode(bytes))), &["damaged"]);
    }
}

#[test]
fn what_is_past_a_limit_is_refused_before_it_is_unpacked() {
    let chunks = |far| [((0, 0, 1, 1), vec![1]), ((far, far, 1, 1), vec![1])];
    assert_refused(open(&tmx(&chunks(30_000), "csv", true)), &["too large"]);
    assert_refused(open(&tmj(&chunks(i32::MIN), "csv", true)), &["outside"]);
    let map = |body: String| {
        open(&format!("<map width='8192' height='8192' tilewidth='1' tileheight='1'>{body}</map>"))
    };
    assert_refused(
        map("<layer><data encoding='base64'>?</data></layer>".repeat(5)),
        &["cells; the limit"],
    );
    assert_refused(map("<group>".repeat(100_000)), &["limit of 64 deep"]);
    let nested = |depth| map("<group>".repeat(depth) + &"</group>".repeat(depth));
    assert_refused(map(format!("<group {}/>", "a='>' ".repeat(2000))), &["over 1024 attributes"]);
    assert!(nested(63).is_ok());
    assert_refused(nested(64), &["limit of 64 deep"]);
    assert_refused(nested(100_000), &["limit of 64 deep"]);
    assert_refused(map(format!("<group name='{}'/>", "a".repeat(2000))), &["limit of 1024 bytes"]);
    assert_refused(
        open(&format!("{{\"layers\": {}", "[{\"layers\":".repeat(100_000))),
        &["line 1"],
    );
}

#[test]
fn a_doctype_is_passed_over_unless_it_declares_entities() {
    let with = |doctype: &str| open(&format!("\n {}", SAMPLES[0].replace("<map ", doctype)));
    assert!(with("<!DOCTYPE map SYSTEM 'map.dtd'><map ").is_ok());
    assert_refused(with("<!DOCTYPE map [<!ENTITY a 'b'>]><map "), &["DTD"]);
    assert_refused(with("<map a=b "), &["line 3, column 8", "near 'b version"]);
}

#[test]
fn text_from_a_file_cannot_steer_a_terminal() {
    let escape = "\u{1b}[2J";
    let texts = [
        SAMPLES[0].replace("keep.tsx", escape),
        SAMPLES[0].replace("orthogonal", escape),
        SAMPLES[0].replace("</group>", &format!("</{escape}>")),
        SAMPLES[0].replace("Ground", escape),
        SAMPLES[0].replace("csv", escape),
    ];
    for text in texts {
        let loader = Loader::bytes(&text).with_file("keep.tsx", TILESET);
        for loader in [loader.clone(), loader.walls("None")] {
            let message = loader.grid().unwrap_err().to_string();
            assert!(message.contains("[2J") && !message.contains('\u{1b}'), "{message:?}");
        }
    }
}

fn mutated(sample: &str, random: &mut fastrand::Rng) -> String {
    String::from_utf8_lossy(&crate::editors::mutated(sample.as_bytes(), random)).into_owned()
}

#[test]
fn no_mutation_of_an_editors_map_panics() {
    let chunks = [((-4, 0, 4, 4), (0..16).collect()), ((0, -4, 4, 4), vec![1; 16])];
    let mut samples = SAMPLES.map(str::to_owned).to_vec();
    for encoding in ENCODINGS {
        samples.extend(
            [false, true]
                .into_iter()
                .flat_map(|it| [tmx(&chunks, encoding, it), tmj(&chunks, encoding, it)]),
        );
    }
    let (mut random, mut opened) = (fastrand::Rng::with_seed(61), 0);
    for sample in samples.iter().cycle().take(40_000) {
        let text = mutated(sample, &mut random);
        let tileset =
            if random.u8(..4) == 0 { mutated(TILESET, &mut random) } else { TILESET.into() };
        let loader = Loader::bytes(&text).with_file("keep.tsx", &tileset);
        let loader = match (sample.contains("keep.tsx"), sample.contains("Terrain")) {
            (true, _) => loader.walls_property("solid").weight_property("cost"),
            (_, true) => loader.walls("Terrain").weight("marsh", 2.0),
            _ => loader.walls("Walls"),
        };
        let Ok(map) = loader.open() else { continue };
        opened += 1;
        assert!(map.grid().ok().is_none_or(|grid| grid.bounds() == map.bounds()));
        assert!(
            map.layers()
                .iter()
                .all(|it| it.values().ok().is_none_or(|grid| grid.bounds() == it.bounds()))
        );
        map.locate("Start").ok();
    }
    assert!((2000..30_000).contains(&opened), "{opened} opened");
}

#[test]
fn no_mutation_of_a_plain_map_panics() {
    let samples = [
        "\n  #####\n  #S é#\n  #####\n",
        "Title;;\n0;\"1\";-1\n;;\n2;0;0;\n",
        "{\"origin\": [-1, 2], \"rows\": [[0, 1], [1, 0]]}",
        "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n",
        "version 1\n0\ta.map\t8\t8\t1\t1\t4\t1\t3.0\n",
    ];
    let (mut random, mut opened) = (fastrand::Rng::with_seed(62), [0; 7]);
    for sample in samples.iter().cycle().take(30_000) {
        let text = mutated(sample, &mut random);
        let verdicts = [
            Grid::from_ascii(&text).is_ok(),
            Grid::from_ascii_padded(&text, ' ').is_ok(),
            Grid::<i32>::from_csv(&text).is_ok(),
            Grid::from_csv_padded(&text, 0).is_ok(),
            Grid::<u8>::from_json(&text).is_ok(),
            Grid::from_moving_ai(&text).is_ok(),
            Scenario::from_moving_ai(&text).is_ok(),
        ];
        opened.iter_mut().zip(verdicts).for_each(|(count, is_ok)| *count += usize::from(is_ok));
    }
    assert!(opened.iter().all(|count| (100..30_000).contains(count)), "{opened:?}");
}
