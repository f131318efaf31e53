//! Floyd-Warshall tables for a small grid.

use rustc_hash::FxHashMap;

use super::Pathfinder;
use crate::{
    Error, NoPath, Path, Point,
    graph::{AllPairs, MAX_TABLE_NODES, Plan, check_table_size},
    kernel::State,
    map::{Move, VIA_LINK, View},
    path::{Polyline, Pricer, Way},
    search::origin,
    world::World,
};

impl Pathfinder {
    /// Works out the cheapest path of grid steps and links between every two positions, by
    /// Floyd-Warshall, whatever the finder. See [`AllPairs`].
    ///
    /// ```
    /// use tilepath::{Finder, Grid, Pathfinder};
    ///
    /// let mut grid = Grid::from_ascii(".#.\n...")?;
    /// let pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
    /// let mut tables = pathfinder.all_pairs()?;
    /// assert_eq!(pathfinder.distance_in(&tables, (0, 0), (2, 0))?, 4.0);
    /// assert_eq!(pathfinder.next_hop_in(&tables, (0, 0), (2, 0))?, Some((0, 1).into()));
    ///
    /// grid.set((1, 0), '.')?;
    /// assert!(pathfinder.has_outdated(&tables));
    /// pathfinder.update_all_pairs(&mut tables)?;
    /// assert_eq!(pathfinder.path_in(&tables, (0, 0), (2, 0))?.cost(), 2.0);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the unit can stand at more than [`MAX_TABLE_NODES`] positions, or a weight is bad.
    pub fn all_pairs(&self) -> Result<AllPairs<Point>, Error> {
        AllPairs::new(plan(&*self.world()?)?)
    }

    /// Brings tables up to date. Each new or cheaper move takes one pass over them; if a position
    /// is gone, or a move that some path took is dearer or gone, they are made again. Of two
    /// equally cheap paths, they may then give another than new tables would.
    ///
    /// # Errors
    /// As [`all_pairs`](Self::all_pairs).
    pub fn update_all_pairs(&self, tables: &mut AllPairs<Point>) -> Result<(), Error> {
        tables.update(plan(&*self.world()?)?)
    }

    /// Whether the unit's positions, moves or costs differ from those the tables were made from.
    #[must_use]
    pub fn has_outdated(&self, tables: &AllPairs<Point>) -> bool {
        !self.world().is_ok_and(|world| check(&world, tables).is_ok())
    }

    /// The cost of the cheapest path, in constant time.
    ///
    /// # Errors
    /// [`Error::NoPath`] with the cause if there is none, and [`Error::Outdated`] if the
    /// pathfinder [has outdated](Self::has_outdated) the tables. Also if a weight is bad.
    pub fn distance_in(
        &self,
        tables: &AllPairs<Point>,
        start: impl Into<Point>,
        goal: impl Into<Point>,
    ) -> Result<f64, Error> {
        look_up(&*self.world()?, tables, start.into(), goal.into())
    }

    /// The position after `start` on the cheapest path, in constant time; none at the goal.
    ///
    /// # Errors
    /// As [`distance_in`](Self::distance_in).
    pub fn next_hop_in(
        &self,
        tables: &AllPairs<Point>,
        start: impl Into<Point>,
        goal: impl Into<Point>,
    ) -> Result<Option<Point>, Error> {
        Ok(route(&*self.world()?, tables, start.into(), goal.into())?.nth(1))
    }

    /// The cheapest path, with no search.
    ///
    /// # Errors
    /// As [`distance_in`](Self::distance_in).
    pub fn path_in(
        &self,
        tables: &AllPairs<Point>,
        start: impl Into<Point>,
        goal: impl Into<Point>,
    ) -> Result<Path, Error> {
        let (world, start) = (self.world()?, start.into());
        let (view, mut polyline) =
            (View::plain(&world.map), Polyline::new(world.map.geometry(), start));
        for to in route(&world, tables, start, goal.into())?.skip(1) {
            // A link may join two neighbours, at more or less than the step between them costs.
            let between =
                moves(&view, polyline.end()).filter(|(step, _)| view.layout.point(step.to) == to);
            let is_link =
                between.min_by(|a, b| a.1.total_cmp(&b.1)).is_some_and(|it| it.0.via == VIA_LINK);
            polyline.push(to, if is_link { Way::Link } else { Way::Line });
        }
        let cost = Pricer { view: &view, turn_cost: 0.0 }.check(&polyline)?;
        Ok(Path::new(polyline, cost))
    }
}

/// Each step and link from a position, with its cost.
fn moves(view: &View<'_>, from: Point) -> impl Iterator<Item = (Move, f64)> + use<> {
    let mut moves = Vec::new();
    if let Some(state) = view.standing(from) {
        view.moves(state, false, |step| moves.push((step, view.price(step))));
    }
    moves.into_iter()
}

fn plan(world: &World) -> Result<Plan<Point>, Error> {
    let view = View::plain(&world.map);
    let positions = view.bounds().points().filter(|&at| view.standing(at).is_some());
    let nodes: Vec<Point> = positions.take(MAX_TABLE_NODES + 1).collect();
    check_table_size(nodes.len(), "walkable positions")?;
    let numbers: FxHashMap<Point, State> = nodes.iter().copied().zip(0..).collect();
    let exits = nodes.iter().map(|&from| {
        moves(&view, from)
            .filter_map(|(step, cost)| Some((*numbers.get(&view.layout.point(step.to))?, cost)))
            .collect()
    });
    Ok(Plan { exits: exits.collect(), nodes })
}

fn check(world: &World, tables: &AllPairs<Point>) -> Result<(), Error> {
    tables.check_exact("map", world.version(), || plan(world).ok())
}

/// The positions of the cheapest path. Where diagonals are free the tables' own zigzags, so a
/// straight step that is as good is taken instead.
fn route(
    world: &World,
    tables: &AllPairs<Point>,
    start: Point,
    goal: Point,
) -> Result<impl Iterator<Item = Point>, Error> {
    look_up(world, tables, start, goal)?;
    let view = View::plain(&world.map);
    Ok(std::iter::successors(Some(start), move |&at| {
        let (here, mut onward) = tables.look_up(&at, &goal).ok()?;
        let next = *onward.nth(1)?;
        if !world.map.has_free_diagonals() {
            return Some(next);
        }
        let steps = moves(&view, at).filter(|(step, _)| step.via != VIA_LINK);
        let mut steps = steps.map(|(step, price)| (view.layout.point(step.to), price));
        let is_as_good = |(to, price): &(Point, f64)| {
            tables.look_up(to, &goal).is_ok_and(|it| it.0 + price <= here * (1.0 + 1e-13))
        };
        Some(steps.find(is_as_good).map_or(next, |step| step.0))
    }))
}

fn look_up(
    world: &World,
    tables: &AllPairs<Point>,
    start: Point,
    goal: Point,
) -> Result<f64, Error> {
    check(world, tables)?;
    let view = View::plain(&world.map);
    origin(&view, start)?;
    origin(&view, goal).map_err(|cause| match cause {
        NoPath::StartOutside => NoPath::GoalOutside,
        NoPath::StartTooTight => NoPath::GoalTooTight,
        _ => NoPath::GoalBlocked,
    })?;
    Ok(tables.look_up(&start, &goal)?.0)
}
