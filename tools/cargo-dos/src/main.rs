//! `cargo dos`: builds move2vid programs.

mod project;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs, io};

use anyhow::{Result, ensure};
use cargo_dos::{Cpu, Symbols, Workspace, addresses_in};
use clap::Parser;

/// Builds DOS programs that use move2vid.
#[derive(Parser)]
#[command(name = "cargo dos", bin_name = "cargo dos", version)]
enum Cli {
    /// Build EXE files and print their sizes; `--profile dev` adds assertions and overflow checks
    Build {
        /// The oldest CPU to run on
        #[arg(long, value_enum, default_value_t)]
        cpu: Cpu,
        /// Cargo's own ways to choose what to build, such as `--example circle`
        #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
        cargo_arguments: Vec<String>,
    },
    /// Turn the addresses of a fault report into functions and lines
    Symbolize {
        /// The EXE that faulted, with the build's `symbols` folder beside it
        exe: PathBuf,
        /// Addresses such as 0x1a2b, or the whole report; without any, standard input is read
        report: Vec<String>,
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
    let workspace = || Workspace::around(&env::current_dir()?);
    match cli {
        Cli::Build { cpu, mut cargo_arguments } => {
            let is_profile = |word: &String| {
                word == "--release" || word == "-r" || word.starts_with("--profile")
            };
            if !cargo_arguments.iter().any(is_profile) {
                cargo_arguments.push("--release".into());
            }
            for program in workspace()?.for_cpu(cpu).build(&cargo_arguments)? {
                println!("{} ({} bytes)", program.exe.display(), fs::metadata(&program.exe)?.len());
            }
            Ok(())
        }
        Cli::Symbolize { exe, report } => symbolize(&exe, &report),
        Cli::Project(task) => task.run(&workspace()?),
    }
}

fn symbolize(exe: &Path, report: &[String]) -> Result<()> {
    let symbols = Symbols::of(exe)?;
    let report =
        if report.is_empty() { io::read_to_string(io::stdin())? } else { report.join(" ") };
    let addresses = addresses_in(&report);
    ensure!(!addresses.is_empty(), "no address found; they start with 0x, as in the report");
    for address in addresses {
        println!("{address:#x}: {}", symbols.describe(address)?.join("\n    inlined in "));
    }
    Ok(())
}
