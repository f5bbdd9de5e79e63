//! Saving that cannot lose both the old contents and the new.

use alloc::string::String;
use alloc::vec::Vec;

use embedded_io::Write;

use super::failure::as_one_operation;
use super::folder::{FOLDER, READ_ONLY, attributes, remove_file, rename_file};
use super::{File, FileError, path, read};

/// The first character of the extension of the new contents, until they are whole.
const NEW: char = '$';
/// The first character of the extension of the old contents, while they make way.
const OLD: char = '~';

/// Replaces the file at `path` with `bytes`. Whatever happens, be it a full disk or the power
/// failing, [`load`] afterwards gives either all of the old contents or all of the new.
///
/// The new file is written beside the old, so the disk needs room for both. Its temporary names are
/// made from a hash of the whole name, so that every file has its own.
///
/// # Errors
/// If the new contents could not be stored. The old ones are then kept.
pub fn save(path: &str, bytes: &[u8]) -> Result<(), FileError> {
    save_with(path, |file| file.write_all(bytes))
}

/// Replaces the file at `path` with what `write` produces piece by piece, as safely as [`save`].
///
/// # Errors
/// If `write` fails, or the new contents could not be stored. The old ones are then kept.
pub fn save_with(
    path: &str,
    write: impl FnOnce(&mut File) -> Result<(), FileError>,
) -> Result<(), FileError> {
    // The user has never heard of the temporary names.
    as_one_operation(path, || replace(path, write))
}

/// Reads a file that [`save`] wrote, also if that was cut short between its two renames.
///
/// # Errors
/// If the file does not exist, cannot be read, or does not fit in memory.
pub fn load(path: &str) -> Result<Vec<u8>, FileError> {
    as_one_operation(path, || {
        or_if_missing(read(path), || {
            let parts = Parts::of(path)?;
            or_if_missing(read(&parts.temporary(OLD, path::name_hash(path)?)), || {
                read(&parts.first_backup().ok_or(FileError::NotFound)?)
            })
        })
    })
}

/// Keeps `bytes` beside the file at `path`, under the first free extension from `001` to `004`. Call
/// it with a damaged file's contents before you [`save`] over them. It makes no second copy of the
/// same bytes.
///
/// # Errors
/// [`FileError::AccessDenied`] if all four names are taken, or the error that [`save`] gives.
pub fn keep_copy(path: &str, bytes: &[u8]) -> Result<(), FileError> {
    let parts = Parts::of(path)?;
    for extension in &[".001", ".002", ".003", ".004"] {
        let path = String::from(parts.folder) + parts.stem + extension;
        match load(&path) {
            Err(FileError::NotFound) => return save(&path, bytes),
            Ok(copy) if copy == bytes => return Ok(()),
            _ => {}
        }
    }
    Err(FileError::AccessDenied)
}

fn replace(
    path: &str,
    write: impl FnOnce(&mut File) -> Result<(), FileError>,
) -> Result<(), FileError> {
    let parts = Parts::of(path)?;
    File::refuse_device(path)?;
    let hash = path::name_hash(path)?;
    let (new, old) = (parts.temporary(NEW, hash), parts.temporary(OLD, hash));
    // Renaming would get round a read-only file's protection, and would move a folder.
    let exists = match attributes(path) {
        Err(FileError::NotFound) => if_present(rename_file(&old, path))?,
        Ok(found) if found & (READ_ONLY | FOLDER) != 0 => return Err(FileError::AccessDenied),
        found => found.map(|_| true)?,
    };
    let replaced = write_out(&new, write).and_then(|()| {
        if exists {
            // DOS cannot rename over a file, so for a moment the name stands empty.
            if_present(remove_file(&old))?;
            rename_file(path, &old)?;
        }
        rename_file(&new, path).inspect_err(|_| _ = rename_file(&old, path))
    });
    // A leftover is harmless, and the next save removes it.
    let _ = remove_file(if replaced.is_ok() { &old } else { &new });
    replaced
}

fn write_out(
    path: &str,
    write: impl FnOnce(&mut File) -> Result<(), FileError>,
) -> Result<(), FileError> {
    let mut file = File::create(path)?;
    write(&mut file)?;
    // This gets past a write-behind cache. DOS before 3.3 lacks the call, and closing must do.
    match file.flush() {
        Ok(()) | Err(FileError::Dos(0 | 1)) => file.close(),
        failed => failed,
    }
}

/// Whether the file was there to act on.
fn if_present(result: Result<(), FileError>) -> Result<bool, FileError> {
    or_if_missing(result.map(|()| true), || Ok(false))
}

fn or_if_missing<T>(
    result: Result<T, FileError>,
    instead: impl FnOnce() -> Result<T, FileError>,
) -> Result<T, FileError> {
    if matches!(result, Err(FileError::NotFound)) { instead() } else { result }
}

/// The path of a saved file, taken apart.
struct Parts<'a> {
    /// With the drive, and the separator after it.
    folder: &'a str,
    stem: &'a str,
    /// With its dot.
    extension: &'a str,
}

impl<'a> Parts<'a> {
    fn of(path: &'a str) -> Result<Self, FileError> {
        // Slicing the string instead would link `core::fmt`'s Unicode tables, for a panic's message.
        let split = |text: &'a str, at| text.split_at_checked(at).ok_or(FileError::BadPath);
        let (folder, name) = split(path, path.len() - path::last_name(path.as_bytes()).len())?;
        let (stem, extension) = split(name, name.bytes().take_while(|byte| *byte != b'.').count())?;
        if stem.is_empty() || matches!(extension.chars().nth(1), Some(NEW | OLD)) {
            return Err(FileError::BadPath);
        }
        Ok(Self { folder, stem, extension })
    }

    /// The path of a temporary file, whose stem is `hash`. Its extension is the file's own, with
    /// `mark` in place of the first character.
    fn temporary(&self, mark: char, hash: u32) -> String {
        let mut path = String::from(self.folder);
        for digit in hash.to_le_bytes().into_iter().flat_map(|byte| [byte >> 4, byte & 15]) {
            path.push(char::from(digit + if digit < 10 { b'0' } else { b'A' - 10 }));
        }
        self.with_extension(path, mark)
    }

    /// Where version 0.1 kept the old contents: `GAME.~AV` for `GAME.SAV`. Such a file is only read,
    /// as it may be another's. With an extension of under two characters, nothing says whose it is.
    fn first_backup(&self) -> Option<String> {
        let has_owner = self.extension.chars().count() > 2;
        has_owner.then(|| self.with_extension(String::from(self.folder) + self.stem, OLD))
    }

    fn with_extension(&self, mut path: String, mark: char) -> String {
        let extension = ['.', mark].into_iter().chain(self.extension.chars().skip(2));
        extension.for_each(|character| path.push(character));
        path
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn temporary_files_stay_in_the_folder_and_have_names_that_no_save_can_have() {
        let temporary = |path, mark| Parts::of(path).map(|it| it.temporary(mark, 0xEFCD_A901));
        assert_eq!(temporary("game.sav", NEW).unwrap(), "01A9CDEF.$av");
        assert_eq!(temporary(r"..\A.B\SLOT.002", OLD).unwrap(), r"..\A.B\01A9CDEF.~02");
        assert_eq!(temporary("A:SAVES.DIR/SCORES", NEW).unwrap(), "A:SAVES.DIR/01A9CDEF.$");
        for wrong in ["", "A:", r"SAVES\", "GAME.$AV", "GAME.~AV", ".."] {
            assert_eq!(temporary(wrong, NEW), Err(FileError::BadPath), "{wrong}");
        }
    }
}
