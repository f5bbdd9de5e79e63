//! Handing paths to DOS.

use super::FileError;
use super::failure::blame;
use crate::sys::real::{self, Registers};
use crate::sys::transfer::Transfer;
use crate::sys::{charset, code_page, dos};

/// The longest path that DOS takes, with its final zero.
pub const MAX_PATH: u16 = 128;

/// Refuses wildcards, with which some DOSes remove or rename every match.
pub fn check_single(path: &str) -> Result<(), FileError> {
    if path.bytes().any(|byte| matches!(byte, b'*' | b'?')) {
        Err(blame(path, FileError::BadPath))
    } else {
        Ok(())
    }
}

/// What follows the last separator of a path.
pub fn last_name(path: &[u8]) -> &[u8] {
    path.rsplit(|byte| matches!(byte, b'\\' | b'/' | b':')).next().unwrap_or(path)
}

/// Whether DOS takes every name as it stands. It cuts long ones short, so that two names would mean
/// one file, and it reports other bad names as missing files.
fn is_well_formed(path: &[u8]) -> bool {
    let names = match path {
        [] => return false,
        [_, b':', names @ ..] | names => names,
    };
    names.split(|byte| matches!(byte, b'\\' | b'/')).all(|name| {
        let (mut room, mut may_have_dot) = (8_u8, name.first() != Some(&b'.'));
        let fits = |byte: &u8| match byte {
            b'.' => {
                room = 3;
                core::mem::take(&mut may_have_dot)
            }
            b'*' => true,
            ..b' ' | b'"' | b'+' | b',' | b':'..=b'>' | b'[' | b']' | b'|' => false,
            _ => room.checked_sub(1).map(|left| room = left).is_some(),
        };
        matches!(name, b"." | b"..") || name.iter().all(fits)
    })
}

/// Puts `path` in `transfer` as DOS wants it.
pub fn put(path: &str, transfer: Transfer) -> Result<(), FileError> {
    let mut bytes = heapless::Vec::<u8, { MAX_PATH as usize }>::new();
    for character in path.chars() {
        // A name from the program's source must mean some file under every code page.
        let byte = charset::encode(character).or_else(|| code_page::encode(character));
        byte.and_then(|byte| bytes.push(byte).ok()).ok_or(FileError::BadPath)?;
    }
    if !is_well_formed(&bytes) || bytes.push(0).is_err() {
        return Err(FileError::BadPath);
    }
    transfer.put(&bytes);
    Ok(())
}

/// A hash of the last name in `path` as DOS spells it, so that letter case makes no difference.
pub fn name_hash(path: &str) -> Result<u32, FileError> {
    let (question, answer) = (Transfer::get(), Transfer::get().after(MAX_PATH));
    let (si, es, di) = (question.address.offset, answer.address.segment, answer.address.offset);
    // SAFETY: the function reads the path, and writes at most `MAX_PATH` bytes to the answer.
    unsafe { call(path, Registers { si, es, di, ..Registers::ax(0x6000) }) }?;
    let mut bytes = [0; MAX_PATH as usize];
    answer.take(&mut bytes);
    Ok(hash(last_name(bytes.split(|byte| *byte == 0).next().unwrap_or_default())))
}

/// FNV-1a. Two names that differ in just one character never have the same hash.
fn hash(name: &[u8]) -> u32 {
    let add = |hash: u32, byte: &u8| hash ^ u32::from(byte.to_ascii_uppercase());
    name.iter().fold(0x811C_9DC5, |hash, byte| add(hash, byte).wrapping_mul(0x0100_0193))
}

/// Calls DOS with the path of one file or folder at DS:DX.
///
/// # Safety
/// The function must do no harm with the other registers.
pub unsafe fn call(path: &str, registers: Registers) -> Result<Registers, FileError> {
    check_single(path)?;
    // SAFETY: the function does no harm with these registers, and the path names one file.
    unsafe { call_with_pattern(path, registers) }
}

/// Calls DOS with a path at DS:DX, which may have wildcards.
///
/// # Safety
/// The function must do no harm with the other registers.
pub unsafe fn call_with_pattern(path: &str, registers: Registers) -> Result<Registers, FileError> {
    let transfer = Transfer::get();
    let (ds, dx) = (transfer.address.segment, transfer.address.offset);
    // SAFETY: the path ends in a zero, and the function does no harm with the other registers.
    let call = |()| unsafe { dos::call(&Registers { ds, dx, ..registers }) }.map_err(explain);
    put(path, transfer).and_then(call).map_err(|cause| blame(path, cause))
}

/// The cause of the failure that DOS has just reported. No DOS has a plain code for a folder that
/// has no room for another name.
#[inline(never)]
fn explain(code: dos::ErrorCode) -> FileError {
    const CANNOT_MAKE_ENTRY: u16 = 0x52;
    // SAFETY: the call only reports.
    let extended_code = || unsafe { real::interrupt(0x21, &Registers::ax(0x5900)) }.ax;
    match (code, FileError::from_dos(code)) {
        // These two are FreeDOS's, for the root folder and for one that cannot grow.
        (0x04, _) if has_free_handle() => FileError::DiskFull,
        (0x1C, _) => FileError::DiskFull,
        (0x05, _) if extended_code() == CANNOT_MAKE_ENTRY => FileError::DiskFull,
        (_, cause) => cause,
    }
}

fn has_free_handle() -> bool {
    let transfer = Transfer::get();
    transfer.put(b"NUL\0");
    let (ds, dx) = (transfer.address.segment, transfer.address.offset);
    // SAFETY: the first call only reads that name, and the second closes the handle that it gave.
    unsafe {
        let opened = dos::call(&Registers { ds, dx, ..Registers::ax(0x3D00) });
        opened.and_then(|it| dos::call(&Registers { bx: it.ax, ..Registers::ax(0x3E00) })).is_ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_that_dos_takes_as_they_stand_are_well_formed() {
        let good = r"A: a:b ..\.\LONGNAME.EXT /x/y. \\HOST\C\{~$#&'(}.@!- *.* SAVEGAME*.?? A\";
        good.split(' ').for_each(|path| assert!(is_well_formed(path.as_bytes()), "{path}"));
        let bad = r#" LVL.1.SAV A+B.SAV A,B A;B A=B [A] A|B <A> "A" .SAV ... A\B:C C:D:E A.LONG"#;
        bad.split(' ').for_each(|path| assert!(!is_well_formed(path.as_bytes()), "{path}"));
    }

    /// A later version must find the temporary files of this one.
    #[test]
    fn the_hash_is_fnv_1a_of_the_name_in_capitals() {
        assert_eq!([b"A", b"a"].map(|name| hash(name)), [0xC40B_F6CC; 2]);
    }
}
