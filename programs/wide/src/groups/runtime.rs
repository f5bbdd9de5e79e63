//! The heap, memory and arithmetic.

use alloc::vec;
use alloc::vec::Vec;
use core::hint::black_box as hide;

use move2vid::prelude::*;

use crate::cpu;
use crate::inputs::Random;
use crate::watch::Watch;

pub fn run(watch: &mut Watch) -> Result<()> {
    heap(watch);
    memory(watch);
    arithmetic(watch);
    cpu::time_arithmetic(watch);
    Ok(())
}

fn heap(watch: &mut Watch) {
    watch.time("heap-fresh", &mut || _ = hide(Vec::<u8>::with_capacity(hide(24))));
    for (case, count) in [("heap-200", 200), ("heap-2000", 2000)] {
        let mut random = Random(1);
        let new = |random: &mut Random| {
            Vec::<u8>::with_capacity((4 + random.below(cpu::BLOCK_SIZES)).into())
        };
        let mut blocks: Vec<_> = (0..count).map(|_| new(&mut random)).collect();
        let mut replace = || {
            let block = &mut blocks[usize::from(random.below(count))];
            *block = Vec::new();
            *block = new(&mut random);
        };
        // The heap is timed once it is fragmented.
        (0..10_000).for_each(|_| replace());
        watch.time(case, &mut replace);
    }
    let mut random = Random(1);
    watch.time("heap-drop-2000-shuffled", &mut || {
        let mut blocks: Vec<_> = (0..2000).map(|_| Vec::<u8>::with_capacity(8)).collect();
        while !blocks.is_empty() {
            hide(blocks.swap_remove(random.below(blocks.len() as u16).into()));
        }
    });
    watch.time("heap-64k-with-nothing-live", &mut || {
        _ = hide(Surface::new(hide(256), 256, PixelFormat::INDEXED8))
    });
}

fn memory(watch: &mut Watch) {
    let mut random = Random(1);
    let (mut a, b) = (vec![1u8; 4096], vec![1u8; 4096]);
    watch.time("memcmp-4096", &mut || _ = hide(hide(&a) == hide(&b)));
    for (cases, length) in
        [(["memcpy-16", "memset-16"], 16), (["memcpy-4096", "memset-4096"], 4096)]
    {
        watch.time(cases[0], &mut || hide(&mut a[..length]).copy_from_slice(hide(&b[..length])));
        watch.time(cases[1], &mut || hide(&mut a[..length]).fill(hide(1)));
    }
    watch.time("memmove-up-4092", &mut || hide(&mut a).copy_within(..4092, 4));
    watch.time("memmove-down-4092", &mut || hide(&mut a).copy_within(4.., 0));
    watch.time("byte-loop-4096", &mut || {
        hide(&mut a).iter_mut().for_each(|it| *it = it.wrapping_add(3))
    });
    let mut words: Vec<u16> = (0..1000).map(|_| random.below(60000)).collect();
    watch.time("vec-push-1000", &mut || {
        let mut all = Vec::new();
        (0..hide(1000u16)).for_each(|it| all.push(it));
        hide(all);
    });
    watch.time("vec-sort-1000", &mut || hide(hide(&words).clone()).sort_unstable());
    watch.time("vec-remove-insert-1000", &mut || {
        let first = hide(&mut words).remove(0);
        hide(&mut words).insert(0, first);
    });
    watch.time("fill-u16-1000", &mut || hide(&mut words).fill(hide(0x1234)));
}

/// The `pass` cases are the cost of hiding the operands.
fn arithmetic(watch: &mut Watch) {
    macro_rules! cases {
        ($($case:literal: $value:expr;)*) => { $(watch.time($case, &mut || _ = hide($value));)* };
    }
    cases! {
        "pass-32": hide(123_456i32) ^ hide(789);
        "pass-64": hide(123_456i64) ^ hide(789);
        "f32-add": hide(123.456f32) + hide(7.89);
        "f32-mul": hide(123.456f32) * hide(7.89);
        "f32-div": hide(123.456f32) / hide(7.89);
        "f32-less": hide(123.456f32) < hide(7.89);
        "f32-sqrt": libm::sqrtf(hide(123.456));
        "f32-from-i32": hide(12345i32) as f32;
        "f32-to-i32": hide(123.456f32) as i32;
        "i32-mul": hide(123_456i32) * hide(789);
        "i32-div": hide(123_456_789i32) / hide(789);
        "i32-div-wide": hide(123_456_789i32) / hide(78_901);
        "i64-mul": hide(123_456_789_012i64) * hide(78_901);
        "i64-div": hide(123_456_789_012_345i64) / hide(78_901);
        "i64-div-wide": hide(123_456_789_012_345_678i64) / hide(78_901_234_567);
        "fixed-mul": ((i64::from(hide(8_090_812i32)) * i64::from(hide(-517_079i32))) >> 16) as i32;
        "fixed-div": ((i64::from(hide(8_090_812i32)) << 16) / i64::from(hide(517_079i32))) as i32;
        "from-be-u32": u32::from_be_bytes(hide([1, 2, 3, 4]));
        "from-be-u16": u16::from_be_bytes(hide([1, 2]));
        "isqrt-u32": hide(123_456_789u32).isqrt();
        "angle-sin": hide(Angle(12345)).sin();
    }
}
