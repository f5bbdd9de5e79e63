//! DOS graphics programs in safe Rust.
#![no_std]

extern crate alloc;
#[cfg(not(target_os = "dos"))]
extern crate std;

pub mod graphics;
pub mod sys;
#[doc(hidden)]
pub mod text;

pub use ufmt;

/// What most programs need.
pub mod prelude {
    pub use crate::graphics::*;
}
