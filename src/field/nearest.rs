//! Where a field leads in the parts of the map that hold no goal.

use rustc_hash::FxHashMap;

use super::Flow;
use crate::{Error, NoPath, Point, kernel::State, map::View, search::Nearest, world::World};

/// The ends of a field's ways that are only near a goal.
#[derive(Clone, Debug)]
pub(super) struct Shortfall {
    cause: NoPath,
    /// The goal tile that each is nearest to.
    ends: FxHashMap<State, Point>,
}

impl Shortfall {
    pub(super) fn at(&self, end: State) -> Option<(Point, NoPath)> {
        Some((*self.ends.get(&end)?, self.cause))
    }
}

/// Adds to `sources` the positions nearest to the goal in each region that has none.
pub(super) fn add_sources(
    world: &World,
    view: &View<'_>,
    flow: &Flow<'_>,
    sources: &mut Result<Vec<(State, f64)>, Error>,
) -> Result<Option<Shortfall>, Error> {
    flow.goal.check_has_place()?;
    let (mut all, cause) = match sources {
        Ok(all) => (std::mem::take(all), NoPath::Unreachable),
        Err(Error::NoPath(cause)) => (Vec::new(), *cause),
        Err(_) => return Ok(None),
    };
    let (geometry, regions, tiles) = (world.map.geometry(), &world.regions, flow.goal.tiles());
    let mut has_goal = vec![false; regions.count()];
    for source in &all {
        has_goal[regions.of(source.0) as usize] = true;
    }
    let stops = view.bounds().points().filter_map(|at| view.stopping(at));
    let mut cut_off: Vec<State> = stops.filter(|&it| !has_goal[regions.of(it) as usize]).collect();
    cut_off.sort_by_key(|&state| regions.of(state));

    let mut ends = FxHashMap::default();
    for region in cut_off.chunk_by(|&a, &b| regions.of(a) == regions.of(b)) {
        let mut nearest = Nearest::new(geometry, Vec::new());
        nearest.among(tiles, region.iter().map(|&state| (view.layout.point(state), state)));
        for end in nearest.found {
            let at = view.layout.point(end);
            let goal =
                tiles.iter().copied().min_by_key(|&it| geometry.remoteness(at, it)).unwrap_or(at);
            let values = flow.values.iter().filter(|pair| pair.0 == goal).map(|pair| pair.1);
            all.push((end, values.reduce(f64::min).unwrap_or(0.0)));
            ends.insert(end, goal);
        }
    }
    if !all.is_empty() {
        *sources = Ok(all);
    }
    Ok(Some(Shortfall { cause, ends }))
}
