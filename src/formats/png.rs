//! A picture as a map, with one tile for each pixel.

use std::io::Cursor;

use png::{Decoder, DecodingError, Transformations};

use crate::{Error, Grid, limits};

impl Grid<[u8; 4]> {
    /// Reads a PNG picture. Each tile is its pixel's red, green, blue and alpha, however the file
    /// stores them. Every fully transparent pixel is `[0; 4]`.
    ///
    /// ```
    /// use tilepath::{Finder, Grid, Pathfinder};
    ///
    /// let grid = Grid::from_png(&std::fs::read("maps/cave.png")?)?;
    /// let pathfinder = Pathfinder::new(Finder::Jps, &grid, |colour: &[u8; 4]| *colour == [255; 4]);
    /// assert!(pathfinder.can_reach((1, 1), (6, 1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the bytes are not a whole PNG file, or the picture is past the [limits].
    pub fn from_png(bytes: &[u8]) -> Result<Self, Error> {
        let bad = |cause: DecodingError| {
            Error::invalid(format!("this is damaged or is not a PNG picture: {cause}"))
        };
        let mut decoder = Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        let header = decoder.read_header_info().map_err(bad)?;
        let (width, height) = (header.width as usize, header.height as usize);
        limits::check_size(width, height)?;
        let mut reader = decoder.read_info().map_err(bad)?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut samples).map_err(bad)?;
        let pixels = samples[..frame.buffer_size()].chunks_exact(frame.color_type.samples());
        let colours = pixels.map(|pixel| match *pixel {
            [grey, alpha] if alpha > 0 => [grey, grey, grey, alpha],
            [red, green, blue, alpha] if alpha > 0 => [red, green, blue, alpha],
            _ => [0; 4],
        });
        Self::from_vec(width, height, colours.collect())
    }
}
