//! A layer's data, in each of Tiled's encodings and compressions.

use std::io::{self, Read};

use base64::{
    Engine, alphabet,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};
use flate2::bufread::{MultiGzDecoder, ZlibDecoder};
use ruzstd::decoding::{StreamingDecoder, errors::FrameDecoderError};

use super::document::Data;
use crate::Rect;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);
/// The Zstandard window that its format asks every reader to allow.
const LEAST_WINDOW: u64 = 8 << 20;

/// The cells of `area`, or what is wrong with them.
pub(super) fn decode(
    data: Data,
    encoding: &str,
    compression: &str,
    area: Rect,
) -> Result<Vec<u32>, String> {
    let (width, height, count) = (area.width(), area.height(), area.area());
    let cells = match (data, encoding) {
        (Data::Cells(cells), _) => cells,
        (Data::Encoded(text), "csv") => numbers(&text)?,
        (Data::Encoded(mut text), "base64") => {
            text.retain(|letter| !letter.is_ascii_whitespace());
            let packed = BASE64.decode(text).map_err(|cause| format!("is not base64: {cause}"))?;
            let bytes = unpack(packed, compression, count as u64 * 4)?.ok_or_else(|| {
                format!("expands past its declared size of {width} x {height} cells")
            })?;
            match bytes.as_chunks() {
                (cells, []) => cells.iter().copied().map(u32::from_le_bytes).collect(),
                _ => {
                    return Err(format!("has {} bytes, which is not 4 for each cell", bytes.len()));
                }
            }
        }
        (Data::Encoded(_), other) => {
            return Err(format!("has the unknown encoding {other:?}; choose from csv, base64"));
        }
    };
    if cells.len() == count {
        Ok(cells)
    } else {
        Err(format!("holds {} cells, but its size is {width} x {height}", cells.len()))
    }
}

fn numbers(text: &str) -> Result<Vec<u32>, String> {
    let text = text.trim_end();
    let cells = text.strip_suffix(',').unwrap_or(text).split(',').map(str::trim_ascii).enumerate();
    let bad = |place: usize, cell: &str| {
        let shown: String = cell.chars().take(40).collect();
        format!("has {shown:?} in cell {}, which is not a tile's id", place + 1)
    };
    cells.map(|(place, cell)| cell.parse().map_err(|_| bad(place, cell))).collect()
}

/// The unpacked bytes, or none as soon as there prove to be more than `limit`.
fn unpack(packed: Vec<u8>, compression: &str, limit: u64) -> Result<Option<Vec<u8>>, String> {
    let read = |source: &mut dyn Read| {
        let mut bytes = Vec::new();
        source.take(limit + 1).read_to_end(&mut bytes)?;
        Ok((bytes.len() as u64 <= limit).then_some(bytes))
    };
    let unpacked = match compression {
        "" => return Ok(Some(packed)),
        "zlib" => read(&mut ZlibDecoder::new(&packed[..])),
        "gzip" => read(&mut MultiGzDecoder::new(&packed[..])),
        // The decoder fills its window before it gives out a byte, so that is bounded too.
        "zstd" => {
            let window = LEAST_WINDOW.max(2 * limit);
            match StreamingDecoder::new_with_max_window_size(&packed[..], window) {
                Ok(mut stream) => read(&mut stream).and_then(|bytes| {
                    let frame = stream.into_frame_decoder();
                    match frame.get_checksum_from_data().filter(|_| bytes.is_some()) {
                        Some(sum) if Some(sum) != frame.get_calculated_checksum() => {
                            Err(io::Error::other("its checksum is wrong"))
                        }
                        _ => Ok(bytes),
                    }
                }),
                Err(FrameDecoderError::WindowSizeTooBig { .. }) => Ok(None),
                Err(cause) => Err(io::Error::other(cause)),
            }
        }
        other => {
            return Err(format!(
                "has the unknown compression {other:?}; choose from zlib, gzip, zstd"
            ));
        }
    };
    unpacked.map_err(|cause: io::Error| format!("is damaged or is not {compression}: {cause}"))
}
