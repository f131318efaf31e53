//! The loader's methods that say what is a wall, and what a step costs.

use super::{Loader, Suggestion};

impl Loader<'_> {
    /// Adds a mark that a map or an error suggested. See [`Suggestion`] for an example.
    pub fn apply(mut self, suggestion: &Suggestion) -> Self {
        self.marks.add(suggestion);
        self
    }

    /// Blocks every cell of this layer that is not empty. Call it again for more layers.
    ///
    /// A layer in a group is `Group/Layer`, or `Layer` if no other has that name; a group's name
    /// means all its layers. `Layer:value` blocks only one value, given by number or by name.
    /// A layer's class names it too, and in LDtk a value may be an IntGrid group or an enum tag.
    ///
    /// ```
    /// # #[cfg(feature = "ldtk")] {
    /// let grid = tilepath::formats::Loader::file("maps/island.ldtk").walls("Terrain:rock").grid()?;
    /// assert_eq!((grid.get((0, 0)), grid.get((3, 2))), (Some(&Some(1.0)), Some(&None)));
    /// # }
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn walls(mut self, layer: impl Into<String>) -> Self {
        self.marks.walls.push(layer.into());
        self
    }

    /// Blocks every Tiled tile that has this property true, and every cell that is not empty of a
    /// tile layer or group that has it true. Call it again for more properties.
    ///
    /// `name=value` blocks on that value instead, as in `walkable=false`; a property with no value
    /// is true. `Layer:name` asks only in that layer, which may then be one of objects.
    pub fn walls_property(mut self, name: impl Into<String>) -> Self {
        self.marks.wall_properties.push(name.into());
        self
    }

    /// Takes weights from this property of a Tiled tile or, failing that, of its layer. The
    /// topmost layer that gives a weight counts; with none, the weight is 1.
    pub fn weight_property(mut self, name: impl Into<String>) -> Self {
        self.marks.weight_property = Some(name.into());
        self
    }

    /// Makes a value walkable at this weight, even in a layer of walls.
    ///
    /// The value is a number or a name, as in `Layer:value` or on its own. On its own, an LDtk
    /// number is looked for in the layers of walls, and 0 is wherever no layer gives a weight.
    ///
    /// ```
    /// # #[cfg(feature = "ldtk")] {
    /// let island = tilepath::formats::Loader::file("maps/island.ldtk");
    /// let grid = island.walls("Terrain").weight("marsh", 3.0).grid()?;
    /// assert_eq!(grid.get((3, 3)), Some(&Some(3.0)));
    /// # }
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn weight(mut self, value: impl Into<String>, weight: f64) -> Self {
        self.marks.weights.push((value.into(), weight));
        self
    }

    /// Blocks the tiles whose centres are in the objects of this Tiled layer, or the entities of
    /// this LDtk layer. `Layer:class` takes only those of one class, tag or name.
    ///
    /// A line, or a part of a shape that passes between two tiles' centres, becomes a thin wall.
    /// Points and texts block nothing.
    ///
    /// ```
    /// # #[cfg(feature = "tiled")] {
    /// use tilepath::{Finder, formats::Loader};
    ///
    /// let yard = Loader::file("maps/yard.tmx").walls_objects("Collision").pathfinder(Finder::Jps)?;
    /// assert!(!yard.can_stand((1, 1))); // a shed
    /// assert!(yard.can_stand((6, 0)) && !yard.can_see((5, 0), (6, 0))); // a fence
    /// # }
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn walls_objects(mut self, layer: impl Into<String>) -> Self {
        self.marks.wall_objects.push(layer.into());
        self
    }

    /// Makes walls of the collision shapes that Tiled's tilesets give to tiles and tile objects,
    /// by the rule of [`walls_objects`](Self::walls_objects).
    ///
    /// ```
    /// # #[cfg(feature = "tiled")] {
    /// let yard = tilepath::formats::Loader::file("maps/yard.tmx").walls_shapes().subdivide(2).grid()?;
    /// assert_eq!((yard.get((16, 4)), yard.get((17, 4))), (Some(&None), Some(&Some(1.0))));
    /// # }
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn walls_shapes(mut self) -> Self {
        self.marks.wall_shapes.push(None);
        self
    }

    /// As [`walls_shapes`](Self::walls_shapes), in one layer. `Layer:class` takes only the
    /// shapes of one class or name, and `class` takes those in every layer. Call it again for more.
    pub fn walls_shapes_in(mut self, layer: impl Into<String>) -> Self {
        self.marks.wall_shapes.push(Some(layer.into()));
        self
    }

    /// Closes the sides of Tiled tiles that this property names, with thin walls.
    ///
    /// Its value lists sides, as in `left,top`; or properties such as `name_left` and `nameTop`
    /// are true. `name=left` closes that side wherever the property is true, and `Layer:name` asks
    /// only in that layer. The sides of a flipped tile are flipped with it.
    ///
    /// ```
    /// # #[cfg(feature = "tiled")] {
    /// use tilepath::{Finder, formats::Loader};
    ///
    /// let ledges = Loader::file("maps/ledges.tmx").walls_sides("fence").one_way("ledge");
    /// let pathfinder = ledges.pathfinder(Finder::AStar)?;
    /// assert!(pathfinder.can_reach((0, 0), (0, 2)) && !pathfinder.can_reach((0, 2), (0, 0)));
    /// # }
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn walls_sides(mut self, name: impl Into<String>) -> Self {
        self.marks.wall_sides.push(name.into());
        self
    }

    /// Makes [one-way tiles](crate::Link::one_way_tile) of the Tiled tiles on which this property
    /// names a direction, in any of the ways of [`walls_sides`](Self::walls_sides).
    pub fn one_way(mut self, name: impl Into<String>) -> Self {
        self.marks.one_ways.push(name.into());
        self
    }

    /// Makes a shape cover every tile that it overlaps, and not only those whose centres it holds.
    pub fn any_overlap(mut self) -> Self {
        self.marks.any_overlap = true;
        self
    }

    /// Splits each tile into `n` x `n` cells, for doorways and half walls. `n` is from 1 to 64.
    /// The grid, the objects' positions and the costs of paths are then all in cells.
    pub fn subdivide(mut self, n: usize) -> Self {
        self.marks.subdivision = Some(n);
        self
    }

    /// Blocks wherever this layer is empty: `Layer` or `Layer:value`, of cells or of objects.
    /// With several floors, a tile needs only one of them.
    pub fn floor(mut self, layer: impl Into<String>) -> Self {
        self.marks.floors.push(layer.into());
        self
    }

    /// Makes the cells or objects of `Layer` or `Layer:value` walkable, whatever else is there.
    /// They have their own weight if they are given one. A point opens the tile under it.
    ///
    /// ```
    /// # #[cfg(feature = "tiled")] {
    /// let yard = tilepath::formats::Loader::file("maps/yard.tmx").walls_objects("Collision");
    /// assert_eq!(yard.grid()?.get((2, 4)), Some(&None)); // a pond
    /// assert_eq!(yard.bridge("Bridge").grid()?.get((2, 4)), Some(&Some(1.0)));
    /// # }
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn bridge(mut self, layer: impl Into<String>) -> Self {
        self.marks.bridges.push(layer.into());
        self
    }
}
