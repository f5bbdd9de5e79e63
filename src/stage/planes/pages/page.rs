//! What is known of one page: where it is, and where it differs from the map.

use alloc::boxed::Box;

use crate::stage::planes::cpu::MOST_BLOCKS;
use crate::stage::planes::job::Block;

#[repr(C)]
pub struct PageState {
    /// How far it lies above the lower page.
    pub offset: u16,
    /// The bytes of `blocks` that are in use, since the 8086 has no quick way to scale a count.
    used: usize,
    /// Whether it holds nothing of use, and must be copied from the other.
    pub is_stale: bool,
    /// The last is spare. If all the others are in use, some may have been lost.
    blocks: [Block; MOST_BLOCKS + 1],
}

const FULL: usize = MOST_BLOCKS * size_of::<Block>();

impl PageState {
    pub fn new(offset: u16) -> Box<Self> {
        Box::new(Self { offset, used: 0, is_stale: true, blocks: [Block::default(); _] })
    }

    pub fn discard(&mut self) {
        (self.used, self.is_stale) = (0, true);
    }

    /// Notes that the page has been made a copy of `other`.
    pub fn take_after(&mut self, other: &Self) {
        (self.blocks, self.used, self.is_stale) = (other.blocks, other.used, false);
    }

    /// The first block that differs from the map, and the end of them. If there are too many to list,
    /// this gives `None`. A stale page has none.
    #[inline(always)]
    pub fn differences(&self) -> Option<[*const Block; 2]> {
        let first = self.blocks.as_ptr();
        (self.used < FULL).then(|| [first, first.wrapping_byte_add(self.used)])
    }

    /// Whether its sprites take a large part of a slow PC's frame.
    #[inline(always)]
    pub fn is_crowded(&self) -> bool {
        self.used > 4 * size_of::<Block>()
    }

    /// The [`differences`](Self::differences) as a slice.
    pub fn blocks(&self) -> Option<&[Block]> {
        self.blocks[..MOST_BLOCKS - 1].get(..self.used / size_of::<Block>())
    }

    pub fn add(&mut self, block: Block) {
        if self.used < FULL && !self.is_stale {
            self.blocks[self.used / size_of::<Block>()] = block;
            self.used += size_of::<Block>();
        }
    }

    /// The first block and the spare one, for the inner loop that lists them anew.
    #[inline(always)]
    pub fn room(&mut self) -> (*mut Block, *mut Block) {
        let first = self.blocks.as_mut_ptr();
        (first, first.wrapping_add(MOST_BLOCKS))
    }

    /// Notes that the list now ends just before `end`.
    #[inline(always)]
    pub fn end_at(&mut self, end: *mut Block) {
        self.used = end.addr() - self.blocks.as_ptr().addr();
    }
}
