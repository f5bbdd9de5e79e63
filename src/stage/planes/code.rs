//! Writing machine code that addresses video memory with 16 bits, on either CPU.

use super::cpu;
use crate::graphics::SurfaceError;
use crate::sys::{FarBox, FarPtr};

/// `out dx, ax`, less any prefix.
const OUT: u8 = 0xEF;
/// The ModRM byte of `[di + displacement]`, without its register.
pub const AT_DI: u8 = 0x85;

/// Code on its way to far memory. Writing past the end of its buffer panics.
pub struct Code<'a> {
    buffer: &'a mut [u8],
    pub length: usize,
}

impl<'a> Code<'a> {
    pub fn new(buffer: &'a mut [u8]) -> Self {
        Self { buffer, length: 0 }
    }

    #[inline(always)]
    pub fn put<const N: usize>(&mut self, bytes: [u8; N]) {
        *self.buffer[self.length..].first_chunk_mut().unwrap() = bytes;
        self.length += N;
    }

    #[inline(never)]
    pub fn put_all(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|byte| self.put([*byte]));
    }

    /// Writes an instruction that has a 16-bit address.
    #[inline(always)]
    pub fn put_access<const N: usize>(&mut self, bytes: [u8; N]) {
        self.put(cpu::SHORT_ADDRESS);
        self.put(bytes);
    }

    /// Gives `write` a cursor with room for `most` bytes, for a loop that has no time to check each.
    #[inline(always)]
    pub fn put_quickly(&mut self, most: usize, write: impl FnOnce(&mut Room)) {
        let start = self.buffer[self.length..][..most].as_mut_ptr();
        let mut cursor = Room(start);
        write(&mut cursor);
        self.length += cursor.0.addr() - start.addr();
    }

    /// Writes `bytes`, which set AX, and then sends AX to the port DX.
    pub fn put_out(&mut self, bytes: &[u8]) {
        self.put_all(bytes);
        self.put_all(&cpu::WORD_OPERAND);
        self.put_all(&[OUT]);
    }

    /// Writes over the jump that ends at `end`, so that it goes to `target`.
    pub fn aim_jump(&mut self, end: usize, target: usize) {
        let jump = cpu::jump(target.wrapping_sub(end));
        self.buffer[end - jump.len()..end].copy_from_slice(&jump);
    }

    /// Copies the code to a block of its own, and starts again.
    pub fn move_to_block(&mut self) -> Result<FarBox, SurfaceError> {
        let block = allocate(self.length)?;
        // SAFETY: the block was made for the code.
        unsafe { self.move_to(block.start()) };
        Ok(block)
    }

    /// Copies the code to `to`, and starts again.
    ///
    /// # Safety
    /// `to` must have room for it.
    pub unsafe fn move_to(&mut self, to: FarPtr) {
        // SAFETY: the buffer has `length` bytes, and `to` has room for them.
        unsafe { move2vid_far::copy(to, FarPtr::from_slice(self.buffer), self.length) };
        self.length = 0;
    }
}

/// What is left of the room that [`Code::put_quickly`] has made.
pub struct Room(*mut u8);

impl Room {
    /// # Safety
    /// What is left of the room must hold `value`.
    #[inline(always)]
    pub unsafe fn put<T>(&mut self, value: T) {
        // SAFETY: the room is part of a borrowed buffer, and holds the value.
        unsafe {
            self.0.cast::<T>().write_unaligned(value);
            self.0 = self.0.add(size_of::<T>());
        }
    }
}

/// A block for `bytes` bytes of code, which is not cleared.
pub fn allocate(bytes: usize) -> Result<FarBox, SurfaceError> {
    FarBox::unfilled(bytes as u32).ok_or(SurfaceError::OutOfMemory { bytes: bytes as u32 })
}
