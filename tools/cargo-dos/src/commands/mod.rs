//! The subcommands. Each is a file with a `clap::Args` type, whose comment is its help and whose
//! `run(self)` gives a `Result` of `()` or of an `ExitCode`.

mod bench;
mod build;
mod cycles;
mod debug;
mod dist;
mod doctor;
mod driver;
mod floppy;
mod new;
mod profile;
mod run;
mod symbolize;
mod test;
mod web;

use std::process::{ExitCode, Termination};

use anyhow::Result;

macro_rules! commands {
    ($($name:ident($arguments:ty),)*) => {
        /// Makes, builds, runs and tests DOS programs that use move2vid
        #[derive(clap::Parser)]
        #[command(name = "cargo dos", bin_name = "cargo dos", version)]
        pub enum Cli {
            $($name($arguments),)*
        }

        impl Cli {
            pub fn run(self) -> Result<ExitCode> {
                match self {
                    $(Self::$name(command) => command.run().map(Termination::report),)*
                }
            }
        }
    };
}

commands! {
    New(new::New),
    Build(build::Build),
    Run(run::Run),
    Test(test::Test),
    Bench(bench::Bench),
    Cycles(cycles::Cycles),
    Profile(profile::Profile),
    Debug(debug::Debug),
    Doctor(doctor::Doctor),
    Floppy(floppy::Floppy),
    Dist(dist::Dist),
    Web(web::Web),
    Driver(driver::Driver),
    Symbolize(symbolize::Symbolize),
}
