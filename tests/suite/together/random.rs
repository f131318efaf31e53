//! Seeded maps of every shape: followers, fields, ranges and paused searches under options.

use tilepath::{Finder, Follower, Point};

use crate::common::{
    ask::Question,
    assert_close,
    random::{Trial, seeds},
    reference::At,
};

/// The positions that a follower passes through, and what it pays on the way.
fn walk(mut unit: Follower, trial: &Trial) -> (Vec<At>, f64) {
    let (mut tiles, mut paid) = (vec![At::from(unit.tile())], 0.0);
    while !unit.has_arrived() {
        let left = unit.advance_by_cost(&trial.pathfinder, 0.04).unwrap();
        assert!(left == 0.0 || unit.has_arrived(), "it is stuck: {unit:?}");
        paid += 0.04 - left;
        tiles.push(unit.tile().into());
    }
    tiles.dedup();
    (tiles, paid)
}

#[test]
fn a_follower_pays_its_path_s_cost_and_is_mended_under_its_options() {
    let mut mended = 0;
    for seed in seeds(2500) {
        let mut trial = Trial::with_links(seed);
        let question = Question {
            max_cost: None,
            nearest: false,
            leaves_blocked_start: false,
            ..Question::new(&mut trial)
        };
        let Ok(path) = question.query(&trial.pathfinder).find_path(question.start, question.goal())
        else {
            continue;
        };
        let mut unit = Follower::on_path(&trial.pathfinder, &path).unwrap();
        assert_close(walk(unit.clone(), &trial).1, path.cost());
        unit.advance(trial.random.f64());
        let steps: Vec<Point> = path.steps().collect();
        trial.grid.set(steps[steps.len() / 2], '#').unwrap();
        trial.edit();
        if seed % 2 == 0 {
            unit = postcard::from_bytes(&postcard::to_allocvec(&unit).unwrap()).unwrap();
        }
        let reference = question.reference(&trial);
        let (here, was_broken) = (At::from(unit.tile()), !unit.is_walkable(&trial.pathfinder));
        let can_arrive = reference.can_stand(here)
            && reference.costs_from(here).contains_key(&path.end().into());
        assert_eq!(unit.mend(&trial.pathfinder).is_ok(), can_arrive, "{question:?}");
        if can_arrive && reference.passages.values().all(|&cost| cost > 0.0) {
            let tiles = walk(unit, &trial).0;
            let is_legal = |pair: &[At]| reference.moves(pair[0]).iter().any(|it| it.0 == pair[1]);
            assert!(
                tiles.windows(2).all(is_legal) && path.end() == tiles[tiles.len() - 1],
                "{question:?}: {tiles:?}"
            );
            mended += usize::from(was_broken);
        }
    }
    assert!(mended > 400, "{mended}");
}

#[test]
fn a_recomputed_field_is_the_one_that_its_query_would_make() {
    let mut compared = 0;
    for seed in seeds(240) {
        let mut trial = Trial::with_links(seed);
        let question =
            Question { turn_cost: 0.0, leaves_blocked_start: false, ..Question::new(&mut trial) };
        let Ok(mut field) = question.query(&trial.pathfinder).field(question.goal()) else {
            continue;
        };
        for _ in 0..4 {
            trial.edit();
            trial.edit_links();
            let recomputed = field.recompute(&trial.pathfinder, question.goal());
            let fresh = question.query(&trial.pathfinder).field(question.goal());
            assert_eq!(recomputed.err().as_ref(), fresh.as_ref().err());
            let Ok(fresh) = fresh else { continue };
            for at in trial.grid.bounds().points() {
                assert_eq!(
                    (field.cost(at), field.next_step(at)),
                    (fresh.cost(at), fresh.next_step(at)),
                    "{at} {question:?}"
                );
            }
            compared += 1;
        }
    }
    assert!(compared > 1000, "{compared}");
}

#[test]
fn a_field_s_direction_never_leads_into_a_wall() {
    let mut arrived = 0;
    for seed in seeds(600) {
        let mut trial = Trial::with_links(seed);
        let (goal, tiling) = (trial.end(), trial.pathfinder.tiling());
        let Ok(field) = trial.pathfinder.field(goal) else { continue };
        for stride in [0.03, 0.08, 0.25].repeat(6) {
            let mut at = tiling.centre_of(trial.end()).map(|it| it + trial.random.f64() - 0.5);
            let mut steps = 0;
            while let Some(way) =
                field.direction(at).filter(|_| trial.grid.bounds().contains(tiling.tile_at(at)))
            {
                let from = At::from(tiling.tile_at(at));
                at = [0, 1].map(|axis| at[axis] + way[axis] * stride);
                let image = tiling.tile_at(at);
                let to = trial.reference.shift(from, (image - from).into());
                assert!(trial.reference.can_stand(to), "{at:?} by {stride} to {goal:?}");
                at = [0, 1].map(|axis| {
                    at[axis] + tiling.centre_of(to)[axis] - tiling.centre_of(image)[axis]
                });
                arrived += usize::from(to == goal);
                steps += 1;
                assert!(steps < 100_000, "{at:?} by {stride} to {goal:?}");
            }
        }
    }
    assert!(arrived > 3000, "{arrived}");
}

#[test]
fn a_range_s_paths_by_the_ruler_are_those_of_find_path() {
    let mut compared = 0;
    for seed in seeds(360) {
        let mut trial = Trial::with_links(seed);
        let question = Question { turn_cost: 0.0, nearest: false, ..Question::new(&mut trial) };
        let query = question.query(&trial.pathfinder).ruler();
        let Ok(range) = query.range(question.start, 9.0) else { continue };
        // Ways that tie by a free link may be met in either order.
        let has_free_links = trial.reference.passages.values().any(|&cost| cost == 0.0);
        for (at, _) in range.iter().step_by(5).filter(|_| !has_free_links) {
            assert_eq!(
                range.path_to(at),
                query.find_path(question.start, at).ok(),
                "{at} {question:?}"
            );
            compared += 1;
        }
    }
    assert!(compared > 2000, "{compared}");
}

#[test]
fn a_paused_search_names_the_cause_that_find_path_does() {
    let mut failed = 0;
    for seed in seeds(1500) {
        let mut trial = Trial::with_links(seed);
        trial.pathfinder.set_finder([Finder::AStar, Finder::Jps][seed as usize % 2]);
        trial.pathfinder.keep_prepared().unwrap();
        let (corner, question) = (trial.tile(), Question::new(&mut trial));
        let around = |a: i32, b: i32| [a.min(b) - 9, a.max(b) + 9];
        let ([left, right], [top, bottom]) =
            (around(corner.0, question.start.0), around(corner.1, corner.1));
        let question = Question { area: Some(((left, top), (right, bottom))), ..question };
        let query = question.query(&trial.pathfinder);
        let mut search = query.search(question.start, question.goal()).unwrap();
        let paused = (0..)
            .find_map(|_| search.advance(&trial.pathfinder, 1 + seed % 7).transpose())
            .unwrap();
        let facts = |path: tilepath::Path| (path.shortfall(), path);
        failed += usize::from(paused.is_err());
        assert_eq!(paused.map(facts), query.find_path(question.start, question.goal()).map(facts));
    }
    assert!(failed > 300, "{failed}");
}
