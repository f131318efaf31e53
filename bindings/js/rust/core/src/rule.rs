//! Rules that arrive as data, as the closures that the library takes. NaN stands for none.

use std::collections::BTreeMap;

use wasm_bindgen::prelude::*;

use crate::shared::letter;

/// What the tiles that a rule does not list are.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Unlisted {
    Walls,
    Ground,
    /// Each tile is its own weight, and 0 is a wall.
    Weights,
}

fn unless_nan(number: f64) -> Option<f64> {
    Some(number).filter(|it| !it.is_nan())
}

/// From pairs of a tile and its weight.
pub fn weights(pairs: Vec<f64>, unlisted: Unlisted) -> impl Fn(&f64) -> Option<f64> + Send + Sync {
    move |&tile| {
        let listed = pairs.as_chunks::<2>().0.iter().find(|it| it[0].to_bits() == tile.to_bits());
        match (listed, unlisted) {
            (Some(pair), _) => unless_nan(pair[1]),
            (None, Unlisted::Walls) => None,
            (None, Unlisted::Ground) => Some(1.0),
            (None, Unlisted::Weights) => {
                let digit = tile - letter('0');
                Some(if (0.0..=9.0).contains(&digit) { digit } else { tile })
                    .filter(|&it| it != 0.0)
            }
        }
    }
}

/// From triples of the tile left, the tile entered and the cost. A tile of NaN is any tile, and
/// the first triple that fits a step counts.
pub fn step_costs(triples: &[f64]) -> impl Fn(&f64, &f64) -> Option<f64> + Send + Sync + use<> {
    let key = |tile: f64| unless_nan(tile).map(f64::to_bits);
    let mut table = BTreeMap::new();
    for (index, &[from, to, cost]) in triples.as_chunks().0.iter().enumerate() {
        table.entry((key(from), key(to))).or_insert((index, unless_nan(cost)));
    }
    move |&from, &to| {
        let keys = [(key(from), key(to)), (key(from), None), (None, key(to)), (None, None)];
        let first = keys.iter().filter_map(|it| table.get(it)).min_by_key(|it| it.0);
        first.map_or(Some(0.0), |it| it.1)
    }
}
