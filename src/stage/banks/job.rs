//! What the inner loops need to know, laid out for asm/i8086/banks.asm.

use core::mem::MaybeUninit;

use super::cpu::{Machine, Paragraphs};

/// The bytes of each bank of video memory.
pub const BANK: u16 = 0x2000;
/// With two banks or four, a move of one row takes the start this far.
pub const BYTES_DOWN: i16 = 40;

/// A rectangle of the screen, in bytes across and rows down. Its right and bottom lie just outside.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Edges {
    pub left: i16,
    pub top: i16,
    pub right: i16,
    pub bottom: i16,
}

impl Edges {
    #[inline(always)]
    pub const fn new(left: i16, top: i16, right: i16, bottom: i16) -> Self {
        Self { left, top, right, bottom }
    }

    #[inline(always)]
    pub fn intersection(&self, other: &Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }
}

/// A rectangle that changes in this frame.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Block {
    pub edges: Edges,
    /// Once it has joined a band, the next of that or null.
    pub next: MaybeUninit<*const Block>,
}

impl Block {
    #[inline(always)]
    pub const fn new(edges: Edges) -> Self {
        Self { edges, next: MaybeUninit::uninit() }
    }
}

/// A list of blocks that are copied together. They must stay where they are until then.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Band {
    pub first: *const Block,
    /// How long copying them takes.
    pub cost: u16,
    /// The complement of their highest row, so that an empty band is all zeros.
    pub not_top: u16,
    /// The row below their lowest.
    pub bottom: i16,
}

impl Band {
    pub const EMPTY: Self = Self { first: core::ptr::null(), cost: 0, not_top: 0, bottom: 0 };

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.first.is_null()
    }

    /// Adds a block that is on the screen.
    pub fn add(&mut self, block: &mut Block, cost: u16) {
        self.cost = self.cost.saturating_add(cost);
        self.not_top = self.not_top.max(!block.edges.top as u16);
        self.bottom = self.bottom.max(block.edges.bottom);
        block.next.write(self.first);
        self.first = block;
    }
}

/// A [`Shape`](super::Shape) in its place on the screen.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Stamp {
    pub edges: Edges,
    /// After the CPU's header, each row has `pitch` bytes with the bits to keep, and then as many
    /// with the bits to set.
    pub rows: Paragraphs,
    pub pitch: u16,
}

#[repr(C)]
pub struct BankJob {
    /// The part of the screen that tiles and stamps are cut to. Whenever tiles are drawn, it starts in
    /// the top left corner and ends on a whole word.
    pub clip: Edges,
    /// The map's byte and row in the screen's top left corner.
    pub camera: [u16; 2],
    /// The bytes across and rows down by which it has moved since the last frame.
    pub moved: [i16; 2],
    /// The byte of each bank at which the picture starts.
    pub start: u16,
    /// The bytes of a row of the screen, and of the buffer.
    pub pitch: u16,
    /// A tile's bytes across and its rows, which are powers of two, and their logarithms.
    pub tile_size: [u16; 2],
    pub tile_shifts: [u8; 2],
    /// The logarithm of the number of banks.
    pub bank_shift: u16,
    /// Where the picture of each catalogue number is.
    pub pictures: *const Paragraphs,
    pub machine: Machine,
}
