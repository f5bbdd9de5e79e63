//! Where a `FarBox` gets its memory in real mode: blocks of DOS's own.

use super::heap::allocate_beside_heap;
use crate::sys::dos;
use crate::sys::model::VideoPages;

#[unsafe(no_mangle)]
fn m2v_allocate_far(paragraphs: u16) -> Option<u16> {
    // While there is other room, a PCjr's or Tandy's larger modes stay possible.
    let mut spared = if VideoPages::are_claimed() { None } else { VideoPages::claim() };
    loop {
        match allocate_beside_heap(paragraphs) {
            Some(segment) => return Some(segment),
            None => drop(spared.take()?),
        }
    }
}

#[unsafe(no_mangle)]
unsafe fn m2v_free_far(segment: u16) {
    // SAFETY: only a `FarBox` calls this, for the block that it got above, as it is dropped.
    unsafe { dos::free(segment) }
}
