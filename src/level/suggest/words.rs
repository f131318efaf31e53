//! What the names that authors give to layers, objects and properties seem to mean.
//!
//! Each list holds beginnings of words. A name is split into words at every capital and at anything
//! that is not a letter.

use super::super::Scope;

/// Words that can only be about what stops a unit.
pub(super) const COLLISION: &[&str] = &[
    "colli", "colis", "kollis", "solid", "blocked", "blocking", "blocker", "impass", "unpass",
    "unwalk", "nowalk", "nonwalk", "hitbox", "physic",
];
/// Words for things that stop a unit, or for mere pictures of them.
pub(super) const WALL: &[&str] = &["wall", "block", "obsta", "barrier", "boundar"];
/// What a platformer's units stand on.
pub(super) const PLATFORM: &[&str] = &["ground", "platform", "terrain", "brick", "pipe"];
pub(super) const WALKABLE: &[&str] = &["walkable", "passable", "traversable"];
pub(super) const FLOOR: &[&str] = &["floor", "ground"];
pub(super) const DECORATION: &[&str] = &[
    "deco",
    "detail",
    "shadow",
    "overlay",
    "above",
    "background",
    "bg",
    "light",
    "wallpaper",
    "camera",
];
/// What a unit may share a tile with, even in a layer of walls.
pub(super) const PASSABLE: &[&str] = &[
    "player",
    "hero",
    "start",
    "spawn",
    "goal",
    "exit",
    "enemy",
    "npc",
    "trigger",
    "sensor",
    "portal",
    "teleport",
    "warp",
    "checkpoint",
    "coin",
    "pickup",
    "ladder",
    "oneway",
    "floor",
    "walkable",
    "empty",
];
/// What has a layer of collision to itself, beside the player's.
const OTHERS: &[&str] = &["enemy", "enemies", "npc", "monster", "bullet", "projectile"];
/// Layers that units walk under.
pub(super) const OVERHEAD: &[&str] = &["above", "overhead"];
pub(super) const ONE_WAY: &[&str] = &["oneway", "ledge"];
pub(super) const WEIGHT: &[&str] = &["cost", "weight"];
const NEGATIONS: [&str; 4] = ["no", "non", "not", "un"];

fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for letter in name.chars() {
        if letter.is_uppercase() && last.is_lowercase() {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase());
        last = letter;
    }
    let words = spaced.split(|it: char| !it.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(str::to_owned).collect()
}

/// Whether a word of the name begins with one of the list, and is not denied by the word before.
/// Two words may make up one, as in `one_way`.
pub(super) fn speaks_of(name: &str, list: &[&str]) -> bool {
    let words = words(name);
    (0..words.len()).any(|place| {
        let pair = words[place..words.len().min(place + 2)].concat();
        let is_denied = place > 0 && NEGATIONS.contains(&&*words[place - 1]);
        // Names such as `mapcollision` and `stonewalls` are typed as one word.
        let is_inside = |it: &str| {
            let before = words[place].split_once(it).map(|parts| parts.0);
            ["colli", "wall", "deco"].contains(&it)
                && before.is_some_and(|it| it.len() > 2 && !NEGATIONS.contains(&it))
        };
        !is_denied && list.iter().any(|it| pair.starts_with(it) || is_inside(it))
    })
}

pub(super) fn speaks_of_walls(name: &str) -> bool {
    let denies_walking =
        !speaks_of(name, WALKABLE) && words(name).iter().any(|it| WALKABLE.contains(&&**it));
    (speaks_of(name, COLLISION) || speaks_of(name, WALL) || denies_walking)
        && !speaks_of(name, &["camera", "wallpaper"])
}

/// Whether an object of this name is where the player begins.
pub(super) fn is_start(name: &str) -> bool {
    let words = words(name).concat();
    let rest = ["point", "position", "pos"].iter().find_map(|it| words.strip_suffix(it));
    let rest = rest.unwrap_or(&words);
    let who =
        ["start", "spawn"].iter().find_map(|it| rest.strip_suffix(it).or(rest.strip_prefix(it)));
    !words.is_empty() && ["player", "hero"].contains(&who.unwrap_or(rest)) || who == Some("")
}

/// A layer's own name and class, and those of its groups.
pub(super) struct Title<'a>(pub(super) &'a str, pub(super) &'a Scope);

impl Title<'_> {
    fn own(&self, test: impl Fn(&str) -> bool) -> bool {
        self.0.rsplit('/').take(1).chain(self.1.own.class()).any(test)
    }

    pub(super) fn is(&self, words: &[&str]) -> bool {
        self.own(|label| speaks_of(label, words))
    }

    pub(super) fn is_collision(&self) -> bool {
        !self.is(OTHERS)
            && self
                .0
                .split('/')
                .chain(self.1.own.class())
                .any(|it| speaks_of(it, COLLISION) && speaks_of_walls(it))
    }

    pub(super) fn is_walls(&self) -> bool {
        self.is_collision() || self.own(speaks_of_walls) && !self.is(DECORATION)
    }
}
