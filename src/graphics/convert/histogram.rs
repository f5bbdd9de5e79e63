//! Counting the colours of a picture in a fixed amount of memory.
//!
//! Colours are counted exactly until the table is full. Each time it is, one more bit of one
//! channel is ignored, so a picture of subtle shades keeps them and a colourful one still fits.

use super::{BATCH_PIXELS, Batch, Repacker, hash};
use crate::graphics::memory::{FarArray, Zeroable};
use crate::graphics::{Canvas, PixelFormat, Point, SurfaceError};

const SLOT_BITS: u8 = 13;
const SLOTS: u16 = 1 << SLOT_BITS;

/// More than this would make the searches for a slot long.
pub const MOST_BINS: u16 = SLOTS / 4 * 3;

/// Similar colours, counted together.
#[derive(Clone, Copy, Default)]
pub struct Bin {
    /// The latest of them, in `XRGB8888`. Unlike the bin's middle, that keeps flat areas true.
    pub color: u32,
    pub count: u32,
}

// SAFETY: it holds only integers.
unsafe impl Zeroable for Bin {}

pub type Bins = FarArray<Bin, SLOTS>;

struct Histogram {
    slots: Bins,
    used: u16,
    /// The bits that tell bins apart.
    mask: u32,
    /// The position of the channel that loses a bit next.
    next_channel: u8,
}

/// The bins of a direct-colour canvas, at the start of the array, and how many there are.
pub fn count_colors(canvas: &Canvas) -> Result<(Bins, u16), SurfaceError> {
    let format = canvas.format();
    let color = |pixel| format.unpack(pixel);
    let repacker = Repacker::new(format.bytes_per_pixel(), PixelFormat::XRGB8888, &color)?;
    let mut histogram =
        Histogram { slots: Bins::new()?, used: 0, mask: 0xFF_FFFF, next_channel: 0 };
    let (mut before, mut after): (Batch, Batch) = ([0; _], [0; _]);
    let (width, height) = canvas.size();
    for y in 0..height {
        for x in (0..width).step_by(BATCH_PIXELS.into()) {
            let count = (width - x).min(BATCH_PIXELS);
            let pixels = &mut before[..format.bytes_in(count) as usize];
            canvas.read_row(Point::new(x.into(), y.into()), pixels);
            repacker.repack(pixels, &mut after);
            histogram.add_all(&after.as_chunks().0[..count.into()]);
        }
    }
    Ok(histogram.gather())
}

impl Histogram {
    #[inline(never)]
    fn add_all(&mut self, pixels: &[[u8; 4]]) {
        while self.used > MOST_BINS - BATCH_PIXELS {
            self.coarsen();
        }
        for pixel in pixels {
            self.add(Bin { color: u32::from_le_bytes(*pixel), count: 1 });
        }
    }

    #[inline(always)]
    fn add(&mut self, bin: Bin) {
        let mut slot = hash(bin.color & self.mask, SLOT_BITS);
        loop {
            let there = self.slots.get(slot);
            if there.count == 0 {
                self.used += 1;
            } else if (there.color ^ bin.color) & self.mask != 0 {
                slot += 1;
                continue;
            }
            return self.slots.set(slot, Bin { count: there.count + bin.count, ..bin });
        }
    }

    /// Merges bins in place. A gap left by a move can hide a bin from later searches, and it is
    /// then started again. That costs a slot but loses no count.
    #[cold]
    fn coarsen(&mut self) {
        let channel = self.mask & 0xFF << self.next_channel;
        self.mask ^= channel & channel.wrapping_neg();
        // Blue, red, green: the eye is keenest for the last.
        self.next_channel = (self.next_channel + 16) % 24;
        for slot in 0..SLOTS {
            let bin = self.slots.get(slot);
            if bin.count > 0 {
                self.slots.set(slot, Bin::default());
                self.used -= 1;
                self.add(bin);
            }
        }
    }

    fn gather(self) -> (Bins, u16) {
        let mut gathered = 0;
        for slot in 0..SLOTS {
            let bin = self.slots.get(slot);
            self.slots.set(gathered, bin);
            gathered += u16::from(bin.count > 0);
        }
        (self.slots, gathered)
    }
}
