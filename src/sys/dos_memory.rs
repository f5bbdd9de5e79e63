//! Memory below 640 KB, which real-mode code and ISA DMA can reach.

use super::real::Address;
use super::{FarPtr, SystemError, dos};

/// A block of conventional memory. Its contents start undefined, and dropping it frees it.
#[derive(Debug)]
pub struct DosMemory {
    segment: u16,
}

impl DosMemory {
    /// Asks DOS for `bytes` bytes.
    ///
    /// # Errors
    /// If it has no block that large.
    pub fn new(bytes: u32) -> Result<Self, SystemError> {
        let paragraphs = u16::try_from(bytes.div_ceil(16).max(1)).unwrap_or(u16::MAX);
        let segment = cfg_select! {
            target_pointer_width = "16" => super::target::allocate_beside_heap(paragraphs),
            _ => dos::allocate(paragraphs),
        };
        segment.map(|segment| Self { segment }).ok_or(SystemError::OutOfDosMemory)
    }

    /// Its first byte, for real-mode code.
    pub fn address(&self) -> Address {
        Address::new(self.segment, 0)
    }

    /// Its first byte, for the program.
    pub fn start(&self) -> FarPtr {
        self.address().far()
    }
}

impl Drop for DosMemory {
    fn drop(&mut self) {
        // SAFETY: the block is ours.
        unsafe { dos::free(self.segment) };
    }
}
