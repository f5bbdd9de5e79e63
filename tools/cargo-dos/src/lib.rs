//! Builds move2vid programs into DOS EXE files. The `cargo dos` command is a thin layer over this.

mod build;
mod exe;
mod instructions;
mod symbols;

pub use build::{Program, Workspace};
pub use symbols::{Symbols, addresses_in};
