//! The search for the fewest turns.
//!
//! One number cannot say how good a way to a position is. A unit that comes early with few points
//! may be unable to cross a row of allies, where one that comes a turn later can. So a position
//! keeps every *label* that no other beats in both turn and points, and labels are visited in the
//! order of the best ending that each could still have.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashMap;

use super::{Aim, Nearest, Pace, Request, Run, estimate::Estimate};
use crate::{
    Error, NoPath, Path,
    kernel::State,
    map::{Move, VIA_LINK, VIA_NOTHING, View},
    path::{Polyline, Way},
    types::{
        cost::{Budget, fits, to_float},
        movement::Direction,
    },
};

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Label {
    at: State,
    turn: u32,
    /// In this turn. Infinite once a zone of control or overspending has ended it.
    spent: f64,
    /// Over the whole way.
    cost: f64,
    /// The same for ground to avoid.
    penalties: f64,
    /// [`VIA_NOTHING`] at the start of a turn.
    via: u8,
    /// The way that the unit faces, if turning has a cost.
    heading: u8,
    parent: u32,
    /// The label made before it with the same position and heading.
    rival: u32,
    is_beaten: bool,
    is_visited: bool,
}

/// The last turn, the points then spent with all penalties, the distance to go and the label's number.
type Rank = (u64, u64, u64, u32);

struct Planner<'a> {
    request: &'a Request<'a>,
    /// The view in which penalties count, if there are any.
    wary: Option<View<'a>>,
    /// The greatest cost of the whole way. It is infinite while the query's own is left aside.
    limit: f64,
    estimate: Estimate,
    /// Of the first turn, and of each later one.
    points: [f64; 2],
    /// How much nearer than its points would pay for a turn can bring a unit that overspends.
    overshoot: f64,
    /// The share of an estimate that is sure to be paid, and is not rounding or a tie-break.
    sure_share: f64,
    labels: Vec<Label>,
    latest: FxHashMap<(State, u8), u32>,
    queue: BinaryHeap<Reverse<Rank>>,
    /// Where the steps that could not be paid for would have led.
    refused: Vec<State>,
    expanded: u64,
}

/// The move of each turn, of which there is at least one, and the points left on arrival.
pub(crate) fn fewest_turns(
    request: &Request<'_>,
    points: [f64; 2],
) -> Result<(Vec<Path>, f64), Error> {
    let (map, aim) = (&request.world.map, reachable_aim(request)?);
    let mut overshoot = 0.0;
    if request.options.overspends {
        let step = map.positions().lightest().weight * map.rules().diagonal_length.exact;
        overshoot = map.links().passages().map(|(.., cost)| cost).fold(step, f64::max);
    }
    let mut planner = Planner {
        request,
        wary: request.options.avoids.then(|| request.view.clone().with_penalties(true)),
        limit: f64::INFINITY,
        estimate: Estimate::for_steps(request, &aim),
        points,
        overshoot,
        sure_share: 1.0
            - 1e-9
            - map.rules().diagonal_length.bias as f64 / map.positions().lightest().costs[0] as f64,
        labels: Vec::new(),
        latest: FxHashMap::default(),
        queue: BinaryHeap::new(),
        refused: Vec::new(),
        expanded: 0,
    };
    let (end, shortfall) = match planner.search_within_limit(&aim) {
        Ok(end) => (end, aim.shortfall),
        Err(cause) => (planner.nearest().ok_or(cause)?, Some(cause)),
    };
    Ok((planner.moves(end, shortfall), planner.left(&planner.labels[end as usize])))
}

/// Where units or one-way moves may seal the goal off, a plain search shows that far sooner.
fn reachable_aim(request: &Request<'_>) -> Result<Aim, Error> {
    let mut run = Run::default();
    if request.view.is_plain() && !request.world.map.is_directed() {
        run.aim.take(request)?;
        return Ok(run.aim);
    }
    let request = &Request { view: request.view.unclipped(), ..*request };
    run.begin(request, Pace::Paused)?;
    match run.advance(request, u64::MAX) {
        Err(sealed @ Error::NoPath(NoPath::Unreachable)) => Err(sealed),
        _ => Ok(run.aim),
    }
}

impl Planner<'_> {
    /// Under a greatest cost, a position must also keep each label that is merely cheaper, which
    /// makes several times the work. So the limit is left aside until it is seen to matter.
    fn search_within_limit(&mut self, aim: &Aim) -> Result<u32, NoPath> {
        let options = self.request.options;
        let found = self.search(aim);
        let is_affordable = |label: &Label| options.affords(label.cost);
        let stands = match found {
            Ok(end) => is_affordable(&self.labels[end as usize]),
            Err(cause) => cause == NoPath::ExpansionLimit || self.labels.iter().all(is_affordable),
        };
        if stands {
            return found;
        }
        self.limit = options.max_cost.unwrap_or(f64::INFINITY);
        self.labels.clear();
        self.latest.clear();
        self.queue.clear();
        self.refused.clear();
        self.search(aim)
    }

    fn search(&mut self, aim: &Aim) -> Result<u32, NoPath> {
        let (view, options) = (&self.request.view, self.request.options);
        let mut gives_up_at = u64::MAX;
        self.offer(Label {
            at: aim.origin,
            turn: 0,
            spent: 0.0,
            cost: 0.0,
            penalties: 0.0,
            via: VIA_NOTHING,
            heading: view.facing().map_or(VIA_NOTHING, Direction::number),
            parent: NONE,
            rival: NONE,
            is_beaten: false,
            is_visited: false,
        });
        while let Some(Reverse((.., number))) = self.queue.pop() {
            let label = self.labels[number as usize];
            if label.is_beaten {
                continue;
            }
            if options.max_expansions == Some(self.expanded) {
                return Err(NoPath::ExpansionLimit);
            } else if self.expanded >= gives_up_at {
                return Err(NoPath::CostLimit);
            } else if !options.affords(label.cost) {
                // The best plan may yet be cheaper than this label, so it gets as long again.
                gives_up_at = gives_up_at.min(2 * self.expanded);
            }
            self.expanded += 1;
            self.labels[number as usize].is_visited = true;
            let at = view.layout.point(label.at);
            let can_stop = view.stopping(at).is_some();
            let is_target = aim.targets.binary_search(&label.at).is_ok();
            if is_target
                || aim.targets.is_empty() && can_stop && self.request.goal.accepts(view.map, at)
            {
                return Ok(number);
            }
            if label.spent.is_finite() {
                view.moves(label.at, false, |step| self.take(number, step));
            }
            if can_stop || number == 0 {
                let (turn, via) = (label.turn + 1, VIA_NOTHING);
                self.offer(Label { turn, spent: 0.0, via, heading: via, parent: number, ..label });
            }
        }
        let is_reached =
            |at: State| (0..=VIA_NOTHING).any(|facing| self.latest.contains_key(&(at, facing)));
        Err(if !self.refused.iter().all(|&at| is_reached(at)) {
            NoPath::CostLimit
        } else if view.was_clipped() {
            NoPath::AreaLimit
        } else {
            aim.shortfall.unwrap_or(NoPath::Unreachable)
        })
    }

    fn points_of(&self, turn: u32) -> f64 {
        self.points[usize::from(turn > 0)]
    }

    fn left(&self, label: &Label) -> f64 {
        (self.points_of(label.turn) - label.spent).max(0.0)
    }

    fn take(&mut self, parent: u32, step: Move) {
        let (view, options, from) =
            (&self.request.view, self.request.options, self.labels[parent as usize]);
        let (mut price, mut heading) = (view.price(step), VIA_NOTHING);
        if options.turn_cost > 0.0 && step.via != VIA_LINK {
            heading = view.heading(step);
            price += if [heading, VIA_NOTHING].contains(&from.heading) {
                0.0
            } else {
                options.turn_cost
            };
        }
        let (points, cost) = (self.points_of(from.turn), from.cost + price);
        let budget = Budget { limit: self.limit, ..options.budget(points) };
        if !(budget.allows(from.spent, from.spent + price) && fits(cost, self.limit)) {
            return self.refused.push(step.to);
        }
        let is_held =
            view.occupant(view.layout.point(step.to)).ends_move && view.map.mask(step.to).is_open();
        let is_over = is_held || !fits(from.spent + price, points);
        let spent = if is_over { f64::INFINITY } else { from.spent + price };
        let penalty = self.wary.as_ref().map_or(0.0, |wary| wary.price(step) - view.price(step));
        let (at, via, penalties) = (step.to, step.via, from.penalties + penalty);
        self.offer(Label { at, spent, cost, penalties, via, heading, parent, ..from });
    }

    /// Whether `a` can do all that `b` can, at the same position and no later.
    fn beats(&self, a: &Label, b: &Label) -> bool {
        let view = &self.request.view;
        let reserve = |label: &Label| self.points_of(label.turn) - label.spent;
        let can_wait = || {
            a.turn < b.turn
                && b.via != VIA_NOTHING
                && view.stopping(view.layout.point(a.at)).is_some()
        };
        (a.turn <= b.turn && reserve(a) >= reserve(b) - 1e-11 || can_wait())
            && a.penalties <= b.penalties + 1e-9
            && (self.limit.is_infinite() || a.cost <= b.cost + 1e-11)
    }

    fn offer(&mut self, label: Label) {
        let (place, number) = ((label.at, label.heading), self.labels.len() as u32);
        let rival = self.latest.get(&place).copied().unwrap_or(NONE);
        let mut next = rival;
        while let Some(known) = self.labels.get(next as usize) {
            // Of two that are as good, the cheaper is kept if no work has yet been done on the other.
            let is_cheaper =
                || label.cost < known.cost - 1e-9 && !known.is_visited && self.beats(&label, known);
            if !known.is_beaten && self.beats(known, &label) && !is_cheaper() {
                return;
            }
            next = known.rival;
        }
        // Only a label that is kept may take the place of others.
        next = rival;
        while let Some(&known) = self.labels.get(next as usize) {
            self.labels[next as usize].is_beaten |= self.beats(&label, &known);
            next = known.rival;
        }
        self.latest.insert(place, number);
        self.labels.push(Label { rival, is_visited: false, ..label });
        self.queue.push(Reverse(self.rank(&label, number)));
    }

    /// The best ending, were the rest of the way as short as the estimate and no point lost.
    fn rank(&self, label: &Label, number: u32) -> Rank {
        let estimate = self.estimate.at(self.request.view.layout.point(label.at));
        let (to_go, left, each) = (to_float(estimate), self.left(label), self.points[1]);
        let beyond = to_go * self.sure_share - left - self.overshoot;
        let later = (beyond / (each + self.overshoot)).ceil().max(0.0);
        let left_then = if later > 0.0 {
            each - beyond + (later - 1.0) * (each + self.overshoot)
        } else {
            left - to_go
        };
        // Rounded, so that equal ways tie and the nearest to the goal goes first.
        let spent_then = (u64::MAX / 2 - (left_then * 1e5).round() as u64)
            .saturating_add((label.penalties * 1e5).round() as u64);
        (u64::from(label.turn).saturating_add(later as u64), spent_then, estimate, number)
    }

    /// The best label at a position nearest to the goal, if a partial way is wanted.
    fn nearest(&self) -> Option<u32> {
        let view = Some(&self.request.view).filter(|_| self.request.options.nearest)?;
        let affordable =
            (0..).zip(&self.labels).filter(|it| self.request.options.affords(it.1.cost));
        let stops = affordable.map(|(number, it)| (view.layout.point(it.at), number));
        let mut nearest = Nearest::new(view.map.geometry(), Vec::new());
        nearest.among(self.request.goal.tiles(), stops.filter(|it| view.stopping(it.0).is_some()));
        nearest.found.into_iter().min_by(|&a, &b| {
            let [a, b] = [a, b].map(|number| self.labels[number as usize]);
            a.turn.cmp(&b.turn).then((a.spent + a.penalties).total_cmp(&(b.spent + b.penalties)))
        })
    }

    fn moves(&self, end: u32, shortfall: Option<NoPath>) -> Vec<Path> {
        let (request, layout) = (self.request, self.request.view.layout);
        let parent = |label: &&Label| self.labels.get(label.parent as usize);
        let mut way: Vec<&Label> =
            std::iter::successors(self.labels.get(end as usize), parent).collect();
        way.reverse();
        let last_turn = self.labels[end as usize].turn;
        let path = |labels: &[&Label]| {
            let mut polyline = Polyline::new(layout.geometry(), layout.point(labels[0].at));
            for label in &labels[1..] {
                polyline.push(
                    layout.point(label.at),
                    if label.via == VIA_LINK { Way::Link } else { Way::Line },
                );
            }
            let cost = labels[labels.len() - 1].cost - labels[0].cost;
            if labels[0].turn == last_turn {
                request.path(&polyline, cost, shortfall, self.expanded)
            } else {
                request.path(&polyline, cost, Some(NoPath::CostLimit), 0)
            }
        };
        way.chunk_by(|a, b| a.turn == b.turn).map(path).collect()
    }
}
