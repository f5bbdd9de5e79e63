//! The loops for 3D polygons against their reference implementations, and whole drawings.

use move2vid::graphics::loops::Rows;
use move2vid::graphics::loops::raster::{self, LONGEST, Ramp, TexelColumn, TexelWalk, Texels};
use move2vid::graphics::loops::reference::raster as reference;
use move2vid::prelude::*;
use move2vid::sys::{FarBox, FarPtr};
use test_programs::drawing::Dice;
use test_programs::raster::{SURFACES, scribble};

/// Prints a checksum for each surface, once the loops have agreed.
pub fn run() -> Result<()> {
    compare_loops()?;
    for (format, width, height) in SURFACES {
        println!("{}", scribble(&mut *Surface::new(width, height, format)?)?);
    }
    Ok(())
}

fn compare_loops() -> Result<()> {
    let (mut dice, block) = (Dice(1), FarBox::zeroed(1 << 16).ok_or_else(|| error!("no memory"))?);
    let noise = block.start();
    // SAFETY: each word is in the block.
    (0..1 << 15).for_each(|at| unsafe { noise.offset(at * 2).write(dice.roll(u16::MAX)) });
    let bytes: [u8; LONGEST] = core::array::from_fn(|_| dice.roll(256) as u8);
    let from = FarPtr::from_slice(&bytes);
    for count in (1..=70).chain([LONGEST - 1, LONGEST]) {
        let mut number = || u32::from(dice.roll(u16::MAX)) << 16 | u32::from(dice.roll(u16::MAX));
        let (walk, ends) =
            (TexelWalk { place: number(), step: number() }, [number() >> 8, number() >> 8]);
        let level =
            Ramp { value: ends[0] as i32, step: (ends[1] as i32 - ends[0] as i32) / count as i32 };
        let whole = Ramp { step: level.step / 0x1_0000 * 0x1_0000, ..level };
        let texels = |most_bits: u8| Texels::new(noise, 1 + count as u8 % most_bits);
        let v = Ramp { value: walk.place as i32, step: walk.step as i32 };
        let column = TexelColumn { texels: noise.offset(7), v, last: u8::MAX >> (count % 8) };
        let rows = |start| Rows { start, pitch: 3 };
        macro_rules! compare {
            ($to:ident => $($name:ident$(::<$n:literal>)?($($argument:expr),*);)*) => {$(
                // SAFETY: there is room for `count` pixels or rows, the noise is as large as any
                // texture or table, and the levels are bytes.
                agree(stringify!($name), count, &|$to, is_tuned| unsafe {
                    match is_tuned {
                        true => raster::$name$(::<$n>)?($($argument),*),
                        false => reference::$name$(::<$n>)?($($argument),*),
                    }
                })?;
            )*};
        }
        compare! { to =>
            ramp(to, count, level);
            ramp(to, count, whole);
            sample::<1>(to, count, &texels(8), walk);
            sample::<2>(to, count, &texels(7), walk);
            sample::<4>(to, count, &texels(7), walk);
            shade(to, from, count, noise, level);
            shade(to, from, count, noise, whole);
            column::<1>(&rows(to), count as u16, &column);
            shaded_column(&rows(to), count as u16, &column, noise.offset(512));
        }
    }
    Ok(())
}

/// Runs a loop and its reference implementation at each alignment, with bytes to spare round them.
#[inline(never)]
fn agree(name: &str, count: usize, draw: &dyn Fn(FarPtr, bool)) -> Result<()> {
    for skipped in 4..8 {
        let mut blocks = [(); 2].map(|()| alloc::vec![0xA5; count * 4 + 16]);
        for (block, is_tuned) in blocks.iter_mut().zip([true, false]) {
            draw(FarPtr::from_mut_slice(block).offset(skipped), is_tuned);
        }
        if blocks[0] != blocks[1] {
            return Err(error!("{} differs for {} pixels", name, count));
        }
    }
    Ok(())
}
