//! Walks under every rule and option: weights, links, thin walls, floors and diamonds.
//!
//! Each random map is laid out again as one plain floor of squares, where [`Ground`] can judge it.

#![allow(clippy::float_cmp, reason = "places are copied, and not worked out again")]

use std::collections::BTreeMap;

use tilepath::{Error, Follower, Grid, Link, NoPath, Point, Query, Rect, Walk};

use super::ground::{At, Ground, distance};
use crate::common::{
    assert_close,
    random::{Trial, seeds},
    reference::{self, tile_weight},
};

const RADII: [f64; 7] = [0.0, 0.0, 0.2, 0.4, 0.5, 0.6, 0.9];
/// How far apart the floors are laid.
const PITCH: i32 = 60;

/// A trial that has only rules which a walk honours.
fn walkable(seed: u64) -> Option<Trial> {
    let trial = Trial::with_links(seed);
    let it = &trial.reference;
    let is_small = trial.grid.width().max(trial.grid.height()) < 40;
    (is_small && it.hex.is_none() && it.wrap.is_none() && !it.has_slopes).then_some(trial)
}

fn drop_arrows(trial: &mut Trial) {
    let is_arrow = |link: &Link| matches!(link, Link::OneWayTile { .. });
    for arrow in trial.pathfinder.links().into_iter().filter(is_arrow) {
        trial.pathfinder.remove_link(arrow);
    }
    trial.reference.arrows.clear();
}

#[derive(Debug, Default)]
struct Options {
    blocked: Vec<reference::At>,
    dearer: Vec<reference::At>,
    area: Option<Rect>,
}

impl Options {
    fn new(trial: &mut Trial) -> Self {
        let mut tiles = || {
            if trial.random.u8(..4) == 0 {
                (0..6).map(|_| trial.tile()).collect()
            } else {
                Vec::new()
            }
        };
        let (blocked, dearer) = (tiles(), tiles());
        let first = trial.grid.bounds().origin() + (1, 0);
        let area = (trial.random.u8(..6) == 0).then(|| Rect::new(first, 12, 14));
        Self { blocked, dearer, area }
    }

    fn query<'a>(&self, trial: &'a Trial) -> Query<'a> {
        let query = trial.pathfinder.query().blocked(&self.blocked).dearer(&self.dearer, 2.5);
        self.area.into_iter().fold(query, Query::within)
    }
}

struct Flat<'a> {
    trial: &'a Trial,
    ground: Ground,
    weights: BTreeMap<reference::At, f64>,
    /// The squares of each entrance and exit, and the cost.
    links: Vec<(reference::At, reference::At, f64)>,
}

fn middle((x, y): reference::At) -> At {
    [f64::from(x) + 0.5, f64::from(y) + 0.5]
}

fn square(trial: &Trial, tile: reference::At) -> reference::At {
    let (x, y) = trial.reference.axial(tile);
    (x, y + PITCH * trial.reference.floor(tile))
}

impl<'a> Flat<'a> {
    /// `ends` are those of the walk, whose tiles no unit blocks.
    fn new(trial: &'a Trial, options: &Options, ends: [At; 2], radius: f64) -> Self {
        let (reference, tiling) = (&trial.reference, trial.pathfinder.tiling());
        let is_own = |tile: reference::At| {
            let floor = reference.floor(tiling.tile_at(ends[0]).into());
            ends.iter().any(|&end| tiling.tile_at(end) == tile)
                || reference.floor(tile) == floor
                    && distance(tiling.centre_of(tile), ends[0]) < radius
        };
        let extra = |tile| 2.5 * options.dearer.iter().filter(|&&it| it == tile).count() as f64;
        let weight = |tile: reference::At| {
            let is_shut = options.blocked.contains(&tile) && !is_own(tile)
                || options.area.is_some_and(|area| !area.contains(tile));
            Some(tile_weight(*trial.grid.get(tile)?).filter(|_| !is_shut)? + extra(tile))
        };
        let squares = reference.positions().map(|tile| (square(trial, tile), weight(tile)));
        let weights: BTreeMap<_, _> = squares.filter_map(|it| Some((it.0, it.1?))).collect();
        let first = square(trial, trial.grid.bounds().origin().into());
        let first = Point::new(first.0 - 1, first.1 - 30);
        let grid = Grid::from_fn(64, 240, |at| {
            if weights.contains_key(&(at + first).into()) { '.' } else { '#' }
        });
        let mut ground =
            Ground { grid: grid.unwrap().with_origin(first).unwrap(), ..Ground::new(0, 1) };
        for &(a, b) in reference.walls.iter().filter(|it| it.0 < it.1) {
            let (a, b) = (square(trial, a), square(trial, b));
            let corner = [a.0.max(b.0), a.1.max(b.1)].map(f64::from);
            let along = if a.0 == b.0 { [1.0, 0.0] } else { [0.0, 1.0] };
            ground.thin_walls.push([corner, [corner[0] + along[0], corner[1] + along[1]]]);
        }
        let usable =
            reference.passages.iter().filter(|it| weight(it.0.0).and(weight(it.0.1)).is_some());
        let links =
            usable.map(|(&(a, b), cost)| (square(trial, a), square(trial, b), cost + extra(b)));
        Self { trial, ground, links: links.collect(), weights }
    }

    fn position(&self, real: At) -> At {
        let (tiling, it) = (self.trial.pathfinder.tiling(), &self.trial.reference);
        let bounds = self.trial.grid.bounds();
        let row = tiling
            .tile_at(real)
            .y
            .clamp(bounds.origin().y, bounds.origin().y + bounds.height() as i32 - 1);
        let tile = (bounds.origin().x, row);
        let [dx, dy] = [0, 1].map(|axis| real[axis] - tiling.centre_of(tile)[axis]);
        let offset =
            it.diamonds.map_or([dx, dy], |_| [dx + dy, dy - dx].map(|it| it / 2_f64.sqrt()));
        [0, 1].map(|axis| middle(square(self.trial, tile))[axis] + offset[axis])
    }

    /// Cuts the leg at each line of the grid. Along one, the lighter side counts.
    fn cost(&self, a: At, b: At) -> f64 {
        let piece = |pair: &[f64]| {
            let share = pair[0].midpoint(pair[1]);
            let near = |axis: usize| {
                [-4e-9, 4e-9].map(|it| (a[axis] + (b[axis] - a[axis]) * share + it).floor() as i32)
            };
            let weights =
                near(0).into_iter().flat_map(|x| near(1).map(|y| self.weights.get(&(x, y))));
            weights.flatten().copied().reduce(f64::min).unwrap_or(0.0) * (pair[1] - pair[0])
        };
        super::ground::cuts(a, b).windows(2).map(piece).sum::<f64>() * distance(a, b)
    }

    /// Panics unless the walk is legal and its cost true. A first leg that frees the disc is spared.
    #[track_caller]
    fn check(&self, walk: &Walk) {
        let mut cost = 0.0;
        for (number, part) in walk.parts().enumerate() {
            let mut points: Vec<At> = part.iter().map(|&it| self.position(it)).collect();
            cost += points.windows(2).map(|leg| self.cost(leg[0], leg[1])).sum::<f64>();
            if number == 0 && !self.ground.is_clear(points[0], points[0], walk.radius()) {
                assert!(self.ground.is_clear(points[0], points[1], 0.0), "{walk:?}");
                points.remove(0);
            }
            points.extend((points.len() == 1).then(|| points[0]));
            assert!(self.ground.can_walk(&points, walk.radius()), "{points:?} of {walk:?}");
        }
        let parts: Vec<&[At]> = walk.parts().collect();
        for ((from, to), pair) in walk.links().zip(parts.windows(2)) {
            let squares = [from, to].map(|it| square(self.trial, it.into()));
            cost += self.links.iter().find(|it| [it.0, it.1] == squares).unwrap().2;
            for (end, square) in [pair[0][pair[0].len() - 1], pair[1][0]].into_iter().zip(squares) {
                let reach = if walk.radius() > 0.5 { 0.71 } else { 1e-9 };
                assert!(distance(self.position(end), middle(square)) < reach, "{walk:?}");
            }
        }
        assert!((walk.cost() - cost).abs() < 1e-6 * cost.max(1.0), "{cost}: {walk:?}");
    }

    /// The least cost among some places, where `leg` prices a move on foot and links join middles.
    fn least(
        &self,
        places: &[At],
        radius: f64,
        leg: impl Fn(At, At) -> Option<f64>,
    ) -> Option<f64> {
        let mut open: Vec<(f64, At)> = places[1..].iter().map(|&at| (f64::INFINITY, at)).collect();
        open.retain(|it| self.ground.is_clear(it.1, it.1, radius));
        let (mut cost, mut at) = (0.0, places[0]);
        while at != places[1] {
            for (best, next) in &mut open {
                let links =
                    self.links.iter().filter(|it| middle(it.0) == at && middle(it.1) == *next);
                *best = links
                    .map(|it| it.2)
                    .chain(leg(at, *next))
                    .fold(*best, |best, it| best.min(cost + it));
            }
            let least = (0..open.len()).min_by(|&a, &b| open[a].0.total_cmp(&open[b].0))?;
            (cost, at) = Some(open.swap_remove(least)).filter(|it| it.0.is_finite())?;
        }
        Some(cost)
    }

    /// The cheapest steps between middles that the disc fits, with a leg to and from the ends' own.
    fn by_steps(&self, [start, goal]: [At; 2], radius: f64) -> Option<f64> {
        let places: Vec<At> =
            [start, goal].into_iter().chain(self.weights.keys().map(|&it| middle(it))).collect();
        // A point needs a side of a thin wall, so it cannot graze the end of one.
        let radius = if self.ground.thin_walls.is_empty() { radius } else { radius.max(1e-6) };
        self.least(&places, radius, |a, b| {
            let reach = if a == start || b == goal { 0.5 } else { 1.0 };
            let is_next = (a[0] - b[0]).abs().max((a[1] - b[1]).abs()) <= reach;
            (is_next && self.ground.is_clear(a, b, radius) && self.ground.is_clear(a, a, radius))
                .then(|| self.cost(a, b))
        })
    }
}

/// Usually a place where the disc may fit, and now and then any place.
fn position(trial: &mut Trial) -> At {
    let (tile, is_central) = (trial.end(), trial.random.bool());
    let centre = trial.pathfinder.tiling().centre_of(tile);
    centre.map(|it| if is_central { it } else { it + 0.7 * (trial.random.f64() - 0.5) })
}

#[test]
fn a_walk_is_legal_and_no_dearer_than_steps_or_on_even_ground_than_any_way() {
    let (mut weighted, mut even, mut linked) = (0, 0, 0);
    for (seed, radius) in seeds(900).zip(RADII.into_iter().cycle()) {
        let Some(mut trial) = walkable(seed) else { continue };
        for _ in 0..3 {
            trial.edit();
            trial.edit_links();
            drop_arrows(&mut trial);
            let (options, ends) =
                (Options::new(&mut trial), [position(&mut trial), position(&mut trial)]);
            let (flat, query) = (Flat::new(&trial, &options, ends, radius), options.query(&trial));
            let (found, [start, goal]) =
                (query.find_walk(ends[0], ends[1], radius), ends.map(|it| flat.position(it)));
            let case = format!("{ends:?} at {radius}, {options:?}: {found:?}");
            if !(flat.ground.is_clear(start, start, radius)
                && flat.ground.is_clear(goal, goal, radius))
            {
                assert!(
                    matches!(found, Err(Error::NoPath(it)) if it != NoPath::Unreachable),
                    "{case}"
                );
                continue;
            }
            let (cost, steps) =
                (found.as_ref().ok().map(Walk::cost), flat.by_steps([start, goal], radius));
            assert!(
                steps.is_none_or(|steps| cost.is_some_and(|it| it <= steps + 1e-5)),
                "{steps:?}, {case}"
            );
            let Ok(walk) = &found else { continue };
            flat.check(walk);
            assert_eq!([walk.points()[0], walk.points()[walk.points().len() - 1]], ends);
            let left =
                Follower::on_walk(walk).advance_by_cost(&trial.pathfinder, walk.cost() + 1.0);
            assert!((left.unwrap() - 1.0).abs() < 1e-6, "{case}");
            let limited = |share: f64| {
                query.clone().max_cost(walk.cost() * share).find_walk(ends[0], ends[1], radius)
            };
            assert_eq!(limited(1.0).as_ref(), Ok(walk), "{case}");
            assert!(walk.cost() == 0.0 || limited(0.9) == Err(NoPath::CostLimit.into()), "{case}");
            linked += walk.links().count();
            if flat.weights.values().any(|&it| it != 1.0)
                || trial.grid.iter().any(|it| "rt".contains(*it.1))
            {
                weighted += 1;
                continue;
            }
            let kept_off =
                if flat.ground.thin_walls.is_empty() { radius } else { radius.max(1e-6) };
            let mut places = vec![start, goal];
            places.extend(flat.links.iter().flat_map(|it| [middle(it.0), middle(it.1)]));
            places.extend(flat.ground.places_round_corners(kept_off));
            if places.len() < 300 {
                let leg =
                    |a: At, b: At| flat.ground.is_clear(a, b, kept_off).then(|| distance(a, b));
                let (least, margin) =
                    (flat.least(&places, kept_off, leg), if radius > 0.0 { 1.014 } else { 1.0 });
                assert!(
                    least.is_none_or(|it| walk.cost() <= it * margin + 1e-6),
                    "{least:?}, {case}"
                );
                even += 1;
            }
        }
    }
    assert!(weighted > 500 && even > 150 && linked > 100, "{weighted}, {even}, {linked}");
}

#[test]
fn nearest_leads_as_near_as_the_disc_fits_and_frees_one_that_is_pressed_to_a_wall() {
    let (mut short, mut freed) = (0, 0);
    for (seed, radius) in seeds(700).zip(RADII.into_iter().cycle()) {
        let Some(mut trial) = walkable(seed) else { continue };
        trial.edit();
        drop_arrows(&mut trial);
        let (options, ends) =
            (Options::new(&mut trial), [position(&mut trial), position(&mut trial)]);
        let (flat, query) = (Flat::new(&trial, &options, ends, radius), options.query(&trial));
        let plain = query.find_walk(ends[0], ends[1], radius);
        let found = query.clone().nearest().find_walk(ends[0], ends[1], radius);
        let case = format!("{ends:?} at {radius}, {options:?}: {found:?}");
        let Ok(walk) = &found else {
            let start = flat.position(ends[0]);
            assert!(found == plain && !flat.ground.is_clear(start, start, radius), "{case}");
            continue;
        };
        flat.check(walk);
        let end = walk.points()[walk.points().len() - 1];
        assert!(plain.is_err() || plain == found, "{case}");
        assert_eq!(walk.shortfall().is_none(), end == ends[1], "{case}");
        let mut unit = Follower::on_walk(walk);
        assert!(unit.is_walkable(&trial.pathfinder), "{case}");
        freed += usize::from(plain == Err(NoPath::StartTooTight.into()));
        if walk.shortfall().is_none() || trial.reference.floors > 1 || !options.blocked.is_empty() {
            continue;
        }
        // No place that the disc can go on to is nearer.
        let gap = distance(end, ends[1]);
        let mut random = fastrand::Rng::with_seed(seed);
        for _ in 0..40 {
            let other = ends[1].map(|it| it + gap * (2.0 * random.f64() - 1.0));
            let is_nearer = distance(other, ends[1]) < gap - 0.02;
            assert!(
                !is_nearer || query.find_walk(end, other, radius).is_err(),
                "{other:?}: {case}"
            );
            short += 1;
        }
    }
    assert!(short > 4000 && freed > 20, "{short}, {freed}");
}

#[test]
fn a_saved_follower_takes_links_and_is_mended_under_its_walk_s_options() {
    let mut mended = 0;
    for (seed, radius) in seeds(1200).zip(RADII.into_iter().cycle()) {
        let Some(mut trial) = walkable(seed) else { continue };
        drop_arrows(&mut trial);
        let (options, ends) =
            (Options::new(&mut trial), [position(&mut trial), position(&mut trial)]);
        let Ok(walk) = options.query(&trial).find_walk(ends[0], ends[1], radius) else { continue };
        let loaded: Walk = postcard::from_bytes(&postcard::to_allocvec(&walk).unwrap()).unwrap();
        assert_eq!((&loaded, loaded.cost()), (&walk, walk.cost()));
        let mut unit = Follower::on_walk(&loaded);
        assert_close(unit.remaining_length(), walk.length());
        for _ in 0..4 {
            unit.advance(trial.random.f64());
            assert!(unit.is_walkable(&trial.pathfinder), "{unit:?}");
            let mut ahead = unit.clone();
            ahead.advance(unit.remaining_length() * 0.6);
            let _ = trial.grid.set(ahead.tile(), '#');
            trial.edit();
            trial.edit_links();
            drop_arrows(&mut trial);
            if seed % 2 == 0 {
                unit = serde_json::from_str(&serde_json::to_string(&unit).unwrap()).unwrap();
            }
            let (was_broken, flat) =
                (!unit.is_walkable(&trial.pathfinder), Flat::new(&trial, &options, ends, radius));
            let (here, answer) = (unit.position(), unit.mend(&trial.pathfinder));
            if options.blocked.is_empty() {
                let fresh = options.query(&trial).find_walk(here, ends[1], radius);
                assert_eq!(answer.is_ok(), fresh.is_ok(), "{fresh:?} from {here:?}: {unit:?}");
            }
            if answer.is_err() {
                break;
            }
            let points: Vec<At> = [here].into_iter().chain(unit.remaining_points()).collect();
            assert!(distance(points[points.len() - 1], ends[1]) < 1e-9);
            for leg in points.windows(2) {
                let [a, b] = [leg[0], leg[1]].map(|it| flat.position(it));
                let is_link = flat
                    .links
                    .iter()
                    .any(|it| distance(middle(it.0), a).max(distance(middle(it.1), b)) < 0.71);
                assert!(is_link || flat.ground.is_clear(a, b, radius), "{leg:?} of {unit:?}");
            }
            mended += usize::from(was_broken);
        }
    }
    assert!(mended > 400, "{mended}");
}
