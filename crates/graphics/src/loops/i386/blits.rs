//! The 386's loops for blits and sprites, from asm/i386/blits.s.
//!
//! # Safety
//! Each loop has the rules of its namesake in [`reference`](mod@crate::loops::reference).

use crate::loops::Rows;
use crate::loops::blits::{Blit, RunWindow, TileRun};
pub use crate::loops::reference::blits::{
    copy_area, encode_rows, fill_indexed, find_tile, merge_runs, mirror, shift_tiles,
};
use move2vid_far::FarPtr;

pub const CAN_RUN_COMPILED: bool = true;

type Masked = unsafe extern "C" fn(FarPtr, usize, FarPtr, usize, u32, u32, u32);

unsafe extern "C" {
    fn m2v_copy_nonzero(
        to: FarPtr,
        to_pitch: usize,
        from: FarPtr,
        pitch: usize,
        bytes: u32,
        rows: u32,
        key: u32,
    );
    fn m2v_copy_keyed(
        to: FarPtr,
        to_pitch: usize,
        from: FarPtr,
        pitch: usize,
        bytes: u32,
        rows: u32,
        key: u32,
    );
    fn m2v_copy_tiles(run: &mut TileRun);
    fn m2v_copy_runs(to: FarPtr, pitch: usize, window: &RunWindow);
}

#[inline]
pub unsafe fn copy_masked(to: &Rows, from: &Rows, blit: &Blit, key: u8) {
    let area = blit.to;
    let (to, from) = (to.at(area.x.into(), area.y), from.at(blit.from_x.into(), blit.from_y));
    let copy: Masked = if key == 0 { m2v_copy_nonzero } else { m2v_copy_keyed };
    let (bytes, rows, keys) = (area.width.into(), area.height.into(), u32::from_le_bytes([key; 4]));
    // SAFETY: both areas lie within their rows, and the routine starts at their corners and keeps
    // to their size.
    unsafe { copy(to.start, to.pitch, from.start, from.pitch, bytes, rows, keys) }
}

#[inline]
pub unsafe fn copy_runs(to: &Rows, window: &RunWindow) {
    // SAFETY: the window is on a list of runs, and the routine writes only the window's bytes of
    // `to`.
    unsafe { m2v_copy_runs(to.start, to.pitch, window) }
}

#[inline(always)]
pub unsafe fn run_compiled(to: &Rows, column: usize, row: u16, code: &FarPtr) {
    // SAFETY: `code` is a compiled sprite that fits the rows at this place. It takes ECX and EDX
    // and changes only those and EAX, and the code segment covers all memory.
    unsafe {
        let code: unsafe extern "fastcall" fn(*mut u8, usize) = core::mem::transmute(code.as_ptr());
        code(to.address(column, row).as_ptr(), to.pitch)
    }
}

#[inline]
pub unsafe fn copy_tiles(run: &mut TileRun) {
    // SAFETY: the tiles and their places are valid, and the routine takes whole dwords.
    unsafe {
        match run.bytes % 4 {
            0 => m2v_copy_tiles(run),
            _ => crate::loops::reference::blits::copy_tiles(run),
        }
    }
}
