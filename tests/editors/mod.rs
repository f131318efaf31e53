//! Writes Tiled maps in every form that the editor saves, for the tests and the benches.

#![allow(dead_code, reason = "each file uses its own part")]

use std::io::Write;

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{
    Compression,
    write::{GzEncoder, ZlibEncoder},
};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::json;

/// `list` is `<tile>` elements in TMX and an array in JSON.
pub const ENCODINGS: [&str; 6] = ["list", "csv", "base64", "zlib", "gzip", "zstd"];

/// A chunk's x, y, width and height, and its cells.
pub type Chunk = ((i32, i32, usize, usize), Vec<u32>);

pub fn packed(cells: &[u32], encoding: &str) -> String {
    let bytes: Vec<u8> = cells.iter().flat_map(|cell| cell.to_le_bytes()).collect();
    STANDARD.encode(match encoding {
        "zlib" => {
            let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
            encoder.write_all(&bytes).and_then(|()| encoder.finish()).unwrap()
        }
        "gzip" => {
            let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
            encoder.write_all(&bytes).and_then(|()| encoder.finish()).unwrap()
        }
        "zstd" => compress_to_vec(&bytes[..], CompressionLevel::Fastest),
        _ => bytes,
    })
}

/// A map with the one layer `Walls`. A finite map takes its size and cells from the first chunk.
pub fn tmx(chunks: &[Chunk], encoding: &str, is_infinite: bool) -> String {
    let data = |cells: &[u32]| match encoding {
        "list" => {
            let tile = |&gid: &u32| {
                if gid == 0 { "<tile/>".into() } else { format!("<tile gid='{gid}'/>") }
            };
            cells.iter().map(tile).collect()
        }
        "csv" => cells.iter().map(u32::to_string).collect::<Vec<_>>().join(","),
        _ => format!("\n   {}\n  ", packed(cells, encoding)),
    };
    let chunk = |((x, y, width, height), cells): &Chunk| {
        format!("<chunk x='{x}' y='{y}' width='{width}' height='{height}'>{}</chunk>", data(cells))
    };
    let body = if is_infinite { chunks.iter().map(chunk).collect() } else { data(&chunks[0].1) };
    let how = match encoding {
        "list" => String::new(),
        "csv" | "base64" => format!("encoding='{encoding}'"),
        _ => format!("encoding='base64' compression='{encoding}'"),
    };
    let size = format!("width='{}' height='{}'", chunks[0].0.2, chunks[0].0.3);
    format!(
        "<map orientation='orthogonal' {size} tilewidth='16' tileheight='16' infinite='{}'>\n\
         <layer name='Walls' {size}><data {how}>{body}</data></layer></map>",
        u8::from(is_infinite)
    )
}

/// As [`tmx`].
pub fn tmj(chunks: &[Chunk], encoding: &str, is_infinite: bool) -> String {
    let is_list = matches!(encoding, "list" | "csv");
    let data = |cells: &[u32]| if is_list { json!(cells) } else { json!(packed(cells, encoding)) };
    let (_, _, width, height) = chunks[0].0;
    let mut layer = json!({"type": "tilelayer", "name": "Walls", "width": width, "height": height});
    if !is_list {
        layer["encoding"] = json!("base64");
        layer["compression"] = json!(if encoding == "base64" { "" } else { encoding });
    }
    if is_infinite {
        let chunk = |((x, y, width, height), cells): &Chunk| json!({"x": x, "y": y, "width": width, "height": height, "data": data(cells)});
        layer["chunks"] = chunks.iter().map(chunk).collect();
    } else {
        layer["data"] = data(&chunks[0].1);
    }
    let map = json!({"width": width, "height": height, "tilewidth": 16, "tileheight": 16,
        "infinite": is_infinite, "layers": [layer]});
    map.to_string().replace('/', "\\/")
}

/// A level with the one layer `Walls`.
pub fn ldtk(width: usize, height: usize, cells: &[u32]) -> String {
    let layer = json!({"__identifier": "Walls", "__type": "IntGrid", "__cWid": width,
        "__cHei": height, "__gridSize": 8, "intGridCsv": cells});
    let level = json!({"identifier": "Only", "pxWid": 8 * width, "pxHei": 8 * height,
        "layerInstances": [layer]});
    json!({"levels": [level]}).to_string()
}

/// Walls as `#`, weight 1 as `.`, and other weights as their first digit.
pub fn drawn(grid: &tilepath::Grid<Option<f64>>) -> String {
    let letter = |weight: &Option<f64>| match weight {
        None => '#',
        Some(1.0) => '.',
        Some(weight) => weight.to_string().remove(0),
    };
    grid.rows().map(|row| row.iter().map(letter).collect()).collect::<Vec<String>>().join("/")
}

#[track_caller]
pub fn assert_refused<T>(result: Result<T, tilepath::Error>, words: &[&str]) {
    let Err(error) = result else { panic!("accepted, and not refused with {words:?}") };
    let message = error.to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{message:?} lacks one of {words:?}");
}
