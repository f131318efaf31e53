//! Long walks among pillars, and the work that they take.

use tilepath::{Error, Finder, Grid, Hex, Link, NoPath, Pathfinder, Point, Rect, Tiling};

/// A pillar every 8 tiles, and these walls.
fn hall(side: usize, is_wall: impl Fn(Point) -> bool) -> Result<Grid<char>, Error> {
    let is_pillar = |at: Point| at.x % 8 == 4 && at.y % 8 == 4;
    Grid::from_fn(side, side, |at| if is_pillar(at) || is_wall(at) { '#' } else { '.' })
}

#[test]
fn the_work_round_a_long_wall_grows_more_slowly_than_the_map() -> Result<(), Error> {
    for radius in [0.0, 0.3, 0.6] {
        let mut work = Vec::new();
        for side in [324, 1024] {
            // The door is too narrow for the widest disc, and is shut for the others.
            let is_door = |at: Point| radius > 0.5 && at.y == 33;
            let grid =
                hall(side as usize, |at| at.x == side / 2 && at.y < side - 20 && !is_door(at))?;
            let (start, goal) = ([10.0, 10.0], [f64::from(side) - 10.0, 18.0]);
            work.push(
                Pathfinder::new(Finder::AStar, &grid, '.')
                    .find_walk(start, goal, radius)?
                    .expanded(),
            );
        }
        assert!(work[1] < 10 * work[0] && work[1] < 20_000, "{radius}: {work:?}");
    }
    Ok(())
}

#[test]
fn a_door_too_narrow_for_the_disc_takes_no_flood() -> Result<(), Error> {
    let (room, inside) = (Rect::new((800, 800), 17, 17), Rect::new((801, 801), 15, 15));
    let doors: [(&[(i32, i32)], f64); 2] =
        [(&[(800, 809)], 0.6), (&[(800, 800), (801, 800), (800, 801)], 0.75)];
    for (door, radius) in doors {
        let grid = hall(1024, |at| {
            room.contains(at) && !inside.contains(at) && !door.contains(&at.into())
        })?;
        let pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
        let (query, start, goal) =
            (pathfinder.query().max_expansions(20_000), [10.0, 10.0], [808.0, 808.0]);
        assert_eq!(query.find_walk(start, goal, radius), Err(NoPath::Unreachable.into()));
        assert!(query.find_walk(start, goal, 0.4).is_ok());
        let walk = pathfinder.query().nearest().find_walk(start, goal, radius)?;
        assert!(
            walk.expanded() < 40_000 && walk.shortfall() == Some(NoPath::Unreachable),
            "{}",
            walk.expanded()
        );
    }
    Ok(())
}

#[test]
fn many_stairs_add_no_work_to_a_walk_on_one_floor() -> Result<(), Error> {
    let house = tilepath::Floors::new([hall(256, |_| false)?, hall(256, |_| false)?])?;
    let mut pathfinder = Pathfinder::new(Finder::AStar, &house, '.');
    let work =
        |it: &Pathfinder| it.find_walk((10.0, 100.0), (240.0, 130.0), 0.3).map(|it| it.expanded());
    let without = work(&pathfinder)?;
    let stairs = (0..256).flat_map(|y| [0, 255].map(|x| Link::two_way((x, y), (x, y + 256), 1.0)));
    pathfinder.add_links(stairs)?;
    assert!(work(&pathfinder)? <= 2 * without, "{:?}, {without}", work(&pathfinder));
    Ok(())
}

#[test]
fn an_edit_of_a_map_of_diamonds_costs_a_walk_only_the_tiles_near_it() -> Result<(), Error> {
    let mut grid = Grid::from_fn(600, 600, |_| '.')?;
    let (mut pathfinder, tiling) =
        (Pathfinder::new(Finder::AStar, &grid, '.'), Tiling::Diamonds(Hex::OddR));
    pathfinder.set_tiling(tiling)?;
    let walk = || pathfinder.find_walk(tiling.centre_of((10, 10)), tiling.centre_of((14, 10)), 0.3);
    assert_eq!(walk()?.points().len(), 2);
    grid.set((12, 10), '#')?;
    assert!(pathfinder.can_reach((10, 10), (14, 10)));
    let work = allocation_counter::measure(|| assert!(walk().unwrap().points().len() > 2));
    assert!(work.bytes_total < 50_000, "{work:?}");
    Ok(())
}
