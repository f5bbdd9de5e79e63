//! Expanding the run lengths of a PCX file.

use move2vid::graphics::loops::{self, reference};
use move2vid::prelude::*;

pub fn compare() -> Result<usize> {
    const PACKED: [u8; 22] = [
        1, 0xC1, 0xFF, 0xBF, 0xC2, 7, 0xC5, 0xC0, 0xC1, 0, 2, 3, 0xC3, 9, 4, 5, 6, 0xC0, 8, 0xFF,
        1, 2,
    ];
    let mut agreed = 0;
    for start in 0..PACKED.len() {
        for width in 0..12 {
            let mut rows = [[0x5A; 14]; 2];
            let tuned = loops::expand_runs(&PACKED[start..], &mut rows[0][1..][..width]);
            let plain = reference::expand_runs(&PACKED[start..], &mut rows[1][1..][..width]);
            if tuned != plain || rows[0] != rows[1] {
                return Err(error!("{} pixels from byte {} differ", width, start));
            }
            agreed += 1;
        }
    }
    Ok(agreed)
}
