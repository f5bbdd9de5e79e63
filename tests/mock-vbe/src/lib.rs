//! A resident VBE BIOS with the faults of real cards, layered over DOSBox-X's `svga_s3`.
//!
//! It does more than report its [`Quirks`]: a program that ignores one gets a wrong picture.
//! The first run of the program installs it. Each later run prints the [`Counters`] and zeroes them.
//!
//! ```no_run
//! use mock_vbe::{Counters, Quirks, Windows};
//!
//! # fn main() -> anyhow::Result<()> {
//! let windows = Windows { granularity_kb: 16, ..Windows::default() };
//! let quirks = Quirks { windows: Some(windows), ..Quirks::default() };
//! let run = quirks
//!     .install(dosbox::Machine::new("target/cirrus"))?
//!     .copy("dist/386/DEMO.EXE")
//!     .command("DEMO /AUTO /VIA:banked")
//!     .command(mock_vbe::PROGRAM)
//!     .run()?;
//! assert!(Counters::parse(&run[1].stdout)?.window > 0);
//! # Ok(()) }
//! ```
//!
//! The mock needs a 386, and DOSBox-X's own window settings left at their defaults.

mod counters;
mod program;
mod quirks;

pub use counters::Counters;
pub use program::PROGRAM;
pub use quirks::{Dac, Layout, Linear, ModeList, Quirks, Windows};
