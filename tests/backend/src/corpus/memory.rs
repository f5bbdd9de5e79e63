//! Copying, comparing, odd addresses, large frames, inline buffers and over-aligned variables.

use core::hint::black_box;

use crate::trial::{Trial, run};
use crate::{Output, say};

#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Packed {
    tag: u8,
    word: u16,
    long: i32,
}

#[repr(align(16))]
struct Aligned([u16; 8]);

#[repr(align(64))]
struct Line(u8);

fn with_bytes(trial: &mut Trial, change: fn(&mut [u8], usize, usize, usize)) {
    let mut bytes: [u8; 40] = core::array::from_fn(|at| at as u8 & 0x1B);
    let [from, to, count] = [(); 3].map(|()| usize::from(trial.input::<u8>() % 19));
    black_box(change)(&mut bytes, from, to, count);
    bytes.into_iter().for_each(|byte| trial.note(byte));
}

fn packed(trial: &mut Trial) {
    let mut records = [Packed { tag: 1, word: trial.input(), long: trial.input() }; 3];
    for record in black_box(&mut records) {
        record.long = record.long.wrapping_add(record.word.into());
        record.word ^= trial.input::<u16>();
    }
    records.iter().for_each(|it| trial.note(it.long ^ i32::from(it.word) ^ i32::from(it.tag)));
}

/// Each depth has the stack at another alignment.
#[inline(never)]
fn aligned(trial: &mut Trial, depth: u8) {
    let mut words = Aligned([depth.into(); 8]);
    *black_box(&mut words.0[1]) = trial.input();
    *black_box(&mut words.0[usize::from(trial.input::<u8>() & 7)]) = trial.input();
    let line = Line(depth);
    trial.note(black_box(&raw const words).addr() as u8 % 16);
    trial.note(black_box(&raw const line).addr() as u8 % 64 + black_box(&line).0);
    if depth > 0 {
        aligned(trial, depth - 1);
    }
    black_box(&words).0.iter().for_each(|&word| trial.note(word));
}

/// Its length is just before its bytes, so its end is a word plus the address after that word.
#[repr(C)]
struct Inline {
    length: usize,
    bytes: [u8; 9],
}

/// LLVM would fold that into one instruction that reads through a pointer and steps it.
fn bounds(buffer: &Inline) -> (*const u8, *const u8) {
    let start = buffer.bytes.as_ptr();
    (start, start.wrapping_add(buffer.length))
}

#[inline(never)]
fn sum(bytes: &heapless::Vec<u8, 9>) -> u8 {
    bytes.iter().fold(0, |sum, byte| sum.rotate_left(1) ^ byte)
}

fn inline_buffers(trial: &mut Trial) {
    let buffer = Inline { length: usize::from(trial.input::<u8>() % 10), bytes: [0; 9] };
    let (start, end) = black_box::<fn(&Inline) -> (*const u8, *const u8)>(bounds)(&buffer);
    trial.note((end.addr() - start.addr()) as u8);
    trial.note(u8::from(start == buffer.bytes.as_ptr()));
    let bytes = (0..buffer.length).map(|_| trial.input::<u8>()).collect();
    trial.note(sum(black_box(&bytes)));
}

/// Neighbouring words are read at once, unless a store between them may hit the second.
fn word_pairs(trial: &mut Trial) {
    let mut words: [u16; 4] = core::array::from_fn(|_| trial.input());
    let base = black_box(&raw mut words).cast::<u16>();
    let offset = usize::from(trial.input::<u8>() % 3);
    // SAFETY: every pointer stays within `words`.
    unsafe {
        let to = black_box(base.add(offset));
        to.write(words[1]);
        to.add(1).write(words[0]);
        to.write(words[2]);
        to.add(1).write(words[3]);
        let [first, second, third] = base.cast::<[u16; 3]>().read_volatile();
        base.add(1).cast::<[u16; 3]>().write_volatile([third, first, second]);
    }
    words.into_iter().for_each(|word| trial.note(word));
}

fn count_primes() -> u16 {
    let mut is_prime = [true; 3000];
    for factor in 2..55 {
        is_prime.iter_mut().skip(factor * factor).step_by(factor).for_each(|it| *it = false);
    }
    black_box(&is_prime)[2..].iter().map(|&it| u16::from(it)).sum()
}

/// Runs it.
pub fn main(out: &mut Output) {
    run(
        out,
        &[
            |trial| {
                with_bytes(trial, |bytes, from, to, count| {
                    bytes.copy_within(from..from + count, to)
                })
            },
            |trial| {
                with_bytes(trial, |bytes, from, to, count| bytes[to..][..count].fill(from as u8))
            },
            |trial| with_bytes(trial, |bytes, from, _, count| bytes[from..].rotate_left(count)),
            |trial| {
                with_bytes(trial, |bytes, from, to, count| {
                    let (left, right) = (&bytes[from..][..count / 4], &bytes[to..][..count / 4]);
                    (bytes[0], bytes[1]) = (left.cmp(right) as u8, u8::from(left == right));
                });
            },
            packed,
            inline_buffers,
            word_pairs,
            |trial| aligned(trial, 3),
        ],
    );
    say!(out, "{}", count_primes());
}
