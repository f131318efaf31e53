//! A scene as PNG.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};
use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Rect, Stroke, StrokeDash,
    Transform,
};

use super::{
    colours::{INK, PAPER, Rgb, Shade, mix},
    scene::{LETTER, Scene, Shape, png},
};
use crate::Error;

const MOST_PIXELS: usize = 1 << 26;

pub(super) fn write(scene: &Scene) -> Result<Vec<u8>, Error> {
    let [width, height] = scene.size;
    let fits = width.saturating_mul(height) <= MOST_PIXELS;
    let canvas = fits.then(|| Pixmap::new(width as u32, height as u32)).flatten();
    let mut canvas = canvas.ok_or_else(|| {
        Error::TooLarge(format!(
            "a picture of {width} x {height} is past the limit of {MOST_PIXELS} pixels"
        ))
    })?;
    canvas.fill(Color::from_rgba8(PAPER[0], PAPER[1], PAPER[2], u8::MAX));
    for shape in &scene.shapes {
        draw(&mut canvas, shape);
    }
    let pixels = canvas.data().as_chunks::<4>().0.iter().flat_map(|pixel| &pixel[..3]);
    png(scene.size, &pixels.copied().collect::<Vec<u8>>(), None)
}

/// Gives none for a shape with no area, which leaves nothing to draw.
fn draw(canvas: &mut Pixmap, shape: &Shape) -> Option<()> {
    let unmoved = Transform::identity();
    match *shape {
        Shape::Cells { corner: [left, top], columns, scale, ref shades } => {
            let palette: [Rgb; 256] = std::array::from_fn(|shade| Shade(shade as u8).colour());
            let rows = shades.chunks(columns).flat_map(|row| std::iter::repeat_n(row, scale));
            for (y, row) in (top..).zip(rows) {
                for x in 0..columns * scale {
                    put(canvas, [left + x, y], palette[usize::from(row[x / scale].0)]);
                }
            }
        }
        Shape::Hexagons { ref centres, corners, colour } => {
            let mut outlines = PathBuilder::new();
            for &[x, y] in centres {
                outlines.move_to(x + corners[0][0], y + corners[0][1]);
                corners[1..].iter().for_each(|&[dx, dy]| outlines.line_to(x + dx, y + dy));
                outlines.close();
            }
            canvas.fill_path(&outlines.finish()?, &paint(colour), FillRule::Winding, unmoved, None);
        }
        Shape::Line { ref points, colour, width, is_dashed } => {
            let mut line = PathBuilder::new();
            line.move_to(points.first()?[0], points.first()?[1]);
            points[1..].iter().for_each(|&[x, y]| line.line_to(x, y));
            let dash = is_dashed.then(|| StrokeDash::new(vec![2.5 * width; 2], 0.0)).flatten();
            let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
            let stroke = Stroke { width, line_cap, line_join, dash, ..Stroke::default() };
            canvas.stroke_path(&line.finish()?, &paint(colour), &stroke, unmoved, None);
        }
        Shape::Disc { centre: [x, y], radius, colour } => {
            let disc = PathBuilder::from_circle(x, y, radius)?;
            canvas.fill_path(&disc, &paint(colour), FillRule::Winding, unmoved, None);
        }
        Shape::Square { centre: [x, y], radius, colour } => {
            let square = Rect::from_ltrb(x - radius, y - radius, x + radius, y + radius)?;
            canvas.fill_path(
                &PathBuilder::from_rect(square),
                &paint(colour),
                FillRule::Winding,
                unmoved,
                None,
            );
        }
        Shape::Text { corner: [left, top], ref text } => {
            let raster = |letter| get_raster(letter, FontWeight::Regular, RasterHeight::Size20);
            for (left, letter) in (left..).step_by(LETTER[0]).zip(text.chars()) {
                for (y, row) in (top..).zip(raster(letter).or_else(|| raster('?'))?.raster()) {
                    for (x, &ink) in (left..).zip(*row) {
                        put(canvas, [x, y], mix(PAPER, INK, f64::from(ink) / 255.0));
                    }
                }
            }
        }
    }
    Some(())
}

fn put(canvas: &mut Pixmap, [x, y]: [usize; 2], colour: Rgb) {
    let first = 4 * (y * canvas.width() as usize + x);
    if let Some(pixel) = canvas.data_mut().get_mut(first..first + 3) {
        pixel.copy_from_slice(&colour);
    }
}

fn paint([red, green, blue]: Rgb) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}
