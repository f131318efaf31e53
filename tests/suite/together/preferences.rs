//! Ground to avoid, a facing to start from, and limits on a plan.

use std::collections::BTreeMap;

use tilepath::{Diagonal, Error, Finder, Follower, Grid, NoPath, Path, Pathfinder, Point};

use crate::common::{
    ask::Question,
    assert_close, grid,
    random::{Trial, seeds},
    reference::{At, Reference},
};

/// A question with tiles to avoid, and a reference in which those are dearer instead.
fn wary(trial: &mut Trial) -> (Question, Vec<At>, Reference) {
    let question = Question { max_cost: None, nearest: false, ..Question::new(trial) };
    let tiles: Vec<At> =
        (0..trial.grid.bounds().points().count() / 5).map(|_| trial.tile()).collect();
    let dearer = [question.dearer.clone(), tiles.clone()].concat();
    let reference = Question { dearer, ..question.clone() }.reference(trial);
    (question, tiles, reference)
}

fn paid_by_follower(pathfinder: &Pathfinder, path: &Path) -> f64 {
    let unit = Follower::on_path(pathfinder, path).unwrap();
    let mut unit: Follower = postcard::from_bytes(&postcard::to_allocvec(&unit).unwrap()).unwrap();
    path.cost() + 1.0 - unit.advance_by_cost(pathfinder, path.cost() + 1.0).unwrap()
}

#[test]
fn a_path_is_chosen_with_its_penalties_and_paid_without() {
    let mut paths = 0;
    for seed in seeds(500) {
        let mut trial = Trial::with_links(seed);
        trial.pathfinder.set_finder([Finder::AStar, Finder::Jps][seed as usize % 2]);
        if seed % 3 == 0 {
            trial.pathfinder.keep_prepared().unwrap();
        }
        trial.edit();
        let (question, tiles, dearer) = wary(&mut trial);
        let (pathfinder, start) = (&trial.pathfinder, question.start);
        let query = question.query(pathfinder).avoid(&tiles, 2.5);
        let twin = question.query(pathfinder).dearer(&tiles, 2.5).find_path(start, question.goal());
        let found = query.find_path(start, question.goal());
        assert_eq!(found.as_ref().err(), twin.as_ref().err());
        let (Ok(path), Ok(twin)) = (found, twin) else { continue };
        question.reference(&trial).check(&path);
        if dearer.can_stand(start) {
            assert_close(dearer.price(&path).unwrap(), twin.cost());
            assert_close(paid_by_follower(pathfinder, &path), path.cost());
        }
        let mut search = query.search(start, question.goal()).unwrap();
        let paused = (0..).find_map(|_| search.advance(pathfinder, 5).unwrap()).unwrap();
        assert_close(paused.cost(), query.check(&paused).unwrap());
        if let Ok(smooth) = query.smooth(&path) {
            assert_close(smooth.cost(), query.check(&smooth).unwrap());
            assert!(dearer.price(&smooth).unwrap() <= dearer.price(&path).unwrap() + 1e-7);
        }
        paths += 1;
    }
    assert!(paths > 400, "{paths}");
}

/// The least cost with penalties to each position, among the ways that `budget` pays for.
fn best_within(plain: &Reference, dearer: &Reference, start: At, budget: f64) -> BTreeMap<At, f64> {
    let mut known: BTreeMap<_, Vec<(f64, f64)>> = BTreeMap::new();
    let mut waiting = std::collections::VecDeque::from([(start, None, 0.0, 0.0)]);
    let mut best = BTreeMap::new();
    while let Some((at, heading, spent, total)) = waiting.pop_front() {
        let ways = known.entry((at, heading)).or_default();
        if spent > budget + 1e-9 || ways.iter().any(|it| it.0 < spent + 1e-9 && it.1 < total + 1e-9)
        {
            continue;
        }
        ways.push((spent, total));
        let least = best.entry(at).or_insert(total);
        *least = total.min(*least);
        for ((to, cost, step), (_, more, _)) in plain.moves(at).into_iter().zip(dearer.moves(at)) {
            let (turn, heading) =
                (plain.turn(heading, step), step.filter(|_| plain.turn_cost > 0.0));
            waiting.push_back((to, heading, spent + cost + turn, total + more + turn));
        }
    }
    best.retain(|&at, _| plain.can_stop(at));
    best
}

#[test]
fn ranges_and_plans_reach_as_far_by_the_safest_ways() {
    let (mut ways, mut plans) = (0, 0);
    for seed in seeds(250) {
        let mut trial = Trial::with_links(seed);
        let (question, tiles, dearer) = wary(&mut trial);
        // A range has no goal, so the goal's tile blocks it like any other.
        let (plain, start) = (question.without_goal().reference(&trial), question.start);
        let dearer = Reference { blocked: plain.blocked.clone(), ..dearer };
        if !plain.can_stand(start) {
            continue;
        }
        let bold = question.query(&trial.pathfinder);
        let query = bold.clone().avoid(&tiles, 2.5);
        let (range, best) =
            (query.range(start, 4.5).unwrap(), best_within(&plain, &dearer, start, 4.5));
        assert_eq!(range.iter().count(), best.len());
        for (&at, &total) in &best {
            let path = range.path_to(at).unwrap();
            plain.check(&path);
            assert!(path.cost() <= 4.5 + 1e-9);
            assert_close(dearer.price(&path).unwrap(), total);
            if question.blocked.is_empty() && question.zones.is_empty() && ways % 4 == 0 {
                let trip = query.plan_turns(start, at, 4.5, 4.5).unwrap();
                assert!(
                    trip.turns() <= 1 && (dearer.price(trip.path()).unwrap() - total).abs() < 1e-4
                );
            }
            ways += 1;
        }
        let turns = [bold, query]
            .map(|it| Some(it.plan_turns(start, question.goal(), 3.0, 1.0).ok()?.turns()));
        assert_eq!(turns[0], turns[1]);
        plans += usize::from(turns[0] > Some(1));
    }
    assert!(ways > 5000 && plans > 50, "{ways}, {plans}");
}

#[test]
fn a_mended_path_still_avoids() -> Result<(), Error> {
    for (fire, safe) in [((2, 0), [2.5, 2.5]), ((2, 2), [2.5, 0.5])] {
        let mut grid = grid(".....\n.....\n.....");
        let pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
        let path = pathfinder.query().avoid([fire], 5.0).find_path((0, 1), (4, 1))?;
        let path = serde_json::from_str(&serde_json::to_string(&path).unwrap()).unwrap();
        let mut unit = Follower::on_path(&pathfinder, &path)?;
        grid.set((2, 1), '#')?;
        unit.mend(&pathfinder)?;
        assert!(unit.remaining_points().any(|at| at == safe));
        let limited = pathfinder.query().avoid([fire], 5.0).max_cost(9.0).find_path((0, 1), (4, 1));
        assert!(matches!(limited, Err(Error::Unsupported(why)) if why.contains("max_cost")));
    }
    Ok(())
}

#[test]
fn the_first_step_pays_for_turning_from_the_facing() {
    let mut turned = [0; 2];
    for seed in seeds(200) {
        let mut trial = Trial::with_links(seed);
        let (start, goal) = (trial.end(), trial.end());
        let reference = Reference { turn_cost: 1.5, ..trial.reference.clone() };
        let is_step = |it: &(At, bool)| !(it.1 && reference.diagonal == Diagonal::Never);
        let offsets: Vec<At> = reference.around(start).filter(is_step).map(|it| it.0).collect();
        let ahead = Point::from(start) + trial.random.choice(offsets).unwrap();
        let (pathfinder, heading) =
            (&trial.pathfinder, Some(reference.vector(start, ahead.into())));
        let [from, to] = [start.into(), ahead].map(|it| pathfinder.tiling().centre_of(it));
        let facing = [to[0] - from[0] + 0.1, to[1] - from[1] - 0.1];
        let query = pathfinder.query().turn_cost(1.5).facing(facing);
        let Ok(path) = query.find_path(start, goal) else { continue };
        let (least, firsts) =
            (reference.costs_facing(start, heading)[&goal], reference.costs_from(start));
        assert_close(path.cost(), least);
        assert_close(query.check(&path).unwrap(), least);
        assert_close(paid_by_follower(pathfinder, &path), least);
        let range = query.range(start, least + 0.1).unwrap();
        assert_close(range.cost(goal).unwrap(), least);
        assert_close(query.check(&range.path_to(goal).unwrap()).unwrap(), least);
        assert_close(query.plan_turns(start, goal, 1e4, 1e4).unwrap().path().cost(), least);
        for part in
            query.plan_turns(start, goal, 12.0, 12.0).iter().flat_map(tilepath::TurnPlan::moves)
        {
            assert_close(paid_by_follower(pathfinder, part), part.cost());
        }
        turned[usize::from(least > firsts[&goal] + 1e-6)] += 1;
        if trial.has_real_lengths() {
            trial.pathfinder.set_finder(Finder::ThetaStar);
            let query = trial.pathfinder.query().turn_cost(1.5).facing(facing);
            let path = query.find_path(start, goal).unwrap();
            assert_close(paid_by_follower(&trial.pathfinder, &path), path.cost());
        }
    }
    assert!(turned.iter().all(|&count| count > 25), "{turned:?}");
    let pathfinder = Pathfinder::new(Finder::AStar, &grid(".."), '.');
    for bad in [[0.0, 0.0], [f64::NAN, 1.0], [f64::INFINITY, 0.0]] {
        let answer = pathfinder.query().facing(bad).find_path((0, 0), (1, 0));
        assert!(matches!(answer, Err(Error::Invalid(_))));
    }
}

#[test]
fn a_greatest_cost_that_does_not_bind_adds_no_work_to_a_plan() -> Result<(), Error> {
    let mut random = fastrand::Rng::with_seed(1);
    let grid = Grid::from_fn(160, 160, |_| [1, 1, 2, 3][random.usize(..4)])?;
    let pathfinder = Pathfinder::with_weights(Finder::AStar, &grid, |&it| Some(f64::from(it)));
    let plan =
        |limit: f64| pathfinder.query().max_cost(limit).plan_turns((2, 2), (150, 120), 4.0, 4.0);
    let free = pathfinder.query().plan_turns((2, 2), (150, 120), 4.0, 4.0)?;
    for limit in [1e6, free.path().cost()] {
        let limited = plan(limit)?;
        assert_eq!((&limited, limited.path().expanded()), (&free, free.path().expanded()));
    }
    // A limit that binds is still kept, and a small one ends the search soon.
    let cheapest = pathfinder.find_path((2, 2), (150, 120))?.cost();
    assert!(cheapest < free.path().cost());
    assert_close(plan(cheapest + 1e-6)?.path().cost(), cheapest);
    let short = pathfinder.query().max_cost(10.0).max_expansions(1000);
    assert_eq!(short.plan_turns((2, 2), (150, 120), 4.0, 4.0), Err(NoPath::CostLimit.into()));
    Ok(())
}
