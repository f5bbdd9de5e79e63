//! The chunk that is being read. It is in far memory, since on a PCjr the heap may have no room.

use super::pack::{Plain, read_all};
use super::{Problem, cpu};
use crate::fs::{File, FileError};
use crate::graphics::SurfaceError;
use crate::sys::{FarBox, FarPtr};

pub const CHUNK_BYTES: usize = 4096;
const COMPRESSED: u16 = 0x8000;

#[derive(Default)]
#[repr(C)]
pub struct ChunkHeader {
    pub length: u16,
    pub checksum: u16,
}

impl ChunkHeader {
    /// Where in the buffer the chunk's stored bytes go, and how many they are.
    pub fn place(&self) -> (usize, usize) {
        let at = if self.length & COMPRESSED == 0 { 0 } else { CHUNK_BYTES };
        (at, usize::from(self.length & !COMPRESSED))
    }
}

// SAFETY: it has only numbers, each at a multiple of its size.
unsafe impl Plain for ChunkHeader {}

/// A chunk's bytes, and after them room for its compressed form.
pub struct ChunkBuffer(FarBox);

impl ChunkBuffer {
    pub fn new() -> Result<Self, SurfaceError> {
        let bytes = 2 * CHUNK_BYTES as u32;
        cpu::new_buffer(bytes).map(Self).ok_or(SurfaceError::OutOfMemory { bytes })
    }

    pub fn start(&self) -> FarPtr {
        self.0.start()
    }

    /// Reads the next chunk of `file`, and gives its length.
    #[inline(never)]
    pub fn load(&mut self, file: &mut File) -> Result<usize, Problem> {
        let mut header = ChunkHeader::default();
        read_all(file, header.as_bytes())?;
        let (at, length) = header.place();
        if length > CHUNK_BYTES {
            return Err(Problem::Damaged);
        }
        // SAFETY: either half of the block has room for that length.
        match unsafe { file.read_far(self.start().offset(at as u32), length as u32) } {
            Err(FileError::EndedEarly) => return Err(Problem::Damaged),
            outcome => outcome?,
        }
        // SAFETY: the block has two halves, the length fits one, and nothing else refers to it.
        match unsafe { cpu::unpack(self.start(), &header) } {
            0 => Err(Problem::Damaged),
            length => Ok(length),
        }
    }
}
