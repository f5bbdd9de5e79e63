//! Checking and expanding one chunk of a pack, by asm/i8086/assets.asm.

use super::buffer::ChunkHeader;
use crate::sys::{FarBox, FarPtr};

/// Whether a picture with a palette can be loaded into a direct-colour surface. That would cost
/// every game a kilobyte, for modes that an 8086 hardly ever has.
pub const MAKES_DIRECT_COLOR: bool = false;

unsafe extern "C" {
    fn m2v_unpack_chunk(buffer: FarPtr, length: u16, checksum: u16) -> usize;
}

/// A block for [`unpack`]. Clearing it would take longer than reading a small asset does.
pub fn new_buffer(bytes: u32) -> Option<FarBox> {
    FarBox::unfilled(bytes)
}

/// Checks the chunk that was just read into `buffer`, and expands it to the buffer's start if it is
/// compressed. Gives its length, or 0 if it is damaged.
///
/// # Safety
/// `buffer` must have room for two chunks, and the header's length may not exceed one.
pub unsafe fn unpack(buffer: FarPtr, header: &ChunkHeader) -> usize {
    // SAFETY: the routine writes only to the buffer, and gives only bytes that it has written.
    unsafe { m2v_unpack_chunk(buffer, header.length, header.checksum) }
}
