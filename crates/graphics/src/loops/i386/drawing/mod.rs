//! The 386's drawing loops. Each is written once, and compiled for every [`Pen`].
//!
//! # Safety
//! Each loop has the rules of its namesake in [`reference`](mod@crate::loops::reference).
#![allow(
    missing_docs,
    clippy::missing_safety_doc,
    reason = "the reference implementations have the docs"
)]

mod pens;
mod reach;
mod strings;

pub use reach::{has_ink, note_pixels, reaches};

use crate::Color;
use crate::cpu::keep_jump;
use crate::loops::drawing::{Extent, Ink, Lettering, LineWalk, Scan};
use pens::{Pen, Place, Small, SplitPen, Whole};

/// Defines a loop whose body is compiled for each pen `P`, and which picks one version for a call.
macro_rules! for_each_pen {
    (
        $(#[$docs:meta])*
        fn $name:ident $(<const $flag:ident: bool>)? (
            $ink:ident: &Ink $(, $argument:ident: $type:ty)* $(,)?
        ) $(-> $result:ty)? { $($body:tt)* }
    ) => {
        $(#[$docs])*
        #[inline(always)]
        pub unsafe fn $name $(<const $flag: bool>)? ($ink: &Ink $(, $argument: $type)*) $(-> $result)? {
            #[inline(never)]
            unsafe fn with<P: Pen $(, const $flag: bool)?>($ink: &Ink $(, $argument: $type)*) $(-> $result)? {
                $($body)*
            }
            // SAFETY: each version gets the pixels that its pen is for, and there is ink only for
            // pixels that the loops reach.
            unsafe {
                if $ink.bits == 8 {
                    return with::<Whole<1> $(, $flag)?>($ink $(, $argument)*);
                }
                keep_jump();
                match $ink.bits {
                    16 if reaches(16) => with::<Whole<2> $(, $flag)?>($ink $(, $argument)*),
                    32 if reaches(32) => with::<Whole<4> $(, $flag)?>($ink $(, $argument)*),
                    24 if reaches(24) => with::<Whole<3> $(, $flag)?>($ink $(, $argument)*),
                    Ink::SPLIT if reaches(Ink::SPLIT) => with::<SplitPen $(, $flag)?>($ink $(, $argument)*),
                    _ => with::<Small $(, $flag)?>($ink $(, $argument)*),
                }
            }
        }
    };
}

/// The pen, the place of a pixel that is counted from the ink's corner, and the pitch.
#[inline(always)]
fn start<P: Pen>(ink: &Ink, x: usize, y: usize) -> (P, Place, usize) {
    (P::new(ink), P::anchor(place(ink, ink.corner[0] + x, ink.corner[1] + y)), ink.rows.pitch)
}

/// The place of a pixel of the store, wherever the ink's corner is.
#[inline(always)]
fn place(ink: &Ink, x: usize, y: usize) -> Place {
    Place { row: ink.rows.start.as_ptr(), x }.down(y * ink.rows.pitch)
}

for_each_pen! {
    /// Reads a pixel of the store, which must be readable.
    fn read_pixel(ink: &Ink, x: usize, y: usize) -> Color {
        // SAFETY: that is the pixel.
        unsafe { P::new(ink).read(place(ink, x, y)) }
    }
}

for_each_pen! {
    /// Sets a pixel of the store, which must be readable and writable.
    fn write_pixel(ink: &Ink, x: usize, y: usize, color: Color) {
        // SAFETY: that is the pixel.
        unsafe { P::new(&Ink { color, ..*ink }).plot(place(ink, x, y)) }
    }
}

for_each_pen! {
    fn fill_block(ink: &Ink, width: u16, height: u16) {
        let (pen, at, pitch) = start::<P>(ink, 0, 0);
        // SAFETY: that is the block.
        unsafe { pen.block(at, pitch, width.into(), height.into()) }
    }
}

/// Fills a block that is not empty, row by row or, if it is narrow, column by column.
///
/// # Safety
/// Its pixels must be readable and writable.
#[inline(always)]
unsafe fn fill_in_lines<P: Pen>(
    pen: P,
    mut at: Place,
    pitch: usize,
    mut width: usize,
    mut rows: usize,
) {
    if width < 4 {
        loop {
            // SAFETY: this is a column of the block.
            unsafe { fill_column(pen, at, pitch, rows) };
            (at, width) = (P::anchor(at.right(1)), width - 1);
            if width == 0 {
                return;
            }
        }
    }
    if pen.is_gapless(width, pitch) {
        keep_jump();
        (width, rows) = (width * rows, 1);
    }
    loop {
        // SAFETY: this is a row of the block, or all of them if they have no gaps.
        unsafe { pen.span(at, 0, width) };
        (at, rows) = (at.down(pitch), rows - 1);
        if rows == 0 {
            return;
        }
    }
}

/// # Safety
/// The pixels of `rows` rows from `at` down must be readable and writable.
#[inline(always)]
unsafe fn fill_column<P: Pen>(pen: P, mut at: Place, pitch: usize, rows: usize) {
    // With these in registers, one instruction reaches any of four rows.
    let (three_rows, mut left) = (strings::opaque(3 * pitch), rows);
    // SAFETY: `left` counts the rows from `at` down, and each pass takes no more than those.
    unsafe {
        while P::IS_QUICK && left >= 8 {
            at = plot_four(pen, at, pitch, three_rows);
            at = plot_four(pen, at, pitch, three_rows);
            left -= 8;
        }
        for _ in 0..left {
            pen.plot(at);
            at = at.down(pitch);
        }
    }
}

/// Sets four pixels from `at` down, and returns the place below them.
///
/// # Safety
/// They must be readable and writable.
#[inline(always)]
unsafe fn plot_four<P: Pen>(pen: P, at: Place, pitch: usize, three_rows: usize) -> Place {
    // SAFETY: these are the four pixels.
    unsafe {
        pen.plot(at);
        pen.plot(at.down(pitch));
        pen.plot(at.down(2 * pitch));
        pen.plot(at.down(three_rows));
    }
    Place { row: at.down(4 * pitch).row.map_addr(strings::opaque), ..at }
}

for_each_pen! {
    /// Draws the outermost pixels of a block that is at least 2 by 3, and must be writable.
    fn draw_frame(ink: &Ink, width: usize, height: usize) {
        let (pen, top, pitch) = start::<P>(ink, 0, 0);
        // SAFETY: these are the block's first and last row, and its sides between them.
        unsafe {
            pen.span(top, 0, width);
            pen.span(top.down((height - 1) * pitch), 0, width);
            fill_column(pen, top.down(pitch), pitch, height - 2);
            fill_column(pen, P::anchor(top.down(pitch).right(width - 1)), pitch, height - 2);
        }
    }
}

for_each_pen! {
    fn fill_extents(ink: &Ink, top: u16, extents: &[Extent], reversed: bool) {
        let (pen, mut at, mut pitch) = start::<P>(ink, 0, top.into());
        if reversed {
            keep_jump();
            (at, pitch) = (at.down((extents.len() - 1) * pitch), pitch.wrapping_neg());
        }
        // SAFETY: there is at least one extent, and the pixels of each are readable and writable.
        unsafe {
            core::hint::assert_unchecked(!extents.is_empty());
            for &[left, end] in extents {
                pen.span(at, left.into(), end.into());
                at = at.down(pitch);
            }
        }
    }
}

for_each_pen! {
    fn draw_line(ink: &Ink, walk: &LineWalk) {
        let (pen, at, pitch) = start::<P>(ink, walk.x, 0);
        let sideways = 1usize.wrapping_sub(2 * usize::from(walk.leftwards));
        let (down, across) = (|at: Place| at.down(pitch), |at: Place| at.right(sideways));
        let terms = [walk.count, walk.slack, walk.rise, walk.run];
        // SAFETY: those are the walk's steps.
        unsafe {
            match walk.steep {
                true => follow(pen, at, terms, down, across),
                false => follow(pen, at, terms, across, down),
            }
        }
    }
}

for_each_pen! {
    /// Draws a whole line from the ink's corner to the pixel that is `right` and `down` from it,
    /// neither of which is 0. All that lies between must be readable and writable.
    fn draw_whole_line(ink: &Ink, right: isize, down: usize) {
        let (pen, at, pitch) = start::<P>(ink, 0, 0);
        let (sideways, across) = ((right >> (isize::BITS - 1) | 1) as usize, right.unsigned_abs());
        let (step_down, step_across) = (|at: Place| at.down(pitch), |at: Place| at.right(sideways));
        let terms = |run: usize, rise| [run + 1, (run - 1) / 2, rise, run];
        // SAFETY: those steps lead from one end to the other.
        unsafe {
            match down >= across {
                true => follow(pen, at, terms(down, across), step_down, step_across),
                false => follow(pen, at, terms(across, down), step_across, step_down),
            }
        }
    }
}

/// Bresenham's loop: takes a `straight` step for every pixel, and an `extra` one for a diagonal.
/// Its terms are those of a [`LineWalk`].
///
/// # Safety
/// The pixels that this reaches must be readable and writable.
#[inline(always)]
unsafe fn follow<P: Pen>(
    pen: P,
    mut at: Place,
    [mut count, mut slack, rise, run]: [usize; 4],
    straight: impl Fn(Place) -> Place,
    extra: impl Fn(Place) -> Place,
) {
    loop {
        // SAFETY: this is one of the walk's `count` pixels.
        unsafe { pen.plot(at) };
        let is_diagonal;
        (at, (slack, is_diagonal)) = (straight(at), slack.overflowing_sub(rise));
        if is_diagonal {
            keep_jump();
            (at, slack) = (extra(at), slack.wrapping_add(run));
        }
        count -= 1;
        if count == 0 {
            break;
        }
    }
}

for_each_pen! {
    fn mirror<const FILLED: bool>(ink: &Ink, radii: [u16; 2], reach: impl FnMut() -> u16) {
        let mut reach = reach;
        let (pen, mut below, pitch) = start::<P>(ink, radii[0].into(), radii[1].into());
        let (mut above, mut end) = (below, usize::from(reach()));
        while end != 0 {
            let next = usize::from(reach());
            // SAFETY: the pixels are within the row's reach, on either side of the centre.
            unsafe {
                if FILLED {
                    let left = 1usize.wrapping_sub(end);
                    pen.span(P::anchor(below.right(left)), 0, 2 * end - 1);
                    if above.row != below.row {
                        pen.span(P::anchor(above.right(left)), 0, 2 * end - 1);
                    }
                } else {
                    loop {
                        end -= 1;
                        pen.plot(below.right(end));
                        pen.plot(above.right(end));
                        pen.plot(below.right(end.wrapping_neg()));
                        pen.plot(above.right(end.wrapping_neg()));
                        if end <= next {
                            break;
                        }
                    }
                }
            }
            (below, above, end) = (below.down(pitch), above.down(pitch.wrapping_neg()), next);
        }
    }
}

for_each_pen! {
    fn stamp(ink: &Ink, lettering: &Lettering, codes: &[u8]) {
        let (pen, corner, pitch) = start::<P>(ink, 0, 0);
        lettering.for_each_strip(codes, |rows, x, mask| {
            let (mut at, mut row) = (P::anchor(corner.right(x as usize)), rows.as_ptr());
            // SAFETY: the strip has a byte for each row of the box, and the mask keeps to the box.
            unsafe {
                let end = row.add(lettering.height.into());
                loop {
                    let bits = usize::from(*row & mask);
                    if bits != 0 {
                        plot_nibble(pen, at, bits >> 4);
                        plot_nibble(pen, at.right(4), bits & 15);
                    }
                    (at, row) = (at.down(pitch), row.add(1));
                    if row == end {
                        break;
                    }
                }
            }
        });
    }
}

/// Sets the pixels whose bits are set, by a jump to the stores for just those. It reads none, which
/// would be slow in video memory.
///
/// # Safety
/// Those pixels must be readable and writable, and `bits` must be below 16.
#[inline(always)]
unsafe fn plot_nibble<P: Pen>(pen: P, at: Place, bits: usize) {
    macro_rules! cases {
        ($($bits:literal: $($plot:ident $x:literal)*,)*) => {
            match bits {
                $($bits => { $(pen.$plot(at.right($x));)* })*
                _ => core::hint::unreachable_unchecked(),
            }
        };
    }
    // SAFETY: each case names the pixels of its own bits, and all 16 have one.
    unsafe {
        cases! {
            0b0000: ,
            0b0001: plot 3,
            0b0010: plot 2,
            0b0011: plot_pair 2,
            0b0100: plot 1,
            0b0101: plot 1 plot 3,
            0b0110: plot_pair 1,
            0b0111: plot 1 plot_pair 2,
            0b1000: plot 0,
            0b1001: plot 0 plot 3,
            0b1010: plot 0 plot 2,
            0b1011: plot 0 plot_pair 2,
            0b1100: plot_pair 0,
            0b1101: plot_pair 0 plot 3,
            0b1110: plot_pair 0 plot 2,
            0b1111: plot_pair 0 plot_pair 2,
        }
    }
}

for_each_pen! {
    fn count_alike(ink: &Ink, scan: &Scan) -> u16 {
        let (pen, first, _) = start::<P>(ink, scan.x.into(), scan.y.into());
        let most = usize::from(scan.most);
        // SAFETY: each count looks at no more than the scan's pixels.
        let count = unsafe {
            match (scan.leftwards, scan.is_inked) {
                (false, true) => pen.count_rightwards::<true>(first, most),
                (false, false) => pen.count_rightwards::<false>(first, most),
                (true, is_inked) => pen.count(first, most, usize::MAX, is_inked),
            }
        };
        count as u16
    }
}
