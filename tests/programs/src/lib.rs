//! What the test programs share with each other and with the tests that run them.
#![no_std]

extern crate alloc;

pub mod arithmetic;
pub mod atomics;
pub mod drawing;
pub mod painting;
pub mod probe;
pub mod raster;
pub mod sprites;
pub mod stage;
pub mod video;
