//! Loading each format at two sizes, whose rates match if time is linear, and drawing a large map.

#[path = "../tests/suite/editors.rs"]
mod editors;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use tilepath::{Finder, Grid, Pathfinder, formats::Loader, render::Picture};

/// One cell in five is a wall.
fn cells(count: usize) -> Vec<u32> {
    let mut random = fastrand::Rng::with_seed(6);
    (0..count).map(|_| u32::from(random.u8(..5) == 0)).collect()
}

fn load(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("load");
    group.sample_size(10);
    for side in [256, 1024] {
        let all = cells(side * side);
        let rows = |separator: &str| {
            let row =
                |row: &[u32]| row.iter().map(u32::to_string).collect::<Vec<_>>().join(separator);
            all.chunks(side).map(row).collect::<Vec<String>>().join("\n")
        };
        let corner = |place: usize| {
            (16 * (place % (side / 16)) as i32, 16 * (place / (side / 16)) as i32, 16, 16)
        };
        let chunks: Vec<_> =
            all.chunks(256).enumerate().map(|(at, it)| (corner(at), it.to_vec())).collect();
        let whole = [((0, 0, side, side), all.clone())];
        let files = [
            ("text", rows("")),
            ("csv", rows(",")),
            ("tmx-csv", editors::tmx(&whole, "csv", false)),
            ("tmx-zlib", editors::tmx(&whole, "zlib", false)),
            ("tmx-chunks", editors::tmx(&chunks, "zlib", true)),
            ("tmj", editors::tmj(&whole, "list", false)),
            ("ldtk", editors::ldtk(side, side, &all)),
        ];
        group.throughput(Throughput::Elements(all.len() as u64));
        for (format, text) in &files {
            group.bench_function(BenchmarkId::new(*format, side), |bencher| {
                bencher.iter(|| match *format {
                    "text" => Grid::from_ascii(text).unwrap().width(),
                    "csv" => Grid::<u8>::from_csv(text).unwrap().width(),
                    _ => Loader::bytes(text).walls("Walls").grid().unwrap().width(),
                });
            });
        }
    }
    group.finish();
}

fn draw(criterion: &mut Criterion) {
    let grid = Grid::from_vec(1024, 1024, cells(1 << 20)).unwrap();
    let pathfinder = Pathfinder::new(Finder::Jps, &grid, 0);
    let mut group = criterion.benchmark_group("draw");
    group.sample_size(10);
    group.bench_function("svg", |bencher| bencher.iter(|| Picture::new(&pathfinder).to_svg()));
    group.bench_function("png", |bencher| bencher.iter(|| Picture::new(&pathfinder).to_png()));
    group.finish();
}

criterion_group!(benches, load, draw);
criterion_main!(benches);
