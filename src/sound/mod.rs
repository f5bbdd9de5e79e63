//! Music and sound effects, on whatever the machine has. docs/sound.md is the guide.
//!
//! [`Audio`] plays the [`Sound`] and [`Music`] assets of [`assets!`](crate::assets!). [`Speaker`]
//! plays notes that the program makes itself, and [`Opl`] serves a player of your own.

mod audio;
mod blaster;
mod chips;
mod device;
mod effect;
mod fade;
#[doc(hidden)]
pub mod mixer;
#[doc(hidden)]
pub mod module;
mod music;
mod note;
mod opl;
#[doc(hidden)]
pub mod player;
mod speaker;
mod tone;

pub use audio::Audio;
pub use blaster::{Blaster, Frame, Mixing, SampleStream};
pub use device::Device;
pub use effect::{Effect, Playback, Sound};
pub use module::ModuleRow;
pub use music::Music;
pub use note::Note;
pub use opl::Opl;
pub use speaker::Speaker;
