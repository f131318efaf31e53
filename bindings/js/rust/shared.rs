//! What the two modules agree on.

use std::hint::black_box;

use tilepath::Rect;
use wasm_bindgen::JsError;

/// A module has 4 GB at most, so its maps stop at 4,096 x 4,096.
const MAX_TILES: usize = 1 << 24;

/// A tile is a number. Characters lie from here up, past every number that a tile may be.
const FIRST_LETTER: f64 = (1_u64 << 40) as f64;

pub fn letter(letter: char) -> f64 {
    FIRST_LETTER + f64::from(u32::from(letter))
}

pub fn flatten(bounds: Rect) -> [i32; 4] {
    [bounds.origin().x, bounds.origin().y, bounds.width() as i32, bounds.height() as i32]
}

/// The number of tiles, if a module can hold a map of this size.
pub fn tile_count(bounds: Rect) -> Result<usize, JsError> {
    let (width, height) = (bounds.width(), bounds.height());
    width.checked_mul(height).filter(|&tiles| tiles <= MAX_TILES).ok_or_else(|| {
        JsError::new(&format!(
            "a map of {width} x {height} is too large; the limit in WebAssembly is {MAX_TILES} tiles"
        ))
    })
}

/// Refuses work for which there may be no room, since running out of memory midway would trap.
/// The bytes are never touched, so they cost address space alone.
pub fn make_room(bytes: usize) -> Result<(), JsError> {
    let mut room = Vec::<u8>::new();
    let reserved = room.try_reserve_exact(bytes.saturating_add(1 << 20).min(3 << 29));
    black_box(&room);
    reserved.map_err(|_| JsError::new("out of memory; call free() on the objects no longer needed"))
}
