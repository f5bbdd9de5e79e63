//! Checking and expanding one chunk of a pack, on the 386 and the host.

use super::buffer::{CHUNK_BYTES, ChunkHeader};
use crate::sys::{FarBox, FarPtr};

/// Whether a picture with a palette can be loaded into a direct-colour surface.
pub const MAKES_DIRECT_COLOR: bool = true;

/// A block for [`unpack`], which makes a slice of all of it.
pub fn new_buffer(bytes: u32) -> Option<FarBox> {
    FarBox::zeroed(bytes)
}

/// Checks the chunk that was just read into `buffer`, and expands it to the buffer's start if it is
/// compressed. Gives its length, or 0 if it is damaged.
///
/// # Safety
/// `buffer` must have room for two chunks, and the header's length may not exceed one.
pub unsafe fn unpack(buffer: FarPtr, header: &ChunkHeader) -> usize {
    let (at, length) = header.place();
    // SAFETY: the buffer has these bytes, and nothing else refers to them during this call.
    let both = unsafe { core::slice::from_raw_parts_mut(buffer.as_ptr(), 2 * CHUNK_BYTES) };
    let (before, stored) = both[..at + length].split_at_mut(at);
    match tuned::checksum(header.length, stored) == header.checksum {
        true if at == 0 => length,
        true => tuned::expand(stored, before).unwrap_or(0),
        false => 0,
    }
}

/// The routines of asm/i386/assets.S.
#[cfg(target_os = "dos")]
mod tuned {
    unsafe extern "C" {
        fn m2v_sum_words(sum: u32, words: *const u8, count: usize) -> u16;
        fn m2v_expand_lz4(block: *const u8, length: usize, out: *mut u8, room: usize) -> usize;
    }

    pub fn checksum(start: u16, bytes: &[u8]) -> u16 {
        let (words, last) = bytes.as_chunks::<2>();
        let sum = start.wrapping_add(last.first().map_or(0, |&byte| byte.into()));
        // SAFETY: the routine reads just those words.
        unsafe { m2v_sum_words(sum.into(), bytes.as_ptr(), words.len()) }
    }

    pub fn expand(block: &[u8], out: &mut [u8]) -> Option<usize> {
        // SAFETY: the routine checks every length and distance against the two slices.
        Some(unsafe { m2v_expand_lz4(block.as_ptr(), block.len(), out.as_mut_ptr(), out.len()) })
    }
}

/// The reference implementations of those routines, which the host runs.
#[cfg(not(target_os = "dos"))]
mod tuned {
    /// Any one changed byte changes this.
    pub fn checksum(start: u16, bytes: &[u8]) -> u16 {
        let (words, last) = bytes.as_chunks();
        let mut sum = start.wrapping_add(last.first().map_or(0, |&byte| byte.into()));
        for word in words {
            sum = sum.rotate_left(1).wrapping_add(u16::from_le_bytes(*word));
        }
        sum
    }

    /// Expands an LZ4 block, and gives its length; `None` if it is damaged or does not fit.
    pub fn expand(mut block: &[u8], out: &mut [u8]) -> Option<usize> {
        const SHORTEST_MATCH: usize = 4;
        let mut end = 0;
        loop {
            let token = *block.split_off_first()?;
            let literals = length(token >> 4, &mut block)?;
            let (literals, rest) = block.split_at_checked(literals)?;
            out.get_mut(end..)?.get_mut(..literals.len())?.copy_from_slice(literals);
            end += literals.len();
            let Some((distance, rest)) = rest.split_first_chunk() else {
                return rest.is_empty().then_some(end);
            };
            block = rest;
            let start = end.checked_sub(u16::from_le_bytes(*distance).into())?;
            let mut left = length(token & 15, &mut block)?.checked_add(SHORTEST_MATCH)?;
            // A match may overlap its own output, and then each round doubles what there is to copy.
            while left > 0 {
                let (done, free) = out.split_at_mut_checked(end)?;
                let pattern = done.get(start..).filter(|pattern| !pattern.is_empty())?;
                let pattern = pattern.get(..left).unwrap_or(pattern);
                free.get_mut(..pattern.len())?.copy_from_slice(pattern);
                (end, left) = (end + pattern.len(), left - pattern.len());
            }
        }
    }

    fn length(nibble: u8, block: &mut &[u8]) -> Option<usize> {
        let (mut length, mut goes_on) = (usize::from(nibble), nibble == 15);
        while goes_on {
            let byte = *block.split_off_first()?;
            (length, goes_on) = (length.checked_add(byte.into())?, byte == 255);
        }
        Some(length)
    }
}

#[cfg(test)]
mod tests {
    use super::tuned::*;

    /// "ab", then 20 bytes from 2 back, then "c".
    const BLOCK: [u8; 8] = [0x2F, b'a', b'b', 2, 0, 1, 0x10, b'c'];

    #[test]
    fn a_match_repeats_its_own_output() {
        let mut out = [0; 23];
        assert_eq!(expand(&BLOCK, &mut out), Some(23));
        assert_eq!(&out, b"abababababababababababc");
    }

    #[test]
    fn bad_blocks_are_refused() {
        assert_eq!(expand(&BLOCK, &mut [0; 22]), None);
        for cut in [0, 1, 2, 4, 5, 6, 7] {
            assert_eq!(expand(&BLOCK[..cut], &mut [0; 99]), None, "{cut}");
        }
        for distance in [0, 3] {
            assert_eq!(expand(&[0x20, 1, 2, distance, 0, 0], &mut [0; 99]), None);
        }
    }

    #[test]
    fn every_changed_byte_changes_the_checksum() {
        for place in 0..7 {
            for byte in 1..=255 {
                let mut bytes = [0; 7];
                bytes[place] = byte;
                assert_ne!(checksum(7, &bytes), checksum(7, &[0; 7]));
            }
        }
    }
}
