//! Maps as JSON.

use serde::de::DeserializeOwned;

use crate::{Error, Grid};

impl<T: DeserializeOwned> Grid<T> {
    /// Reads a list of rows, each a list of tiles or, for `char` tiles, a string. Also reads what
    /// serde writes: `{"origin": [x, y], "rows": [..]}`.
    ///
    /// ```
    /// use tilepath::Grid;
    ///
    /// let numbers: Grid<u8> = Grid::from_json("[[0, 1], [0, 0]]")?;
    /// let letters: Grid<char> = Grid::from_json(r#"{"origin": [-1, 0], "rows": [".~", ".."]}"#)?;
    /// assert_eq!((numbers.get((1, 0)), letters.get((0, 0))), (Some(&1), Some(&'~')));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// With the line and column, if the text is not such a map of `T`, its rows differ in length,
    /// or it is empty or past the [limits](crate::limits).
    pub fn from_json(text: &str) -> Result<Self, Error> {
        crate::types::json::parse(text)
    }
}
