//! What `./x` hands its commands to.

use std::env;

use anyhow::Result;
use cargo_dos::Workspace;

use crate::project::Task;

/// Builds, shows and tests move2vid itself
#[derive(clap::Args)]
#[command(arg_required_else_help = true)]
pub struct Project {
    #[command(subcommand)]
    task: Task,
}

impl Project {
    pub fn run(self) -> Result<()> {
        self.task.run(&Workspace::around(&env::current_dir()?)?)
    }
}
