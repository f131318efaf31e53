//! Keeping a pathfinder prepared, and saving what it has prepared.

use std::sync::Arc;

use super::Pathfinder;
use crate::{
    Error, Repair,
    prepared::{Kept, Made},
    world::World,
};

impl Pathfinder {
    /// Prepares tables that follow every later edit, for maps of weighted ground that keep changing.
    /// A*, Dijkstra and JPS still give a cheapest path, which depends only on the map as it is, and
    /// give it many times sooner. They take about 112 bytes a tile, up to 512 MB.
    ///
    /// This takes the place of [`prepare`](Self::prepare), and lasts through changes of size,
    /// movement and bounds. To choose when repairs are paid for, or another budget, see
    /// [`Preparation::kept`](crate::Preparation::kept).
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder, Readiness};
    /// let mut grid = Grid::from_ascii("..~.\n.##.\n....")?;
    /// let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, [('.', 1.0), ('~', 5.0)]);
    /// pathfinder.keep_prepared()?;
    /// grid.set((0, 1), '#')?;
    /// assert_eq!(pathfinder.find_path((0, 0), (3, 2))?.cost(), 9.0);
    /// assert_eq!(pathfinder.readiness(), Readiness::Kept);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a weight is bad.
    pub fn keep_prepared(&mut self) -> Result<(), Error> {
        let prepared = self.preparation().kept(Repair::Automatic).run()?;
        self.install(&prepared)
    }

    /// Mends up to this many blocks of the kept tables, and returns how many still wait. A block is
    /// 16 x 16 tiles and takes about a twentieth of a millisecond. An edit spoils those that it touches.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder, Rect, Repair};
    /// let mut grid = Grid::from_fn(64, 64, |_| '.')?;
    /// let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, [('.', 1.0), ('~', 5.0)]);
    /// pathfinder.install(&pathfinder.preparation().kept(Repair::Manual).run()?)?;
    /// grid.fill(Rect::new((10, 10), 10, 10), '~')?;
    /// assert_eq!(pathfinder.repair(3), 1); // this frame
    /// assert_eq!(pathfinder.repair(3), 0); // the next
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[allow(clippy::must_use_candidate, reason = "it is called for its work")]
    pub fn repair(&self, blocks: usize) -> usize {
        let world = self.map.peek(Arc::clone);
        world.kept().map_or(0, |kept| kept.repair(&world.map, blocks))
    }

    /// The memory that the prepared tables, of either kind, keep now.
    #[must_use]
    pub fn prepared_bytes(&self) -> usize {
        self.peek(|world| {
            world
                .kept()
                .map(Kept::bytes)
                .or(world.prepared().map(|it| it.tables.bytes()))
                .unwrap_or(0)
        })
    }

    /// About how many more bytes of [budget](crate::Preparation::memory_budget) the kept tables need
    /// to cover the whole map, or zero. While they are short, they cover the blocks that queries use
    /// most. The paths are the same either way.
    #[must_use]
    pub fn prepared_shortfall(&self) -> usize {
        self.peek(|world| world.kept().map_or(0, |kept| kept.shortfall(&world.map)))
    }

    /// The prepared tables, of either kind, as bytes for [`load_prepared`](Self::load_prepared).
    /// They are the same on every platform, and later releases read them.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder, Readiness};
    /// let grid = Grid::from_ascii("....\n.##.\n....")?;
    /// let mut in_the_editor = Pathfinder::new(Finder::Jps, &grid, '.');
    /// in_the_editor.prepare()?;
    /// let bytes = in_the_editor.save_prepared()?;
    ///
    /// let mut in_the_game = Pathfinder::new(Finder::Jps, &grid, '.');
    /// in_the_game.load_prepared(&bytes)?;
    /// assert_eq!(in_the_game.readiness(), Readiness::Ready);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Outdated`], unless the pathfinder is [`Ready`](crate::Readiness::Ready) or
    /// [`Kept`](crate::Readiness::Kept). Also if a weight is bad.
    pub fn save_prepared(&self) -> Result<Vec<u8>, Error> {
        let world = self.world()?;
        let made = match (world.kept(), world.prepared()) {
            (Some(kept), _) => Made::Kept(kept.clone().into(), None),
            (_, Some(still)) if still.is_exact() => Made::Still(Arc::clone(&still.tables)),
            _ => {
                let message =
                    "nothing is prepared for the map as it is now, so there is nothing to save";
                return Err(Error::Outdated(message.to_owned()));
            }
        };
        Ok(made.save(&world.map))
    }

    /// Begins to use tables that [`save_prepared`](Self::save_prepared) gave, in place of any others.
    /// Kept tables bring their budget and their way of being repaired.
    ///
    /// # Errors
    /// [`Error::Outdated`], if they were saved for other tiles, weights, links or movement. Also if
    /// the data is damaged or from a later release, or a weight is bad.
    pub fn load_prepared(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.world()?;
        // Loaded under the lock, so that no edit can come between the check and the installing.
        self.change_world(|world| {
            World::change_tightly(world, |world| {
                let made = Made::load(bytes, &world.map)?;
                World::install(world, &made)
            })
        })
    }
}
