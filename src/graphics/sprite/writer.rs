//! Filling a block of far memory whose size is not known beforehand.

use crate::sys::{FarPtr, loops};

/// Everything is written twice: first to measure it, and then to a block of that size.
pub struct Writer {
    block: Option<FarPtr>,
    pub length: u32,
}

impl Writer {
    pub const MEASURING: Self = Self { block: None, length: 0 };

    /// # Safety
    /// `block` must have room for all that will be written.
    pub const unsafe fn to(block: FarPtr) -> Self {
        Self { block: Some(block), length: 0 }
    }

    pub const fn is_measuring(&self) -> bool {
        self.block.is_none()
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.put(self.length, bytes);
        // No block is that large, so the sprite is refused.
        self.length = self.length.saturating_add(bytes.len() as u32);
    }

    /// Writes to a place that has been passed.
    #[inline(never)]
    pub fn put(&mut self, offset: u32, bytes: &[u8]) {
        if let Some(block) = self.block {
            // SAFETY: the promise made to `to`.
            unsafe { loops::copy(block.offset(offset), FarPtr::from_slice(bytes), bytes.len()) }
        }
    }
}
