//! What can go wrong, as values with a cause.

use serde::{Deserialize, Serialize};

use crate::{
    Point, Rect, Unit,
    limits::{MAX_WEIGHT, MIN_WEIGHT},
};

/// Why a call failed. A failed call changes nothing.
///
/// [`Error::NoPath`] is an answer about the map; every other case is a fault in the input.
///
/// ```
/// use tilepath::{Error, Finder, Grid, NoPath, Pathfinder};
///
/// let grid = Grid::from_ascii(".#.")?;
/// let pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
/// assert_eq!(pathfinder.find_path((0, 0), (2, 0)), Err(Error::NoPath(NoPath::Unreachable)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The question was sound, and there is no path.
    #[error("no path: {0}")]
    NoPath(NoPath),
    /// An edit or a link names a tile that is not on the map.
    #[error("{point} is outside the map, which runs from {bounds}")]
    #[non_exhaustive]
    Outside {
        /// The tile.
        point: Point,
        /// The map's bounds.
        bounds: Rect,
    },
    /// A weight is not a number within the [limits](crate::limits).
    #[error("bad weight {weight}{}; a weight must be from {MIN_WEIGHT} to {MAX_WEIGHT}",
        .at.map(|at| format!(" at {at}")).unwrap_or_default())]
    #[non_exhaustive]
    BadWeight {
        /// The weight.
        weight: f64,
        /// The tile that has it, if the fault is in one tile.
        at: Option<Point>,
    },
    /// A heuristic gave a negative number or NaN.
    #[error("the heuristic gave {estimate} at {at}; an estimate must be zero or more")]
    #[non_exhaustive]
    BadEstimate {
        /// What it gave.
        estimate: f64,
        /// The tile or node that it was asked about.
        at: String,
    },
    /// A path cannot be walked on the map as it is.
    #[error("the path cannot be walked: step {step}, to {at}, is not a legal move")]
    #[non_exhaustive]
    BrokenPath {
        /// The place in [`Path::steps`](crate::Path::steps) of the first tile out of reach.
        step: usize,
        /// That tile.
        at: Point,
    },
    /// A unit of a [`Crowd`](crate::Crowd) cannot stand where it is, or where it is put.
    #[error("{unit} cannot stand at {at}, {reason}")]
    #[non_exhaustive]
    WalledIn {
        /// The unit.
        unit: Unit,
        /// The position.
        at: Point,
        /// Why not, as the end of a sentence.
        reason: &'static str,
    },
    /// A name is none of the choices.
    #[error("unknown {kind} {name:?}; {}", list(.choices))]
    #[non_exhaustive]
    UnknownName {
        /// What was being named, such as "finder".
        kind: &'static str,
        /// The name given.
        name: String,
        /// The names that would do; of a large graph, its first 100 nodes.
        choices: Vec<String>,
    },
    /// Text is not what its format demands.
    #[error("line {line}, column {column}: {message}")]
    #[non_exhaustive]
    Parse {
        /// Counted from 1.
        line: usize,
        /// Counted from 1.
        column: usize,
        /// What is wrong there.
        message: String,
    },
    /// Input is past a stated limit.
    #[error("{0}")]
    TooLarge(String),
    /// Settings or features that have no meaning together, or that are not offered.
    #[error("{0}")]
    Unsupported(String),
    /// Any other bad argument or data.
    #[error("{0}")]
    Invalid(String),
    /// Something worked out earlier no longer matches the map or graph.
    #[error("{0}")]
    Outdated(String),
    /// The caller stopped the work.
    #[error("cancelled")]
    Cancelled,
    /// A level's marks do not say enough, or do not suit it.
    #[error("{message}")]
    #[non_exhaustive]
    NeedsMark {
        /// What is wrong.
        message: String,
        /// The marks that would mend it. Any one of them will do.
        marks: Vec<Suggestion>,
    },
    /// A level refers to a file that was not found or not given.
    #[error("the map needs this file, and it is missing")]
    #[non_exhaustive]
    MissingFile {
        /// Its path from the map's folder.
        file: String,
    },
    /// Something is wrong with a file.
    #[error("{file}: {cause}")]
    #[non_exhaustive]
    InFile {
        /// The file's name.
        file: String,
        /// What is wrong.
        cause: Box<Error>,
    },
}

/// A mark for a level: one that its names and shapes make likely, or one that an [`Error`] asks
/// for. `Loader::apply` takes it as it is.
///
/// ```
/// # #[cfg(feature = "tiled")] {
/// let yard = tilepath::formats::Loader::file("maps/yard.tmx");
/// let likely = yard.open()?.suggestions();
/// let grid = likely.iter().fold(yard, |loader, mark| loader.apply(mark)).grid()?;
/// assert_eq!(grid.get((1, 1)), Some(&None));
/// # }
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion {
    /// The method of `Loader`, such as `walls_objects`. The command's option has the same name.
    pub mark: &'static str,
    /// What to give it. There is none if it takes nothing, or if only you can know it, as with the
    /// path of a `project`.
    pub argument: Option<String>,
}

#[cfg(any(feature = "tiled", feature = "ldtk"))]
impl Suggestion {
    pub(crate) fn new(mark: &'static str, argument: impl Into<String>) -> Self {
        Self { mark, argument: Some(argument.into()) }
    }

    pub(crate) fn bare(mark: &'static str) -> Self {
        Self { mark, argument: None }
    }
}

impl Error {
    /// The error itself or, if it only names a file, what is wrong with that file.
    ///
    /// ```
    /// # #[cfg(feature = "tiled")] {
    /// use tilepath::{Error, formats::Loader};
    ///
    /// let fault = Loader::file("maps/yard.tmx").walls("Collision").open().unwrap_err();
    /// let Error::NeedsMark { marks, .. } = fault.root() else { panic!("{fault}") };
    /// assert_eq!(marks[0].mark, "walls_objects");
    /// # }
    /// ```
    #[must_use]
    pub fn root(&self) -> &Self {
        if let Self::InFile { cause, .. } = self { cause.root() } else { self }
    }

    #[cfg(any(feature = "tiled", feature = "ldtk"))]
    pub(crate) fn needs(message: impl Into<String>, marks: impl Into<Vec<Suggestion>>) -> Self {
        Self::NeedsMark { message: message.into(), marks: marks.into() }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::Invalid(message.into())
    }

    pub(crate) fn parse(line: usize, column: usize, message: impl Into<String>) -> Self {
        Self::Parse { line, column, message: message.into() }
    }
}

/// Naming every node of a large graph would make a misspelling cost more than a search.
pub(crate) const MAX_CHOICES: usize = 100;

fn list(choices: &[String]) -> String {
    const SHOWN: usize = 24;
    let shown: Vec<String> =
        choices.iter().take(SHOWN).map(|c| c.escape_debug().to_string()).collect();
    match choices.len() {
        0 => "there is none to choose from".to_owned(),
        1..=SHOWN => format!("choose from {}", shown.join(", ")),
        MAX_CHOICES => format!("choose from {} and many more", shown.join(", ")),
        all => format!("choose from {} and {} more", shown.join(", "), all - SHOWN),
    }
}

/// Why a search did not reach its goal: the cause of an [`Error::NoPath`], or of a path's
/// [shortfall](crate::Path::shortfall).
///
/// ```
/// use tilepath::{Finder, Grid, NoPath, Pathfinder};
///
/// let grid = Grid::from_ascii("..#")?;
/// let pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
/// let path = pathfinder.query().nearest().find_path((0, 0), (2, 0))?;
/// assert_eq!(path.shortfall(), Some(NoPath::GoalBlocked));
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its case's description")]
pub enum NoPath {
    #[error("the start is outside the map")]
    StartOutside,
    #[error("the start is blocked")]
    StartBlocked,
    #[error("the start is too tight for the unit")]
    StartTooTight,
    #[error("the goal is outside the map")]
    GoalOutside,
    #[error("the goal is blocked")]
    GoalBlocked,
    #[error("the goal is too tight for the unit")]
    GoalTooTight,
    #[error("the goal is occupied")]
    GoalOccupied,
    #[error("the goal is unreachable")]
    Unreachable,
    #[error("the goal is not within the greatest cost")]
    CostLimit,
    #[error("the search ran out of expansions")]
    ExpansionLimit,
    #[error("the goal cannot be reached without leaving the rectangle")]
    AreaLimit,
}

impl From<NoPath> for Error {
    fn from(cause: NoPath) -> Self {
        Self::NoPath(cause)
    }
}
