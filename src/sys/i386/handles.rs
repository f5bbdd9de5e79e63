//! Data for DOS's handle calls. DOS cannot reach the program's memory, so it goes through the
//! transfer buffer.

use super::transfer;
use crate::sys::FarPtr;
use crate::sys::dos::{self, ErrorCode};
use crate::sys::real::Address;

/// Reads from `handle` into `bytes` with one call to DOS, and returns the number of bytes read.
#[inline(always)]
pub fn read_handle(handle: u16, bytes: &mut [u8]) -> Result<usize, ErrorCode> {
    let transfer = transfer();
    let wanted = bytes.len().min(transfer.size);
    // SAFETY: DOS writes at most `wanted` bytes, which the transfer buffer has room for.
    let count = unsafe { dos::through(dos::READ, handle, transfer.address, wanted) }?;
    transfer.take(&mut bytes[..count]);
    Ok(count)
}

/// Reads up to `count` bytes from `handle` into far memory with one call to DOS, and returns the
/// number of bytes read.
///
/// # Safety
/// That many bytes at `to` must be writable, and `count` must be at most
/// [`LONGEST_RUN`](move2vid_far::LONGEST_RUN).
pub unsafe fn read_far(handle: u16, to: FarPtr, count: usize) -> Result<usize, ErrorCode> {
    // SAFETY: those bytes are writable, and in flat mode a slice can cover them.
    read_handle(handle, unsafe { core::slice::from_raw_parts_mut(to.as_ptr(), count) })
}

/// Returns where DOS can read the start of `bytes`, and how many of them are there.
#[inline(always)]
pub fn show_to_dos(bytes: &[u8]) -> (Address, usize) {
    (transfer().address, transfer().put(bytes).into())
}
