//! The heap, as it grows and when it is full.

use alloc::vec::Vec;
use core::hint::black_box;

use move2vid::prelude::*;
use move2vid::sys::real::{self, Address, Registers};

/// Twice takes all memory, and prints how many KB held what was written to them.
pub fn fill() {
    for _ in 0..2 {
        let mut blocks: Vec<Vec<u32>> = Vec::with_capacity(1000);
        let mut words = 256 * 1024;
        while words >= 1024 && blocks.len() < blocks.capacity() {
            let mut block = Vec::new();
            if block.try_reserve_exact(words).is_ok() {
                // A word for each 256 bytes finds a page that is mapped twice, in far less time.
                let mark = blocks.len() as u32 * 0x10_0000;
                for (index, word) in block.spare_capacity_mut().iter_mut().enumerate().step_by(64) {
                    word.write(mark + index as u32);
                }
                blocks.push(block);
            } else {
                words /= 2;
            }
        }
        for (mark, block) in (0..).step_by(0x10_0000).zip(black_box(&mut blocks)) {
            for (index, word) in block.spare_capacity_mut().iter().enumerate().step_by(64) {
                // SAFETY: these are the words that were written.
                assert_eq!(unsafe { word.assume_init() }, mark + index as u32);
            }
        }
        let kilobytes = blocks.iter().map(Vec::capacity).sum::<usize>() / 256;
        drop(blocks);
        println!("{}", kilobytes);
    }
}

/// Prints the XMS driver's free KB: at first, with 2 MB on the heap, and without them again.
pub fn grow() {
    let before = free_xms();
    let block = black_box(alloc::vec![1_u8; 2 << 20]);
    let during = free_xms();
    drop(block);
    println!("{} {} {}", before, during, free_xms());
}

fn free_xms() -> u16 {
    // SAFETY: these calls only ask, and the tests that come here load a driver.
    unsafe {
        let driver = real::interrupt(0x2F, &Registers::ax(0x4310));
        real::call_far(Address::new(driver.es, driver.bx), &Registers::ax(0x0800)).dx
    }
}
