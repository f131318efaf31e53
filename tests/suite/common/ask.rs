//! A random question, with options, and what the reference says about its answer.

use std::collections::BTreeMap;

use tilepath::{Diagonal, Error, Finder, Goal, Path, Pathfinder, Query, Rect};

use super::{
    assert_close,
    random::Trial,
    reference::{At, Reference, tile_weight},
};

pub fn squared_distance(a: At, b: At) -> i128 {
    (i128::from(a.0) - i128::from(b.0)).pow(2) + (i128::from(a.1) - i128::from(b.1)).pow(2)
}

fn is_marked((x, y): At) -> bool {
    (x * 31 + y * 17) % 11 == 0
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Tiles,
    Matching,
    NextTo,
    /// Next to a rectangle, whose tiles are the targets.
    Building,
    InRange(f64),
    InSight(f64),
}

#[derive(Clone, Debug)]
pub struct Question {
    pub start: At,
    pub kind: Kind,
    pub targets: Vec<At>,
    pub blocked: Vec<At>,
    pub dearer: Vec<At>,
    pub no_stop: Vec<At>,
    pub zones: Vec<At>,
    pub area: Option<(At, At)>,
    pub max_cost: Option<f64>,
    pub turn_cost: f64,
    pub nearest: bool,
    pub leaves_blocked_start: bool,
}

impl Question {
    pub fn new(trial: &mut Trial) -> Self {
        let range = [0.0, 1.5, 4.0, 9.0][trial.random.usize(..4)];
        let kinds = [
            Kind::Tiles,
            Kind::Tiles,
            Kind::Tiles,
            Kind::Matching,
            Kind::NextTo,
            Kind::InRange(range),
            Kind::InSight(range),
        ];
        let kind = kinds[trial.random.usize(..kinds.len())];
        let count = match kind {
            Kind::Tiles => [1, 1, 1, 3, 20][trial.random.usize(..5)],
            Kind::Matching => 0,
            _ => 1,
        };
        let (start, targets): (At, Vec<At>) =
            (trial.end(), (0..count).map(|_| trial.end()).collect());
        let mut units = |also: Option<At>| match trial.random.u8(..5) {
            0 => (0..=(trial.grid.width() * trial.grid.height() / 25))
                .map(|_| trial.tile())
                .chain(also)
                .chain([start])
                .collect(),
            _ => Vec::new(),
        };
        let (blocked, dearer, no_stop) =
            (units(targets.first().copied()), units(None), units(None));
        let (a, b) = (trial.tile(), trial.tile());
        let area = (
            (a.0.min(b.0).min(start.0), a.1.min(start.1) - 2),
            (a.0.max(b.0) + 3, b.1.max(a.1).max(start.1) + 2),
        );
        let mut sometimes = |in_every: u8| trial.random.u8(..in_every) == 0;
        let question = Self {
            zones: Vec::new(),
            area: sometimes(6).then_some(area),
            max_cost: sometimes(5).then_some(if sometimes(2) { 4.0 } else { 14.5 }),
            turn_cost: if sometimes(6) { 0.75 } else { 0.0 },
            nearest: kind != Kind::Matching && sometimes(2),
            leaves_blocked_start: sometimes(3),
            start,
            kind,
            targets,
            blocked,
            dearer,
            no_stop,
        };
        if trial.is_shaped() { question.with_later_rules(trial) } else { question }
    }

    /// Now and then adds zones of control, or makes the target a building.
    fn with_later_rules(mut self, trial: &mut Trial) -> Self {
        if trial.random.u8(..4) == 0 {
            self.zones =
                (0..=trial.grid.bounds().points().count() / 12).map(|_| trial.tile()).collect();
        }
        if self.kind == Kind::NextTo && trial.random.bool() {
            let building = Rect::new(self.targets[0], trial.random.usize(1..4), 2);
            let (reference, first) = (&trial.reference, self.targets[0]);
            if building.points().all(|at| {
                trial.grid.bounds().contains(at)
                    && reference.floor(at.into()) == reference.floor(first)
            }) {
                (self.kind, self.targets) =
                    (Kind::Building, building.points().map(At::from).collect());
            }
        }
        self
    }

    pub fn to_tile(&self, goal: At) -> Self {
        Self { kind: Kind::Tiles, targets: vec![goal], ..self.clone() }
    }

    pub fn without_goal(&self) -> Self {
        Self { kind: Kind::Matching, targets: Vec::new(), ..self.clone() }
    }

    pub fn goal(&self) -> Goal<'static> {
        match (self.kind, &self.targets[..]) {
            (Kind::Tiles, &[only]) => only.into(),
            (Kind::Tiles, all) => Goal::any_of(all),
            (Kind::Matching, _) => Goal::matching(|at| is_marked(at.into())),
            (Kind::NextTo, all) => Goal::next_to(all[0]),
            (Kind::Building, all) => Goal::next_to(Rect::between(all[0], all[all.len() - 1])),
            (Kind::InRange(range), all) => Goal::in_range(all[0], range),
            (Kind::InSight(range), all) => Goal::in_sight(all[0], range, |at| is_marked(at.into())),
        }
    }

    pub fn query<'a>(&self, pathfinder: &'a Pathfinder) -> Query<'a> {
        let mut query = pathfinder
            .query()
            .blocked(&self.blocked)
            .dearer(&self.dearer, 2.5)
            .zones_of_control(&self.zones)
            .no_stopping(&self.no_stop);
        if let Some((min, max)) = self.area {
            query = query.within(Rect::between(min, max));
        }
        if let Some(max_cost) = self.max_cost {
            query = query.max_cost(max_cost);
        }
        if self.nearest {
            query = query.nearest();
        }
        if self.leaves_blocked_start {
            query = query.leave_blocked_start();
        }
        query.turn_cost(self.turn_cost)
    }

    /// The trial's reference, with these options laid over it.
    pub fn reference(&self, trial: &Trial) -> Reference {
        let mut reference = trial.reference.clone();
        let own: Vec<At> = reference.square(self.start).collect();
        let is_target = |tile: &At| self.kind == Kind::Tiles && self.targets.contains(tile);
        reference.blocked = self
            .blocked
            .iter()
            .copied()
            .filter(|tile| !own.contains(tile) && !is_target(tile))
            .collect();
        reference.no_stop =
            self.no_stop.iter().copied().filter(|tile| !own.contains(tile)).collect();
        for &tile in &self.dearer {
            *reference.extra.entry(tile).or_default() += 2.5;
        }
        let is_zone = |at: &At| reference.square(*at).any(|tile| self.zones.contains(&tile));
        let held = reference.positions().filter(|at| *at != self.start && is_zone(at)).collect();
        reference.held = held;
        (reference.area, reference.turn_cost) = (self.area, self.turn_cost);
        reference
    }

    pub fn can_start(&self, reference: &Reference) -> bool {
        let can_escape =
            reference.grid.bounds().contains(self.start) && reference.is_in_area(self.start);
        reference.can_stand(self.start) || self.leaves_blocked_start && can_escape
    }

    /// Whether a unit that may stop at `at` has arrived there.
    pub fn is_met(&self, reference: &Reference, at: At) -> bool {
        let Some(&target) = self.targets.first().filter(|_| self.kind != Kind::Tiles) else {
            return if self.kind == Kind::Tiles {
                self.targets.contains(&at)
            } else {
                is_marked(at)
            };
        };
        if self.kind == Kind::Building {
            return !reference.square(at).any(|tile| self.targets.contains(&tile))
                && self.targets.iter().any(|&tile| self.is_near(reference, at, tile));
        }
        self.is_near(reference, at, target)
    }

    fn is_near(&self, reference: &Reference, at: At, target: At) -> bool {
        let least =
            reference.square(at).map(|tile| reference.remoteness(tile, target)).min().unwrap();
        let mut hands =
            reference.square(at).filter(|&tile| reference.remoteness(tile, target) == least);
        let distance = (least.1 as f64).sqrt();
        let is_floor = |tile: At| reference.grid.get(tile).copied().and_then(tile_weight).is_some();
        reference.grid.bounds().contains(target)
            && least.0 == 0
            && hands.any(|hand| match self.kind {
                Kind::InRange(range) => distance <= range,
                Kind::InSight(range) => {
                    distance <= range
                        && reference.line_is_clear(hand, target, true, &|at| !is_marked(at))
                }
                _ => {
                    let reach = if reference.diagonal == Diagonal::Never { 1.1 } else { 1.5 };
                    (0.5..reach).contains(&distance)
                        && reference.passes(hand, target, true, &is_floor)
                }
            })
    }

    pub fn truth(&self, trial: &Trial) -> Truth<'_> {
        let reference = self.reference(trial);
        let mut costs = if self.can_start(&reference) {
            reference.costs_from(self.start)
        } else {
            BTreeMap::new()
        };
        costs.retain(|&at, cost| {
            reference.can_stop(at) && self.max_cost.is_none_or(|limit| *cost <= limit + 1e-9)
        });
        Truth { question: self, steps: reference.steps_from(self.start), reference, costs }
    }
}

pub struct Truth<'a> {
    question: &'a Question,
    pub reference: Reference,
    /// Of every position that a path may end at.
    costs: BTreeMap<At, f64>,
    steps: BTreeMap<At, f64>,
}

impl Truth<'_> {
    fn distance(&self, at: At) -> Option<(i32, i128)> {
        self.question.targets.iter().map(|&target| self.reference.remoteness(at, target)).min()
    }

    fn arrivals(&self) -> Vec<At> {
        self.costs.keys().copied().filter(|&at| self.question.is_met(&self.reference, at)).collect()
    }

    /// Panics unless the answer holds on the map. It need not be the best one.
    #[track_caller]
    pub fn check_holds(&self, answer: &Result<Path, Error>) {
        let question = self.question;
        let Ok(path) = answer else {
            let must_fail =
                self.arrivals().is_empty() && (!question.nearest || self.costs.is_empty());
            return assert!(
                must_fail && matches!(answer, Err(Error::NoPath(_))),
                "{question:?}: {answer:?}"
            );
        };
        self.reference.check(path);
        assert_eq!(path.start(), question.start);
        assert!(self.costs.contains_key(&path.end().into()), "{question:?}: {path:?}");
        assert!(question.max_cost.is_none_or(|limit| path.cost() <= limit + 1e-7));
        let arrived = question.is_met(&self.reference, path.end().into());
        assert_eq!(path.shortfall().is_none(), arrived, "{question:?}: {path:?}");
        assert!(
            arrived || question.nearest && self.arrivals().is_empty(),
            "{question:?}: {path:?}"
        );
    }

    /// Panics unless the answer is what its finder promises.
    #[track_caller]
    pub fn check(&self, finder: Finder, answer: &Result<Path, Error>) {
        let question = self.question;
        if let (Finder::ThetaStar, Some(max_cost)) = (finder, question.max_cost) {
            // Its straight lines can afford more than steps can.
            let Ok(path) = answer else { return self.check_holds(answer) };
            assert!(path.cost() <= max_cost + 1e-7);
            assert!(path.shortfall().is_none() || self.arrivals().is_empty());
            return self.reference.check(path);
        }
        self.check_holds(answer);
        let Ok(path) = answer else { return };
        let (mut ends, end) = (self.arrivals(), At::from(path.end()));
        if ends.is_empty() {
            let least = self.costs.keys().map(|&at| self.distance(at)).min();
            ends =
                self.costs.keys().copied().filter(|&at| Some(self.distance(at)) == least).collect();
        }
        assert!(ends.contains(&end), "{finder} {question:?}: {path:?}");
        let goal = At::from(path.goal());
        assert!(self.distance(end).map_or(goal == end, |least| question.targets.contains(&goal)
            && self.reference.remoteness(end, goal) == least));
        let least = |measure: &BTreeMap<At, f64>| {
            ends.iter().map(|at| measure[at]).fold(f64::MAX, f64::min)
        };
        match finder {
            Finder::AStar | Finder::Dijkstra | Finder::Jps => {
                assert_close(path.cost(), least(&self.costs));
            }
            Finder::Bfs | Finder::BiBfs if question.max_cost.is_none() => {
                assert_eq!(
                    path.steps().count() - 1,
                    least(&self.steps) as usize,
                    "{finder} {question:?}"
                );
            }
            _ => {}
        }
    }
}
