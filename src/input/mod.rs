//! The keyboard, the mouse and joysticks.

mod joystick;
mod key;
mod keyboard;
mod mouse;

pub use joystick::{Joystick, JoystickState};
pub use key::Key;
pub use keyboard::{KeyEvent, Keyboard};
pub use mouse::{Button, Mouse, MouseState};
