//! One file for each way to video memory, and a few for what several of them share.

pub mod banked;
mod bit_planes;
pub mod cga;
pub mod half_cells;
pub mod interleaved;
pub mod junior;
#[cfg_attr(target_pointer_width = "16", path = "linear/i8086.rs")]
#[cfg_attr(not(target_pointer_width = "16"), path = "linear/i386.rs")]
pub mod linear;
pub mod planar;
pub mod rows;
pub mod standard;
pub mod tweaked;
mod vesa;
