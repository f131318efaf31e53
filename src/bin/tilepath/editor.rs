//! The options for Tiled and `LDtk` maps.

use std::path::{Path, PathBuf};

use tilepath::formats::Loader;

#[derive(clap::Args, Default, PartialEq)]
pub struct EditorArgs {
    /// A Tiled or .ldtk layer whose non-empty cells block, or LAYER:VALUE for one value; repeatable
    #[arg(long, value_name = "LAYER")]
    walls: Vec<String>,
    /// A property that is true, or has that value, on the tiles or layers that block; repeatable
    #[arg(long, value_name = "[LAYER:]NAME[=VALUE]")]
    walls_property: Vec<String>,
    /// A layer whose objects or entities block, and whose lines are thin walls; repeatable
    #[arg(long, value_name = "LAYER[:CLASS]")]
    walls_objects: Vec<String>,
    /// The collision shapes of Tiled's tiles block, all of them or those of one layer or class; repeatable
    #[arg(long, value_name = "LAYER[:CLASS]", num_args = 0..=1, require_equals = true, default_missing_value = "")]
    walls_shapes: Vec<String>,
    /// A property that names the closed sides of Tiled's tiles; repeatable
    #[arg(long, value_name = "[LAYER:]NAME[=SIDE]")]
    walls_sides: Vec<String>,
    /// A property that names the direction of Tiled's one-way tiles; repeatable
    #[arg(long, value_name = "[LAYER:]NAME[=SIDE]")]
    one_way: Vec<String>,
    /// A shape covers every tile that it overlaps, and not only those whose centres it holds
    #[arg(long)]
    any_overlap: bool,
    /// Split each tile into N x N cells, in which all points and costs are then counted
    #[arg(long, value_name = "N")]
    subdivide: Option<usize>,
    /// A layer whose empty cells block; repeatable
    #[arg(long, value_name = "LAYER[:VALUE]")]
    floor: Vec<String>,
    /// A layer whose cells are walkable, whatever else is there; repeatable
    #[arg(long, value_name = "LAYER[:VALUE]")]
    bridge: Vec<String>,
    /// A property that holds the weight of a Tiled tile or layer
    #[arg(long, value_name = "NAME")]
    pub weight_property: Option<String>,
    /// The .tiled-project file that holds the defaults of classes, or the .ldtk file of an export
    #[arg(long, value_name = "FILE")]
    pub project: Option<PathBuf>,
    /// The level of an .ldtk project [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Join the levels of an .ldtk world into one grid
    #[arg(long)]
    world: bool,
}

impl EditorArgs {
    pub fn marks_walls(&self) -> bool {
        let marks = [
            &self.walls,
            &self.walls_property,
            &self.walls_objects,
            &self.walls_shapes,
            &self.walls_sides,
            &self.one_way,
            &self.floor,
        ];
        marks.iter().any(|names| !names.is_empty())
    }

    pub fn loader(&self, file: &Path) -> Loader<'static> {
        let loader = self.walls.iter().fold(Loader::file(file), Loader::walls);
        let loader = self.walls_property.iter().fold(loader, Loader::walls_property);
        let loader = self.walls_objects.iter().fold(loader, Loader::walls_objects);
        let loader = self.walls_shapes.iter().fold(loader, |loader, layer| match layer.as_str() {
            "" => loader.walls_shapes(),
            layer => loader.walls_shapes_in(layer),
        });
        let loader = self.walls_sides.iter().fold(loader, Loader::walls_sides);
        let loader = self.one_way.iter().fold(loader, Loader::one_way);
        let loader = self.subdivide.into_iter().fold(loader, Loader::subdivide);
        let loader = self.floor.iter().fold(loader, Loader::floor);
        let loader = self.bridge.iter().fold(loader, Loader::bridge);
        let loader = self.weight_property.iter().fold(loader, Loader::weight_property);
        let loader = self.project.iter().fold(loader, Loader::project);
        let loader = self.level.iter().fold(loader, Loader::level);
        let loader = if self.any_overlap { loader.any_overlap() } else { loader };
        if self.world { loader.world() } else { loader }
    }
}
