//! Writes Tiled maps in every form that the editor saves, for the tests and the benches.

#![allow(dead_code, reason = "each file uses its own part")]

use std::io::Write;

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{
    Compression,
    write::{GzEncoder, ZlibEncoder},
};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::{Value, json};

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

/// A copy with up to three small faults.
pub fn mutated(sample: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    const PIECES: [&str; 22] = [
        "0",
        "-1",
        "7",
        "4294967295",
        "2147483647",
        "-2147483648",
        "18446744073709551615",
        "1e308",
        "NaN",
        "null",
        "\"",
        "<",
        "/>",
        ",",
        ";",
        "\t",
        "\r",
        "\n",
        " ",
        "é",
        "\u{feff}",
        "&#0;",
    ];
    let is_text = !sample.iter().any(|&byte| byte < b'\t');
    let mut bytes = sample.to_vec();
    for _ in 0..random.usize(1..4) {
        let at = random.usize(..=bytes.len());
        let end = (at + random.usize(..12)).min(bytes.len());
        let piece = PIECES[random.usize(..PIECES.len())].bytes();
        match random.u8(..5) {
            0 => drop(bytes.drain(at..end)),
            1 => drop(bytes.splice(at..at, piece)),
            2 => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
            3 => bytes[at..end].iter_mut().take(1).for_each(|byte| {
                *byte = if is_text { random.alphanumeric() as u8 } else { random.u8(..) }
            }),
            // A whole number for another keeps the syntax sound, and so goes deeper.
            _ => {
                let at = at + bytes[at..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
                let digits = bytes[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
                bytes.splice(at..at + digits, PIECES[random.usize(..9)].bytes());
            }
        }
    }
    bytes
}

/// A finite TMX map with CSV data, in Tiled's JSON format.
pub fn as_json(tmx: &str) -> String {
    convert(roxmltree::Document::parse(tmx).unwrap().root_element()).to_string()
}

fn convert(node: roxmltree::Node<'_, '_>) -> Value {
    let mut value = json!({});
    for attribute in node.attributes() {
        let (key, text) = (attribute.name(), attribute.value());
        let is_text = key == "name" || key == "value" && !node.has_attribute("type");
        let parsed = serde_json::from_str(text).ok().filter(|_| !is_text);
        value[key] =
            if key == "infinite" { json!(text == "1") } else { parsed.unwrap_or(json!(text)) };
    }
    if node.attribute("type") == Some("class") {
        value["value"] = json!({});
    }
    for child in node.children().filter(roxmltree::Node::is_element) {
        let (name, mut inner) = (child.tag_name().name(), convert(child));
        let list = match name {
            "objectgroup" if node.has_tag_name("tile") => None,
            "layer" | "objectgroup" | "group" => {
                inner["type"] = json!(if name == "layer" { "tilelayer" } else { name });
                Some("layers".to_owned())
            }
            "tileset" | "tile" | "object" => Some(format!("{name}s")),
            _ => None,
        };
        if let Some(list) = list {
            let items = value.as_object_mut().unwrap().entry(list).or_insert(json!([]));
            items.as_array_mut().unwrap().push(inner);
            continue;
        }
        let numbers = |text: &str| serde_json::from_str::<Value>(&format!("[{text}]")).unwrap();
        let corner = |pair: &str| json!({"x": numbers(pair)[0], "y": numbers(pair)[1]});
        match name {
            "image" => {
                (value["imagewidth"], value["imageheight"]) =
                    (inner["width"].take(), inner["height"].take());
            }
            "data" => value[name] = numbers(child.text().unwrap()),
            "ellipse" | "capsule" | "point" => value[name] = json!(true),
            "polygon" | "polyline" => {
                value[name] = child.attribute("points").unwrap().split(' ').map(corner).collect();
            }
            "properties" => {
                value[name] =
                    child.children().filter(roxmltree::Node::is_element).map(convert).collect();
            }
            _ => value[name] = inner,
        }
    }
    value
}
