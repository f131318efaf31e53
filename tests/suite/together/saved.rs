//! The saved forms that keep options, tilings and floors. The files in `data/frozen` never change.

use tilepath::{Finder, Floors, Follower, Grid, Hex, Path, Pathfinder, Rect, Tiling, Wrap};

use crate::common::grid;

type Sample = (Grid<char>, [Path; 2], Follower);

#[test]
fn the_frozen_samples_keep_their_options() -> Result<(), Box<dyn std::error::Error>> {
    let mut house = Floors::new([grid(".....\n.....\n....."), grid(".....\n.....\n.....")])?;
    let mut pathfinder = Pathfinder::new(Finder::AStar, &house, '.');
    let find = |it: &Pathfinder| {
        it.query().blocked([(1, 0)]).within(Rect::new((0, 0), 5, 3)).find_path((0, 1), (2, 1))
    };
    let on_squares = find(&pathfinder)?;
    let mut on_diamonds = Pathfinder::new(Finder::AStar, &grid("...\n...\n..."), '.');
    on_diamonds.set_tiling(Tiling::Diamonds(Hex::OddR))?;
    let mut round = pathfinder.clone();
    round.set_wrap(Some(Wrap::Y))?;
    let unit = Follower::on_path(&round, &find(&round)?)?;
    let sample: Sample =
        (Grid::clone(&house), [on_squares, on_diamonds.find_path((0, 0), (0, 2))?], unit);
    let (text, bytes) = (
        include_str!("../../data/frozen/options.json"),
        include_bytes!("../../data/frozen/options.postcard"),
    );

    house.set((1, 1), '#')?;
    pathfinder.set_diagonal(tilepath::Diagonal::Never);
    for loaded in [serde_json::from_str::<Sample>(text)?, postcard::from_bytes(bytes).unwrap()] {
        assert_eq!((&loaded.0, &loaded.1), (&sample.0, &sample.1));
        for mut unit in [loaded.2, Follower::on_path(&pathfinder, &loaded.1[0])?] {
            unit.mend(&pathfinder)?;
            assert!(unit.remaining_points().any(|at| at == [1.5, 2.5]), "{unit:?}");
        }
    }
    Ok(())
}
