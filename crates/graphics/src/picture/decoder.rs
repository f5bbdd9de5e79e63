//! Reading a picture a row at a time.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use embedded_io::{ErrorType, Read, Seek};

use super::error::Fault;
use super::header::Header;
use super::input::Input;
use super::{PictureError, from_surface};
use crate::memory::near_array;
use crate::{Canvas, Palette, PixelFormat, Point};

/// An open PCX, BMP or LBM file, whose pixels can go straight to any canvas.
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
pub struct Decoder<R: ErrorType>(Box<State<R>>);

/// On the heap, because it is large for an 8086 to move about.
struct State<R: ErrorType> {
    input: Input<R>,
    header: Header,
    /// Where the pixels start in the file.
    start: u32,
    /// A row as the file has it, and as a canvas takes it.
    row: Vec<u8>,
    scratch: Vec<u8>,
    palette: Palette,
}

impl<R: Read + Seek> Decoder<R> {
    /// Reads the size, format and palette. A 256-colour PCX file is read to its end, because
    /// only its pixels tell where its palette starts.
    ///
    /// # Errors
    /// If the file is not a picture that can be read, or is too short for the size it claims.
    pub fn open(reader: R) -> Result<Self, PictureError<R::Error>> {
        Self::start(reader, true)
    }

    /// The picture's width in pixels.
    pub fn width(&self) -> i32 {
        self.0.header.width.into()
    }

    /// The picture's height in pixels.
    pub fn height(&self) -> i32 {
        self.0.header.height.into()
    }

    /// The format that the pixels are decoded to: `INDEXED8` for files of up to 8 bits, `RGB555` or
    /// `RGB565` for BMP files with those masks, and `RGB888` for all others.
    pub fn format(&self) -> PixelFormat {
        self.0.header.format
    }

    /// The bits that a pixel has in the file.
    pub fn depth(&self) -> u8 {
        self.0.header.depth
    }

    /// The colours of an indexed picture. Entries that the file does not define are black.
    pub fn palette(&self) -> &Palette {
        &self.0.palette
    }

    /// How many entries of the [`palette`](Self::palette) the file defines: 0 for direct colour.
    pub fn color_count(&self) -> usize {
        self.0.header.colors.into()
    }

    /// Draws the picture, clipped, with its top left corner at `to`.
    ///
    /// # Errors
    /// If the pixels are cut off or damaged, even off the canvas. Some rows may have been drawn.
    ///
    /// # Panics
    /// If the canvas has neither this picture's [`format`](Self::format), nor an indexed one of at
    /// least its [`depth`](Self::depth).
    #[track_caller]
    pub fn decode(mut self, canvas: &mut Canvas, to: Point) -> Result<(), PictureError<R::Error>> {
        let format = canvas.format();
        let holds_indices = format.is_indexed() && format.bits() >= self.depth();
        assert!(format == self.format() || holds_indices, "decoding to a different pixel format");
        self.draw(canvas, to)
    }

    /// Calls `each` with the number and the pixels of one row after another, in the file's order,
    /// until it breaks. The pixels are as [`Canvas::write_row`] takes them. Each call starts
    /// afresh.
    ///
    /// # Errors
    /// If the pixels are cut off or damaged.
    pub fn for_each_row(&mut self, each: EachRow) -> Result<(), PictureError<R::Error>> {
        self.0.read_rows(&mut |y, _, pixels| each(y, pixels))
    }

    /// Calls `each` with the number of one row after another, in the file's order, and with a byte
    /// for each of its pixels: 0 where the pixel is transparent, and 255 where it is opaque. That
    /// comes from a file's alpha channel, mask plane or transparent colour. Each call starts afresh.
    ///
    /// # Errors
    /// If the pixels are cut off or damaged, or memory for one row is short.
    pub fn for_each_opacity_row(&mut self, each: EachRow) -> Result<(), PictureError<R::Error>> {
        let Header { width, opacity, .. } = self.0.header;
        let mut levels = near_array(width.into(), 0).map_err(from_surface)?;
        self.0.read_rows(&mut |y, row, pixels| {
            for (x, level) in levels.iter_mut().enumerate() {
                *level = opacity.of_pixel(row, pixels, x);
            }
            each(y, &levels)
        })
    }

    pub(super) fn draw(
        &mut self,
        canvas: &mut Canvas,
        to: Point,
    ) -> Result<(), PictureError<R::Error>> {
        self.for_each_row(&mut |y, pixels| {
            canvas.write_row(Point::new(to.x, to.y.saturating_add(y.into())), pixels);
            ControlFlow::Continue(())
        })
    }

    /// Reads the header, and with `seeks_trailer` also a palette that follows the pixels.
    pub(super) fn start(reader: R, seeks_trailer: bool) -> Result<Self, PictureError<R::Error>> {
        move2vid_text::made::PICTURE.note();
        let mut state = Box::new(State {
            input: Input::new(reader),
            header: Header::EMPTY,
            start: 0,
            row: Vec::new(),
            scratch: Vec::new(),
            palette: Palette::BLACK,
        });
        state.read_header(seeks_trailer).map_err(|fault| state.input.explain(fault))?;
        Ok(Self(state))
    }

    /// Reads the palette that follows the pixels just read, in files that have it there.
    pub(super) fn read_trailer(&mut self) -> Result<(), PictureError<R::Error>> {
        let State { input, header, palette, .. } = &mut *self.0;
        let Some(trailer) = header.trailer else { return Ok(()) };
        trailer.read(input, palette).map_err(|fault| input.explain(fault))
    }
}

/// The callback of [`Decoder::for_each_row`]. It takes a row's number, counted from the top, and
/// its pixels.
pub type EachRow<'a> = &'a mut dyn FnMut(u16, &[u8]) -> ControlFlow<()>;

/// A callback that takes a row's number, the row as the file has it, and its pixels.
type EachFileRow<'a> = &'a mut dyn FnMut(u16, &[u8], &[u8]) -> ControlFlow<()>;

impl<R: Read + Seek> State<R> {
    #[inline(never)]
    fn read_header(&mut self, seeks_trailer: bool) -> Result<(), Fault> {
        let Self { input, header, palette, .. } = self;
        input.start()?;
        *header = Header::read(input, palette)?;
        self.start = input.position();
        if let Some(trailer) = header.trailer.filter(|_| seeks_trailer) {
            trailer.skip_pixels(input)?;
            trailer.read(input, palette)?;
        }
        self.row = input.allocate(header.row_bytes)?;
        let pixel_bytes = header.format.bytes_in(header.width) as u32;
        self.scratch = input.allocate(header.arrangement.scratch_bytes(pixel_bytes))?;
        Ok(())
    }

    fn read_rows(&mut self, each: EachFileRow) -> Result<(), PictureError<R::Error>> {
        self.pass_rows(each).map_err(|fault| self.input.explain(fault))
    }

    #[inline(never)]
    fn pass_rows(&mut self, each: EachFileRow) -> Result<(), Fault> {
        let Header { width, height, format, bottom_up, mut compression, .. } = self.header;
        self.input.seek(self.start)?;
        for index in 0..height {
            compression.read_row(&mut self.input, &mut self.row)?;
            let pixels = self.header.arrangement.unpack(&self.row, &mut self.scratch);
            let y = if bottom_up { height - 1 - index } else { index };
            if each(y, &self.row, &pixels[..format.bytes_in(width)]).is_break() {
                break;
            }
        }
        Ok(())
    }
}
