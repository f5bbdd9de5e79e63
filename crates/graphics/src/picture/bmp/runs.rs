//! RLE4 and RLE8: pairs of a count and a value, in which a count of 0 starts a command.

use embedded_io::{Read, Seek};

use crate::picture::error::Fault;
use crate::picture::input::Input;

const END_OF_ROW: u8 = 0;
const END_OF_PICTURE: u8 = 1;
const DELTA: u8 = 2;

const LONGEST_RUN: u16 = 255;

/// How far reading has come. Pixels that the file passes over get index 0.
#[derive(Clone, Copy)]
pub struct BmpRuns {
    nibbles: bool,
    width: u16,
    rows_left: u16,
    /// The rows and columns that a delta or the end of the picture has passed over.
    blank_rows: u16,
    first_column: u16,
}

impl BmpRuns {
    pub fn new(nibbles: bool, width: u16, height: u16) -> Self {
        Self { nibbles, width, rows_left: height, blank_rows: 0, first_column: 0 }
    }

    /// A file too short to paint every pixel either passes over some or is cut off. This finds
    /// out which, before memory is spent on it.
    pub fn check_if_short<R: Read + Seek>(mut self, input: &mut Input<R>) -> Result<(), Fault> {
        let start = input.position();
        let runs = u32::from(self.width.div_ceil(LONGEST_RUN)) * u32::from(self.rows_left);
        let is_short = input.remaining() < runs * 2;
        while is_short && self.rows_left > 0 {
            self.read_row(input, &mut [])?;
        }
        input.seek(start)
    }

    /// Reads one row, and keeps as many of its indices as fit in `row`.
    pub fn read_row<R: Read + Seek>(
        &mut self,
        input: &mut Input<R>,
        row: &mut [u8],
    ) -> Result<(), Fault> {
        row.fill(0);
        self.rows_left -= 1;
        if self.blank_rows > 0 {
            self.blank_rows -= 1;
            return Ok(());
        }
        let mut x = core::mem::take(&mut self.first_column);
        // Not every program ends the last row with a command.
        while self.rows_left > 0 || x < self.width {
            if !self.nibbles {
                let rest = row.get_mut(x.into()..).unwrap_or_default();
                let (read, written) = expand_short_runs(input.peek()?, rest);
                input.consume(read);
                x += written as u16;
            }
            match (input.byte()?, input.byte()?) {
                (0, END_OF_ROW) => break,
                (0, END_OF_PICTURE) => {
                    self.blank_rows = self.rows_left;
                    break;
                }
                (0, DELTA) => {
                    x = x.saturating_add(input.byte()?.into());
                    if let Some(rows) = input.byte()?.checked_sub(1) {
                        (self.blank_rows, self.first_column) = (rows.into(), x);
                        break;
                    }
                }
                (0, count) => self.read_literal(input, count, self.take(row, &mut x, count)?)?,
                (count, value) => self.repeat(value, self.take(row, &mut x, count)?),
            }
        }
        Ok(())
    }

    /// Moves `x` past `count` pixels, and gives those of them that are in `row`.
    fn take<'a>(&self, row: &'a mut [u8], x: &mut u16, count: u8) -> Result<&'a mut [u8], Fault> {
        // Some programs also encode the padding that a plain row would have.
        if *x >= self.width.next_multiple_of(8) {
            return Err(Fault::Damaged);
        }
        let start = usize::from(*x).min(row.len());
        *x += u16::from(count);
        let end = usize::from(*x).min(row.len());
        Ok(&mut row[start..end])
    }

    fn repeat(&self, mut value: u8, pixels: &mut [u8]) {
        if !self.nibbles {
            return pixels.fill(value);
        }
        for pixel in pixels {
            value = value.rotate_left(4);
            *pixel = value & 15;
        }
    }

    fn read_literal<R: Read + Seek>(
        &self,
        input: &mut Input<R>,
        count: u8,
        pixels: &mut [u8],
    ) -> Result<(), Fault> {
        let bytes = u32::from(if self.nibbles { count.div_ceil(2) } else { count });
        let end = input.position().saturating_add(bytes.next_multiple_of(2));
        if self.nibbles {
            for pair in pixels.chunks_mut(2) {
                self.repeat(input.byte()?, pair);
            }
        } else {
            input.read(pixels)?;
        }
        input.seek(end)
    }
}

/// Expands the RLE8 runs of one or two pixels that photographs are full of, and gives the bytes
/// read and written. It stops at anything else, and short of the row's last pixel.
#[inline(never)]
fn expand_short_runs(packed: &[u8], row: &mut [u8]) -> (usize, usize) {
    let (mut pairs, mut x) = (packed, 0);
    while let ([count @ 1..=2, value, rest @ ..], true) = (pairs, x + 2 < row.len()) {
        row[x] = *value;
        x += usize::from(*count);
        row[x - 1] = *value;
        pairs = rest;
    }
    (packed.len() - pairs.len(), x)
}
