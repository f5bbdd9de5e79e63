//! An open file.

use alloc::string::String;

use embedded_io::{ErrorType, Read, Seek, SeekFrom, Write};
use move2vid_far::{FarPtr, LONGEST_RUN};

use super::failure::{as_one_operation, blame, note_reading};
use super::{FileError, path};
use crate::sys::dos;
use crate::sys::real::Registers;

const OPEN_TO_READ: u16 = 0x3D00;
const OPEN_TO_CHANGE: u16 = 0x3D02;
const CREATE: u16 = 0x3C00;
const CLOSE: u16 = 0x3E00;
const DEVICE_INFORMATION: u16 = 0x4400;
const COMMIT: u16 = 0x6800;
const SEEK_FROM_START: u16 = 0x4200;
const SEEK_FROM_HERE: u16 = 0x4201;
const SEEK_FROM_END: u16 = 0x4202;

/// An open file, used through [`Read`], [`Write`] and [`Seek`]. Dropping it closes it.
///
/// It is not buffered, and each call goes to DOS, so move a few KB at a time.
///
/// A device's bare name, such as `PRN` or `COM1`, opens that device. With an extension, as in
/// `PRN.SAV`, it is a [`BadPath`](FileError::BadPath).
#[derive(Debug)]
pub struct File {
    handle: u16,
    /// For the messages of errors.
    path: String,
}

impl File {
    /// Opens a file for reading.
    ///
    /// # Errors
    /// If it does not exist or cannot be read.
    pub fn open(path: &str) -> Result<Self, FileError> {
        Self::by(OPEN_TO_READ, path)
    }

    /// Opens an existing file for reading and writing, at its start.
    ///
    /// # Errors
    /// If it does not exist or cannot be written.
    pub fn open_to_change(path: &str) -> Result<Self, FileError> {
        Self::by(OPEN_TO_CHANGE, path)
    }

    /// Creates a file, or empties the one that is there, for reading and writing.
    ///
    /// # Errors
    /// If the folder does not exist or cannot be written.
    pub fn create(path: &str) -> Result<Self, FileError> {
        Self::by(CREATE, path)
    }

    /// Closes the file. Unlike dropping it, this tells whether the last data reached the disk.
    ///
    /// # Errors
    /// If DOS could not write it out.
    pub fn close(self) -> Result<(), FileError> {
        let mut file = core::mem::ManuallyDrop::new(self);
        let closed = file.call(CLOSE, 0).map(drop);
        drop(core::mem::take(&mut file.path));
        closed
    }

    /// Gives the length, without the 64-bit arithmetic of [`Seek`], which is large on the 8086.
    pub(crate) fn go_to_end(&self) -> Result<u32, FileError> {
        self.call(SEEK_FROM_END, 0)
    }

    pub(crate) fn go_to(&self, position: u32) -> Result<(), FileError> {
        self.call(SEEK_FROM_START, position).map(drop)
    }

    /// Reads `bytes` bytes straight into far memory.
    ///
    /// # Safety
    /// That many bytes at `to` must be writable.
    pub(crate) unsafe fn read_far(
        &mut self,
        mut to: FarPtr,
        mut bytes: u32,
    ) -> Result<(), FileError> {
        while bytes > 0 {
            let run = usize::try_from(bytes).unwrap_or(usize::MAX).min(LONGEST_RUN);
            // SAFETY: the run is the start of the bytes that are left, and is short enough.
            let count = unsafe { dos::read_far(self.handle, to, run) };
            match count.map_err(|code| self.failure(code))? as u32 {
                0 => return Err(blame(&self.path, FileError::EndedEarly)),
                count => (to, bytes) = (to.offset(count), bytes - count),
            }
        }
        Ok(())
    }

    /// The file's length. It is then at its start.
    pub(crate) fn measure(&mut self) -> Result<u32, FileError> {
        let length = self.call(SEEK_FROM_END, 0)?;
        self.call(SEEK_FROM_START, 0).map(|_| length)
    }

    /// Creates a file, or opens a device by any of its names, such as `NUL.LOG`.
    pub(crate) fn create_or_open_device(path: &str) -> Result<Self, FileError> {
        Self::file_or_device(CREATE, path)
    }

    /// Opens a file for reading, but never a device.
    pub(super) fn open_on_disk(path: &str) -> Result<Self, FileError> {
        Self::open(path)?.unless_device()
    }

    /// Fails if `path` names a device. Only DOS knows them all, since any driver can add one.
    pub(super) fn refuse_device(path: &str) -> Result<(), FileError> {
        as_one_operation(path, || match Self::open_on_disk(path) {
            Err(FileError::BadPath) => Err(FileError::BadPath),
            _ => Ok(()),
        })
    }

    fn by(function: u16, path: &str) -> Result<Self, FileError> {
        let file = Self::file_or_device(function, path)?;
        // DOS ignores the extension of a device's name, but whoever wrote one meant a file.
        if path::last_name(path.as_bytes()).contains(&b'.') {
            file.unless_device()
        } else {
            Ok(file)
        }
    }

    fn file_or_device(function: u16, path: &str) -> Result<Self, FileError> {
        // SAFETY: opening only reads the path.
        let handle = unsafe { path::call(path, Registers::ax(function)) }?.ax;
        Ok(Self { handle, path: path.into() })
    }

    fn unless_device(self) -> Result<Self, FileError> {
        const IS_DEVICE: u32 = 0x80 << 16;
        match self.call(DEVICE_INFORMATION, 0) {
            Ok(found) if found & IS_DEVICE != 0 => Err(blame(&self.path, FileError::BadPath)),
            _ => Ok(self),
        }
    }

    fn failure(&self, code: dos::ErrorCode) -> FileError {
        blame(&self.path, FileError::from_dos(code))
    }

    /// Calls DOS with the handle and CX:DX, and gives DX:AX.
    fn call(&self, function: u16, argument: u32) -> Result<u32, FileError> {
        let (bx, cx, dx) = (self.handle, (argument >> 16) as u16, argument as u16);
        // SAFETY: none of the functions named above touches our memory.
        let result = unsafe { dos::call(&Registers { bx, cx, dx, ..Registers::ax(function) }) };
        let result = result.map_err(|code| self.failure(code))?;
        Ok(u32::from(result.dx) << 16 | u32::from(result.ax))
    }
}

impl Drop for File {
    fn drop(&mut self) {
        // `close` is for those who want to know.
        let _ = self.call(CLOSE, 0);
    }
}

impl ErrorType for File {
    type Error = FileError;
}

impl Read for File {
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize, FileError> {
        note_reading(&self.path);
        let count = dos::read(self.handle, bytes).map_err(|code| self.failure(code))?;
        if count == 0 {
            // That is no error here, but `read_exact` makes one of it.
            blame(&self.path, FileError::EndedEarly);
        }
        Ok(count)
    }
}

impl Write for File {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, FileError> {
        dos::write(self.handle, bytes).map_err(|code| self.failure(code))
    }

    /// Has DOS put the data and the file's size on the disk. DOS 3.2 and older do that at close.
    fn flush(&mut self) -> Result<(), FileError> {
        self.call(COMMIT, 0).map(drop)
    }
}

/// `uwrite!` writes UTF-8 as it is, just as [`Write::write_fmt`] does.
impl ufmt::uWrite for File {
    type Error = FileError;

    fn write_str(&mut self, text: &str) -> Result<(), FileError> {
        self.write_all(text.as_bytes())
    }
}

impl Seek for File {
    fn seek(&mut self, to: SeekFrom) -> Result<u64, FileError> {
        note_reading(&self.path);
        // DOS accepts a position before the start, and fails only later.
        let here = self.call(SEEK_FROM_HERE, 0)?;
        let wanted = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(offset) => u64::from(here).checked_add_signed(offset),
            SeekFrom::End(offset) => {
                u64::from(self.call(SEEK_FROM_END, 0)?).checked_add_signed(offset)
            }
        };
        let wanted = wanted.filter(|position| i32::try_from(*position).is_ok());
        self.call(SEEK_FROM_START, wanted.map_or(here, |position| position as u32))?;
        wanted.ok_or_else(|| blame(&self.path, FileError::BadSeek))
    }
}
