//! Loads pictures, converts them and draws on them. The test runs this on the host too.

use core::convert::Infallible;
use core::hint::black_box;

use backend_tests::Output;
use embedded_io::{ErrorType, Read, Seek, SeekFrom};

use crate::graphics::picture::Picture;
use crate::graphics::{Canvas, Converter, Palette, PixelFormat, Point, Surface};

pub const PICTURE_BYTES: usize = 12 * 1024;

struct File<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl ErrorType for File<'_> {
    type Error = Infallible;
}

impl Read for File<'_> {
    fn read(&mut self, to: &mut [u8]) -> Result<usize, Infallible> {
        let count = self.bytes.get(self.position..).unwrap_or_default().read(to)?;
        self.position += count;
        Ok(count)
    }
}

impl Seek for File<'_> {
    fn seek(&mut self, to: SeekFrom) -> Result<u64, Infallible> {
        self.position = match to {
            SeekFrom::Start(offset) => offset as usize,
            SeekFrom::End(offset) => self.bytes.len().wrapping_add_signed(offset as isize),
            SeekFrom::Current(offset) => self.position.wrapping_add_signed(offset as isize),
        };
        Ok(self.position as u64)
    }
}

/// Prints a digest of each picture in `files`, where each comes after a word with its length.
pub fn show_all(out: &mut Output, mut files: &[u8]) {
    while let Some((length, rest)) =
        files.split_first_chunk().filter(|(length, _)| **length != [0; 2])
    {
        let bytes;
        (bytes, files) = rest.split_at(u16::from_le_bytes(*length).into());
        match show(File { bytes, position: 0 }) {
            Some(digest) => out.hex_line(digest),
            None => out.text("failed\n"),
        }
    }
}

fn show(file: File) -> Option<u16> {
    let Picture { surface, mut palette } = Picture::load(file).ok()?;
    let mut screen =
        Surface::new(black_box(24), black_box(12), black_box(PixelFormat::RGB565)).ok()?;
    // This is linked, but its tables would not fit the near heap.
    if screen.format().is_indexed() {
        palette = Palette::fit(&surface).ok()?;
    }
    let converter = Converter::new(surface.format(), screen.format(), &palette).ok()?;
    screen.blit_converted(&surface, surface.bounds(), black_box(Point::new(-1, 2)), &converter);
    screen.fill_circle(black_box(Point::new(20, 3)), black_box(5), black_box(0x1234));
    Some(digest(&screen))
}

fn digest(canvas: &Canvas) -> u16 {
    let points =
        (0..canvas.height()).flat_map(|y| (0..canvas.width()).map(move |x| Point::new(x, y)));
    points
        .filter_map(|point| canvas.pixel(point))
        .fold(0, |sum, pixel| sum.wrapping_mul(31) ^ pixel as u16)
}
