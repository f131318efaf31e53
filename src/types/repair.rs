//! When kept tables are mended.

/// Who mends [kept](crate::Preparation::kept) tables after an edit. The paths are the same either
/// way, and always the cheapest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Repair {
    /// A query mends the blocks that it needs.
    #[default]
    Automatic,
    /// Only [`Pathfinder::repair`](crate::Pathfinder::repair) does. A query searches through a block
    /// that waits for it, which takes a fifth of the time of mending it, but at every visit.
    Manual,
}
