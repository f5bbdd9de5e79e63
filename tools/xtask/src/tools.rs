//! The programs that each command needs.

use std::env;

use anyhow::{Result, ensure};
use cargo_dos::needs::{self, Need, install};

use crate::{Task, test};

const FOR_BUILDING: [&str; 3] = ["rust-src", "clang", "nasm"];
const FOR_LINTS: [&str; 3] = ["rustfmt", "clippy", "shellcheck"];
const FOR_TESTS: [&str; 10] = [
    "dosbox-x",
    "dosbox",
    "Xvfb",
    "xdotool",
    "gdb",
    "git",
    "mcopy",
    "fsck.fat",
    "unzip",
    "openmpt123",
];
const FOR_BROWSER_TESTS: [&str; 2] = ["npm", "chromium"];

/// Installs what `task` lacks if `./x` has allowed that, and otherwise says how to.
pub fn provide_for(task: &Task) -> Result<()> {
    let mut names = FOR_BUILDING.to_vec();
    match task {
        Task::Build | Task::Floppy => {}
        Task::Demo { .. } | Task::Bench { .. } => names.push("dosbox-x"),
        Task::Bindings => names.push("rustfmt"),
        Task::Lint => names.extend(FOR_LINTS.iter().chain(&["npm"])),
        Task::Test { all, .. } => {
            names.extend(FOR_BROWSER_TESTS.iter().filter(|_| *all));
            names.extend(FOR_LINTS.iter().chain(&FOR_TESTS));
            names.extend(test::is_set("DOS_EXTRAS").then_some("qemu-system-i386"));
        }
    }
    let needs: Vec<_> = names.into_iter().map(Need::named).collect();
    if env::var_os("X_MAY_INSTALL").is_some() && !needs::missing(&needs).is_empty() {
        install::missing_of(&needs)?;
    }
    let missing = needs::missing(&needs);
    ensure!(
        missing.is_empty(),
        "missing: {}. To install:{}",
        missing.iter().map(Need::to_string).collect::<Vec<_>>().join(", "),
        install::plan(&missing).iter().map(|step| format!("\n  {step}")).collect::<String>()
    );
    Ok(())
}
