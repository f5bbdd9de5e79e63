//! DEMO: the showcase.
#![no_std]
#![no_main]
#[move2vid::main]
fn main() {}
