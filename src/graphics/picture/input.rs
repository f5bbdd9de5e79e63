//! Buffered reading, in which the end of the file is an error.

use alloc::vec::Vec;

use embedded_io::{Read, Seek, SeekFrom};

use super::{PictureError, from_surface};
use crate::graphics::memory::near_array;

/// Each read costs DOS a switch of processor mode, whatever its size.
const BUFFER_BYTES: u32 = 4096;

pub struct Input<R> {
    reader: R,
    length: u32,
    buffer: Vec<u8>,
    /// `buffer[taken..filled]` has been read from the file but not yet used.
    taken: usize,
    filled: usize,
    /// The position in the file of `buffer[0]`.
    base: u32,
}

impl<R: Read + Seek> Input<R> {
    pub fn new(mut reader: R) -> Result<Self, PictureError<R::Error>> {
        let length = reader.seek(SeekFrom::End(0)).map_err(PictureError::Io)?;
        reader.rewind().map_err(PictureError::Io)?;
        let length = u32::try_from(length).unwrap_or(u32::MAX);
        let buffer = near_array(BUFFER_BYTES, 0).map_err(from_surface)?;
        Ok(Self { reader, length, buffer, taken: 0, filled: 0, base: 0 })
    }

    pub fn position(&self) -> u32 {
        self.base.saturating_add(self.taken as u32)
    }

    /// The bytes from here to the end of the file.
    pub fn remaining(&self) -> u32 {
        self.length.saturating_sub(self.position())
    }

    pub fn seek(&mut self, position: u32) -> Result<(), PictureError<R::Error>> {
        match position.checked_sub(self.base) {
            Some(offset) if offset <= self.filled as u32 => self.taken = offset as usize,
            _ if position > self.length => return Err(PictureError::CutOff),
            _ => {
                self.reader.seek(SeekFrom::Start(position.into())).map_err(PictureError::Io)?;
                (self.base, self.taken, self.filled) = (position, 0, 0);
            }
        }
        Ok(())
    }

    pub fn skip(&mut self, bytes: u32) -> Result<(), PictureError<R::Error>> {
        self.seek(self.position().saturating_add(bytes))
    }

    /// The next bytes, at least one. They stay next until they are [consumed](Self::consume).
    #[inline]
    pub fn peek(&mut self) -> Result<&[u8], PictureError<R::Error>> {
        if self.taken == self.filled {
            self.refill()?;
        }
        Ok(&self.buffer[self.taken..self.filled])
    }

    #[inline]
    pub fn consume(&mut self, bytes: usize) {
        self.taken += bytes;
    }

    pub fn byte(&mut self) -> Result<u8, PictureError<R::Error>> {
        let byte = self.peek()?[0];
        self.consume(1);
        Ok(byte)
    }

    pub fn read(&mut self, mut to: &mut [u8]) -> Result<(), PictureError<R::Error>> {
        while !to.is_empty() {
            let bytes = self.peek()?;
            let count = bytes.len().min(to.len());
            to[..count].copy_from_slice(&bytes[..count]);
            to = &mut to[count..];
            self.consume(count);
        }
        Ok(())
    }

    #[cold]
    fn refill(&mut self) -> Result<(), PictureError<R::Error>> {
        (self.base, self.taken, self.filled) = (self.position(), 0, 0);
        self.filled = self.reader.read(&mut self.buffer).map_err(PictureError::Io)?;
        if self.filled == 0 { Err(PictureError::CutOff) } else { Ok(()) }
    }
}
