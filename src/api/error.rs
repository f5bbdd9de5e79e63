//! The one error type that `?` turns all others into.

use alloc::string::String;

use core::convert::Infallible;
use core::{array, char, num, str};

use embedded_io::{ReadExactError, WriteFmtError};
use move2vid_far::FarError;
use move2vid_text::{display, made};
use ufmt::{uDisplay, uwrite};

use crate::assets::AssetError;
use crate::drivers::DriverError;
use crate::fs::{FileError, failure};
use crate::graphics::picture::{EncodeError, PictureError};
use crate::graphics::{FontError, SurfaceError, TextureError};
use crate::sys::SystemError;
use crate::video::{ModeFailure, VideoError};

/// A result whose error is an [`Error`] unless it says otherwise.
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// Why something failed. It prints as one line that names the cause.
///
/// `?` makes one from each of the library's errors, from a `&str` or `String`, and from `core`'s
/// errors of parsing and conversion. A DOS program links only the messages of the kinds that its
/// calls can make. So use `?` or `into()`, not the variant's name, for a [`FarError`] or for an error
/// that you have built yourself.
///
/// Match on an error to handle one cause and pass on the rest:
///
/// ```no_run
/// use move2vid::drivers::DriverProblem;
/// use move2vid::prelude::*;
///
/// let mouse = match Mouse::load("JOY.RHD") {
///     Err(Error::Driver(error)) if error.problem == DriverProblem::NoDevice => Mouse::open()?,
///     other => other?,
/// };
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A mode could not be set.
    Video(VideoError),
    /// A surface could not be made or lent.
    Surface(SurfaceError),
    /// DOS refused a file operation. The message names the file on which an operation last failed,
    /// if that was for this reason.
    File(FileError),
    /// A device or interrupt could not be had.
    System(SystemError),
    /// An asset could not be loaded.
    Asset(AssetError),
    /// A font could not be made.
    Font(FontError),
    /// A texture could not be made.
    Texture(TextureError),
    /// A PCX, BMP or LBM picture could not be read. If `?` or `into()` made this, and the picture
    /// came from a `File`, the message names that.
    Picture(PictureError<FileError>),
    /// A canvas could not be written as a picture.
    Encode(EncodeError),
    /// A driver could not be loaded or started.
    Driver(DriverError),
    /// Far data could not be allocated, or was used out of range.
    Far(FarError),
    /// The program's own words, from [`error!`](crate::error!).
    Message(String),
}

/// Makes an [`Error`] from a message, with the syntax of `core::fmt`.
///
/// ```
/// let error = move2vid::error!("level {} is missing", 3);
/// assert_eq!(error.to_string(), "level 3 is missing");
/// ```
#[macro_export]
macro_rules! error {
    ($($arguments:tt)*) => {
        $crate::Error::Message($crate::format!($($arguments)*))
    };
}

display!(Error, |error, out| match error {
    Error::Video(error) => uDisplay::fmt(error, out),
    Error::Surface(error) => uDisplay::fmt(error, out),
    Error::File(cause) | Error::Picture(PictureError::Io(cause)) => {
        failure::with_blamed_path(*cause, |path| uwrite!(out, "{}: ", path)).transpose()?;
        uDisplay::fmt(cause, out)
    }
    Error::Asset(error) if made::ASSET.is_noted() => uDisplay::fmt(error, out),
    Error::Font(error) if made::FONT.is_noted() => uDisplay::fmt(error, out),
    Error::Texture(error) if made::TEXTURE.is_noted() => uDisplay::fmt(error, out),
    Error::Picture(error) if made::PICTURE.is_noted() => {
        failure::with_picture_path(error, |path| uwrite!(out, "{}: ", path)).transpose()?;
        uDisplay::fmt(error, out)
    }
    Error::Encode(error) if made::ENCODE.is_noted() => uDisplay::fmt(error, out),
    Error::Driver(error) if made::DRIVER.is_noted() => uDisplay::fmt(error, out),
    Error::Far(error) if made::FAR.is_noted() => uDisplay::fmt(error, out),
    Error::System(error) => uDisplay::fmt(error, out),
    Error::Message(text) => out.write_str(text),
    _ => out.write_str("bad asset, font, picture, driver or far memory"),
});

impl core::error::Error for Error {}

macro_rules! wraps {
    ($($variant:ident($inner:ty) $($kind:ident)?),*) => {$(
        impl From<$inner> for Error {
            fn from(error: $inner) -> Self {
                $(made::$kind.note();)?
                Self::$variant(error)
            }
        }
    )*};
}

wraps!(Video(VideoError), Surface(SurfaceError), File(FileError), System(SystemError));
wraps!(Asset(AssetError) ASSET, Driver(DriverError) DRIVER, Message(String));
wraps!(Far(FarError) FAR);

/// A shortage of memory is the same error whatever needed the memory.
macro_rules! wraps_unless_memory {
    ($($variant:ident($inner:ident) $kind:ident),*) => {$(
        impl From<$inner> for Error {
            fn from(error: $inner) -> Self {
                made::$kind.note();
                match error {
                    $inner::Memory(cause) => Self::Surface(cause),
                    _ => Self::$variant(error),
                }
            }
        }
    )*};
}

wraps_unless_memory!(Font(FontError) FONT, Texture(TextureError) TEXTURE, Encode(EncodeError) ENCODE);

/// `core`'s errors keep their own words.
macro_rules! becomes_message {
    ($($inner:ty),*) => {$(
        impl From<$inner> for Error {
            fn from(error: $inner) -> Self {
                Self::Message(alloc::string::ToString::to_string(&error))
            }
        }
    )*};
}

becomes_message!(num::ParseIntError, num::ParseFloatError, num::TryFromIntError);
becomes_message!(str::ParseBoolError, str::Utf8Error, array::TryFromSliceError, core::fmt::Error);
becomes_message!(char::ParseCharError, char::CharTryFromError, char::TryFromCharError);
becomes_message!(alloc::string::FromUtf8Error, alloc::collections::TryReserveError);

impl From<PictureError<FileError>> for Error {
    fn from(error: PictureError<FileError>) -> Self {
        made::PICTURE.note();
        failure::blame_picture(&error);
        Self::Picture(error)
    }
}

impl From<PictureError<FarError>> for Error {
    fn from(error: PictureError<FarError>) -> Self {
        failure::forget_reading();
        error.without_io::<FileError>().map_or_else(Self::from, Self::from)
    }
}

impl From<&str> for Error {
    fn from(message: &str) -> Self {
        Self::Message(message.into())
    }
}

impl From<Infallible> for Error {
    fn from(never: Infallible) -> Self {
        match never {}
    }
}

impl From<ModeFailure> for Error {
    fn from(failure: ModeFailure) -> Self {
        match failure {
            ModeFailure::Video(error) => Self::Video(error),
            ModeFailure::Buffer(error) => Self::Surface(error),
            ModeFailure::Timer(error) => Self::System(error),
        }
    }
}

impl From<ReadExactError<FileError>> for Error {
    fn from(error: ReadExactError<FileError>) -> Self {
        Self::File(error.into())
    }
}

impl From<ReadExactError<FarError>> for Error {
    fn from(error: ReadExactError<FarError>) -> Self {
        Self::from(match error {
            ReadExactError::UnexpectedEof => FarError::OutOfRange,
            ReadExactError::Other(error) => error,
        })
    }
}

impl From<WriteFmtError<FileError>> for Error {
    fn from(error: WriteFmtError<FileError>) -> Self {
        match error {
            WriteFmtError::FmtError => Self::Message("a value could not be formatted".into()),
            WriteFmtError::Other(error) => Self::File(error),
        }
    }
}
