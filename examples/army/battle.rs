//! Three hundred soldiers are ordered across a field while walls go up in their way.

use dodgy_2d::Vec2;
use tilepath::{Error, Finder, Grid, Pathfinder, Point, Rect};

use super::soldier::{Soldier, march};

pub struct Battle {
    pub pathfinder: Pathfinder,
    pub army: Vec<Soldier>,
    grid: Grid<char>,
    /// The tiles still to be built on, the next last.
    plans: Vec<Point>,
}

impl Battle {
    pub fn new() -> Result<Self, Error> {
        let grid = Grid::from_fn(84, 44, |_| '.')?;
        let pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
        let post = |number: u16| {
            Vec2::new((number % 12).into(), (number / 12).into()) * 1.5 + Vec2::new(2.0, 4.0)
        };
        let mut army: Vec<Soldier> = (0..300).map(post).map(Soldier::new).collect();
        for soldier in &mut army {
            soldier.order(&pathfinder, soldier.goal + 63.0 * Vec2::X);
        }
        let walls = [
            (30, 0, 2, 11),
            (30, 17, 2, 12),
            (30, 35, 2, 9),
            (44, 7, 1, 12),
            (44, 26, 1, 12),
            (52, 19, 5, 6),
        ];
        let areas = walls.map(|(x, y, width, height)| Rect::new((x, y), width, height));
        let mut plans: Vec<Point> = areas.into_iter().flat_map(Rect::points).collect();
        plans.reverse();
        Ok(Self { pathfinder, army, grid, plans })
    }

    /// Plays one frame, in which a tile of wall is built unless somebody is on it.
    pub fn play(&mut self) -> Result<(), Error> {
        let is_free = |tile: &Point| {
            let middle = Vec2::new(tile.x as f32, tile.y as f32) + 0.5;
            self.army.iter().all(|it| (it.body.position - middle).abs().max_element() > 1.0)
        };
        if let Some(number) = self.plans.iter().rposition(is_free) {
            self.grid.set(self.plans.remove(number), '#')?;
        }
        march(&mut self.army, &self.pathfinder);
        Ok(())
    }

    pub fn arrived(&self) -> usize {
        self.army.iter().filter(|soldier| soldier.has_arrived()).count()
    }
}
