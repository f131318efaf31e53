//! The example's recipe for steering with `dodgy_2d`.

#[path = "../../../examples/army/battle.rs"]
mod battle;
#[path = "../../../examples/army/soldier.rs"]
mod soldier;

use battle::Battle;
use soldier::RADIUS;

#[test]
fn every_soldier_arrives_and_none_enters_a_wall() {
    let mut battle = Battle::new().unwrap();
    for _ in 0..90 * 30 {
        battle.play().unwrap();
        for at in battle.army.iter().map(|soldier| soldier.body.position.as_dvec2()) {
            assert!(battle.pathfinder.find_walk(at, at, 0.9 * f64::from(RADIUS)).is_ok(), "{at}");
        }
        if battle.arrived() == battle.army.len() {
            return;
        }
    }
    panic!("only {} have arrived", battle.arrived());
}
