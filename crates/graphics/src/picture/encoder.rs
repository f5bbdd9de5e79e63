//! Writing a canvas out as a picture.

use alloc::vec::Vec;

use embedded_io::Write;
use ufmt::uwrite;

use super::{bmp, pcx};
use crate::effects::load;
use crate::memory::near_array;
use crate::{Canvas, Palette, PixelFormat, Point, SurfaceError};
use move2vid_text::display;

/// The writer gets at least this much at a time. It is also room for a header and a palette.
const PIECE_BYTES: usize = 2048;

/// The kinds of file that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileFormat {
    /// PCX with run lengths: 1 to 4 bit planes, 8 bits or 24.
    Pcx,
    /// Uncompressed Windows BMP of 1, 4, 8 or 24 bits.
    Bmp,
}

impl FileFormat {
    /// The file format that the extension of `path` names, in any letter case. Returns `None`
    /// unless that is `.PCX` or `.BMP`.
    ///
    /// ```
    /// # use move2vid::graphics::picture::FileFormat;
    /// assert_eq!(FileFormat::of_path("shots/one.Bmp"), Some(FileFormat::Bmp));
    /// assert_eq!(FileFormat::of_path("ONE.GIF"), None);
    /// ```
    pub fn of_path(path: &str) -> Option<Self> {
        match &path.as_bytes().last_chunk()?.map(|byte| byte.to_ascii_uppercase()) {
            b".PCX" => Some(Self::Pcx),
            b".BMP" => Some(Self::Bmp),
            _ => None,
        }
    }
}

/// Writes a canvas as a picture, a row at a time. `move2vid::fs::save_picture`
/// does that to a file in one call.
///
/// ```
/// # use move2vid::prelude::*;
/// use move2vid::graphics::picture::{Encoder, FileFormat};
///
/// let surface = Surface::new(4, 4, PixelFormat::RGB565)?;
/// let mut file = [0; 102];
/// Encoder::new(&surface, &Palette::BLACK, FileFormat::Bmp)?.write(&mut file[..]).unwrap();
/// assert!(file.starts_with(b"BM"));
/// # Ok::<(), Error>(())
/// ```
pub struct Encoder<'a> {
    canvas: &'a Canvas,
    palette: &'a Palette,
    kind: FileFormat,
    /// One row, as the canvas gives it and then as the writers take it.
    row: Vec<u8>,
    /// What the writer has yet to get. It never outgrows its first capacity.
    out: Vec<u8>,
}

/// What is being written, for the code of each kind of file.
pub(super) struct Subject<'a> {
    pub width: u16,
    pub height: u16,
    /// 1, 2, 4 or 8 for rows with an index in each byte, or 24 for rows of blue, green and red.
    pub bits: u8,
    pub palette: &'a Palette,
}

impl<'a> Encoder<'a> {
    /// Gets ready to write `canvas`. Indices are kept, with `palette` for their colours. Direct
    /// colour becomes 24 bits, and needs no palette.
    ///
    /// # Errors
    /// If the canvas has no pixels, or memory for a few rows is short.
    pub fn new(
        canvas: &'a Canvas,
        palette: &'a Palette,
        kind: FileFormat,
    ) -> Result<Self, EncodeError> {
        move2vid_text::made::ENCODE.note();
        if canvas.bounds().is_empty() {
            return Err(EncodeError::Empty);
        }
        let bytes = canvas.width() as u32 * if canvas.format().is_indexed() { 1 } else { 4 };
        let row = near_array(bytes, 0).map_err(EncodeError::Memory)?;
        // Run lengths can double a row.
        let room = 2 * bytes + 2 * PIECE_BYTES as u32;
        let out = near_array(room, 0).map_err(EncodeError::Memory)?;
        Ok(Self { canvas, palette, kind, row, out })
    }

    /// Writes the whole file, in pieces of a few KB. It neither seeks nor flushes.
    ///
    /// # Errors
    /// Any error that `writer` returns.
    pub fn write<W: Write>(mut self, mut writer: W) -> Result<(), W::Error> {
        let (view, format) = (&self.canvas.view, self.canvas.format());
        let bits = if format.is_indexed() { format.bits() } else { 24 };
        let subject =
            Subject { width: view.width, height: view.height, bits, palette: self.palette };
        self.out.clear();
        match self.kind {
            FileFormat::Pcx => pcx::write::header(&subject, &mut self.out),
            FileFormat::Bmp => bmp::write::header(&subject, &mut self.out),
        }
        for y in 0..subject.height {
            if self.out.len() >= PIECE_BYTES {
                writer.write_all(&self.out)?;
                self.out.clear();
            }
            self.add_row(&subject, y);
        }
        if self.kind == FileFormat::Pcx {
            pcx::write::trailer(&subject, &mut self.out);
        }
        writer.write_all(&self.out)
    }

    fn add_row(&mut self, subject: &Subject, index: u16) {
        let y = if self.kind == FileFormat::Bmp { subject.height - 1 - index } else { index };
        let (format, width) = (self.canvas.format(), usize::from(subject.width));
        // The raw pixels go at the end, so that widening them from the start overwrites none.
        let raw = self.row.len() - format.bytes_in(subject.width);
        // A sub-surface may hang over an edge.
        self.row.fill(0);
        self.canvas.read_row(Point::new(0, y.into()), &mut self.row[raw..]);
        let row = if format.is_indexed() || format == PixelFormat::RGB888 {
            &self.row[raw..]
        } else {
            let size = usize::from(format.bytes_per_pixel());
            for x in 0..width {
                let color = format.unpack(load(&self.row[raw + x * size..][..size]));
                self.row[x * 3..][..3].copy_from_slice(&[color.b, color.g, color.r]);
            }
            &self.row[..width * 3]
        };
        match self.kind {
            FileFormat::Pcx => pcx::write::row(subject, row, &mut self.out),
            FileFormat::Bmp => bmp::write::row(subject, row, &mut self.out),
        }
    }
}

/// Why a canvas cannot be written as a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EncodeError {
    /// The canvas is a sub-surface with no pixels.
    Empty,
    /// No free block of memory is large enough.
    Memory(SurfaceError),
}

display!(EncodeError, |error, out| match error {
    EncodeError::Empty => out.write_str("a picture needs at least one pixel"),
    EncodeError::Memory(cause) => uwrite!(out, "{}", cause),
});

impl core::error::Error for EncodeError {}
