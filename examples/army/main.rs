//! Round units follow orders round walls that are being built. Give it a file name, and it saves
//! a picture of the march as PNG.

mod battle;
mod soldier;

use battle::Battle;
use tilepath::render::Picture;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut battle = Battle::new()?;
    for second in 1..=90 {
        (0..30).try_for_each(|_| battle.play())?;
        println!("{second} s: {} of {} have arrived", battle.arrived(), battle.army.len());
        if let Some(file) = std::env::args().nth(1).filter(|_| second == 9) {
            std::fs::write(file, picture(&battle).to_png()?)?;
        }
        if battle.arrived() == battle.army.len() {
            break;
        }
    }
    Ok(())
}

/// Every soldier, and what remains of the walks of a few.
fn picture(battle: &Battle) -> Picture {
    let mut picture = Picture::new(&battle.pathfinder);
    for follower in battle.army.iter().step_by(24).filter_map(|it| it.follower.as_ref()) {
        picture =
            picture.line([follower.position()].into_iter().chain(follower.remaining_points()));
    }
    let bodies = battle.army.iter().map(|soldier| soldier.body.position.as_dvec2());
    bodies.fold(picture, |picture, at| picture.disc(at, soldier::RADIUS.into()))
}
