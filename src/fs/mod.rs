//! Files, folders and saving. Programs see this module as `move2vid::fs`.

mod error;
pub(crate) mod failure;
mod file;
mod folder;
mod path;
mod saving;
mod whole;

pub use embedded_io::{Read, Seek, SeekFrom, Write};
pub use error::FileError;
pub use file::File;
pub use folder::{Entry, Listing, create_folder, list, remove, remove_folder, rename};
pub use saving::{keep_copy, load, save, save_with};
pub use whole::{read, read_far};
