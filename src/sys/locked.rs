//! Far memory that an IRQ handler may use.

use super::target::vectors;
use super::{FarBox, FarPtr};

/// A block of far memory that a DPMI host never swaps out, since it could not fetch a page during
/// an interrupt.
#[derive(Debug)]
pub struct LockedBox {
    block: FarBox,
    bytes: u32,
}

impl LockedBox {
    /// Allocates `bytes` zeroed bytes, or gives `None` if memory that can be locked is short.
    pub fn zeroed(bytes: u32) -> Option<Self> {
        let block = FarBox::zeroed(bytes)?;
        vectors::lock_block(block.start(), bytes).then(|| Self { block, bytes })
    }

    /// The first byte. It stays where it is until the box is dropped.
    pub fn start(&self) -> FarPtr {
        self.block.start()
    }
}

impl Drop for LockedBox {
    fn drop(&mut self) {
        vectors::unlock_block(self.start(), self.bytes);
    }
}
