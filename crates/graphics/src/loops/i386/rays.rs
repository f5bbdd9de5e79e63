//! The 386's loops for scaling, rotating and dealing, from asm/i386/rays.s and strips.s.
//!
//! # Safety
//! Each loop has the rules of its namesake in plain_rays.rs.

use crate::loops::Rows;
use crate::loops::effects::Stretch;
use crate::loops::effects::plain_rays::{self as reference, Fan, Ray};
use move2vid_far::FarPtr;

unsafe extern "C" {
    // These have the versions for pixels of 1 to 4 bytes, each without a key and with one.
    safe static m2v_slants: [unsafe extern "C" fn(&mut Fan); 8];
    safe static m2v_columns: [unsafe extern "C" fn(&mut Ray); 8];
    // This has none for 3 bytes.
    safe static m2v_stretches: [unsafe extern "C" fn(Stretch, u32); 6];
    fn m2v_slide_rows(to: FarPtr, pitch: usize, from: FarPtr, bytes: usize, rows: u32);
    fn m2v_deal_groups(
        to: Rows,
        from: Rows,
        groups: usize,
        rows: u32,
        b: usize,
        c: usize,
        d: usize,
    );
}

#[inline(always)]
fn version(size: u8, is_masked: bool) -> usize {
    (usize::from(size) * 2 + usize::from(is_masked) - 2) % 8
}

#[inline(always)]
pub unsafe fn slants(fan: &mut Fan, size: u8, is_masked: bool) {
    // SAFETY: the fan is valid, and this is the version for its pixels.
    unsafe { m2v_slants[version(size, is_masked)](fan) }
}

#[inline(always)]
pub unsafe fn column(ray: &mut Ray, size: u8, is_masked: bool) {
    // SAFETY: the ray is valid, and this is the version for its pixels.
    unsafe { m2v_columns[version(size, is_masked)](ray) }
}

#[inline(always)]
pub unsafe fn stretch(job: &Stretch, size: u8, key: Option<u32>) {
    // SAFETY: the job is valid, and each arm is for its pixels.
    unsafe {
        match size {
            3 => reference::stretch(job, 3, key),
            _ => {
                let version = version(size.min(3), key.is_some());
                m2v_stretches[version](Stretch { ..*job }, key.unwrap_or(0))
            }
        }
    }
}

#[inline]
pub unsafe fn move_rows(to: &Rows, from: FarPtr, bytes: usize, count: u16) {
    let (from, ahead) =
        (Rows { start: from, ..*to }, to.start.as_ptr().addr().wrapping_sub(from.as_ptr().addr()));
    let upwards =
        |rows: &Rows| Rows { start: rows.address(0, count - 1), pitch: rows.pitch.wrapping_neg() };
    // SAFETY: the rows are valid. `copy_rows` goes through them in order, takes a pitch that wraps
    // round, and gets only rows that do not overlap their own sources.
    unsafe {
        if ahead < bytes {
            reference::move_rows(to, from.start, bytes, count)
        } else if ahead.wrapping_neg() < bytes {
            m2v_slide_rows(to.start, to.pitch, from.start, bytes, count.into())
        } else if (ahead as isize) < 0 {
            super::copy_rows(to, &from, bytes, count)
        } else {
            super::copy_rows(&upwards(to), &upwards(&from), bytes, count)
        }
    }
}

#[inline(always)]
pub unsafe fn deal_groups(to: &[Rows; 4], from: &Rows, groups: usize, count: u16) {
    let first = to[0].start.as_ptr().addr();
    let gap = |plane: usize| to[plane].start.as_ptr().addr().wrapping_sub(first);
    // SAFETY: all five have those rows, and the gaps lead from the first plane to the others.
    unsafe { m2v_deal_groups(to[0], *from, groups, count.into(), gap(1), gap(2), gap(3)) }
}
