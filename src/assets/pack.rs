//! Reading a pack: the end of the EXE, or a file beside it. docs/assets.md has the format.

use alloc::vec::Vec;

use embedded_io::Read;

use super::Problem;
use super::buffer::ChunkBuffer;
use crate::env;
use crate::fs::File;
use crate::graphics::SurfaceError;
use crate::graphics::loops;
use crate::sys::FarPtr;

const MAGIC: u32 = u32::from_le_bytes(*b"M2VA");
/// A slot of the directory's table is a chunk of its own, with a header.
const SLOT_BYTES: u16 = 10;

/// A type that is read from a file as it is.
///
/// # Safety
/// It must have no padding, and any bytes must be a value of it.
pub unsafe trait Plain: Default {
    fn as_bytes(&mut self) -> &mut [u8] {
        // SAFETY: a `Plain` has no padding, and any bytes that are written form a value of it.
        unsafe { core::slice::from_raw_parts_mut((&raw mut *self).cast(), size_of::<Self>()) }
    }
}

#[derive(Default)]
#[repr(C)]
struct Footer {
    /// In format 2, these two are the table's place and its last slot, until the asset's slot is
    /// read over them.
    directory: u32,
    entries: u16,
    format: u16,
    magic: u32,
}

// SAFETY: it has only numbers, each at a multiple of its size.
unsafe impl Plain for Footer {}

/// An open pack, and a place in one of its streams.
pub struct Pack {
    file: File,
    length: u32,
    buffer: ChunkBuffer,
    /// The part of the chunk that has yet to be read.
    next: usize,
    end: usize,
}

impl Pack {
    /// Opens the file `name` beside the EXE, or without a name the EXE.
    pub fn open(name: &str) -> Result<Self, Problem> {
        move2vid_text::made::ASSET.note();
        let path = if name.is_empty() { env::program_path() } else { env::beside_program(name) };
        let file = File::open(&path)?;
        let length = file.go_to_end()?;
        Ok(Self { file, length, buffer: ChunkBuffer::new()?, next: 0, end: 0 })
    }

    /// Goes to the list of entries that has the asset `id` if any has, and gives its length.
    pub fn start_directory(&mut self, id: u32) -> Result<u16, Problem> {
        let mut footer = Footer::default();
        self.start_stream(size_of::<Footer>() as u32)?;
        read_all(&mut self.file, footer.as_bytes())?;
        match (footer.magic, footer.format) {
            // Its directory is one list.
            (MAGIC, 1) => {}
            (MAGIC, 2) => {
                let slot = (id as u16 >> 1 & footer.entries).wrapping_mul(SLOT_BYTES);
                self.start_stream(footer.directory.wrapping_sub(slot.into()))?;
                self.read(&mut footer.as_bytes()[..6])?;
            }
            (MAGIC, 3..) => return Err(Problem::Newer),
            _ => return Err(Problem::Damaged),
        }
        self.start_stream(footer.directory)?;
        Ok(footer.entries)
    }

    /// Places count back from the end, so a pack works whatever comes before it.
    pub fn start_stream(&mut self, place: u32) -> Result<(), Problem> {
        self.next = self.end;
        Ok(self.file.go_to(self.length.checked_sub(place).ok_or(Problem::Damaged)?)?)
    }

    pub fn read(&mut self, bytes: &mut [u8]) -> Result<(), Problem> {
        // SAFETY: these are the slice's bytes.
        unsafe { self.read_far(FarPtr::from_mut_slice(bytes), bytes.len() as u32) }
    }

    /// # Safety
    /// That many bytes at `to` must be writable.
    #[inline(never)]
    pub unsafe fn read_far(&mut self, mut to: FarPtr, mut bytes: u32) -> Result<(), Problem> {
        while bytes > 0 {
            if self.next == self.end {
                (self.next, self.end) = (0, self.buffer.load(&mut self.file)?);
            }
            let count = bytes.min((self.end - self.next) as u32);
            let from = self.buffer.start().offset(self.next as u32);
            // SAFETY: both sides have `count` bytes, and the buffer is this pack's own.
            unsafe { loops::copy(to, from, count as usize) };
            self.next += count as usize;
            (to, bytes) = (to.offset(count), bytes - count);
        }
        Ok(())
    }
}

#[inline(never)]
pub fn read_all(file: &mut File, mut bytes: &mut [u8]) -> Result<(), Problem> {
    while !bytes.is_empty() {
        match file.read(bytes)? {
            0 => return Err(Problem::Damaged),
            count => bytes = bytes.get_mut(count..).unwrap_or_default(),
        }
    }
    Ok(())
}

/// An empty list with room for `length` items.
pub fn with_room<T>(length: usize) -> Result<Vec<T>, Problem> {
    let mut list = Vec::new();
    let bytes = length as u32 * size_of::<T>() as u32;
    list.try_reserve_exact(length).map_err(|_| SurfaceError::OutOfMemory { bytes })?;
    Ok(list)
}

#[inline(never)]
pub fn zeros(length: usize) -> Result<Vec<u8>, Problem> {
    let mut bytes = with_room(length)?;
    bytes.resize(length, 0);
    Ok(bytes)
}
