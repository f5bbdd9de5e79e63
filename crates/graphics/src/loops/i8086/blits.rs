//! The 8086's loops for blits and sprites, from asm/i8086/areas.asm and its neighbours.
//!
//! # Safety
//! Each loop has the rules of its namesake in [`reference`](mod@crate::loops::reference).

use crate::Area;
use crate::cpu::machine_code::Entry;
use crate::loops::Rows;
use crate::loops::blits::{Band, Blit, Mirror, RunWindow, TileRun, TileSearch};

pub const CAN_RUN_COMPILED: bool = true;

unsafe extern "C" {
    #[link_name = "m2v_copy_area"]
    pub fn copy_area(to: &Rows, from: &Rows, blit: &Blit, bits: u8);
    #[link_name = "m2v_fill_indexed"]
    pub fn fill_indexed(to: &Rows, area: &Area, bits: u8, index: u8);
    #[link_name = "m2v_copy_tiles"]
    pub fn copy_tiles(run: &mut TileRun);
    #[link_name = "m2v_shift_tiles"]
    pub fn shift_tiles(run: &mut TileRun, shift: u8);
    #[link_name = "m2v_mirror"]
    pub fn mirror(job: &Mirror);
    #[link_name = "m2v_encode_rows"]
    pub fn encode_rows(band: &mut Band);
    #[link_name = "m2v_find_tile"]
    pub fn find_tile(search: &mut TileSearch) -> bool;
    #[link_name = "m2v_copy_runs"]
    pub fn copy_runs(to: &Rows, window: &RunWindow);
    #[link_name = "m2v_merge_runs"]
    pub fn merge_runs(to: &Rows, window: &RunWindow, allowed: u8);
    #[link_name = "m2v_run_compiled"]
    pub fn run_compiled(to: &Rows, column: usize, row: u16, code: &Entry);
}
