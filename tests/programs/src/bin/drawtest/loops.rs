//! Each drawing loop against its reference implementation, at every alignment and small width.

use alloc::vec::Vec;

use move2vid::graphics::loops::Rows;
use move2vid::graphics::loops::drawing::{self, Glyph, Ink, Lettering, LineWalk, Scan};
use move2vid::graphics::loops::reference::drawing as reference;
use move2vid::graphics::store::{Layout, Split};
use move2vid::prelude::*;
use move2vid::sys::FarPtr;
use test_programs::drawing::Dice;

/// Every row has room for this many pixels. It is odd, so that each has another alignment.
const WIDTH: u16 = 41;
const ROWS: u16 = 11;
/// The bits of each kind of pixel, and whether it is split by plane.
const KINDS: [(u8, bool); 8] = [
    (1, false),
    (2, false),
    (4, false),
    (8, false),
    (8, true),
    (16, false),
    (24, false),
    (32, false),
];

const BLOCK_BYTES: usize = (WIDTH as usize * 4 + 1) * (ROWS as usize + 2);

/// Gives the number of cases that agreed, for the kinds of pixel that this CPU's loops reach.
pub fn compare() -> Result<u16> {
    let (mut dice, mut agreed) = (Dice(7), 0);
    let noise: Vec<u8> = (0..BLOCK_BYTES).map(|_| dice.roll(256) as u8).collect();
    let mut glyphs = [Glyph::blank(3); 256];
    for (code, glyph) in (0..).zip(&mut glyphs[1..4]) {
        *glyph = Glyph { index: code * 7, skipped: code, advance: 9 + u16::from(code) };
    }
    let mut blocks = [noise.clone(), noise.clone()];
    for (bits, is_split) in KINDS {
        let pitch =
            if is_split { 11 } else { usize::from(WIDTH * u16::from(bits)).div_ceil(8) | 1 };
        let plane_bytes = pitch * usize::from(ROWS + 2);
        let used = plane_bytes * if is_split { 4 } else { 1 };
        for (left, width) in (0..8u16).flat_map(|left| (0..26u16).map(move |width| (left, width))) {
            let color = u32::from(dice.roll(999)) * 0x0301_0507;
            let mut check = |name: &str, run: &dyn Fn(bool, &Ink) -> u16| {
                let mut results = [0; 2];
                for (index, block) in blocks.iter_mut().enumerate() {
                    block[..used].copy_from_slice(&noise[..used]);
                    let first = Rows { start: FarPtr::from_mut_slice(block), pitch };
                    let layout = match is_split {
                        true => Layout::Split(Split { first, plane_bytes: plane_bytes as u32 }),
                        false => Layout::Packed(first),
                    };
                    drawing::note_pixels(if is_split { Ink::SPLIT } else { bits.into() });
                    let Some(mut ink) = Ink::new(&layout, bits) else {
                        return Ok(());
                    };
                    results[index] = run(index == 0, ink.dip(left, 1, color));
                }
                agreed += 1;
                match blocks[0][..used] == blocks[1][..used] && results[0] == results[1] {
                    true => Ok(()),
                    false => {
                        Err(error!("{} differs: {} bits, {} from {}", name, bits, width, left))
                    }
                }
            };
            // Runs the tuned loop or its reference, and gives no result.
            macro_rules! either {
                ($loop:ident($($argument:expr),*)) => {
                    &|tuned, ink| {
                        // SAFETY: each block has room for all the pixels that the cases name, and
                        // the pictures are in `noise`.
                        unsafe {
                            match tuned {
                                true => drawing::$loop(ink, $($argument),*),
                                false => reference::$loop(ink, $($argument),*),
                            }
                        }
                        0
                    }
                };
            }
            let extents = [[0, width], [3, width], [width, 33], [0, width], [1, width]];
            check("extents", either!(fill_extents(1, &extents, color & 1 == 0)))?;

            check("block", either!(fill_block(width + 1, 2)))?;
            let height = 1 + width % ROWS;
            check("column", either!(fill_block(1, height)))?;

            let (steep, leftwards) = (width & 1 == 0, width & 2 == 0);
            let run = usize::from(width) + 5;
            let (count, rise) =
                if steep { (ROWS.into(), dice.roll(run as u16).into()) } else { (run, 4) };
            let (x, slack) = (if leftwards { 30 } else { 0 }, dice.roll(run as u16).into());
            check(
                "line",
                either!(draw_line(&LineWalk { x, count, slack, rise, run, steep, leftwards })),
            )?;

            let lettering = Lettering {
                pictures: FarPtr::from_slice(&noise).offset(color & 0xFF),
                glyphs: &glyphs,
                strip_bytes: ROWS,
                picture_bytes: ROWS * (1 + width % 2),
                x: -(dice.roll(14) as i16),
                width: width + 8 - left,
                height: height.min(4),
            };
            check("stamp", either!(stamp(&lettering, &[1, 0, 3, 2])))?;

            let (x, is_inked) = (if leftwards { 30 } else { 2 }, steep);
            let scan = Scan { x, y: 1, most: 1 + dice.roll(31), leftwards, is_inked };
            let run = [if leftwards { [30 - width, 31] } else { [2, 3 + width] }];
            // SAFETY: the run and the scan are within row 1.
            check("scan", &|tuned, ink| unsafe {
                if is_inked {
                    drawing::fill_extents(ink, 1, &run, false);
                }
                if tuned {
                    drawing::count_alike(ink, &scan)
                } else {
                    reference::count_alike(ink, &scan)
                }
            })?;
        }
    }
    Ok(agreed)
}
