//! DRAWTEST: `LOOPS` holds the drawing loops against their twins. `SURFACES` and `SCREENS` draw on
//! each kind of canvas, and print a checksum for each. `RASTER` does both for 3D polygons.
#![no_std]
#![no_main]

extern crate alloc;

mod loops;
mod raster;

use move2vid::env::{self, Argument};
use move2vid::prelude::*;
use test_programs::drawing::{PART, SURFACES, scribble};

/// One for each of the formats from `INDEXED2` on, whose pixels the loops cannot reach.
const SCREENS: &[Setup] = &[
    Setup::via(Mode::new(320, 200, 2), Route::CGA),
    Setup::via(Mode::new(320, 200, 4), Route::PLANAR),
    Setup::via(Mode::new(320, 240, 8), Route::TWEAKED),
    #[cfg(not(target_pointer_width = "16"))]
    Setup::via(Mode::new(640, 480, 16), Route::BANKED),
];

#[move2vid::main]
fn main() -> Result<()> {
    match env::arguments().first() {
        Some(Argument::Word(job)) if job == "LOOPS" => println!("{}", loops::compare()?),
        Some(Argument::Word(job)) if job == "SURFACES" => {
            for (format, width, height) in SURFACES {
                println!("{}", scribble(&mut *Surface::new(width, height, format)?)?);
            }
            let mut planes = Surface::new(PART.width, PART.height, PixelFormat::planar())?;
            println!("{}", scribble(&mut planes)?);
        }
        Some(Argument::Word(job)) if job == "RASTER" => raster::run()?,
        _ => {
            for setup in SCREENS {
                let sum = scribble(&mut Video::open(*setup)?.screen().sub_surface(PART))?;
                println!("{}", sum);
            }
        }
    }
    Ok(())
}
