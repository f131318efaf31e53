use fastrand::Rng;
use tilepath::{Field, Finder, Flow, Grid, Link, Pathfinder, Point, Rect};

use super::{WEIGHTS, anywhere, country, growth::pathfinder, tile};
use crate::common::random::seeds;

fn assert_same(field: &Field, fresh: &Field, context: &str) {
    for at in fresh.bounds().points() {
        let [a, b] = [field, fresh].map(|it| (it.cost(at), it.next_step(at)));
        assert_eq!(a, b, "{context}, at {at}");
    }
}

#[test]
fn a_repaired_field_is_the_field_made_afresh() {
    for seed in seeds(78) {
        let (bounds, mut random) = (Rect::new((-20, -10), 56, 44), Rng::with_seed(seed));
        let mut grid = country(bounds, |at| tile(seed, at));
        let mut on = pathfinder(seed, &grid);
        let goals: Vec<(Point, f64)> =
            (0..4).map(|_| (anywhere(&mut random, bounds), f64::from(random.i8(-3..6)))).collect();
        let units: Vec<Point> = (0..20).map(|_| anywhere(&mut random, bounds)).collect();
        let flow =
            || Flow::to_valued(goals.clone()).max_cost([f64::INFINITY, 18.0][seed as usize % 2]);
        let made = |on: &Pathfinder| {
            let query = match seed % 5 {
                0 => on
                    .query()
                    .blocked(&units[..8])
                    .zones_of_control(&units[8..14])
                    .dearer(&units[14..], 2.0),
                1 => on.query().within(Rect::new((-15, -8), 47, 40)),
                _ => on.query(),
            };
            query.field(flow())
        };
        let Ok(mut field) = made(&on) else { continue };
        for round in 0..25 {
            for _ in 0..random.usize(..4) {
                let at = anywhere(&mut random, bounds);
                let old = *grid.get(at).unwrap();
                grid.set(at, ['#', '#', 'r', '~', '.'][random.usize(..5)]).unwrap();
                if random.u8(..4) == 0 {
                    grid.set(at, old).unwrap();
                }
            }
            if seed % 13 == 5 && round % 3 == 0 {
                let link = Link::one_way(
                    anywhere(&mut random, bounds),
                    anywhere(&mut random, bounds),
                    1.0,
                );
                on.links().first().map(|&it| on.remove_link(it));
                on.add_link(link).ok();
            }
            let fresh = made(&on);
            assert_eq!(field.recompute(&on, flow()).err(), fresh.as_ref().err().cloned());
            if let Ok(fresh) = fresh {
                assert_same(&field, &fresh, &format!("seed {seed}, round {round}"));
            }
        }
    }
}

#[test]
fn an_edit_that_is_undone_or_far_off_takes_a_field_little_work() {
    let bounds = Rect::new((0, 0), 400, 400);
    let mut grid = country(bounds, |at| if at.x < 3 { '.' } else { tile(1, at) });
    let on = Pathfinder::new(Finder::AStar, &grid, WEIGHTS);
    let mut field = on.field((0, 0)).unwrap();
    assert_eq!(field.expanded(), 400 * 400);
    for edits in [&[((1, 1), '#'), ((1, 1), '.')][..], &[((396, 397), '#')], &[((390, 390), 'r')]] {
        for &(at, tile) in edits {
            grid.set(at, tile).unwrap();
        }
        field.recompute(&on, (0, 0)).unwrap();
        assert_same(&field, &on.field((0, 0)).unwrap(), "");
        assert!(field.expanded() < 300, "{}", field.expanded());
    }
}

#[test]
fn a_field_is_made_anew_under_other_rules() {
    let grid = Grid::from_ascii("......\n......\n......\n.#....\n....##").unwrap();
    let mut on = Pathfinder::new(Finder::AStar, &grid, '.');
    let mut field = on.field((0, 0)).unwrap();
    on.set_diagonal_cost(1.0).unwrap();
    field.recompute(&on, (0, 0)).unwrap();
    assert_same(&field, &on.field((0, 0)).unwrap(), "");
}
