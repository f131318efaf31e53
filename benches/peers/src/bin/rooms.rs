//! Regions and cuts beside editing the map to find out: `cargo run --release --bin rooms`.

use tilepath::{Error, Finder, Grid, Pathfinder, Point};
use tilepath_peers::micros;

fn hover(name: &str, is_wall: impl FnMut(Point) -> bool) -> Result<(), Error> {
    let mut grid = Grid::from_fn(256, 256, is_wall)?;
    let (creeps, mut random) = (Pathfinder::new(Finder::AStar, &grid, false), fastrand::Rng::with_seed(2));
    let base = creeps.nearest_standing((250, 128)).unwrap_or_default();
    let routes: Vec<(Point, Point)> =
        (0..8).filter_map(|it| Some((creeps.nearest_standing((1, 30 * it + 9))?, base))).collect();
    let anywhere = std::iter::repeat_with(|| Point::new(random.i32(0..256), random.i32(0..256)));
    let tiles: Vec<Point> = anywhere.filter(|&at| creeps.can_stand(at)).take(300).collect();
    let asked = micros(9, &tiles, |tile| creeps.would_cut_off([tile], routes.iter().copied()));
    let edited = micros(9, &tiles, |tile| {
        grid.set(tile, true)?;
        let is_cut = !routes.iter().all(|&(start, goal)| creeps.can_reach(start, goal));
        grid.set(tile, false).map(|()| is_cut)
    });
    println!("{name}: would_cut_off {asked:.0} µs; edit, can_reach and undo {edited:.0} µs");
    Ok(())
}

fn main() -> Result<(), Error> {
    let mut random = fastrand::Rng::with_seed(1);
    hover("open", |_| false)?;
    hover("cluttered", |_| random.u8(..5) == 0)?;
    hover("one winding lane", |at| at.x % 2 == 1 && at.y != if at.x % 4 == 1 { 0 } else { 255 })?;

    let mut grid = Grid::from_fn(1024, 1024, |at| at.x % 8 == 0 || at.y % 8 == 0)?;
    let air = Pathfinder::new(Finder::AStar, &grid, false);
    let first = micros(1, &[()], |()| air.regions());
    let door = micros(9, &[false, true], |is_shut| grid.set((8, 4), is_shut).map(|()| air.region((4, 4))));
    println!("{} rooms: {first:.0} µs at first; a door and its room {door:.0} µs", air.regions().len());

    let wave = |it: i32| (it % 40 - 20).abs();
    let mut heights = Grid::from_fn(632, 632, |at| 3 * wave(at.x) + 2 * wave(at.y))?;
    let mut water = Pathfinder::with_predicate(Finder::AStar, &heights, |_| true);
    water.set_step_cost(&heights, |from, to| (to <= from).then_some(0.0))?;
    let asked = micros(9, &[7, 90], |it| heights.set((90, 90), it).map(|()| water.can_reach((85, 95), (94, 95))));
    println!("an edit and can_reach, where no step may go uphill: {asked:.0} µs");
    Ok(())
}
