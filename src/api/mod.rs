//! The top layer: [`Error`], and the calls that return it.
//!
//! Each layer below has errors of its own, and knows nothing of the others'. A call that can fail
//! in several layers at once, as setting a mode can for want of a card, memory or the timer, is
//! therefore defined here.

mod arguments;
mod drivers;
mod error;
mod picture;
mod stage;
mod text_screen;
mod video;

pub use error::{Error, Result};
pub use picture::save_picture;
