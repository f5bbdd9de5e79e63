//! Quicker screenshots. DOSBox-X compresses each at zlib's slowest level, and has no setting for
//! that. Many tests would spend more time there than on emulating.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::step::step;

/// Builds a library in `folder` that lowers the level in a program that has it in `LD_PRELOAD`.
pub fn build(checkout: &Path, folder: &Path) -> Result<PathBuf> {
    let library = folder.join("quick_png.so");
    let mut cc = Command::new("cc");
    cc.args(["-shared", "-fPIC", "-Wall", "-Wextra", "-Werror", "-o"]).arg(&library);
    step("quick_png.c", cc.arg(checkout.join("tools/xtask/src/test/quick_png.c")))?;
    Ok(library)
}
