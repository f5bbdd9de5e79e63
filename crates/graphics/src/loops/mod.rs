//! The inner loops that move pixels.
//!
//! DOS programs get tuned loops, most of them in assembly. Each has a reference implementation in
//! [`reference`](mod@reference), which defines what it must do and is what the host runs. On the
//! 8086, no length or pitch may exceed [`LONGEST_RUN`] bytes.

pub(crate) mod blits;
pub mod drawing;
#[cfg_attr(target_pointer_width = "16", path = "i8086/effects.rs")]
#[cfg_attr(not(target_pointer_width = "16"), path = "i386/effects.rs")]
mod effect_loops;
pub(crate) mod effects;
mod patch;
mod pattern;
#[cfg_attr(target_pointer_width = "16", path = "i8086/planar.rs")]
#[cfg_attr(not(target_pointer_width = "16"), path = "i386/planar.rs")]
pub(crate) mod planar;
pub mod raster;
pub mod reference;
mod rows;

#[cfg(target_os = "dos")]
#[cfg_attr(target_pointer_width = "16", path = "i8086/mod.rs")]
#[cfg_attr(not(target_pointer_width = "16"), path = "i386/mod.rs")]
mod tuned;
#[cfg(not(target_os = "dos"))]
use reference as tuned;

// The 386's drawing loops are in Rust, so the host runs them too.
#[cfg_attr(target_pointer_width = "16", path = "i8086/drawing.rs")]
#[cfg_attr(not(target_pointer_width = "16"), path = "i386/drawing/mod.rs")]
mod tuned_drawing;

pub use move2vid_far::{LONGEST_RUN, copy};
pub use patch::Patch;
pub use pattern::Pattern;
pub use rows::Rows;
pub use tuned::{
    copy_rows, expand_runs, fill_rows, gather, pack, scatter, shift_left, split_bits, unpack,
};
