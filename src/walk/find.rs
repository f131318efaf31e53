//! From a question to a walk.

use super::{
    Jump, Site, Walk, check_radius,
    course::{self, Spot, Work},
    ends::{AT_GOAL, AT_START},
    route::Router,
};
use crate::{
    Error, NoPath, Pathfinder, Point, Query, Rect, Tiling,
    map::{NavMap, Options},
    search::Run,
    types::vector::Vector,
};

/// No map reaches this far, and sums of such numbers do not overflow.
const FURTHEST: f64 = 4e9;

impl Pathfinder {
    /// The cheapest way for a disc between two [real positions](crate::Tiling::centre_of). On
    /// squares, tile (x, y) reaches from (x, y) to (x + 1, y + 1). It needs no preparation.
    ///
    /// The disc keeps its radius from every wall, thin wall and edge of the map, and passes any gap
    /// as wide as itself. It takes links, from the middle of one tile to the middle of the other.
    /// The diagonal rule and the unit's size play no part.
    ///
    /// On ground of one weight, a walk of radius 0 is the true shortest, and any other is within 2%
    /// of it. Among several weights, it [costs](Walk::cost) no more than the shortest way does, or
    /// than any path of steps that the disc fits.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, NoPath, Pathfinder};
    /// let grid = Grid::from_ascii("..#..\n.....\n..#..")?;
    /// let pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
    /// let walk = pathfinder.find_walk((1.0, 0.75), (4.0, 0.75), 0.0)?;
    /// assert_eq!(walk.points(), [[1.0, 0.75], [2.0, 1.0], [3.0, 1.0], [4.0, 0.75]]);
    /// assert!(pathfinder.find_walk((1.0, 0.75), (4.0, 0.75), 0.5).is_ok());
    /// assert_eq!(pathfinder.find_walk((1.0, 0.75), (4.0, 0.75), 0.6), Err(NoPath::Unreachable.into()));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NoPath`] with the cause, if there is none. [`Error::Unsupported`] if the map has
    /// hexagons, wrapping, a step cost or one-way tiles. Also if a number or a weight is bad.
    pub fn find_walk(
        &self,
        start: impl Into<[f64; 2]>,
        goal: impl Into<[f64; 2]>,
        radius: f64,
    ) -> Result<Walk, Error> {
        self.query().find_walk(start, goal, radius)
    }
}

impl Query<'_> {
    /// As [`Pathfinder::find_walk`], with this query's options.
    ///
    /// With [`nearest`](Self::nearest), the walk ends as near to the goal as the disc fits and can
    /// get, and a disc that is pressed against a wall first moves clear of it.
    /// [`blocked`](Self::blocked) leaves open the tile of the goal, the tile of the start, and any
    /// other whose middle is under the disc there.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, NoPath, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("....#")?, '.');
    /// let walk = pathfinder.query().nearest().find_walk((0.1, 0.5), (3.9, 0.5), 0.25)?;
    /// assert_eq!(walk.points(), [[0.1, 0.5], [0.25, 0.5], [3.75, 0.5]]);
    /// assert_eq!(walk.shortfall(), Some(NoPath::GoalTooTight));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Pathfinder::find_walk`], or if an option is bad. The options that are about steps and
    /// turns are refused: `no_stopping`, `zones_of_control`, `turn_cost`, `facing` and `ruler`.
    pub fn find_walk(
        &self,
        start: impl Into<[f64; 2]>,
        goal: impl Into<[f64; 2]>,
        radius: f64,
    ) -> Result<Walk, Error> {
        self.walk([start.into(), goal.into()].map(Vector::from), radius)
    }

    fn walk(&self, ends: [Vector; 2], radius: f64) -> Result<Walk, Error> {
        let (world, options) = (self.world()?, &self.options);
        check_radius(radius)?;
        if ends.iter().any(|it| it.x.is_nan() || it.y.is_nan()) {
            return Err(Error::invalid(
                "a coordinate of the start or the goal is NaN; it must be a number",
            ));
        }
        let furthest = Vector::new(FURTHEST, FURTHEST);
        let ends = ends.map(|it| it.clamped(furthest * -1.0, furthest));
        let unblocked = unblocked(&world.map, options, ends, radius);
        let site = Site::new(&world, &self.pathfinder.sheets, options, &unblocked)?;
        let walk = self.pathfinder.scratch.with(|run| site.walk(run, options, ends, radius))?;
        Ok(Walk { options: options.to_keep(), unblocked: unblocked.clone(), ..walk })
    }
}

/// The blocked tiles that are the goal or the unit's own, in order.
fn unblocked(map: &NavMap, options: &Options, ends: [Vector; 2], radius: f64) -> Vec<Point> {
    let (tiling, geometry) = (map.tiling(), map.geometry());
    let under = ends.map(|it| tiling.tile_under(it));
    let is_own = |tile: Point| {
        geometry.floor(tile) == geometry.floor(under[0])
            && tiling.centre(tile).distance(ends[0]) < radius
    };
    let blocked = options.occupants().filter(|it| it.1.blocked);
    let mut tiles: Vec<Point> =
        blocked.map(|it| it.0).filter(|&tile| under.contains(&tile) || is_own(tile)).collect();
    tiles.sort_unstable();
    tiles
}

impl Site<'_> {
    /// A walk between real positions, which keeps no options. Only the limits and the rules for the
    /// ends are read from `options`.
    pub(crate) fn walk(
        &self,
        run: &mut Run,
        options: &Options,
        ends: [Vector; 2],
        radius: f64,
    ) -> Result<Walk, NoPath> {
        let (ground, lattice) = (&self.ground, self.lattice());
        // Floors of diamonds have ragged edges, where a corner of one floor is also one of the next.
        let is_ragged = ground.map.has_floors() && ground.map.tiling() != Tiling::Squares;
        let [bare_radius, kept_off] =
            [is_ragged, is_ragged || lattice.fences.is_some()].map(|needs_a_side| {
                if needs_a_side { radius.max(ground.frame.hair()) } else { radius }
            });
        let most_work = options.max_expansions.unwrap_or(u64::MAX);
        let router = Router {
            site: self,
            radius: kept_off,
            bare_radius,
            doors: course::doors(&ground.for_choosing(), &lattice, kept_off),
            // The other half is kept for finding how near it can get.
            work: Work::up_to(if options.nearest { most_work / 2 } else { most_work }),
        };
        let footing = router.footing(ends[0], radius, AT_START);
        let start = footing.or_else(|cause| router.way_out(options, ends, cause))?;
        let spent = if footing.is_ok() { 0.0 } else { ground.cost(router.locate(ends[0]), start) };
        let most = options.max_cost.unwrap_or(f64::INFINITY) - spent;
        if most < 0.0 {
            return Err(NoPath::CostLimit);
        }
        let goal = router.footing(ends[1], radius, AT_GOAL);
        let found = goal.and_then(|goal| router.route(run, [start, goal], most)).map_err(|cause| {
            let is_confined = |area: Rect| area.union(ground.map.layout().bounds()) != area;
            let may_be_clipped = cause == NoPath::Unreachable
                && ground.options.area.is_some_and(is_confined)
                && goal.is_ok_and(|goal| router.may_join([start, goal]));
            if may_be_clipped { NoPath::AreaLimit } else { cause }
        });
        let (spots, shortfall) = match found {
            Ok(spots) => (spots, None),
            Err(cause) if options.nearest => {
                let (spots, cause) =
                    router.nearest(run, [start, ends[1]], (cause, most), most_work);
                let has_arrived = goal == Ok(spots[spots.len() - 1].0);
                (spots, Some(cause).filter(|_| !has_arrived))
            }
            Err(cause) => return Err(cause),
        };
        let cost = (!ground.is_even()).then(|| spent + router.cost(ground, &spots));
        let mut walk = router
            .in_real_positions(&spots, [Some(ends[0]), shortfall.is_none().then_some(ends[1])]);
        let links: f64 = walk.jumps.iter().filter_map(|it| ground.link_cost(it.tiles)).sum();
        walk.cost = cost.unwrap_or_else(|| walk.length() * ground.lightest() + links);
        Ok(Walk { radius, shortfall, begins_in_a_wall: footing.is_err(), ..walk })
    }
}

impl Router<'_> {
    /// The walk through some spots, from and to the user's own positions where there are any.
    fn in_real_positions(&self, spots: &[Spot], ends: [Option<Vector>; 2]) -> Walk {
        let frame = &self.site.ground.frame;
        let mut walk = Walk::through(ends[0].into_iter().map(Into::into).collect(), 0.0);
        (walk.tiling, walk.expanded) = (frame.tiling(), self.work.done.get());
        let own = ends.map(|end| end.map(|real| (self.locate(real), real)));
        let real = |at: Vector| {
            own.iter()
                .flatten()
                .find(|it| it.0 == at)
                .map_or_else(|| frame.real_position(at), |it| it.1)
        };
        let points = spots.iter().map(|&(at, door)| (real(at), door));
        for (at, door) in points.chain(ends[1].map(|it| (it, None))) {
            if let Some(door) = door {
                walk.jumps.push(Jump { exit: walk.points.len(), tiles: self.doors[door].tiles });
            }
            if door.is_some() || walk.points.last() != Some(&at.into()) {
                walk.points.push(at.into());
            }
        }
        walk
    }
}
