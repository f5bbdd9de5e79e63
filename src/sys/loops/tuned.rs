//! The hot loops of asm/i386/loops.S.

use super::{FarPtr, Pattern, Rows};

unsafe extern "C" {
    fn m2v_copy_rows(to: FarPtr, to_pitch: u32, from: FarPtr, pitch: u32, bytes: u32, rows: u32);
    fn m2v_fill_rows(to: FarPtr, pitch: u32, pattern: u32, bytes: u32, rows: u32);
    fn m2v_fill_triples(to: FarPtr, pitch: u32, pattern: u32, bytes: u32, rows: u32);
    fn m2v_gather(to: FarPtr, from: FarPtr, count: u32);
    fn m2v_move_planes(
        to: FarPtr,
        from0: FarPtr,
        from1: FarPtr,
        from2: FarPtr,
        from3: FarPtr,
        count: u32,
        band: u32,
        run: unsafe extern "C" fn(),
    );
    // These take their arguments in registers, so only the routine above may call them.
    fn m2v_gather_run();
    fn m2v_copy_run();
}

/// The tuned [`plain::copy_rows`](super::plain::copy_rows).
///
/// # Safety
/// As for its twin.
#[inline]
pub unsafe fn copy_rows(to: Rows, from: Rows, bytes: u32, count: u16) {
    // SAFETY: the caller's promise.
    unsafe { m2v_copy_rows(to.start, to.pitch, from.start, from.pitch, bytes, count.into()) }
}

/// The tuned [`plain::fill_rows`](super::plain::fill_rows).
///
/// # Safety
/// As for its twin.
#[inline]
pub unsafe fn fill_rows(to: Rows, pattern: Pattern, bytes: u32, count: u16) {
    let fill = if pattern.triple { m2v_fill_triples } else { m2v_fill_rows };
    // SAFETY: the caller's promise.
    unsafe { fill(to.start, to.pitch, pattern.first, bytes, count.into()) }
}

/// The tuned [`plain::gather`](super::plain::gather).
///
/// # Safety
/// As for its twin.
#[inline]
pub unsafe fn gather(to: FarPtr, from: FarPtr, count: u32) {
    // SAFETY: the caller's promise.
    unsafe { m2v_gather(to, from, count) }
}

/// The tuned [`plain::gather_planes`](super::plain::gather_planes).
///
/// # Safety
/// As for its twin.
#[inline]
pub unsafe fn gather_planes(to: FarPtr, from: [FarPtr; 4], count: u32, band: u32) {
    // SAFETY: the caller's promise.
    unsafe { m2v_move_planes(to, from[0], from[1], from[2], from[3], count, band, m2v_gather_run) }
}

/// The tuned [`plain::copy_planes`](super::plain::copy_planes).
///
/// # Safety
/// As for its twin.
#[inline]
pub unsafe fn copy_planes(to: FarPtr, from: [FarPtr; 4], count: u32, band: u32) {
    // SAFETY: the caller's promise.
    unsafe { m2v_move_planes(to, from[0], from[1], from[2], from[3], count, band, m2v_copy_run) }
}
