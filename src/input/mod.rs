//! The keyboard.

mod key;
mod keyboard;

pub use key::Key;
pub use keyboard::{KeyEvent, Keyboard};
