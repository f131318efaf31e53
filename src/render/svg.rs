//! A scene as SVG.

use std::collections::BTreeMap;

use base64::{Engine, engine::general_purpose::STANDARD};

use super::{
    colours::{PAPER, Rgb, Shade},
    scene::{LETTER, Scene, Shape, png},
};
use crate::Error;

/// Cells that would take more rectangles than this are embedded as a bitmap, which opens sooner.
const MOST_RUNS: usize = 10_000;

pub(super) fn write(scene: &Scene) -> Result<String, Error> {
    let [width, height] = scene.size;
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="monospace" font-size="15" stroke-linecap="round" stroke-linejoin="round">"#
        ),
        format!(r#"<rect width="{width}" height="{height}" fill="{}"/>"#, hex(PAPER)),
    ];
    for shape in &scene.shapes {
        lines.push(element(shape)?);
    }
    Ok(lines.join("\n") + "\n</svg>\n")
}

fn element(shape: &Shape) -> Result<String, Error> {
    Ok(match *shape {
        Shape::Cells { corner: [x, y], columns, scale, ref shades } => {
            let cells = cells(columns, shades)?;
            format!(
                r#"<g transform="translate({x} {y}) scale({scale})" shape-rendering="crispEdges">{cells}</g>"#
            )
        }
        Shape::Hexagons { ref centres, corners, colour } => {
            let side = |ends: &[[f32; 2]]| {
                format!("l{:.2} {:.2}", ends[1][0] - ends[0][0], ends[1][1] - ends[0][1])
            };
            let (sides, [dx, dy]) = (corners.windows(2).map(side).collect::<String>(), corners[0]);
            let outline = |&[x, y]: &[f32; 2]| format!("M{:.1} {:.1}{sides}z", x + dx, y + dy);
            format!(
                r#"<path fill="{}" d="{}"/>"#,
                hex(colour),
                centres.iter().map(outline).collect::<String>()
            )
        }
        Shape::Line { ref points, colour, width, is_dashed } => {
            let points: Vec<String> =
                points.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
            let dashes = is_dashed.then(|| format!(r#" stroke-dasharray="{:.1}""#, 2.5 * width));
            format!(
                r#"<polyline points="{}" fill="none" stroke="{}" stroke-width="{width:.1}"{}/>"#,
                points.join(" "),
                hex(colour),
                dashes.unwrap_or_default()
            )
        }
        Shape::Disc { centre: [x, y], radius, colour } => {
            format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{}"/>"#, hex(colour))
        }
        Shape::Square { centre: [x, y], radius, colour } => {
            let (x, y, side, fill) = (x - radius, y - radius, 2.0 * radius, hex(colour));
            format!(
                r#"<rect x="{x:.1}" y="{y:.1}" width="{side:.1}" height="{side:.1}" fill="{fill}"/>"#
            )
        }
        Shape::Text { corner: [x, y], ref text } => {
            let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            format!(r#"<text x="{x}" y="{}">{text}</text>"#, y + LETTER[1] * 3 / 4)
        }
    })
}

fn cells(columns: usize, shades: &[Shade]) -> Result<String, Error> {
    let rows = shades.chunks(columns);
    if rows.clone().flat_map(|row| row.chunk_by(Shade::eq)).nth(MOST_RUNS).is_some() {
        let palette: Vec<u8> = (0..=u8::MAX).flat_map(|shade| Shade(shade).colour()).collect();
        let pixels: Vec<u8> = shades.iter().map(|shade| shade.0).collect();
        let data = STANDARD.encode(png([columns, rows.len()], &pixels, Some(&palette))?);
        return Ok(format!(
            r#"<image width="{columns}" height="{}" image-rendering="optimizeSpeed" style="image-rendering:pixelated" href="data:image/png;base64,{data}"/>"#,
            rows.len()
        ));
    }
    let mut outlines: BTreeMap<Shade, Vec<String>> = BTreeMap::new();
    for (y, row) in rows.enumerate() {
        let mut x = 0;
        for run in row.chunk_by(Shade::eq) {
            outlines.entry(run[0]).or_default().push(format!("M{x} {y}h{0}v1h-{0}z", run.len()));
            x += run.len();
        }
    }
    let path = |(shade, runs): (Shade, Vec<String>)| {
        format!(r#"<path fill="{}" d="{}"/>"#, hex(shade.colour()), runs.concat())
    };
    Ok(outlines.into_iter().map(path).collect())
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
