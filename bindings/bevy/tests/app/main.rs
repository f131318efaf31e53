//! The plug-in in a real `App`, with no window.

mod budget;
mod chasing;
mod crowds;
mod edits;
mod faults;
mod fields;
mod game;
mod levels;
mod maps;
mod orders;
mod reading;
mod walks;

/// A name that two glob imports both give is an error where it is used, so this uses them.
#[test]
fn the_prelude_leaves_bevy_its_query_and_rect() {
    use bevy_app::prelude::*;
    use bevy_ecs::{prelude::*, system::RunSystemOnce};
    use bevy_math::prelude::*;
    use bevy_tilepath::prelude::*;
    use bevy_transform::prelude::*;

    fn count(units: Query<&Transform, With<Agent>>) -> Result<usize> {
        let area: Rect = Rect::new(-1.0, -1.0, 1.0, 1.0);
        let tiles: TileRect = Grid::from_ascii("..")?.bounds();
        Ok(tiles.width() * units.iter().filter(|it| area.contains(it.translation.xy())).count())
    }

    let mut app = App::new();
    app.world_mut().spawn(Agent::new(Entity::PLACEHOLDER, 1.0));
    let counted: usize = app.world_mut().run_system_once(count).unwrap();
    assert_eq!(counted, 2);
}

#[test]
fn the_readme_quotes_the_games_and_the_first_is_under_forty_lines() {
    let readme = include_str!("../../README.md");
    let recipe = readme.rsplit("```rust,ignore").next().unwrap().split("```").next().unwrap();
    assert!(recipe.contains("fn copy_tiles"));
    assert!(include_str!("../../games/src/bin/tilemap.rs").contains(recipe));
    let game = include_str!("../../games/src/bin/click_to_move.rs");
    assert!(readme.contains(game));
    assert!(game.lines().count() < 40);
}
