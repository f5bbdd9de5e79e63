//! Builds move2vid programs into DOS EXE files. The `cargo dos` command is a thin layer over this.

mod assets;
mod build;
mod code;
mod cpu;
mod crash;
mod driver;
mod exe;
pub mod exe_name;
mod inspection;
mod instructions;
mod opt_level;
mod real_mode;
mod stack;
mod stack_checks;
mod standard_library;
mod symbols;

// Only the `cargo dos` command and the chores of `./x` use these.
#[doc(hidden)]
pub mod data;
#[doc(hidden)]
pub mod debug;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod needs;
#[doc(hidden)]
pub mod profile;
#[doc(hidden)]
pub mod rustc_wrapper;
#[doc(hidden)]
pub mod settings;
#[doc(hidden)]
pub mod shipping;
#[doc(hidden)]
pub mod terminal;

// The library's tests play its result on the host.
#[doc(hidden)]
pub use assets::convert_module;
pub use build::{Program, Workspace};
pub use cpu::Cpu;
pub use crash::Backtrace;
pub use exe::is_dos_name;
pub use symbols::{Symbols, addresses_in};
