//! `TWINS NAME`: holds an assembly loop against its plain twin, and prints how many cases agreed.
#![no_std]
#![no_main]

extern crate alloc;

mod bits;
mod far;
#[cfg(not(target_pointer_width = "16"))]
mod fence;
mod patches;
mod planes;
mod runs;

use alloc::vec::Vec;
#[cfg(not(target_pointer_width = "16"))]
use core::{ffi::c_void, hint::black_box};

use move2vid::graphics::loops::{self, Pattern, Rows, reference};
use move2vid::prelude::*;
use move2vid::sys::{FarBox, FarPtr};
use test_programs::video::noise;
use test_programs::video::options::Options;

#[cfg(not(target_pointer_width = "16"))]
unsafe extern "C" {
    fn memcpy(to: *mut c_void, from: *const c_void, bytes: usize) -> *mut c_void;
    fn memset(to: *mut c_void, byte: i32, bytes: usize) -> *mut c_void;
}

const ROOM: u32 = 512 * ALIGNMENTS * ALIGNMENTS;
const GUARD_BYTES: u32 = 16;
/// The loops move machine words.
const ALIGNMENTS: u32 = usize::BITS / 8;
const SMALL: u32 = 10 * ALIGNMENTS;

/// Every small width, and those around one, two and many passes of the unrolled loops.
fn widths() -> impl Iterator<Item = u32> + Clone {
    let large = (63..=65).chain(124..=135).chain(255..=260).chain([387, 1539]);
    // The 8086's are unrolled less.
    (0..=SMALL).chain(large.take(if ALIGNMENTS == 2 { 3 } else { usize::MAX }))
}

#[derive(Clone, Copy)]
struct Case {
    to: u32,
    from: u32,
    width: u32,
    rows: u16,
    /// Bytes between the rows of the destination, and of the source.
    gaps: (u32, u32),
}

/// Each alignment and width, in each of `shapes`. Rows that are not small take the first two.
fn cases(sources: u32, shapes: &[(u16, (u32, u32))]) -> Vec<Case> {
    // Doubling would pass the 32 KB that an 8086 gives one vector.
    let mut cases =
        Vec::with_capacity(widths().count() * shapes.len() * (ALIGNMENTS * sources) as usize);
    for width in widths() {
        for &(rows, gaps) in shapes.iter().take(if width > SMALL { 2 } else { usize::MAX }) {
            let aligned =
                |both| Case { to: both % ALIGNMENTS, from: both / ALIGNMENTS, width, rows, gaps };
            cases.extend((0..ALIGNMENTS * sources).map(aligned));
        }
    }
    cases
}

#[move2vid::main]
fn main() -> Result<()> {
    const ONE_ROW: [(u16, (u32, u32)); 1] = [(1, (0, 0))];
    const ROWS: [(u16, (u32, u32)); 6] =
        [(2, (0, 0)), (2, (1, 2)), (0, (0, 0)), (1, (7, 7)), (3, (0, 3)), (4, (5, 0))];
    let agreed = match Options::read().word(0) {
        "copy" => compare(&cases(ALIGNMENTS, &ROWS), |tuned, to, from, case| {
            // SAFETY: `compare` gives room for the case.
            unsafe { copy_rows(tuned, to, from, case.width as usize, case.rows) }
        }),
        "run" => compare(&cases(ALIGNMENTS, &ONE_ROW), |tuned, to, from, case| {
            let copy = if tuned { loops::copy } else { reference::copy };
            // SAFETY: `compare` gives room for the case.
            unsafe { copy(to.start, from.start, case.width as usize) }
        }),
        // The source's alignment stands for the size of a pixel.
        "fill" => compare(&cases(4, &ROWS), |tuned, to, _, case| {
            let fill = if tuned { loops::fill_rows } else { reference::fill_rows };
            let pattern =
                Pattern::of(0xC4B3_A291, case.from as u8 * 8 + 8).after(case.width as usize / 4);
            // SAFETY: `compare` gives room for the case.
            unsafe { fill(to, &pattern, case.width as usize, case.rows) }
        }),
        "gather" => compare(&cases(ALIGNMENTS, &ONE_ROW), |tuned, to, from, case| {
            let gather = if tuned { loops::gather } else { reference::gather };
            // SAFETY: `compare` gives room for the case.
            unsafe { gather(to.start, from.start, case.width as usize) }
        }),
        "bits" => bits::compare(),
        "pcx" => runs::compare(),
        "patches" => patches::run(),
        "far" => far::rectangles(),
        #[cfg(not(target_pointer_width = "16"))]
        // SAFETY: `compare` gives room for the case.
        "memcpy" => compare(&cases(4, &ONE_ROW), |tuned, to, from, case| unsafe {
            if !tuned {
                return reference::copy_rows(to, from, case.width as usize, 1);
            }
            let (to, from) = (to.start.as_ptr().cast(), from.start.as_ptr().cast());
            // Otherwise the compiler takes the result for granted.
            let call = black_box(memcpy as unsafe extern "C" fn(_, *const c_void, _) -> _);
            assert!(call(to, from, case.width as usize) == to, "memcpy's result is wrong");
        }),
        #[cfg(not(target_pointer_width = "16"))]
        // SAFETY: `compare` gives room for the case.
        "memset" => compare(&cases(1, &ONE_ROW), |tuned, to, _, case| unsafe {
            if !tuned {
                return reference::fill_rows(to, &Pattern::of(0x9C, 8), case.width as usize, 1);
            }
            let to = to.start.as_ptr().cast();
            let call = black_box(memset as unsafe extern "C" fn(_, _, _) -> _);
            assert!(call(to, 0x1234_569C, case.width as usize) == to, "memset's result is wrong");
        }),
        "planes" => planes::compare(),
        #[cfg(not(target_pointer_width = "16"))]
        "fence" => fence::read_up_to(0),
        #[cfg(not(target_pointer_width = "16"))]
        "past-fence" => fence::read_up_to(1),
        other => Err(error!("no loop is named {}", other)),
    }?;
    println!("agreed={}", agreed);
    Ok(())
}

/// On the 8086 the twins have different calling conventions, so no pointer can be either.
///
/// # Safety
/// `to` and `from` must each have `rows` rows of `bytes` bytes.
unsafe fn copy_rows(tuned: bool, to: &Rows, from: &Rows, bytes: usize, rows: u16) {
    // SAFETY: both versions touch only the given rows, which are required to be valid.
    unsafe {
        if tuned {
            loops::copy_rows(to, from, bytes, rows)
        } else {
            reference::copy_rows(to, from, bytes, rows)
        }
    }
}

fn noisy_block(seed: u32) -> Result<FarBox> {
    let block = FarBox::zeroed(ROOM).ok_or_else(|| error!("no memory"))?;
    // SAFETY: the block has that many bytes.
    (0..ROOM).for_each(|at| unsafe { block.start().offset(at).write(noise(at, seed)) });
    Ok(block)
}

/// Calls `run(tuned, to, from, case)` both ways, and compares the rows, their gaps and a margin.
fn compare(cases: &[Case], run: fn(bool, &Rows, &Rows, &Case)) -> Result<usize> {
    let (source, clean) = (noisy_block(0)?, noisy_block(2)?);
    let blocks = [noisy_block(2)?, noisy_block(2)?];
    for case in cases {
        let rows = |block: &FarBox, skip, gap: u32| Rows {
            start: block.start().offset(GUARD_BYTES + skip),
            pitch: (case.width + gap) as usize,
        };
        for (block, tuned) in blocks.iter().zip([true, false]) {
            run(
                tuned,
                &rows(block, case.to, case.gaps.0),
                &rows(&source, case.from, case.gaps.1),
                case,
            );
        }
        let used = (case.width + case.gaps.0) * u32::from(case.rows.max(1));
        for at in (0..used + 2 * GUARD_BYTES + 4).step_by(4) {
            let [tuned, twin] = blocks.each_ref().map(|block| block.start().offset(at));
            // SAFETY: the blocks have room for the largest case.
            unsafe {
                if tuned.read::<u32>() != twin.read() {
                    let Case { to, from, width, rows, gaps } = *case;
                    return Err(error!(
                        "byte {} differs: to {}, from {}, {}x{}, gaps {} and {}",
                        at, to, from, width, rows, gaps.0, gaps.1
                    ));
                }
                let fresh = FarPtr::read::<u32>(clean.start().offset(at));
                tuned.write(fresh);
                twin.write(fresh);
            }
        }
    }
    Ok(cases.len())
}
