//! What the test programs share with each other and with the tests that run them.
#![no_std]

pub mod arithmetic;
pub mod probe;
pub mod video;
