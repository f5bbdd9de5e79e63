//! INT 21h, and the two calls that move data through a handle.

use super::real::{self, Address, Registers};
use super::target;

/// A DOS error code.
pub type Code = u16;

/// The code that DOS 4 gave a full disk. DOS itself reports one only by writing less than asked.
pub const DISK_FULL: Code = 0x27;

pub const READ: u16 = 0x3F00;

/// Calls DOS. After a critical error the code is that error's, such as "not ready".
///
/// # Safety
/// As for [`real::interrupt`].
pub unsafe fn call(registers: &Registers) -> Result<Registers, Code> {
    // SAFETY: the caller's promise.
    let result = unsafe { real::interrupt(0x21, registers) };
    // SAFETY: the byte lasts as long as the program, and only DOS calls write it.
    let drive_error = unsafe { target::drive_error().replace(0) };
    match (result.carry(), drive_error) {
        (false, _) => Ok(result),
        (true, 0) => Err(result.ax),
        (true, code) => Err(code.into()),
    }
}

/// Takes a block of conventional memory, and gives its segment.
pub fn allocate(paragraphs: u16) -> Option<u16> {
    // SAFETY: allocating touches no memory of ours.
    let result = unsafe { call(&Registers { bx: paragraphs, ..Registers::ax(0x4800) }) };
    result.ok().map(|result| result.ax)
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
    // SAFETY: DOS writes only to the bytes that it is given.
    unsafe {
        cfg_select! {
            target_pointer_width = "16" => through(READ, handle, target::in_data(bytes.as_mut_ptr()), bytes.len()),
            _ => {
                let transfer = target::transfer();
                let count = through(READ, handle, transfer.address, bytes.len().min(transfer.size))?;
                transfer.take(&mut bytes[..count]);
                Ok(count)
            }
        }
    }
}

/// Writes from `bytes`, as far as one call goes, and says how many went.
pub fn write(handle: u16, bytes: &[u8]) -> Result<usize, Code> {
    const WRITE: u16 = 0x4000;
    // To DOS, a write of nothing means "cut the file off here".
    if bytes.is_empty() {
        return Ok(0);
    }
    let (address, count) = cfg_select! {
        target_pointer_width = "16" => (target::in_data(bytes.as_ptr()), bytes.len()),
        _ => (target::transfer().address, target::transfer().put(bytes).into()),
    };
    // SAFETY: DOS only reads those bytes.
    match unsafe { through(WRITE, handle, address, count) }? {
        0 => Err(DISK_FULL),
        count => Ok(count),
    }
}

/// # Safety
/// `function` must be free to read or write `count` bytes at `buffer`.
pub unsafe fn through(
    function: u16,
    handle: u16,
    buffer: Address,
    count: usize,
) -> Result<usize, Code> {
    let (bx, cx, ds, dx) = (handle, count as u16, buffer.segment, buffer.offset);
    // SAFETY: the callers' promise.
    let result = unsafe { call(&Registers { bx, cx, ds, dx, ..Registers::ax(function) }) };
    result.map(|result| count.min(result.ax.into()))
}
