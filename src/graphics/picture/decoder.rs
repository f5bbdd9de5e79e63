//! Reading a picture a row at a time.

use embedded_io::{Read, Seek};

use super::header::Header;
use super::input::Input;
use super::{PictureError, from_surface};
use crate::graphics::memory::near_array;
use crate::graphics::{Canvas, Palette, PixelFormat, Point};

/// An open PCX or BMP file, whose pixels can go straight to any canvas.
///
/// ```
/// use embedded_io::{Read, Seek};
/// use move2vid::graphics::picture::{Decoder, PictureError};
/// use move2vid::graphics::{Canvas, Point};
///
/// fn center<F: Read + Seek>(file: F, screen: &mut Canvas) -> Result<(), PictureError<F::Error>> {
///     let decoder = Decoder::open(file)?;
///     let x = (screen.width() - decoder.width()) / 2;
///     let y = (screen.height() - decoder.height()) / 2;
///     if decoder.format() == screen.format() {
///         decoder.decode(screen, Point::new(x, y))?;
///     }
///     Ok(())
/// }
/// ```
pub struct Decoder<R> {
    input: Input<R>,
    header: Header,
    palette: Palette,
}

impl<R: Read + Seek> Decoder<R> {
    /// Reads the size, format and palette. A 256-colour PCX file is read to its end, because
    /// only its pixels tell where its palette starts.
    ///
    /// # Errors
    /// If the file is not a picture that can be read, or is too short for the size it claims.
    pub fn open(reader: R) -> Result<Self, PictureError<R::Error>> {
        let mut decoder = Self::read_header(reader)?;
        if let Some(trailer) = decoder.header.trailer {
            let start = decoder.input.position();
            trailer.skip_pixels(&mut decoder.input)?;
            decoder.read_trailer()?;
            decoder.input.seek(start)?;
        }
        Ok(decoder)
    }

    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.header.width.into()
    }

    /// The number of rows.
    pub fn height(&self) -> i32 {
        self.header.height.into()
    }

    /// `INDEXED8` for files of up to 8 bits, `RGB555` or `RGB565` for BMP files with those masks,
    /// and `RGB888` for all others.
    pub fn format(&self) -> PixelFormat {
        self.header.format
    }

    /// The colours of an indexed picture. Entries that the file does not define are black.
    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    /// Draws the picture, clipped, with its top left corner at `to`.
    ///
    /// # Errors
    /// If the pixels are cut off or damaged, even off the canvas. Some rows may have been drawn.
    ///
    /// # Panics
    /// If the canvas does not have this picture's [`format`](Self::format).
    #[track_caller]
    pub fn decode(mut self, canvas: &mut Canvas, to: Point) -> Result<(), PictureError<R::Error>> {
        assert!(canvas.format() == self.format(), "decoding to a different pixel format");
        self.read_pixels(canvas, to)
    }

    pub(super) fn read_header(reader: R) -> Result<Self, PictureError<R::Error>> {
        let mut input = Input::new(reader)?;
        let mut palette = Palette::BLACK;
        let header = Header::read(&mut input, &mut palette)?;
        Ok(Self { input, header, palette })
    }

    pub(super) fn read_pixels(
        &mut self,
        canvas: &mut Canvas,
        to: Point,
    ) -> Result<(), PictureError<R::Error>> {
        let Header { width, height, format, bottom_up, row_bytes, .. } = self.header;
        let Header { compression, arrangement, .. } = &mut self.header;
        let pixel_bytes = format.bytes_in(width) as u32;
        let buffer = |bytes| near_array(bytes, 0).map_err(from_surface);
        let mut row = buffer(row_bytes)?;
        let mut scratch = buffer(arrangement.scratch_bytes(pixel_bytes))?;
        for index in 0..height {
            compression.read_row(&mut self.input, &mut row)?;
            let pixels = &arrangement.unpack(&row, &mut scratch)[..pixel_bytes as usize];
            let y = if bottom_up { height - 1 - index } else { index };
            canvas.write_row(Point::new(to.x, to.y.saturating_add(y.into())), pixels);
        }
        Ok(())
    }

    /// Reads the palette that follows the pixels, in files that have it there.
    pub(super) fn read_trailer(&mut self) -> Result<(), PictureError<R::Error>> {
        match self.header.trailer {
            Some(trailer) => trailer.read(&mut self.input, &mut self.palette),
            None => Ok(()),
        }
    }
}
