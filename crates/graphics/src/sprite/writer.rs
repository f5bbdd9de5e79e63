//! Filling a block of far memory whose size is not known beforehand.

use alloc::vec::Vec;

use crate::SurfaceError;
use crate::loops::{self, effects::BLOCK_BYTES};
use move2vid_far::{FarBox, FarPtr};

/// The sizes of stage to try, in bytes. The first holds all of most sprites.
const STAGES: [usize; 2] = [BLOCK_BYTES * 8, 64];

/// Gathers bytes on a *stage* in the heap, because far memory is slow to reach on the 8086.
///
/// Loops write through a cursor of their own, and pass it through [`Writer::make_room`] before they
/// write more than the slack that was asked for.
pub struct Writer {
    /// Where full stages go, and its size. Bytes beyond that are counted but not stored.
    block: Option<(FarPtr, u32)>,
    flushed: u32,
    stage: *mut u8,
    /// From here on, the stage has only its slack left.
    limit: *mut u8,
}

impl Writer {
    /// Gives a block with just what `write` writes, and its size. `write` takes the first cursor,
    /// and gives the last, or `None` to give up. If its bytes overflow the stage, that call only
    /// measures them, and another follows.
    pub fn build(
        slack: usize,
        write: &mut dyn FnMut(&mut Self, *mut u8) -> Option<*mut u8>,
    ) -> Result<Option<(FarBox, u32)>, SurfaceError> {
        let mut memory = Vec::<u8>::new();
        let room = STAGES
            .into_iter()
            .find(|room| memory.try_reserve_exact(room.saturating_add(slack)).is_ok())
            .ok_or(SurfaceError::OutOfMemory { bytes: slack as u32 })?;
        let stage = memory.as_mut_ptr();
        let mut kept: Option<(FarBox, u32)> = None;
        loop {
            let block = kept.as_ref().map(|(block, bytes)| (block.start(), *bytes));
            let mut out = Self { block, flushed: 0, stage, limit: stage.wrapping_add(room) };
            let Some(end) = write(&mut out, stage) else { return Ok(None) };
            let (bytes, is_staged) = (out.offset_of(end), out.flushed == 0);
            // The screen can change between two passes, as when a mouse driver draws its pointer.
            let fits = block.is_some_and(|(_, room)| bytes <= room);
            if !fits {
                drop(kept.take());
                let block = FarBox::unfilled(bytes).ok_or(SurfaceError::OutOfMemory { bytes })?;
                out.block = Some((block.start(), bytes));
                kept = Some((block, bytes));
            }
            if fits || is_staged {
                out.flush(end);
                return Ok(kept.map(|(block, _)| (block, bytes)));
            }
        }
    }

    /// How many bytes come before `cursor`. It stops at `u32::MAX`, which no block has.
    #[inline(always)]
    pub fn offset_of(&self, cursor: *mut u8) -> u32 {
        self.flushed.saturating_add((cursor.addr() - self.stage.addr()) as u32)
    }

    /// Gives a cursor that carries on from this one, and has at least the slack after it.
    #[inline(always)]
    pub fn make_room(&mut self, cursor: *mut u8) -> *mut u8 {
        if cursor > self.limit { self.flush(cursor) } else { cursor }
    }

    /// The last cursor that has all the slack after it.
    #[inline(always)]
    pub fn limit(&self) -> *mut u8 {
        self.limit
    }

    /// Passes over the first `bytes` bytes, which `put` will fill, and gives the cursor after them.
    pub fn skip_head(&mut self, bytes: u32) -> *mut u8 {
        if bytes > self.offset_of(self.limit) {
            self.flushed = bytes;
            return self.stage;
        }
        // SAFETY: they end within the stage.
        unsafe { self.stage.write_bytes(0, bytes as usize) };
        self.stage.wrapping_add(bytes as usize)
    }

    /// Writes to the head.
    ///
    /// # Safety
    /// The bytes must end within those that `skip_head` has passed over.
    #[inline(never)]
    pub unsafe fn put(&mut self, offset: u32, bytes: &[u8]) {
        if self.flushed > 0 {
            return self.store(offset, bytes);
        }
        // SAFETY: nothing has been flushed, so the whole head is on the stage.
        unsafe {
            self.stage.add(offset as usize).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len())
        }
    }

    #[inline(never)]
    fn store(&self, offset: u32, bytes: &[u8]) {
        if let Some((block, room)) = self.block
            && offset.saturating_add(bytes.len() as u32) <= room
        {
            // SAFETY: the block has `room` bytes, and these end within them.
            unsafe { loops::copy(block.offset(offset), FarPtr::from_slice(bytes), bytes.len()) }
        }
    }

    #[inline(never)]
    fn flush(&mut self, cursor: *mut u8) -> *mut u8 {
        // SAFETY: every byte of the stage before a cursor has been written.
        let staged =
            unsafe { core::slice::from_raw_parts(self.stage, cursor.addr() - self.stage.addr()) };
        self.store(self.flushed, staged);
        self.flushed = self.offset_of(cursor);
        self.stage
    }
}
