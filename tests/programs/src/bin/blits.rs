//! BLITS: prints the digest of each trial of blits and sprites, and then of three visible screens.
#![no_std]
#![no_main]
#![forbid(unsafe_code)]

use move2vid::prelude::*;
use test_programs::sprites::{TRIALS, formats, on_screen};

#[move2vid::main]
fn main() -> Result<()> {
    for (name, trial) in TRIALS {
        for format in formats() {
            println!("{} {} {}", name, format.bits(), trial(format)?);
        }
    }
    for (bits, route) in [(2, Route::CGA), (4, Route::PLANAR), (8, Route::TWEAKED)] {
        let digest =
            on_screen(Video::open(Setup::via(Mode::new(320, 200, bits), route))?.screen())?;
        println!("screen {} {}", bits, digest);
    }
    Ok(())
}
