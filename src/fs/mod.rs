//! Files. Paths are DOS's: 8.3 names in any letter case, with an optional drive and folders.
//!
//! A drive that is not ready gives an error like any other; DOS never asks "Abort, Retry, Fail".

mod error;
mod file;
mod folder;
mod path;
mod picture;
mod whole;

pub use embedded_io::{Read, Seek, SeekFrom, Write};
pub use error::FileError;
pub use file::File;
pub use folder::{Entry, Listing, create_folder, list, remove, remove_folder, rename};
pub use picture::save_picture;
pub use whole::{load, read, save, save_with};
