//! The connected regions of the map, and what a new wall would do to them.

use super::Pathfinder;
use crate::{
    Point, Region,
    map::{Occupancy, Overlay, View},
};

impl Pathfinder {
    /// The [`Region`] of a position, or none if the unit cannot stand there. It needs no flood, and
    /// an edit costs it only the tiles near that edit.
    ///
    /// Links join regions, and a one-way move counts both ways. So two positions in different
    /// regions have no path, but with one-way moves only [`can_reach`](Self::can_reach) says that
    /// they have one.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let mut grid = Grid::from_ascii("..+...")?;
    /// let air = Pathfinder::new(Finder::AStar, &grid, '.');
    /// assert_ne!(air.region((0, 0)), air.region((5, 0)));
    /// grid.set((2, 0), '.')?;
    /// assert_eq!(air.region((0, 0)).map(|room| room.size()), Some(6));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[must_use]
    pub fn region(&self, position: impl Into<Point>) -> Option<Region> {
        let world = self.world().ok()?;
        let number = world.regions.of(world.map.standing(position.into())?);
        world.regions.census(&world.map)[number as usize]
    }

    /// Every [`region`](Self::region), in the reading order of their first positions.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let air = Pathfinder::new(Finder::AStar, &Grid::from_ascii("..#...")?, '.');
    /// assert_eq!(air.regions().iter().map(|room| room.size()).collect::<Vec<_>>(), [2, 3]);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[must_use]
    pub fn regions(&self) -> Vec<Region> {
        let Ok(world) = self.world() else { return Vec::new() };
        let mut all: Vec<Region> =
            world.regions.census(&world.map).iter().flatten().copied().collect();
        all.sort_unstable_by_key(|region| region.first());
        all
    }

    /// Every position in the [`region`](Self::region) of this one, in reading order.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let air = Pathfinder::new(Finder::AStar, &Grid::from_ascii("..#...")?, '.');
    /// assert_eq!(air.region_tiles((1, 0)), [(0, 0), (1, 0)]);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[must_use]
    pub fn region_tiles(&self, position: impl Into<Point>) -> Vec<Point> {
        let Ok(world) = self.world() else { return Vec::new() };
        let number = world.map.standing(position.into()).map(|it| world.regions.of(it));
        number.map_or_else(Vec::new, |number| world.regions.positions(&world.map, number))
    }

    /// Whether walls on these tiles would leave some route, from a start to a goal, without the path
    /// that it has now. A wall on either end does. Nothing is edited and no path is searched for, so
    /// it is quick enough to ask on every frame.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let creeps = Pathfinder::new(Finder::AStar, &Grid::from_ascii(".....\n..#..")?, '.');
    /// let routes = [((0, 0), (4, 0)), ((0, 1), (4, 0))];
    /// assert!(creeps.would_cut_off([(2, 0)], routes) && creeps.would_cut_off([(4, 0)], routes));
    /// assert!(!creeps.would_cut_off([(3, 1)], routes));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[must_use]
    pub fn would_cut_off(
        &self,
        walls: impl IntoIterator<Item = impl Into<Point>>,
        routes: impl IntoIterator<Item = (impl Into<Point>, impl Into<Point>)>,
    ) -> bool {
        let walls: Vec<Point> = walls.into_iter().map(Into::into).collect();
        let routes = routes.into_iter().map(|(start, goal)| [start.into(), goal.into()]);
        self.is_any_cut(walls, &routes.collect::<Vec<[Point; 2]>>())
    }

    fn is_any_cut(&self, mut walls: Vec<Point>, routes: &[[Point; 2]]) -> bool {
        let Ok(world) = self.world() else { return false };
        let (map, mut occupancy) = (&world.map, Occupancy::new(&world.map));
        walls.retain(|&tile| map.tiles().weight(tile).is_some());
        for &tile in &walls {
            occupancy.entry(tile).blocked = true;
        }
        let view = View::new(map, Overlay { occupancy: Some(&occupancy), ..Overlay::default() });
        let routes = routes.iter().filter_map(|&[a, b]| Some([map.standing(a)?, map.standing(b)?]));
        world.regions.is_any_cut(&view, &walls, &routes.collect::<Vec<_>>())
    }
}
