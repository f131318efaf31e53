//! Prints prepared tables and paths, for comparing two builds of the library.

use tilepath::{Error, Finder, Grid, Pathfinder, Point};

fn main() -> Result<(), Error> {
    let scatter = |at: Point| (at.x * at.x * 31 + at.y * 57 + at.x * at.y * 13) % 23;
    let grid = Grid::from_fn(96, 80, scatter)?;
    for (mud, is_kept) in [(1.0, false), (2.5, false), (2.5, true)] {
        let weight = move |&tile: &i32| (tile > 2).then_some(if tile > 15 { mud } else { 1.0 });
        let mut pathfinder = Pathfinder::with_weights(Finder::AStar, &grid, weight);
        if is_kept { pathfinder.keep_prepared() } else { pathfinder.prepare() }?;
        let tables = pathfinder.save_prepared()?;
        // The last eight bytes are a checksum of the rest.
        println!("{} bytes, {:?}", tables.len(), tables.last_chunk::<8>());
        for n in 0..80 {
            let path = pathfinder.find_path((n, n * 7 % 80), (95 - n * 5 % 96, n));
            println!("{:?}", path.map(|path| (path.cost(), path.waypoints().to_vec())));
        }
    }
    Ok(())
}
