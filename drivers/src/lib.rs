//! The drivers that come with move2vid. Each file of src/bin makes one into a driver file, and a
//! program can link these types instead.
#![no_std]

mod hercules;
mod joystick;
mod mode_x;
mod mouse;
mod sega;

pub use hercules::Hercules;
pub use joystick::Joystick;
pub use mode_x::ModeX;
pub use mouse::Mouse;
pub use sega::SegaGlasses;
