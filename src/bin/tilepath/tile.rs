//! A tile of a map that has no layers: text, JSON rows, a table or a picture.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, de};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tile {
    Letter(char),
    Number(i32),
    /// Red, green, blue and alpha.
    Colour([u8; 4]),
}

impl Tile {
    pub const WHITE: Self = Self::Colour([255; 4]);

    /// A colour named on the command line: `rgb`, `rrggbb` or `rrggbbaa`, with or without a `#`.
    pub fn colour(name: &str) -> Result<Self, String> {
        let digits = name.strip_prefix('#').unwrap_or(name).chars().map(|it| it.to_digit(16));
        let digits: Vec<u32> = digits.collect::<Option<_>>().unwrap_or_default();
        let number = digits.iter().fold(0, |sum: u32, digit| sum << 4 | digit);
        let colour = match digits[..] {
            [red, green, blue] => [red, green, blue, 15].map(|digit| 17 * digit as u8),
            _ if digits.len() == 6 => (number << 8 | 255).to_be_bytes(),
            _ if digits.len() == 8 => number.to_be_bytes(),
            _ => {
                return Err(format!(
                    "this map's tiles are colours such as ff8000, and {name:?} is not"
                ));
            }
        };
        Ok(Self::Colour(if colour[3] == 0 { [0; 4] } else { colour }))
    }

    /// A tile named on the command line.
    pub fn named(name: &str, is_text: bool) -> Result<Self, String> {
        match (is_text, name.parse::<char>(), name.parse::<Self>()) {
            (true, Ok(letter), _) => Ok(Self::Letter(letter)),
            (true, ..) => {
                Err(format!("this map's tiles are single characters, and {name:?} is not"))
            }
            (false, _, Ok(number @ Self::Number(_))) => Ok(number),
            (false, ..) => Err(format!("this map's tiles are whole numbers, and {name:?} is not")),
        }
    }

    /// Spreadsheets write 1 as 1.0 or 1E+00, and Tiled's flip bits come with a sign or without.
    fn whole(number: f64) -> Option<Self> {
        let fits = (i32::MIN.into()..=u32::MAX.into()).contains(&number) && number.fract() == 0.0;
        fits.then_some(Self::Number(number as i64 as i32))
    }

    /// The tile without the four bits by which Tiled flips it. No small negative number has them.
    pub fn unflipped(self) -> Self {
        match self {
            Self::Number(id) if id & 0x0F00_0000 == 0 => Self::Number(id & 0x0FFF_FFFF),
            other => other,
        }
    }

    pub fn glyph(self) -> char {
        match self {
            Self::Letter(letter) if is_unfit(letter) => char::REPLACEMENT_CHARACTER,
            Self::Letter(letter) => letter,
            Self::Number(0) | Self::WHITE => '.',
            Self::Colour([0, 0, 0, 255]) => '#',
            Self::Colour([.., 0]) => ' ',
            Self::Colour(_) => '+',
            Self::Number(number) => char::from_digit(number as u32, 10).unwrap_or('#'),
        }
    }
}

/// Whether a terminal would act on this character, and not show it.
pub fn is_unfit(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A cell of a table.
impl FromStr for Tile {
    type Err = &'static str;

    fn from_str(cell: &str) -> Result<Self, Self::Err> {
        let tile = cell.parse().ok().and_then(Self::whole);
        tile.or_else(|| cell.parse().ok().map(Self::Letter))
            .ok_or("a tile is a whole number of up to 32 bits, or one character")
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Letter(letter) => write!(f, "{letter:?}"),
            Self::Number(number) => number.fmt(f),
            Self::Colour([red, green, blue, 255]) => write!(f, "#{red:02x}{green:02x}{blue:02x}"),
            Self::Colour(colour) => write!(f, "#{:08x}", u32::from_be_bytes(*colour)),
        }
    }
}

impl<'de> Deserialize<'de> for Tile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TileVisitor)
    }
}

struct TileVisitor;

impl de::Visitor<'_> for TileVisitor {
    type Value = Tile;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a tile: a whole number of up to 32 bits, or one character")
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Tile, E> {
        Tile::whole(number).ok_or_else(|| E::invalid_value(de::Unexpected::Float(number), &self))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Tile, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Tile, E> {
        self.visit_f64(number as f64)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Tile, E> {
        text.parse()
            .map(Tile::Letter)
            .map_err(|_| E::invalid_value(de::Unexpected::Str(text), &self))
    }
}
