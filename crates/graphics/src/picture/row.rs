//! The two steps from a row of a file to a row of pixels.

use embedded_io::{Read, Seek};

use super::error::Fault;
use super::input::Input;
use super::{bmp, lbm, pcx};
use crate::convert::Repacker;

/// How rows are stored, and how far reading them has come.
#[derive(Clone, Copy)]
pub enum Compression {
    /// Each row is followed by `padding` bytes, which some programs omit from the last.
    None {
        padding: u8,
        is_first_row: bool,
    },
    PcxRuns(pcx::PcxRuns),
    BmpRuns(bmp::BmpRuns),
    LbmRuns(lbm::LbmRuns),
}

impl Compression {
    pub const fn none(padding: u8) -> Self {
        Self::None { padding, is_first_row: true }
    }

    pub fn read_row<R: Read + Seek>(
        &mut self,
        input: &mut Input<R>,
        row: &mut [u8],
    ) -> Result<(), Fault> {
        match self {
            Self::None { padding, is_first_row } => {
                if !core::mem::take(is_first_row) {
                    input.skip((*padding).into())?;
                }
                input.read(row)
            }
            Self::PcxRuns(runs) => runs.read_row(input, row),
            Self::BmpRuns(runs) => runs.read_row(input, row),
            Self::LbmRuns(runs) => runs.read_row(input, row),
        }
    }
}

/// Where the pixels are in a decompressed row.
pub enum Arrangement {
    /// As on a surface.
    Native,
    /// Indices of 2 or 4 bits, the leftmost highest in its byte.
    Packed { bits: u8 },
    /// One plane for each bit of the indices, the lowest first. A mask may follow them.
    BitPlanes { plane_bytes: usize, planes: u8 },
    /// Eight bit planes each of red, green and blue, and perhaps more for opacity.
    ColorBitPlanes { plane_bytes: usize },
    /// A plane each of red, green and blue, and perhaps one more for opacity.
    ColorPlanes { plane_bytes: usize },
    /// Direct colour in another format than the surface's.
    Masked(Repacker),
}

impl Arrangement {
    /// The room that [`unpack`](Self::unpack) needs for `bytes` bytes of pixels.
    pub fn scratch_bytes(&self, bytes: u32) -> u32 {
        // Whole bytes of indices and whole words of colour are written, even at the row's end.
        if matches!(self, Self::Native) { 0 } else { bytes + 7 }
    }

    /// The pixels of `row`, perhaps followed by padding.
    pub fn unpack<'a>(&self, row: &'a [u8], scratch: &'a mut [u8]) -> &'a [u8] {
        match *self {
            Self::Native => return row,
            Self::Packed { bits } => unpack_indices(row, bits, scratch),
            Self::BitPlanes { plane_bytes, planes } => {
                merge_bit_planes(&row[..plane_bytes * usize::from(planes)], plane_bytes, scratch);
            }
            Self::ColorBitPlanes { plane_bytes } => {
                merge_color_bit_planes(row, plane_bytes, scratch)
            }
            Self::ColorPlanes { plane_bytes } => merge_color_planes(row, plane_bytes, scratch),
            Self::Masked(ref repacker) => repacker.repack(row, scratch),
        }
        scratch
    }
}

#[inline(never)]
fn unpack_indices(row: &[u8], bits: u8, pixels: &mut [u8]) {
    if bits == 4 {
        for (pair, byte) in pixels.as_chunks_mut().0.iter_mut().zip(row) {
            *pair = [byte >> 4, byte & 15];
        }
    } else {
        for (four, byte) in pixels.as_chunks_mut().0.iter_mut().zip(row) {
            *four = [byte >> 6, byte >> 4 & 3, byte >> 2 & 3, byte & 3];
        }
    }
}

/// For each nibble, its bits in four bytes, the highest bit first.
static SPREAD_NIBBLES: [u32; 16] = {
    let mut spread = [0; 16];
    let mut nibble = 0;
    while nibble < 16 {
        let bytes = [nibble >> 3, nibble >> 2 & 1, nibble >> 1 & 1, nibble & 1];
        spread[nibble as usize] = u32::from_ne_bytes(bytes);
        nibble += 1;
    }
    spread
};

#[inline(never)]
fn merge_bit_planes(row: &[u8], plane_bytes: usize, pixels: &mut [u8]) {
    let eights = pixels.as_chunks_mut().0.as_chunks_mut().0;
    for (column, eight) in (0..plane_bytes).zip(eights) {
        let (mut left, mut right) = (0, 0);
        // From the highest plane down.
        let mut at = Some(row.len() - plane_bytes + column);
        while let Some(byte) = at.and_then(|at| row.get(at)) {
            left = left << 1 | SPREAD_NIBBLES[usize::from(byte >> 4)];
            right = right << 1 | SPREAD_NIBBLES[usize::from(byte & 15)];
            at = at.and_then(|at| at.checked_sub(plane_bytes));
        }
        *eight = [u32::to_ne_bytes(left), u32::to_ne_bytes(right)];
    }
}

#[inline(never)]
fn merge_color_bit_planes(row: &[u8], plane_bytes: usize, pixels: &mut [u8]) {
    for (planes, channel) in row.chunks(8 * plane_bytes).zip([2, 1, 0]) {
        for (x, pixel) in (0..8 * plane_bytes).zip(pixels.as_chunks_mut::<3>().0) {
            pixel[channel] = bits_of_pixel(planes, plane_bytes, x);
        }
    }
}

/// The bits that pixel `x` has in up to eight `planes`, of which the lowest is first.
pub fn bits_of_pixel(planes: &[u8], plane_bytes: usize, x: usize) -> u8 {
    planes.rchunks(plane_bytes).fold(0, |bits, plane| bits << 1 | plane[x / 8] >> (7 - x % 8) & 1)
}

fn merge_color_planes(row: &[u8], plane_bytes: usize, pixels: &mut [u8]) {
    let (red, rest) = row.split_at(plane_bytes);
    let (green, blue) = rest.split_at(plane_bytes);
    for (((pixel, r), g), b) in pixels.as_chunks_mut().0.iter_mut().zip(red).zip(green).zip(blue) {
        *pixel = [*b, *g, *r];
    }
}
