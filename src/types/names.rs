//! Choosing an enum's value by name.

use crate::Error;

/// Finds `name` among the choices and their aliases, ignoring letter case and punctuation.
pub(crate) fn lookup<T: Copy>(
    kind: &'static str,
    name: &str,
    choices: &[T],
    name_of: fn(T) -> &'static str,
    aliases: &[(&'static str, T)],
) -> Result<T, Error> {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|c| !"-_ ".contains(*c)).map(|c| c.to_ascii_lowercase())
    }
    let named = choices.iter().map(|&choice| (name_of(choice), choice));
    let found = named.chain(aliases.iter().copied()).find(|it| letters(it.0).eq(letters(name)));
    found.map(|(_, choice)| choice).ok_or_else(|| Error::UnknownName {
        kind,
        name: name.to_owned(),
        choices: choices.iter().map(|&choice| name_of(choice).to_owned()).collect(),
    })
}

/// Gives an enum with `ALL` and `name` its `Display`, `FromStr` and serde forms, all by name.
macro_rules! by_name {
    ($type:ty, $kind:literal, $aliases:expr) => {
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::Error;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                $crate::types::names::lookup($kind, name, Self::ALL, Self::name, $aliases)
            }
        }

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.serialize_str(self.name())
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use by_name;
