//! `cargo dos`: builds move2vid programs.

mod project;

use std::process::ExitCode;
use std::{env, fs};

use anyhow::Result;
use cargo_dos::Workspace;
use clap::Parser;

/// Builds DOS programs that use move2vid.
#[derive(Parser)]
#[command(name = "cargo dos", bin_name = "cargo dos", version)]
enum Cli {
    /// Build EXE files, always optimised, and print their sizes
    Build {
        /// Cargo's own ways to choose what to build, such as `--example circle`
        #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
        cargo_arguments: Vec<String>,
    },
    /// Builds, shows and tests move2vid itself.
    #[command(hide = true, subcommand, bin_name = "./x")]
    Project(project::Task),
}

fn main() -> ExitCode {
    // Cargo passes the subcommand's name first; a direct call does not.
    let arguments =
        env::args_os().enumerate().filter(|(index, word)| !(*index == 1 && word == "dos"));
    match run(Cli::parse_from(arguments.map(|(_, word)| word))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(cli: Cli) -> Result<()> {
    let workspace = Workspace::around(&env::current_dir()?)?;
    match cli {
        Cli::Build { mut cargo_arguments } => {
            if !cargo_arguments.iter().any(|word| word == "--release" || word == "-r") {
                cargo_arguments.push("--release".into());
            }
            for program in workspace.build(&cargo_arguments)? {
                println!("{} ({} bytes)", program.exe.display(), fs::metadata(&program.exe)?.len());
            }
            Ok(())
        }
        Cli::Project(task) => task.run(&workspace),
    }
}
