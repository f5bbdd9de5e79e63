//! One file for each way to video memory.

pub mod banked;
pub mod linear;
pub mod standard;
pub mod tweaked;
mod vesa;
