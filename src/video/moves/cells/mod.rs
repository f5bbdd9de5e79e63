//! The loops that move changes to the memory of a text mode, by way of a copy of what it holds.
//!
//! In 80 columns, a CGA shows snow if its memory is touched while the beam draws. So the copy is what
//! gets compared and read, and there each write waits for the beam to leave the picture.

#[cfg_attr(target_pointer_width = "16", path = "i8086.rs")]
#[cfg_attr(not(target_pointer_width = "16"), path = "plain.rs")]
mod tuned;

pub use tuned::{update_cells, update_pairs};

use crate::sys::FarPtr;

/// Where a colour text mode has its cells.
pub const TEXT_MEMORY: FarPtr = FarPtr::from_real(0xB800, 0);
/// The glyph whose right half is foreground. Its attribute is then two 4-bit pixels.
pub const RIGHT_HALF: u8 = 0xDE;
