//! `cargo dos`: makes, builds, runs and tests move2vid programs.

mod commands;
mod data;
mod project;
mod selection;
mod settings;
mod shipping;

use std::env;
use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    // Cargo passes the subcommand's name first; a direct call does not.
    let arguments =
        env::args_os().enumerate().filter(|(index, word)| !(*index == 1 && word == "dos"));
    commands::Cli::parse_from(arguments.map(|(_, word)| word)).run().unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}
