//! The shapes that a picture is made of, in pixels. SVG and PNG each draw the same ones.

use super::colours::{Rgb, Shade};
use crate::Error;

/// The size of one letter.
pub(super) const LETTER: [usize; 2] = [9, 20];

pub(super) struct Scene {
    pub size: [usize; 2],
    pub shapes: Vec<Shape>,
}

pub(super) enum Shape {
    /// Rows of square cells, each `scale` pixels a side.
    Cells {
        corner: [usize; 2],
        columns: usize,
        scale: usize,
        shades: Vec<Shade>,
    },
    /// Hexagons of one colour, with these corners around each centre.
    Hexagons {
        centres: Vec<[f32; 2]>,
        corners: [[f32; 2]; 6],
        colour: Rgb,
    },
    Line {
        points: Vec<[f32; 2]>,
        colour: Rgb,
        width: f32,
        is_dashed: bool,
    },
    Disc {
        centre: [f32; 2],
        radius: f32,
        colour: Rgb,
    },
    Square {
        centre: [f32; 2],
        radius: f32,
        colour: Rgb,
    },
    Text {
        corner: [usize; 2],
        text: String,
    },
}

/// A PNG file of these pixels: RGB, or places in `palette`.
pub(super) fn png(
    size: [usize; 2],
    pixels: &[u8],
    palette: Option<&[u8]>,
) -> Result<Vec<u8>, Error> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size[0] as u32, size[1] as u32);
    encoder.set_color(png::ColorType::Rgb);
    // Flat colours pack best, and soonest, unfiltered.
    encoder.set_filter(png::Filter::NoFilter);
    if let Some(palette) = palette {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette);
    }
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(pixels)?;
        writer.finish()
    });
    written.map(|()| file).map_err(|cause| Error::Invalid(cause.to_string()))
}
