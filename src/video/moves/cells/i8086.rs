//! The 8086's moves, which are in asm/i8086/cells.asm.
//!
//! # Safety
//! Each has the rules of the function of its name in plain.rs.

use crate::sys::{FarBox, FarPtr};

unsafe extern "C" {
    fn m2v_update_cells(from: FarPtr, copy: u16, first: u16, count: u16);
    fn m2v_update_cells_unseen(from: FarPtr, copy: u16, first: u16, count: u16);
    fn m2v_update_pairs(from: FarPtr, copy: u16, first: u16, count: u16);
    fn m2v_update_pairs_unseen(from: FarPtr, copy: u16, first: u16, count: u16);
}

#[inline]
pub unsafe fn update_cells(from: FarPtr, copy: &FarBox, first: u16, count: u16, avoids_snow: bool) {
    // SAFETY: the buffer, the copy and the screen all have the cells.
    unsafe {
        match avoids_snow {
            true => m2v_update_cells_unseen(from, copy.segment(), first, count),
            false => m2v_update_cells(from, copy.segment(), first, count),
        }
    }
}

#[inline]
pub unsafe fn update_pairs(from: FarPtr, copy: &FarBox, first: u16, count: u16, avoids_snow: bool) {
    // SAFETY: the buffer, the copy and the screen all have the places.
    unsafe {
        match avoids_snow {
            true => m2v_update_pairs_unseen(from, copy.segment(), first, count),
            false => m2v_update_pairs(from, copy.segment(), first, count),
        }
    }
}
