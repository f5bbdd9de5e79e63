//! The 8086's inner loops, from asm/i8086/stage.asm, and its encodings. The 386's file has the same
//! loops in Rust, and says what each needs.

use super::job::{Block, Job, Placed};
use crate::graphics::TileMap;
use crate::stage::scene::Showing;
use crate::sys::FarBox;

/// The blocks that a page can list before it is restored as a whole.
pub const MOST_BLOCKS: usize = 64;

pub const SHORT_ADDRESS: [u8; 0] = [];
pub const WORD_OPERAND: [u8; 0] = [];
/// `retf`
pub const RETURN: u8 = 0xCB;
/// The low bits of a ModRM byte for `[si + displacement]`.
pub const AT_SOURCE: u8 = 4;
pub const JUMP_SLOT: usize = 4;

pub fn jump(distance: usize) -> [u8; 3] {
    let [low, high] = distance.to_le_bytes();
    [0xE9, low, high]
}

/// An offset and a segment.
pub type Entry = [u16; 2];

pub fn entry(block: &FarBox, offset: usize) -> Entry {
    [offset as u16, block.segment()]
}

#[repr(C)]
pub struct Cells {
    segment: u16,
    row_paragraphs: u16,
    row_bytes: u16,
}

impl Cells {
    /// The rows of `map` must be whole paragraphs.
    pub fn of(map: &TileMap) -> Self {
        let (segment, row_bytes) = (map.cells().start().to_real().0, map.columns() as u16 * 2);
        Self { segment, row_paragraphs: row_bytes / 16, row_bytes }
    }
}

#[repr(C)]
pub struct Shift {
    pub from: u16,
    pub distance: u16,
    pub size: [u16; 2],
    pub pitch: u16,
    pub pixels: u16,
}

pub fn reach_video_memory() -> bool {
    true
}

#[allow(improper_ctypes, reason = "the assembly reads only the fields that have a fixed layout")]
unsafe extern "C" {
    fn m2v_stage_fill(job: &mut Job, first: *const Block, end: *const Block);
    fn m2v_stage_draw<'a>(
        job: &mut Job,
        first: *const Placed,
        end: *const Showing<'a>,
    ) -> *const Showing<'a>;
    #[link_name = "m2v_stage_copy_run"]
    pub fn copy_run(to: u16, from: u16, bytes: u16);
    #[link_name = "m2v_stage_shift_right"]
    pub fn shift_right(shift: &Shift);
}

#[inline(always)]
pub unsafe fn fill(job: &mut Job, blocks: &[Block]) {
    let blocks = blocks.as_ptr_range();
    // SAFETY: there is at least one block, and each lies on the job's cells.
    unsafe { m2v_stage_fill(job, blocks.start, blocks.end) }
}

#[inline(always)]
pub unsafe fn draw<'a>(job: &mut Job, sprites: &'a [Showing<'a>]) -> Option<&'a [Showing<'a>]> {
    let all = sprites.as_ptr_range();
    // SAFETY: there is at least one sprite, and each starts as a `Placed` does. The routine gives
    // one of them, or their end.
    unsafe {
        let next = m2v_stage_draw(job, all.start.cast(), all.end);
        if next == all.end { None } else { sprites.get(next.offset_from_unsigned(all.start)..) }
    }
}

#[inline(always)]
pub unsafe fn draw_one(job: &mut Job, sprite: &Placed) {
    // SAFETY: the routine stops after one sprite, as that takes it past this end.
    unsafe { m2v_stage_draw(job, sprite, (&raw const *sprite).wrapping_add(1).cast()) };
}
