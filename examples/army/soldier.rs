//! A round unit. A walk gives it the way, and `dodgy_2d` keeps it off its neighbours and the walls.

use std::borrow::Cow;

use dodgy_2d::{Agent, AvoidanceOptions, Obstacle, Vec2};
use tilepath::{Follower, Pathfinder, Point, Rect};

pub const RADIUS: f32 = 0.3;
/// Tiles a second, and the seconds of a frame.
const SPEED: f32 = 3.0;
const FRAME: f32 = 1.0 / 30.0;
/// Walks keep a little more room than the body needs, so that steering seldom meets a wall.
const WALK_RADIUS: f64 = 0.45;
/// The follower is kept this far ahead of the body, which steers towards it.
const LEAD: f32 = 1.0;
/// After this many frames in which the follower could not go on, the body has lost its way.
const PATIENCE: u32 = 12;

pub struct Soldier {
    pub body: Agent,
    pub goal: Vec2,
    pub follower: Option<Follower>,
    waited: u32,
}

impl Soldier {
    pub fn new(position: Vec2) -> Self {
        let body =
            Agent { position, velocity: Vec2::ZERO, radius: RADIUS, avoidance_responsibility: 1.0 };
        Self { body, goal: position, follower: None, waited: 0 }
    }

    pub fn order(&mut self, pathfinder: &Pathfinder, goal: Vec2) {
        // A jostled body may be too near a wall for its walk, which `nearest` allows for.
        let query = pathfinder.query().nearest();
        let walk = query.find_walk(self.body.position.as_dvec2(), goal.as_dvec2(), WALK_RADIUS);
        (self.goal, self.follower, self.waited) =
            (goal, walk.ok().map(|it| Follower::on_walk(&it)), 0);
    }

    pub fn has_arrived(&self) -> bool {
        self.body.position.distance(self.goal) < RADIUS
    }

    fn wanted_velocity(&mut self, pathfinder: &Pathfinder) -> Vec2 {
        self.waited = if self.has_arrived() { 0 } else { self.waited + 1 };
        let is_cut_off = self.follower.as_mut().is_some_and(|it| it.mend(pathfinder).is_err());
        if is_cut_off || self.waited > PATIENCE {
            self.order(pathfinder, self.goal);
        }
        let Some(follower) = &mut self.follower else { return Vec2::ZERO };
        let ahead =
            |it: &Follower| Vec2::from(it.position().map(|it| it as f32)) - self.body.position;
        let slack = LEAD - ahead(follower).length();
        if slack > 0.01 && !follower.has_arrived() {
            follower.advance(slack.into());
            self.waited = 0;
        }
        (ahead(follower) * 2.0 * SPEED).clamp_length_max(SPEED)
    }
}

/// Plays one frame.
pub fn march(army: &mut [Soldier], pathfinder: &Pathfinder) {
    let options =
        AvoidanceOptions { obstacle_margin: RADIUS, time_horizon: 0.4, obstacle_time_horizon: 0.1 };
    let bodies: Vec<Agent> = army.iter().map(|soldier| soldier.body.clone()).collect();
    for (number, soldier) in army.iter_mut().enumerate() {
        let (wanted, at) = (soldier.wanted_velocity(pathfinder), soldier.body.position);
        let is_near = |&(other, body): &(usize, &Agent)| {
            other != number && body.position.distance_squared(at) < 4.0
        };
        let others: Vec<_> =
            bodies.iter().enumerate().filter(is_near).map(|it| Cow::Borrowed(it.1)).collect();
        let around = Rect::new(at.floor().to_array().map(|it| it as i32 - 1), 3, 3);
        let walls: Vec<_> =
            around.points().filter(|&it| !pathfinder.can_stand(it)).map(square).collect();
        let body = &mut soldier.body;
        body.velocity =
            body.compute_avoiding_velocity(&others, &walls, wanted, SPEED, FRAME, &options);
        body.position += body.velocity * FRAME;
    }
}

fn square(tile: Point) -> Cow<'static, Obstacle> {
    let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
    let vertices = corners.map(|it| it + Vec2::new(tile.x as f32, tile.y as f32)).into();
    Cow::Owned(Obstacle::Closed { vertices })
}
