//! The 8086's inner loops, from asm/i8086/stage.asm, and its encodings. The 386's file has the same
//! loops in Rust, and says what each needs.

use super::job::{Block, Job, Placed};
use crate::graphics::TileMap;
use crate::stage::cast::Showing;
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
    #[link_name = "m2v_stage_fill"]
    pub fn fill(job: &mut Job, block: &Block);
    #[link_name = "m2v_stage_fill_small"]
    pub fn fill_small(job: &mut Job, first: *const Block, end: *const Block);
    #[link_name = "m2v_stage_draw"]
    pub fn draw<'a>(
        job: &mut Job,
        first: *const Showing<'a>,
        end: *const Showing<'a>,
    ) -> *const Showing<'a>;
    #[link_name = "m2v_stage_fill_column"]
    pub fn fill_column(job: &mut Job, column: u16, top: u16, rows: u16);
    #[link_name = "m2v_stage_copy_run"]
    pub fn copy_run(to: u16, from: u16, bytes: u16);
    #[link_name = "m2v_stage_shift_right"]
    pub fn shift_right(shift: &Shift);
}

#[inline(always)]
pub unsafe fn draw_one(job: &mut Job, sprite: &Placed) {
    // SAFETY: the routine stops after one sprite, as that takes it past this end.
    unsafe { draw(job, (&raw const *sprite).cast(), (&raw const *sprite).add(1).cast()) };
}
