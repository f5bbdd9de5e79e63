//! The keyboard, the mouse, joysticks and head trackers.

mod driven;
mod head;
mod joystick;
mod key;
mod keyboard;
mod mouse;

pub use head::{Head, HeadTracker};
pub use joystick::{Joystick, JoystickState};
pub use key::Key;
pub use keyboard::{KeyEvent, Keyboard};
pub use mouse::{Button, Mouse, MouseState};
