//! Units with bodies: walks, following them, and armies.

mod armies;
mod command;
mod following;
mod ground;
mod growth;
mod rules;
mod steering;
mod walks;
