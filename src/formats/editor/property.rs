//! The custom properties of Tiled's layers and tiles.

use std::{collections::BTreeMap, fmt, sync::Arc};

/// The value of a custom property. A member of a class is a property named `class.member`.
///
/// ```
/// # #[cfg(feature = "tiled")] {
/// use tilepath::formats::{Loader, Property};
///
/// let map = Loader::file("maps/keep.tmx").open()?;
/// assert_eq!(map.layers()[0].tile_property(3, "cost"), Some(&Property::Number(4.0)));
/// # }
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// A `bool`.
    Bool(bool),
    /// An `int`, a `float`, or an object's id.
    Number(f64),
    /// A string, a colour or a file's name.
    Text(String),
}

impl Property {
    /// Before Tiled 0.16 every value was a string, and many are still typed as one.
    pub(super) fn truth(&self) -> Option<bool> {
        match self {
            Self::Bool(truth) => Some(*truth),
            Self::Text(text) if text.trim().eq_ignore_ascii_case("true") => Some(true),
            Self::Text(text) if text.trim().eq_ignore_ascii_case("false") => Some(false),
            _ => self.number().map(|number| number != 0.0),
        }
    }

    pub(super) fn number(&self) -> Option<f64> {
        match self {
            Self::Bool(_) => None,
            Self::Number(number) => Some(*number),
            Self::Text(text) => text.trim().parse().ok(),
        }
    }
}

/// Text is quoted and escaped.
impl fmt::Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(truth) => truth.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => write!(f, "{text:?}"),
        }
    }
}

pub(in crate::formats) type Properties = BTreeMap<String, Property>;

/// A layer's properties, and those of the groups around it.
#[derive(Debug, Default)]
pub(in crate::formats) struct Scope {
    pub(in crate::formats) own: Properties,
    pub(in crate::formats) group: Option<Arc<Scope>>,
}

impl Scope {
    pub(super) fn get(&self, name: &str) -> Option<&Property> {
        self.own.get(name).or_else(|| self.group.as_ref()?.get(name))
    }
}
