//! Handing paths to DOS.

use super::FileError;
use crate::sys::real::Registers;
use crate::sys::stub::Transfer;
use crate::sys::{code_page, dos};

/// The longest path that DOS takes, with its final zero.
pub const MAX_PATH: u16 = 128;

/// Puts `path` in `transfer` as DOS wants it.
pub fn put(path: &str, transfer: Transfer) -> Result<(), FileError> {
    let mut bytes = [0; MAX_PATH as usize];
    let mut places = bytes[..usize::from(MAX_PATH) - 1].iter_mut();
    for character in path.chars() {
        let byte = code_page::encode(character).filter(|byte| *byte >= b' ');
        let (byte, place) = byte.zip(places.next()).ok_or(FileError::BadPath)?;
        *place = byte;
    }
    transfer.put(&bytes);
    if path.is_empty() { Err(FileError::BadPath) } else { Ok(()) }
}

/// Calls DOS with `path` at DS:DX.
///
/// # Safety
/// As for [`dos::call`].
pub unsafe fn call(path: &str, registers: Registers) -> Result<Registers, FileError> {
    let transfer = Transfer::get();
    put(path, transfer)?;
    let (ds, dx) = (transfer.address.segment, transfer.address.offset);
    // SAFETY: the caller's promise; the path ends in a zero.
    unsafe { dos::call(&Registers { ds, dx, ..registers }) }.map_err(FileError::from_dos)
}
