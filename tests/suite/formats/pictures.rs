//! PNG files as maps.

#![cfg(feature = "png")]

use png::{BitDepth, ColorType, Encoder};
use tilepath::Grid;

/// A picture of 2 x 1. Its palette is black and white, and `clear` makes some pixels transparent.
fn picture(colour: ColorType, depth: BitDepth, samples: &[u8], clear: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, 2, 1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == ColorType::Indexed {
        encoder.set_palette(&[0, 0, 0, 255, 255, 255][..]);
    }
    if !clear.is_empty() {
        encoder.set_trns(clear);
    }
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
}

#[test]
fn every_way_of_storing_colours_gives_the_same_tiles() {
    let tiles = |bytes: Vec<u8>| Grid::from_png(&bytes).unwrap().rows().next().unwrap().to_vec();
    for (colour, depth, samples) in [
        (ColorType::Grayscale, BitDepth::One, &[0b0100_0000][..]),
        (ColorType::Grayscale, BitDepth::Sixteen, &[0, 0, 255, 255]),
        (ColorType::GrayscaleAlpha, BitDepth::Eight, &[0, 255, 255, 255]),
        (ColorType::Indexed, BitDepth::Four, &[0x01]),
        (ColorType::Rgb, BitDepth::Eight, &[0, 0, 0, 255, 255, 255]),
        (ColorType::Rgba, BitDepth::Eight, &[0, 0, 0, 255, 255, 255, 255, 255]),
    ] {
        assert_eq!(
            tiles(picture(colour, depth, samples, &[])),
            [[0, 0, 0, 255], [255; 4]],
            "{colour:?}"
        );
    }
    let clear = picture(ColorType::Indexed, BitDepth::Eight, &[0, 1], &[255, 0]);
    assert_eq!(tiles(clear), [[0, 0, 0, 255], [0; 4]]);
}

#[test]
fn a_picture_that_is_cut_short_is_refused() {
    let bytes = include_bytes!("../../../maps/cave.png");
    for length in [0, 8, 33, 50] {
        assert!(Grid::from_png(&bytes[..length]).unwrap_err().to_string().contains("PNG"));
    }
}
