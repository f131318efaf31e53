//! What combines: each option and map rule, against each question.
//!
//! A question honours whatever [`REFUSALS`] does not list for it. The manual's page
//! `docs/combinations.md` has the whole table, and a test holds every cell of it to the library.

use super::Settings;
use crate::{
    Error, Finder, Tiling,
    map::{NavMap, Options},
};

/// What is being asked. A paused search and a follower take all that a path does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Range,
    Plan,
    Field,
    Walk,
}

impl Question {
    fn name(self) -> &'static str {
        match self {
            Self::Range => "range",
            Self::Plan => "plan_turns",
            Self::Field => "a field",
            Self::Walk => "a walk",
        }
    }
}

/// An option of a query, or a rule of the map.
struct Feature {
    name: &'static str,
    is_in_use: fn(&Options, &NavMap) -> bool,
}

macro_rules! features {
    ($($constant:ident $name:literal $test:expr;)*) => {
        $(const $constant: Feature = Feature { name: $name, is_in_use: $test };)*
    };
}

features! {
    NO_STOPPING "no_stopping" |options, _| options.occupants().any(|it| it.1.no_stop);
    ZONES "zones_of_control" |options, _| options.occupants().any(|it| it.1.ends_move);
    AVOID "avoid" |options, _| options.avoids;
    FACING "facing" |options, _| options.facing.is_some();
    NEAREST "nearest" |options, _| options.nearest;
    RULER "ruler" |options, _| options.has_ruler;
    TURN_COST "turn_cost" |options, _| options.turn_cost > 0.0;
    MAX_EXPANSIONS "max_expansions" |options, _| options.max_expansions.is_some();
    DIG_OUT "dig_out" |options, _| options.digs_out;
    LEAVE_BLOCKED_START "leave_blocked_start" |options, _| options.leaves_blocked_start;
    HEXAGONS "hexagons" |_, map| matches!(map.tiling(), Tiling::Hexagons(_));
    WRAPPING "wrapping" |_, map| map.wraps();
    STEP_COST "a step cost" |_, map| map.has_step_costs();
    ARROWS "one-way tiles" |_, map| map.links().has_arrows();
}

/// Each with the reason that its message gives.
const REFUSALS: &[(Question, Feature, &str)] = &[
    (Question::Range, NEAREST, "which has no goal"),
    (Question::Plan, RULER, "whose path need not be a cheapest one"),
    (Question::Field, FACING, "which has no start"),
    (Question::Field, TURN_COST, "which has one way on from each position"),
    (Question::Field, MAX_EXPANSIONS, "which has a greatest cost instead"),
    (Question::Field, AVOID, "whose costs are all that it steers by; use dearer"),
    (Question::Field, RULER, "which has no start"),
    (Question::Field, DIG_OUT, "which has no start"),
    (Question::Field, LEAVE_BLOCKED_START, "which has no start"),
    (Question::Walk, NO_STOPPING, "which may stop anywhere; use a path"),
    (Question::Walk, ZONES, "which takes no steps; use blocked or avoid"),
    (Question::Walk, FACING, "which has no turn cost"),
    (Question::Walk, TURN_COST, "which bends at any angle; use a path"),
    (Question::Walk, RULER, "which is straight already"),
    (Question::Walk, HEXAGONS, "which goes round the corners of squares; use a path"),
    (Question::Walk, WRAPPING, "which stops at the map's edge; use a path"),
    (Question::Walk, STEP_COST, "which takes no steps; use a path"),
    (Question::Walk, ARROWS, "which takes no steps; use a path"),
];

impl Question {
    /// Refuses, by name, the first option or rule that this question cannot honour.
    pub(crate) fn check(self, options: &Options, map: &NavMap) -> Result<(), Error> {
        let mut refusals = REFUSALS.iter().filter(|it| it.0 == self);
        match refusals.find(|(_, feature, _)| (feature.is_in_use)(options, map)) {
            Some((_, Feature { name, .. }, reason)) => Err(Error::Unsupported(format!(
                "{name} cannot be used with {}, {reason}",
                self.name()
            ))),
            None if self == Self::Walk => check_one_sum(options),
            None => check_pairs(&Settings::new(Finder::AStar), options, map),
        }
    }
}

/// Refuses what a search for one path cannot honour.
#[inline]
pub(super) fn check_path(
    settings: &Settings,
    options: &Options,
    map: &NavMap,
) -> Result<(), Error> {
    check_one_sum(options)?;
    check_pairs(settings, options, map)
}

/// A path or a walk is chosen by one sum, so it cannot keep a second one within a limit.
#[inline]
fn check_one_sum(options: &Options) -> Result<(), Error> {
    if options.avoids && options.max_cost.is_some_and(f64::is_finite) {
        return Err(Error::Unsupported(
            "avoid cannot be used with max_cost for a path or a walk; range and plan_turns take both"
                .to_owned(),
        ));
    }
    Ok(())
}

/// Refuses the options, finders and rules that contradict each other, whatever the question.
#[inline]
fn check_pairs(settings: &Settings, options: &Options, map: &NavMap) -> Result<(), Error> {
    let is_exact = matches!(settings.finder, Finder::AStar | Finder::Dijkstra | Finder::Jps);
    if options.has_ruler && (!is_exact || options.turn_cost > 0.0 || options.avoids) {
        let option = if options.avoids { "avoid" } else { "a turn cost" };
        let other = if is_exact { option } else { settings.finder.name() };
        return Err(Error::Unsupported(format!(
            "ruler cannot be used with {other}: it chooses among the cheapest paths by steps alone"
        )));
    }
    if settings.finder == Finder::ThetaStar {
        map.rules().check_any_angle("thetastar")?;
    }
    Ok(())
}
