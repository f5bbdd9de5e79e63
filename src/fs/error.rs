//! Why DOS refused.

use embedded_io::{ErrorKind, ReadExactError};
use ufmt::uwrite;

use crate::sys::dos;
use move2vid_text::display;

/// Why a file operation failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileError {
    /// There is no such file.
    NotFound,
    /// There is no such drive or folder.
    PathNotFound,
    /// The path is empty or too long, a name in it is not 8.3 or is a device's, or it has wildcards
    /// or characters that DOS lacks.
    BadPath,
    /// The file is read-only, a folder or in use, or its name is taken.
    AccessDenied,
    /// DOS has no handle left.
    TooManyOpenFiles,
    /// The disk has no room, or its root folder has none for another name.
    DiskFull,
    /// The drive has no disk, or does not answer.
    NotReady,
    /// The disk is write-protected.
    WriteProtected,
    /// The position is before the start of the file, or beyond 2 GB.
    BadSeek,
    /// The file ended before `read_exact` had all that it wanted.
    EndedEarly,
    /// The file is larger than any free block of memory.
    OutOfMemory,
    /// Any other DOS error, by its code.
    Dos(u16),
}

impl FileError {
    pub(crate) fn from_dos(code: dos::ErrorCode) -> Self {
        match code {
            0x02 | 0x12 => Self::NotFound,
            0x03 | 0x0F => Self::PathNotFound,
            0x04 => Self::TooManyOpenFiles,
            0x05 | 0x20 | 0x21 | 0x50 => Self::AccessDenied,
            0x13 => Self::WriteProtected,
            0x15 => Self::NotReady,
            dos::DISK_FULL => Self::DiskFull,
            code => Self::Dos(code),
        }
    }
}

display!(FileError, |error, out| out.write_str(match *error {
    FileError::NotFound => "file not found",
    FileError::PathNotFound => "drive or folder not found",
    FileError::BadPath => "not a valid DOS path",
    FileError::AccessDenied => "access denied",
    FileError::TooManyOpenFiles => "too many open files",
    FileError::DiskFull => "disk full",
    FileError::NotReady => "drive not ready",
    FileError::WriteProtected => "disk is write-protected",
    FileError::BadSeek => "position outside the file",
    FileError::EndedEarly => "the file ends too soon",
    FileError::OutOfMemory => "not enough memory for the file",
    FileError::Dos(code) => return uwrite!(out, "DOS error {}", code),
}));

impl core::error::Error for FileError {}

impl From<ReadExactError<Self>> for FileError {
    fn from(error: ReadExactError<Self>) -> Self {
        match error {
            ReadExactError::UnexpectedEof => Self::EndedEarly,
            ReadExactError::Other(error) => error,
        }
    }
}

impl embedded_io::Error for FileError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::NotFound | Self::PathNotFound => ErrorKind::NotFound,
            Self::BadPath | Self::BadSeek => ErrorKind::InvalidInput,
            Self::AccessDenied | Self::WriteProtected => ErrorKind::PermissionDenied,
            Self::DiskFull => ErrorKind::WriteZero,
            Self::OutOfMemory => ErrorKind::OutOfMemory,
            _ => ErrorKind::Other,
        }
    }
}
