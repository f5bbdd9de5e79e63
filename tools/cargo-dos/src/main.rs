//! `cargo dos`: makes, builds, runs and tests move2vid programs.

mod animation;
mod backtrace;
mod baseline;
mod commands;
mod dosbox_conf;
mod emulation;
mod expected;
mod keys;
mod library_source;
mod selection;
mod suite;
mod web;

use std::env;
use std::process::ExitCode;

use cargo_dos::{data, files, needs, shipping, terminal};
use clap::Parser;

fn main() -> ExitCode {
    if let Some(code) = cargo_dos::rustc_wrapper::serve() {
        return code;
    }
    // Cargo passes the subcommand's name first; a direct call does not.
    let arguments =
        env::args_os().enumerate().filter(|(index, word)| !(*index == 1 && word == "dos"));
    let mut arguments: Vec<_> = arguments.map(|(_, word)| word).collect();
    // `cargo test` needs `--` before the runner's options, and fingers will go on typing it.
    if arguments.get(1).is_some_and(|word| word == "test" || word == "bench") {
        arguments.retain(|word| word != "--");
    }
    commands::Cli::parse_from(arguments).run().unwrap_or_else(|error| {
        terminal::error(format_args!("{error:#}"));
        ExitCode::FAILURE
    })
}
