//! Adding, removing and listing a pathfinder's links.

use std::sync::Arc;

use super::Pathfinder;
use crate::{Error, Link, limits::MAX_LINKS};

impl Pathfinder {
    /// Adds a [`Link`], in place of any of its kind between the same tiles.
    ///
    /// # Errors
    /// If the link is off the map, its cost is outside the [limits](crate::limits), or a thin wall
    /// or one-way tile names two tiles that do not share an edge.
    pub fn add_link(&mut self, link: Link) -> Result<(), Error> {
        self.add_links([link])
    }

    /// Adds all of these links or, on an error, none.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Link, Pathfinder};
    /// let grid = Grid::from_ascii("....")?;
    /// let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
    /// pathfinder.add_links([Link::thin_wall((1, 0), (2, 0)), Link::two_way((0, 0), (3, 0), 4.0)])?;
    /// assert_eq!(pathfinder.find_path((1, 0), (2, 0))?.cost(), 6.0);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`add_link`](Self::add_link), or if there would be more than [`MAX_LINKS`] passages.
    pub fn add_links(&mut self, links: impl IntoIterator<Item = Link>) -> Result<(), Error> {
        let (geometry, mut passages) =
            self.peek(|world| (*world.map.geometry(), world.map.links().passages().len()));
        let mut checked = Vec::new();
        for link in links {
            let link = geometry.check_link(link)?;
            passages += match link {
                Link::OneWay { .. } => 1,
                Link::TwoWay { .. } => 2,
                _ => 0,
            };
            if passages > MAX_LINKS {
                return Err(Error::TooLarge(format!(
                    "a pathfinder holds at most {MAX_LINKS} passages"
                )));
            }
            checked.push(link);
        }
        if !checked.is_empty() {
            self.change_world(|world| Arc::make_mut(world).set_links(&checked, true));
        }
        Ok(())
    }

    /// Removes a link, whatever its cost, and says whether it was there. Removing one direction of
    /// a two-way link leaves the other.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Link, Pathfinder};
    /// let mut pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii(".#.")?, '.');
    /// pathfinder.add_link(Link::two_way((0, 0), (2, 0), 1.0))?;
    /// assert!(pathfinder.remove_link(Link::one_way((2, 0), (0, 0), 1.0)));
    /// assert_eq!(pathfinder.links(), [Link::one_way((0, 0), (2, 0), 1.0)]);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn remove_link(&mut self, link: Link) -> bool {
        let link = self.peek(|world| world.map.geometry().check_link(link).unwrap_or(link));
        let present = self.peek(|world| world.map.links().has(link));
        if present {
            self.change_world(|world| Arc::make_mut(world).set_links(&[link], false));
        }
        present
    }

    /// Removes every link.
    pub fn clear_links(&mut self) {
        let links = self.links();
        if !links.is_empty() {
            self.change_world(|world| Arc::make_mut(world).set_links(&links, false));
        }
    }

    /// Every link, in an order that does not depend on when it was added.
    ///
    /// Links outlive [`Grid::replace`](crate::Grid::replace), and one left off a smaller map is
    /// listed but unused. For a new level, [clear](Self::clear_links) them.
    #[must_use]
    pub fn links(&self) -> Vec<Link> {
        self.peek(|world| world.map.links().list())
    }
}
