//! The path of the last file operation that failed.
//!
//! A `FileError` is a plain code, so that programs can copy it and match on it. The path is kept
//! here instead, for the message that the error becomes when it ends a program.

use alloc::string::String;
use core::mem::{Discriminant, discriminant};

use move2vid_text::made;

use super::FileError;
use crate::graphics::picture::PictureError;
use crate::sys::GlobalCell;

static LAST: GlobalCell<Option<(FileError, String)>> = GlobalCell::new(None);

/// Notes that `cause` happened to the file at `path`, and gives it back.
#[inline(never)]
pub fn blame(path: &str, cause: FileError) -> FileError {
    replace(Some((cause, path.into())));
    cause
}

/// Runs `steps`, some of which may fail harmlessly or on other files. Only a failure of the whole is
/// noted, and for `path`.
pub fn as_one_operation<T>(
    path: &str,
    steps: impl FnOnce() -> Result<T, FileError>,
) -> Result<T, FileError> {
    let earlier = replace(None);
    let result = steps();
    replace(earlier);
    result.map_err(|cause| blame(path, cause))
}

#[inline(never)]
fn replace(failure: Option<(FileError, String)>) -> Option<(FileError, String)> {
    core::mem::replace(&mut *LAST.cell().try_borrow_mut().ok()?, failure)
}

/// Calls `each` with the path of the last failure, if that had this `cause`.
pub fn with_blamed_path<T>(cause: FileError, each: impl FnOnce(&str) -> T) -> Option<T> {
    if !cfg!(target_os = "dos") {
        return None;
    }
    let last = LAST.cell().try_borrow().ok()?;
    last.as_ref().filter(|(last, _)| *last == cause).map(|(_, path)| each(path))
}

type BadPicture = PictureError<FileError>;

/// The file that was last read, in a program that reads pictures. A decoder knows no paths.
static READING: GlobalCell<Option<String>> = GlobalCell::new(None);
/// The last fault of a picture, and the file that was being read then.
static PICTURE: GlobalCell<Option<(Discriminant<BadPicture>, String)>> = GlobalCell::new(None);

/// Notes that the file at `path` is being read.
#[inline(always)]
pub fn note_reading(path: &str) {
    if made::PICTURE.is_noted() {
        set_reading(Some(path));
    }
}

/// Notes that what is being read is no file.
pub fn forget_reading() {
    set_reading(None);
}

#[inline(never)]
fn set_reading(path: Option<&str>) {
    if cfg!(target_os = "dos")
        && let Ok(mut reading) = READING.cell().try_borrow_mut()
        && reading.as_deref() != path
    {
        *reading = path.map(String::from);
    }
}

/// Notes that `fault` has just happened to the file that was being read.
#[inline(never)]
pub fn blame_picture(fault: &BadPicture) {
    if cfg!(target_os = "dos")
        && let Ok(mut reading) = READING.cell().try_borrow_mut()
        && let Ok(mut last) = PICTURE.cell().try_borrow_mut()
    {
        *last = reading.take().map(|path| (discriminant(fault), path));
    }
}

/// Calls `each` with the path of the last bad picture, if that had this `fault`.
pub fn with_picture_path<T>(fault: &BadPicture, each: impl FnOnce(&str) -> T) -> Option<T> {
    if !cfg!(target_os = "dos") {
        return None;
    }
    let last = PICTURE.cell().try_borrow().ok()?;
    last.as_ref().filter(|(last, _)| *last == discriminant(fault)).map(|(_, path)| each(path))
}
