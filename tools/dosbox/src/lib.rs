//! Runs DOS programs in headless DOSBox-X, types into them and photographs them.
//!
//! A [`Machine`] is a folder mounted as `C:`, some settings and a list of commands. One start of
//! the emulator runs them all and gives a [`Run`], with an [`Outcome`] for each command.
//!
//! The programs need no test code. A small resident helper plays each command's [`Script`] from
//! the timer tick, through DOSBox-X's integration device. It needs IRQ 0, INT 10h and INT 16h to
//! reach their real-mode handlers.
//!
//! ```no_run
//! use dosbox::{Key, Machine, Precision, Script, compare};
//!
//! # fn main() -> anyhow::Result<()> {
//! let look = Script::new().wait_for_idle().screenshot().press(Key::Esc);
//! let run = Machine::new("target/view")
//!     .copy("dist/386/VIEW.EXE")
//!     .copy("PHOTO.PCX")
//!     .command_with("VIEW PHOTO.PCX /MODE:320x200x8", look)
//!     .run()?;
//!
//! assert_eq!(run[0].exit_code, 0);
//! let expected = image::open("photo.png")?.into_rgb8();
//! let actual = run[0].screenshot(0)?.reduced(320, 200)?;
//! compare(&expected, &actual, Precision::VGA_DAC, run.dir().join("photo"))?;
//! # Ok(()) }
//! ```
//!
//! [`Machine::launch`] instead runs one program for a user: with any text as its arguments, with
//! its output as it comes, and perhaps in a window.
//!
//! With a [`Boot`], the same commands run on a real DOS, in DOSBox-X or in QEMU. [`Classic`] drives
//! DOSBox 0.74.
//!
//! The folder stays afterwards. Its `HARNESS` subfolder holds the configuration, the batch file,
//! the emulator's log and the captures.

mod assemble;
mod boot;
mod card;
mod classic;
mod command;
mod config;
mod emulator;
mod key;
mod launch;
mod log;
mod machine;
mod monitor;
mod opl;
mod picture;
mod process;
#[cfg(unix)]
mod qemu;
mod run;
mod sampling;
mod screen;
mod script;
mod sound;
mod spectrogram;
mod video;
mod watch;
mod zmbv;

pub use assemble::assemble;
pub use boot::Boot;
pub use card::Card;
pub use classic::Classic;
pub use command::Command;
pub use config::check_one_line;
pub use emulator::Emulator;
pub use key::Key;
pub use launch::{Launch, Tail};
pub use machine::Machine;
pub use monitor::{Cable, Cause, Event, Monitor, Registers};
pub use opl::OplWrite;
pub use picture::{Precision, compare, reduce};
pub use run::{Outcome, Run, Screenshot};
pub use sampling::{Code, Frame, Place, Sample, Sampler};
pub use screen::ScreenState;
pub use script::Script;
pub use sound::{Sound, Tone};
pub use spectrogram::{compare_sounds, correlate_sounds};
pub use video::{Frames, Video};
pub use watch::{Channel, Ending, Report};
