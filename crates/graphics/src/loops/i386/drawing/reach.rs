//! Which pens a program can need.
//!
//! Whatever makes a canvas notes its kind first. In a program that never notes one, the optimiser
//! finds that its flag cannot change, and leaves that pen's version of every loop out.

use crate::loops::drawing::Ink;

/// The host, whose size does not matter, has every pen from the start.
const ON_THE_HOST: bool = cfg!(not(target_os = "dos"));

static mut HAS_INK: bool = ON_THE_HOST;
static mut HAS_DIRECT_COLOR: bool = ON_THE_HOST;
static mut HAS_PLANES: bool = ON_THE_HOST;

/// Lets the loops draw on pixels of that many `bits`, or on split ones for [`Ink::SPLIT`].
#[inline(always)]
pub fn note_pixels(bits: usize) {
    if !ON_THE_HOST {
        // SAFETY: DOS has one thread, and no reference to a flag is made.
        unsafe {
            HAS_INK = true;
            // A choice between the two flags would hide from the optimiser which one is used.
            HAS_PLANES |= bits == Ink::SPLIT;
            HAS_DIRECT_COLOR |= bits > 8;
        }
    }
}

/// Whether any pixels have been noted. A program that only fills rectangles on a screen which the
/// loops cannot reach then links no pen at all.
#[inline(always)]
pub fn has_ink() -> bool {
    // SAFETY: only DOS, which has one thread, writes the flags.
    unsafe { HAS_INK }
}

/// Whether the loops can draw on pixels of that many `bits`, or on split ones for [`Ink::SPLIT`].
/// Once they can, they always can.
#[inline(always)]
pub fn reaches(bits: usize) -> bool {
    // SAFETY: only DOS, which has one thread, writes the flags.
    let (has_planes, has_direct_color) = unsafe { (HAS_PLANES, HAS_DIRECT_COLOR) };
    (has_planes | (bits != Ink::SPLIT)) & (has_direct_color | (bits <= 8))
}
