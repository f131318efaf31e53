//! The custom properties of layers, tiles and objects.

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
    /// A Tiled enum that is stored as a number, if the project names its values, or a set of flags.
    #[non_exhaustive]
    Enum {
        /// The name of its value, or of each flag that is set.
        names: Vec<String>,
        /// The number in the file, if it is stored as one.
        number: Option<f64>,
    },
}

impl Property {
    pub(crate) fn flags(text: &str) -> Self {
        let names = text.split(',').filter(|name| !name.is_empty()).map(str::to_owned);
        Self::Enum { names: names.collect(), number: None }
    }

    pub(crate) fn of_json(value: serde_json::Value) -> Option<Self> {
        match value {
            serde_json::Value::Bool(truth) => Some(Self::Bool(truth)),
            serde_json::Value::Number(number) => number.as_f64().map(Self::Number),
            serde_json::Value::String(text) => Some(Self::Text(text)),
            _ => None,
        }
    }

    /// Before Tiled 0.16 every value was a string, and many are still typed as one. A property
    /// with no value says yes by being there.
    pub(crate) fn truth(&self) -> Option<bool> {
        match self {
            Self::Bool(truth) => Some(*truth),
            Self::Text(text) if text.trim().is_empty() => Some(true),
            Self::Text(text) if text.trim().eq_ignore_ascii_case("true") => Some(true),
            Self::Text(text) if text.trim().eq_ignore_ascii_case("false") => Some(false),
            Self::Enum { names, number: None } if names.is_empty() => Some(false),
            _ => self.number().map(|number| number != 0.0),
        }
    }

    /// Whether this is the value that a user typed.
    pub(crate) fn is(&self, typed: &str) -> bool {
        let other = Self::Text(typed.to_owned());
        match (self, self.number(), other.number()) {
            _ if *self == other => true,
            (_, Some(own), Some(other)) => own.eq(&other),
            (Self::Enum { names, .. }, ..) => {
                typed.split(',').all(|flag| names.iter().any(|name| name == flag.trim()))
            }
            (Self::Text(text), ..) if text.trim().is_empty() => false,
            _ => !typed.is_empty() && self.truth().is_some() && self.truth() == other.truth(),
        }
    }

    pub(crate) fn number(&self) -> Option<f64> {
        match self {
            Self::Bool(_) => None,
            Self::Number(number) => Some(*number),
            Self::Text(text) => text.trim().parse().ok(),
            Self::Enum { number, .. } => *number,
        }
    }

    /// What a user may type to mean this value.
    pub(crate) fn spellings(&self) -> Vec<String> {
        match self {
            Self::Text(text) => vec![text.clone()],
            Self::Enum { names, .. } => names.clone(),
            _ => vec![self.to_string()],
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
            Self::Enum { names, .. } => write!(f, "{:?}", names.join(",")),
        }
    }
}

/// The properties of one layer, tile, object or class.
#[derive(Clone, Debug, Default)]
pub(crate) struct Properties {
    pub values: BTreeMap<String, Property>,
    /// The class of each property that has one and, under the empty name, the owner's own class.
    pub classes: BTreeMap<String, Class>,
    /// The name of the enum of each property that has one.
    pub enums: BTreeMap<String, String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Class {
    pub name: Arc<str>,
    /// Its members' defaults, which only a project file holds.
    pub defaults: Option<Arc<Properties>>,
}

impl Properties {
    /// Notes that a property is of an enum. Flags that are stored as text need no project to read.
    pub fn set_enum(&mut self, property: &str, name: &str) {
        self.enums.insert(property.to_owned(), name.to_owned());
        if let Some(value) = self.values.get_mut(property)
            && let Property::Text(text) = value
            && (text.is_empty() || text.contains(','))
        {
            *value = Property::flags(text);
        }
    }

    /// The enum of a property, which for a member of a class only the class may say.
    pub fn enum_of(&self, name: &str) -> Option<&str> {
        self.enums.get(name).map(String::as_str).or_else(|| {
            self.classes_of(name)
                .find_map(|(class, member)| class.defaults.as_ref()?.enum_of(member))
        })
    }

    /// The default of a member of a property's class, leaving out the owner's own class.
    pub(crate) fn member_default(&self, name: &str) -> Option<&Property> {
        let (class, member) = self.classes_of(name).find(|(_, member)| *member != name)?;
        class.defaults.as_ref()?.get(member)
    }

    pub fn set_class(&mut self, property: &str, class: &str) {
        if !class.is_empty() {
            self.classes.insert(property.to_owned(), Class { name: class.into(), defaults: None });
        }
    }

    pub(crate) fn class(&self) -> Option<&str> {
        self.classes.get("").map(|class| &*class.name)
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Property> {
        self.values.get(name).or_else(|| {
            self.classes_of(name).find_map(|(class, member)| class.defaults.as_ref()?.get(member))
        })
    }

    /// A class whose defaults are not known, and may hold this property since nothing here does.
    pub(crate) fn unseen_class(&self, name: &str) -> Option<&str> {
        let (class, _) = self.classes_of(name).find(|(class, _)| class.defaults.is_none())?;
        self.get(name).is_none().then_some(&class.name)
    }

    /// The properties that are set, and the first of the defaults of each class.
    pub fn listed(&self) -> impl Iterator<Item = (String, &Property)> {
        let lent =
            self.classes.iter().filter_map(|(owner, it)| Some((owner, it.defaults.as_ref()?)));
        let lent = lent.flat_map(|(owner, defaults)| {
            let dot = if owner.is_empty() { "" } else { "." };
            defaults
                .values
                .iter()
                .take(64)
                .map(move |(name, it)| (format!("{owner}{dot}{name}"), it))
        });
        let own = self.values.iter().map(|(name, value)| (name.clone(), value));
        own.chain(lent.filter(|(name, _)| !self.values.contains_key(name)))
    }

    /// The classes that a property may be a member of, each with its name there.
    fn classes_of<'a, 'n>(&'a self, name: &'n str) -> impl Iterator<Item = (&'a Class, &'n str)> {
        let mut owners = name.match_indices('.').filter(|&(at, _)| at > 0);
        let outermost =
            owners.find_map(|(at, _)| Some((self.classes.get(&name[..at])?, &name[at + 1..])));
        outermost.into_iter().chain(self.classes.get("").map(|class| (class, name)))
    }
}

/// A layer's properties within those of its groups, or an object's within its template's.
#[derive(Debug, Default)]
pub(crate) struct Scope {
    pub own: Properties,
    pub outer: Option<Arc<Scope>>,
}

impl Scope {
    /// From the inside out.
    pub(crate) fn chain(&self) -> impl Iterator<Item = &Properties> + Clone {
        std::iter::successors(Some(self), |scope| scope.outer.as_deref()).map(|scope| &scope.own)
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Property> {
        self.chain().find_map(|properties| properties.get(name))
    }
}
