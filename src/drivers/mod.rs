//! Displays, pointers and shutter glasses from driver files, in the REND386 format.
//!
//! ```no_run
//! use move2vid::drivers::VideoDriver;
//! use move2vid::prelude::*;
//!
//! let mut video = VideoDriver::load("HERC.RVD")?.open()?;
//! let mouse = Mouse::load("MOUSE.RPD")?;
//! video.buffer().fill_circle(mouse.state().position, 40, 1);
//! video.present();
//! # Ok::<(), Error>(())
//! ```
//!
//! **A driver is native code with full control of the machine.** Loading one is like running a
//! program: the checks here catch damaged and mistaken files, not hostile ones.

mod check;
mod code;
mod file;
mod outline;
mod painter;
mod pointer;
mod stereo;
mod switcher;
pub(crate) mod video;

pub use file::find;
pub use kit::{Eye, Mix};
pub use move2vid_driver as kit;
pub use painter::Painter;
pub use pointer::{Pointer, Pose};
pub use stereo::Stereo;
pub use switcher::Switcher;
pub use video::VideoDriver;
