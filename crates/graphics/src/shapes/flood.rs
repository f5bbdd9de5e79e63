//! Flood fill, a run of pixels at a time.
//!
//! The runs that are still to be looked at wait in a short list. Those that it has no room for
//! become bits in a map of the clip rectangle, so no picture needs more memory than that.

use super::Brush;
use crate::cpu::inline_by_cpu;
use crate::loops::drawing::{self, Ink, Scan};
use crate::memory::far_bytes;
use crate::{Area, Canvas, ClippedSpan, Color, Point, SurfaceError};
use move2vid_far::FarBox;

const MOST_WAITING: usize = 128;
/// Pixels are read in pieces that start short, for narrow passages, and grow to this.
const LONGEST_PIECE: u16 = 64;

impl Canvas {
    /// Gives `color` to the pixel at `start`, and to all of the same colour that can be reached
    /// from it by steps left, right, up and down. It stays inside the clip rectangle.
    ///
    /// It needs 2 KB of stack for any picture, and allocates one bit for each pixel of the clip
    /// rectangle while it runs.
    ///
    /// ```
    /// # use move2vid::prelude::*;
    /// let mut surface = Surface::new(64, 48, PixelFormat::INDEXED8)?;
    /// surface.draw_circle(Point::new(32, 24), 20, 15);
    /// surface.flood_fill(Point::ORIGIN, 9)?;
    /// assert_eq!(surface.pixel(Point::new(63, 47)), Some(9));
    /// assert_eq!(surface.pixel(Point::new(32, 24)), Some(0));
    /// # Ok::<(), SurfaceError>(())
    /// ```
    ///
    /// # Errors
    /// If memory is short. Nothing is drawn then.
    pub fn flood_fill(&mut self, start: Point, color: Color) -> Result<(), SurfaceError> {
        let limits = self.view.writable;
        let Some((seed, old)) = limits.pixel(start).zip(self.pixel(start)) else { return Ok(()) };
        if (old ^ color) << (32 - self.format().storage_bits()) == 0 {
            return Ok(());
        }
        let (x, y) = (seed.x - limits.x, seed.y - limits.y);
        let area = self.view.place(limits);
        let mut flood = Flood {
            old_ink: self.ink_mut().map(|ink| *ink.dip(area.x, area.y, old)),
            waiting: Waiting::new(&limits)?,
            brush: Brush::new(self, area, color),
            old: old.to_le_bytes(),
            piece: [0; _],
            least: [x, y],
            most: [x, y],
        };
        flood.waiting.push(x, x + 1, y, y);
        while let Some(task) = flood.waiting.pop() {
            flood.explore(&task);
        }
        let ([left, top], [right, bottom]) = (flood.least, flood.most);
        let (width, height) = (right - left + 1, bottom - top + 1);
        self.mark_dirty(Area { x: limits.x + left, y: limits.y + top, width, height });
        Ok(())
    }
}

/// Columns `left..end` of row `y`, which are to be filled wherever they have the old colour.
#[derive(Clone, Copy)]
struct Task {
    left: u16,
    end: u16,
    y: u16,
    /// The neighbouring row in which those columns are already filled, or else `y`.
    from: u16,
}

struct Flood<'a> {
    brush: Brush<'a>,
    waiting: Waiting,
    old: [u8; 4],
    /// The old colour, if the loops can reach the pixels.
    old_ink: Option<Ink>,
    piece: [u8; LONGEST_PIECE as usize * 4],
    /// The corners of what has been filled.
    least: [u16; 2],
    most: [u16; 2],
}

impl Flood<'_> {
    fn explore(&mut self, task: &Task) {
        let (y, mut x) = (task.y, task.left);
        while x < task.end {
            // Most tasks start on the old colour, so that is tried first.
            let end = x + self.count(x, y, self.brush.area.width - x, false, true);
            if end == x {
                x += self.count(x, y, task.end - x, false, false).max(1);
                continue;
            }
            let is_open = x == task.left && x > 0;
            let left = if is_open { x - self.count(x - 1, y, x, true, true) } else { x };
            // SAFETY: the counts stop at the edges of the box.
            unsafe { self.brush.fill_rows(y, &[[left, end]], false) };
            self.least = [self.least[0].min(left), self.least[1].min(y)];
            self.most = [self.most[0].max(end - 1), self.most[1].max(y)];
            for next in [y.wrapping_sub(1), y + 1] {
                if next == task.from {
                    self.waiting.push(left, task.left, next, y);
                    self.waiting.push(task.end, end, next, y);
                } else if next < self.brush.area.height {
                    self.waiting.push(left, end, next, y);
                }
            }
            x = end + 1;
        }
    }

    inline_by_cpu! {
        (i386: inline(always), i8086: inline(never))
        /// How many pixels in a row have the old colour, or else lack it. They start at `x`, and
        /// `most` of them, which is at least one, must be in the box.
        fn count(&mut self, x: u16, y: u16, most: u16, leftwards: bool, is_inked: bool) -> u16 {
            let scan = Scan { x, y, most, leftwards, is_inked };
            match &self.old_ink {
                // SAFETY: every scan stops at the edge of the box.
                Some(ink) => unsafe { drawing::count_alike(ink, &scan) },
                None => self.count_through_store(&scan),
            }
        }
    }

    #[inline(never)]
    fn count_through_store(&mut self, scan: &Scan) -> u16 {
        let Scan { x, y, most, leftwards, is_inked: is_old } = *scan;
        let (canvas, area) = (self.brush.canvas(), &self.brush.area);
        if let Some(old) = canvas.planar_ink(area, self.old[0].into()) {
            // SAFETY: every scan stops at the edge of the box.
            return unsafe { count_in_planes(&old, scan) };
        }
        let size = usize::from(canvas.format().bytes_per_pixel());
        let (mut counted, mut length) = (0, 1);
        while counted < most {
            length = (length * 4).min(LONGEST_PIECE).min(most - counted);
            let first = if leftwards { x + 1 - counted - length } else { x + counted };
            let pixels = &mut self.piece[..usize::from(length) * size];
            // SAFETY: the span is in the box, and as long as the slice.
            unsafe {
                canvas.read_span(ClippedSpan { x: area.x + first, y: area.y + y, length }, pixels)
            };
            let other = if size == 1 && !leftwards {
                pixels.iter().position(|pixel| (*pixel == self.old[0]) != is_old)
            } else {
                (0..usize::from(length)).position(|index| {
                    let at =
                        if leftwards { pixels.len() - (index + 1) * size } else { index * size };
                    (0..size).all(|byte| pixels[at + byte] == self.old[byte]) != is_old
                })
            };
            match other {
                Some(index) => return counted + index as u16,
                None => counted += length,
            }
        }
        counted
    }
}

/// Does [`drawing::count_alike`] on bit planes. A pixel has a colour if it has its bit in all four.
///
/// # Safety
/// All that the scan may look at must lie on the planes.
#[inline(never)]
unsafe fn count_in_planes(ink: &Ink, scan: &Scan) -> u16 {
    let mut rest = *scan;
    let count = |ink: &Ink, rest: &Scan| match rest.most {
        0 => 0,
        // SAFETY: each scan is a part of the whole one, and is not empty.
        _ => unsafe { drawing::count_alike(ink, rest) },
    };
    if scan.is_inked {
        ink.each_plane(&mut |ink| rest.most = count(ink, &rest));
        return rest.most;
    }
    loop {
        let before = rest.most;
        ink.each_plane(&mut |ink| {
            let passed = count(ink, &rest);
            rest.x =
                rest.x.wrapping_add(if rest.leftwards { passed.wrapping_neg() } else { passed });
            rest.most -= passed;
        });
        if rest.most == before {
            return scan.most - rest.most;
        }
    }
}

/// The tasks that remain.
struct Waiting {
    list: heapless::Vec<Task, MOST_WAITING>,
    /// A bit for each pixel, row after row, set where the list had no room.
    map: FarBox,
    width: u16,
    /// No bit outside this range is set.
    marked: core::ops::Range<u32>,
}

impl Waiting {
    fn new(area: &Area) -> Result<Self, SurfaceError> {
        let map = far_bytes((u32::from(area.width) * u32::from(area.height)).div_ceil(8))?;
        Ok(Self { list: heapless::Vec::new(), map, width: area.width, marked: 0..0 })
    }

    inline_by_cpu! {
        (i386: inline(always), i8086: inline(never))
        fn push(&mut self, left: u16, end: u16, y: u16, from: u16) {
            if left < end && self.list.push(Task { left, end, y, from }).is_err() {
                self.mark(left, end, y);
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn mark(&mut self, left: u16, end: u16, y: u16) {
        let row = u32::from(y) * u32::from(self.width);
        let bits = row + u32::from(left)..row + u32::from(end);
        self.marked = match self.marked.is_empty() {
            true => bits.clone(),
            false => self.marked.start.min(bits.start)..self.marked.end.max(bits.end),
        };
        for bit in bits {
            let byte = self.map.start().offset(bit / 8);
            // SAFETY: the map has a bit for every pixel.
            unsafe { byte.write(byte.read::<u8>() | 1 << (bit as u8 % 8)) };
        }
    }

    fn pop(&mut self) -> Option<Task> {
        self.list.pop().or_else(|| self.unmark())
    }

    #[inline(never)]
    fn unmark(&mut self) -> Option<Task> {
        while let Some(bit) = self.marked.next() {
            let (byte, mask) = (self.map.start().offset(bit / 8), 1 << (bit as u8 % 8));
            // SAFETY: the map has a bit for every pixel.
            let marks: u8 = unsafe { byte.read() };
            if marks == 0 {
                self.marked.start = (bit | 7) + 1;
            } else if marks & mask != 0 {
                // SAFETY: this byte of the map has just been read.
                unsafe { byte.write(marks & !mask) };
                let (y, left) =
                    ((bit / u32::from(self.width)) as u16, (bit % u32::from(self.width)) as u16);
                return Some(Task { left, end: left + 1, y, from: y });
            }
        }
        None
    }
}
