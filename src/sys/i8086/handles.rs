//! Data for DOS's handle calls. DOS reaches the program's data segment directly.

use super::stub::in_data;
use crate::sys::FarPtr;
use crate::sys::dos::{self, ErrorCode};
use crate::sys::real::Address;

/// Reads from `handle` into `bytes` with one call to DOS, and returns the number of bytes read.
#[inline(always)]
pub fn read_handle(handle: u16, bytes: &mut [u8]) -> Result<usize, ErrorCode> {
    // SAFETY: DOS writes at most `bytes.len()` bytes, into a slice that is borrowed mutably.
    unsafe { dos::through(dos::READ, handle, in_data(bytes.as_mut_ptr()), bytes.len()) }
}

/// Reads up to `count` bytes from `handle` into far memory with one call to DOS, and returns the
/// number of bytes read.
///
/// # Safety
/// That many bytes at `to` must be writable, and `count` must be at most
/// [`LONGEST_RUN`](move2vid_far::LONGEST_RUN).
pub unsafe fn read_far(handle: u16, to: FarPtr, count: usize) -> Result<usize, ErrorCode> {
    let (segment, offset) = to.to_real();
    // SAFETY: those bytes are writable, and from an offset below 16 they stay within the segment.
    unsafe { dos::through(dos::READ, handle, Address::new(segment, offset), count) }
}

/// Returns where DOS can read the start of `bytes`, and how many of them are there.
#[inline(always)]
pub fn show_to_dos(bytes: &[u8]) -> (Address, usize) {
    (in_data(bytes.as_ptr()), bytes.len())
}
