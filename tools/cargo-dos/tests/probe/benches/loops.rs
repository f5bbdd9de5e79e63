//! For the tests of `cargo dos bench`.
#![no_std]

use core::hint::black_box;

use move2vid::testing::Bencher;

#[inline(never)]
fn count(steps: u16) {
    (0..black_box(steps)).for_each(|step| _ = black_box(step));
}

#[move2vid::bench]
fn short(bencher: &mut Bencher) {
    bencher.iter(|| count(1000));
}

#[move2vid::bench]
fn long(bencher: &mut Bencher) {
    bencher.iter(|| count(3000));
}

#[move2vid::test]
fn is_no_benchmark() {
    panic!("this text stays out of the benchmarks");
}
