//! The keyboard, the mouse, joysticks and head trackers.

/// What differs between the CPUs, under the same names.
#[cfg_attr(target_pointer_width = "16", path = "cpu/i8086.rs")]
#[cfg_attr(not(target_pointer_width = "16"), path = "cpu/i386.rs")]
mod cpu;
mod events;
mod head;
mod joystick;
mod key;
mod keyboard;
mod mouse;

pub use events::{Event, EventQueue, Modifiers};
pub use head::{Head, HeadTracker};
pub use joystick::{Joystick, JoystickState};
pub use key::Key;
pub use keyboard::{KeyEvent, Keyboard};
pub use mouse::{Button, Mouse, MouseState};

pub(crate) use head::HeadSource;
pub(crate) use mouse::MouseSource;
