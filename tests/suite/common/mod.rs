//! What the tests share: a plain reference, and seeded random maps to hold the library to it.

pub mod ask;
pub mod random;
pub mod reference;
pub mod shape;

use std::path::PathBuf;

#[track_caller]
pub fn assert_close(found: f64, expected: f64) {
    assert!(
        (found - expected).abs() <= 1e-7 * expected.max(1.0),
        "found {found}, expected {expected}"
    );
}

/// The folder of public maps, for the tests that are ignored without it.
pub fn data_folder() -> PathBuf {
    let folder = PathBuf::from(
        std::env::var_os("TILEPATH_DATA").expect("TILEPATH_DATA names the folder of public maps"),
    );
    assert!(folder.is_dir(), "{} is not a folder", folder.display());
    folder
}

pub fn grid(text: &str) -> tilepath::Grid<char> {
    tilepath::Grid::from_ascii(text).unwrap()
}
