//! INT 21h, and the two calls that move data through a handle.

use super::real::{self, Address, Registers};
use super::target;
pub use super::target::read_far;

/// A DOS error code.
pub type ErrorCode = u16;

/// The code that DOS 4 gave a full disk. DOS itself reports one only by writing less than asked.
pub const DISK_FULL: ErrorCode = 0x27;

pub const READ: u16 = 0x3F00;

/// Calls DOS. After a critical error the code is that error's, such as "not ready".
///
/// # Safety
/// The DOS function must do no harm with these registers, and any memory that they point to must
/// be valid for what DOS does with it.
pub unsafe fn call(registers: &Registers) -> Result<Registers, ErrorCode> {
    // SAFETY: this function requires a harmless call, whose registers point only at usable memory.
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
    // SAFETY: the block is the program's and unused, so nothing reads it after DOS takes it back.
    let _ = unsafe { call(&Registers { es: segment, ..Registers::ax(0x4900) }) };
}

/// Reads into `bytes`, as far as one call goes, and returns the number of bytes read.
pub fn read(handle: u16, bytes: &mut [u8]) -> Result<usize, ErrorCode> {
    target::read_handle(handle, bytes)
}

/// Writes from `bytes`, as far as one call goes, and returns the number of bytes written.
pub fn write(handle: u16, bytes: &[u8]) -> Result<usize, ErrorCode> {
    const WRITE: u16 = 0x4000;
    // To DOS, a write of nothing means "cut the file off here".
    if bytes.is_empty() {
        return Ok(0);
    }
    let (address, count) = target::show_to_dos(bytes);
    // SAFETY: DOS only reads those bytes.
    match unsafe { through(WRITE, handle, address, count) }? {
        0 => Err(DISK_FULL),
        count => Ok(count),
    }
}

/// Calls a DOS function that reads or writes a handle, and returns the number of bytes moved.
///
/// # Safety
/// `function` must be free to read or write `count` bytes at `buffer`.
pub unsafe fn through(
    function: u16,
    handle: u16,
    buffer: Address,
    count: usize,
) -> Result<usize, ErrorCode> {
    let (bx, cx, ds, dx) = (handle, count as u16, buffer.segment, buffer.offset);
    // SAFETY: DOS touches at most `count` bytes at `buffer`, which this function requires to be
    // usable.
    let result = unsafe { call(&Registers { bx, cx, ds, dx, ..Registers::ax(function) }) };
    result.map(|result| count.min(result.ax.into()))
}
