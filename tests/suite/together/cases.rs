//! Small cases where two features meet, each with the one right answer.

use std::f64::consts::SQRT_2;

use tilepath::{
    Diagonal, Error, Finder, Floors, Follower, Grid, Hex, Link, NoPath, Pathfinder, Point, Rect,
    Tiling, Wrap,
};

use crate::common::{assert_close, grid};

fn open(width: usize, height: usize) -> (Grid<char>, Pathfinder) {
    let grid = Grid::from_fn(width, height, |_| '.').unwrap();
    let pathfinder = Pathfinder::new(Finder::AStar, &grid, [('.', 1), (',', 1), ('9', 9)]);
    (grid, pathfinder)
}

fn staggered() -> (Grid<char>, Pathfinder) {
    let (grid, mut pathfinder) = open(3, 5);
    pathfinder.set_tiling(Tiling::Diamonds(Hex::OddR)).unwrap();
    (grid, pathfinder)
}

#[test]
fn diamonds_follow_edits_and_options() -> Result<(), Error> {
    for (at, tile, cost) in [((0, 1), '.', SQRT_2), ((0, 1), '#', 2.0), ((1, 2), '9', 10.0)] {
        let (mut grid, pathfinder) = staggered();
        grid.set(at, tile)?;
        assert_close(pathfinder.find_path((0, 2), (1, 2))?.cost(), cost);
    }
    let walled_in = staggered().1.query().blocked([(0, 1), (0, 3)]).find_path((0, 2), (1, 2));
    assert_eq!(walled_in, Err(NoPath::Unreachable.into()));
    Ok(())
}

#[test]
fn diamonds_are_walked_and_not_jumped() -> Result<(), Error> {
    let pathfinder = staggered().1;
    let path = pathfinder.find_path((0, 2), (2, 2))?;
    assert_close(path.length(), 2.0 * SQRT_2);
    let mut unit = Follower::on_path(&pathfinder, &path)?;
    assert_eq!((unit.advance(1.0), unit.tile(), path.links().count()), (0.0, (1, 2).into(), 0));
    assert_close(unit.remaining_length(), 2.0 * SQRT_2 - 1.0);
    Ok(())
}

#[test]
fn a_staggered_map_may_be_as_large_as_any() -> Result<(), Error> {
    let mut pathfinder = open(600, 600).1;
    pathfinder.set_tiling(Tiling::Diamonds(Hex::EvenR))?;
    assert_close(pathfinder.find_path((0, 300), (599, 300))?.cost(), 599.0 * SQRT_2);
    Ok(())
}

#[cfg(feature = "tiled")]
#[test]
fn a_level_s_grid_carries_its_tiling_and_fences() -> Result<(), Error> {
    use tilepath::formats::Loader;

    let hexagons = "<map orientation='hexagonal' staggeraxis='y' staggerindex='odd' hexsidelength='16' \
        width='2' height='2' tilewidth='32' tileheight='32'><layer name='A' width='2' height='2'>\
        <data encoding='csv'>0,0,0,0</data></layer></map>";
    let [hexagons, yard] = [
        Loader::bytes(hexagons).walls("A"),
        Loader::file("maps/yard.tmx").walls_objects("Collision"),
    ];
    let facts = |it: &Pathfinder| (it.tiling(), it.links());
    let on = |grid: &Grid<Option<f64>>| Pathfinder::with_weights(Finder::AStar, grid, |it| *it);
    assert_eq!(on(&hexagons.grid()?).hex(), Some(Hex::OddR));
    assert_eq!(on(&hexagons.grid()?.with_origin((0, 1))?).hex(), Some(Hex::EvenR));
    assert!(!on(&yard.grid()?).links().is_empty());

    // One grid and one pathfinder go through each level in turn.
    let mut grid = yard.grid()?;
    let pathfinder = on(&grid);
    for loader in [&hexagons, &yard] {
        let (level, expected) = (loader.grid()?, facts(&loader.pathfinder(Finder::AStar)?));
        let as_text = serde_json::from_str(&serde_json::to_string(&level).unwrap()).unwrap();
        let as_bytes = postcard::from_bytes(&postcard::to_allocvec(&level).unwrap()).unwrap();
        for copy in [level.map(|it| *it), as_text, as_bytes] {
            assert_eq!(facts(&on(&copy)), expected);
        }
        grid.replace(level)?;
        assert_eq!(facts(&pathfinder), expected);
    }
    Ok(())
}

#[test]
fn a_range_keeps_to_the_ruler() -> Result<(), Error> {
    let pathfinder = open(9, 5).1;
    let query = pathfinder.query().ruler();
    assert_eq!(query.range((0, 0), 20.0)?.path_to((8, 4)), Some(query.find_path((0, 0), (8, 4))?));
    Ok(())
}

#[test]
fn a_field_keeps_its_options() -> Result<(), Error> {
    let pathfinder = Pathfinder::new(Finder::AStar, &grid("...\n.#.\n..."), '.');
    let mut field = pathfinder.query().blocked([(1, 0)]).field((2, 0))?;
    field.recompute(&pathfinder, (2, 0))?;
    assert_eq!(field.cost((0, 0)), Some(6.0));
    pathfinder.query().recompute(&mut field, (2, 0))?;
    assert_eq!(field.cost((0, 0)), Some(2.0));
    Ok(())
}

#[test]
fn a_follower_leaves_a_blocked_start() -> Result<(), Error> {
    let pathfinder = Pathfinder::new(Finder::AStar, &grid("+++.."), '.');
    for (query, x) in
        [(pathfinder.query().leave_blocked_start(), 2), (pathfinder.query().dig_out(), 0)]
    {
        let mut unit = Follower::on_path(&pathfinder, &query.find_path((x, 0), (4, 0))?)?;
        for _ in 0..4 * (4 - x) {
            unit.mend(&pathfinder)?;
            unit.advance_by_cost(&pathfinder, 0.25)?;
        }
        assert!(unit.has_arrived());
    }
    Ok(())
}

#[test]
fn mending_keeps_what_has_been_paid_of_a_link() -> Result<(), Error> {
    let mut grid = grid(".#...\n.#...");
    let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
    pathfinder.add_link(Link::two_way((0, 0), (2, 0), 10.0))?;
    let mut unit = Follower::on_path(&pathfinder, &pathfinder.find_path((0, 0), (4, 0))?)?;
    unit.advance_by_cost(&pathfinder, 9.0)?;
    grid.set((3, 0), '#')?;
    unit.mend(&pathfinder)?;
    unit.advance_by_cost(&pathfinder, 1.0)?;
    assert_eq!(unit.tile(), (2, 0));
    Ok(())
}

#[test]
fn mending_keeps_a_patrol_s_far_end() -> Result<(), Error> {
    let (mut grid, pathfinder) = open(9, 2);
    let mut patrol = pathfinder.find_path((0, 0), (8, 0))?;
    patrol.append(&pathfinder.find_path((8, 0), (0, 0))?)?;
    let mut unit = Follower::on_path(&pathfinder, &patrol)?;
    grid.set((2, 0), '#')?;
    unit.mend(&pathfinder)?;
    assert!(unit.remaining_points().any(|at| at == [8.5, 0.5]));
    Ok(())
}

#[test]
fn a_follower_stays_on_a_map_that_wraps() -> Result<(), Error> {
    let mut pathfinder = open(5, 3).1;
    pathfinder.set_wrap(Some(Wrap::X))?;
    let path = pathfinder.query().smooth(&pathfinder.find_path((1, 0), (4, 1))?)?;
    let mut unit = Follower::on_path(&pathfinder, &path)?;
    unit.advance(1.86);
    assert_close(unit.position()[0], 6.5 - 1.86 * 2.0 / 5_f64.sqrt());
    Ok(())
}

#[test]
fn a_field_s_direction_keeps_out_of_a_corner() -> Result<(), Error> {
    let mut pathfinder = Pathfinder::new(Finder::AStar, &grid("...\n.#.\n..."), '.');
    pathfinder.set_diagonal(Diagonal::Never);
    let (field, mut at) = (pathfinder.field((2, 0))?, [0.75, 2.05]);
    while let Some([dx, dy]) = field.direction(at) {
        at = [at[0] + 0.08 * dx, at[1] + 0.08 * dy];
    }
    assert_eq!(Tiling::Squares.tile_at(at), (2, 0));
    Ok(())
}

#[test]
fn an_undone_edit_by_a_fence_on_the_seam_changes_no_path() -> Result<(), Error> {
    let (mut grid, mut pathfinder) = open(5, 4);
    pathfinder.set_hex(Some(Hex::OddR))?;
    pathfinder.set_wrap(Some(Wrap::X))?;
    pathfinder.add_link(Link::thin_wall((0, 0), (4, 1)))?;
    let before = pathfinder.find_path((0, 3), (1, 0))?;
    grid.set((2, 3), '#')?;
    grid.set((2, 3), '.')?;
    assert_eq!(pathfinder.find_path((0, 3), (1, 0))?, before);
    Ok(())
}

#[test]
fn a_paused_jump_stays_legal_when_a_step_cost_appears() -> Result<(), Error> {
    let (mut grid, mut pathfinder) = open(3, 3);
    pathfinder.set_finder(Finder::Jps);
    pathfinder.set_diagonal(Diagonal::Never);
    pathfinder.set_step_cost(&grid, |_, to| Some(if *to == ',' { 2.5 } else { 0.0 }))?;
    let mut search = pathfinder.query().search((0, 0), (1, 1))?;
    assert_eq!(search.advance(&pathfinder, 1)?, None);
    grid.set((1, 0), ',')?;
    let path = search.advance(&pathfinder, 100)?.unwrap();
    assert_eq!((path.length(), path.waypoints().len()), (2.0, 3));
    assert_close(path.cost(), if path.waypoints()[1] == (1, 0) { 4.5 } else { 2.0 });
    Ok(())
}

#[test]
fn floors_stay_floors_when_mapped_and_saved() {
    let walls = Floors::new([grid(".."), grid("..")]).unwrap().map(|it| *it == '.');
    let as_text = serde_json::from_str(&serde_json::to_string(&walls).unwrap()).unwrap();
    let as_bytes = postcard::from_bytes(&postcard::to_allocvec(&walls).unwrap()).unwrap();
    for loaded in [as_text, as_bytes] {
        assert_eq!(walls, loaded);
        assert!(!Pathfinder::new(Finder::AStar, &loaded, true).can_reach((0, 0), (0, 1)));
    }
}

#[test]
fn floors_of_another_height_are_refused() -> Result<(), Error> {
    let floors = |height| Floors::new([open(3, height).0, open(3, height).0]).unwrap();
    let mut house = floors(2);
    let mut pathfinder = Pathfinder::new(Finder::AStar, &house, '.');
    pathfinder.add_link(house.stairs((0, 0), 0, 1, 1.0))?;
    assert!(matches!(house.replace(Grid::clone(&floors(4))), Err(Error::Unsupported(_))));
    assert!(matches!(pathfinder.attach(&floors(4)), Err(Error::Unsupported(_))));
    assert_eq!(house.locate(Point::new(0, 2)), Some((1, (0, 0).into())));
    pathfinder.clear_links();
    pathfinder.attach(&floors(4))
}

#[test]
fn many_stairs_do_not_blind_the_estimate() -> Result<(), Error> {
    let house = Floors::new([open(256, 256).0, open(256, 256).0])?;
    for every in [43, 37, 4, 1] {
        let mut pathfinder = Pathfinder::new(Finder::AStar, &house, '.');
        let edges =
            Rect::new((0, 0), 1, 256).points().step_by(every).flat_map(|it| [it, it + (255, 0)]);
        pathfinder.add_links(edges.map(|at| house.stairs(at, 0, 1, 1.0)))?;
        for (start, floor, goal) in
            [((0, 128), 0, (255, 128)), ((3, 0), 0, (3, 255)), ((20, 90), 1, (230, 160))]
        {
            let path = pathfinder.find_path(house.at(0, start), house.at(floor, goal))?;
            assert!(path.expanded() <= 10 * path.steps().count() as u64, "{every}: {path:?}");
        }
    }
    Ok(())
}
