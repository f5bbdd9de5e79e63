//! INT 21h, and the two calls that move data through a handle.

use super::real::{self, Registers};
use super::stub::{self, Transfer};

/// A DOS error code.
pub type Code = u16;

/// The code that DOS 4 gave a full disk. DOS itself reports one only by writing less than asked.
pub const DISK_FULL: Code = 0x27;

/// Calls DOS. After a critical error the code is that error's, such as "not ready".
///
/// # Safety
/// As for [`real::interrupt`].
pub unsafe fn call(registers: &Registers) -> Result<Registers, Code> {
    // SAFETY: the caller's promise.
    let result = unsafe { real::interrupt(0x21, registers) };
    let drive_error = stub::take_drive_error();
    if result.carry() { Err(drive_error.unwrap_or(result.ax)) } else { Ok(result) }
}

/// Frees a block of conventional memory. If DOS refuses, it still does so at exit.
///
/// # Safety
/// The block must be the program's, and no longer in use.
pub unsafe fn free(segment: u16) {
    // SAFETY: the caller's promise.
    let _ = unsafe { call(&Registers { es: segment, ..Registers::ax(0x4900) }) };
}

/// Reads into `bytes`, as far as one call goes, and says how many came.
pub fn read(handle: u16, bytes: &mut [u8]) -> Result<usize, Code> {
    let transfer = Transfer::get();
    let wanted = bytes.len().min(transfer.size);
    let count = through(transfer, 0x3F00, handle, wanted as u16)?.min(wanted);
    transfer.take(&mut bytes[..count]);
    Ok(count)
}

/// Writes from `bytes`, as far as one call goes, and says how many went.
pub fn write(handle: u16, bytes: &[u8]) -> Result<usize, Code> {
    // To DOS, a write of nothing means "cut the file off here".
    if bytes.is_empty() {
        return Ok(0);
    }
    let transfer = Transfer::get();
    match through(transfer, 0x4000, handle, transfer.put(bytes))? {
        0 => Err(DISK_FULL),
        count => Ok(count),
    }
}

fn through(transfer: Transfer, function: u16, handle: u16, count: u16) -> Result<usize, Code> {
    let (ds, dx) = (transfer.address.segment, transfer.address.offset);
    // SAFETY: DOS touches only `count` bytes of the transfer buffer, which has that many.
    let result =
        unsafe { call(&Registers { bx: handle, cx: count, ds, dx, ..Registers::ax(function) }) };
    result.map(|result| result.ax.into())
}
