//! Debian 12 has no DOSBox-X. Debian 13's runs from a private folder, with its own C library.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::install::run;
use super::output;

const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";

/// Leaves `bin/dosbox-x` in `cache`, and the system as it was.
pub fn unpack_dosbox(cache: &Path) -> Result<()> {
    let mut targets = Command::new("apt-get");
    targets.args([
        "indextargets",
        "--format",
        "$(REPO_URI)",
        "Label: Debian",
        "Codename: bookworm",
    ]);
    let mirrors = output(&mut targets).unwrap_or_default();
    let mirror =
        mirrors.lines().next().context("apt knows no Debian mirror to get DOSBox-X from")?;

    let scratch = tempfile::tempdir_in(cache)?;
    let at = |name: &str| scratch.path().join(name);
    for folder in ["lists/partial", "archives/partial", "empty", "root"] {
        fs::create_dir_all(at(folder))?;
    }
    fs::write(at("status"), "")?;
    fs::write(at("sources.list"), format!("deb [signed-by={KEYRING}] {mirror} trixie main\n"))?;
    let apt = |words: &[&str]| {
        let mut apt = Command::new("apt-get");
        for (option, name) in [
            ("Dir::Etc::SourceList", "sources.list"),
            ("Dir::Etc::SourceParts", "empty"),
            ("Dir::State::lists", "lists"),
            ("Dir::State::status", "status"),
            ("Dir::State::extended_states", "extended_states"),
            ("Dir::Cache", ""),
        ] {
            apt.arg("-o").arg(format!("{option}={}", at(name).display()));
        }
        run(apt
            .args(["-qq", "-o", "APT::Sandbox::User=root", "-o", "Acquire::Retries=3"])
            .args(words))
    };
    apt(&["update"])?;
    apt(&["install", "--download-only", "--no-install-recommends", "dosbox-x"])?;
    for entry in fs::read_dir(at("archives"))? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "deb") {
            run(Command::new("dpkg").arg("-x").arg(path).arg(at("root")))?;
        }
    }

    let libraries = entry_with(&at("root/usr/lib"), "-linux-")?;
    let loader = entry_with(&at("root/usr/lib").join(&libraries), "ld-linux")?;
    let wrapper = format!(
        r#"#!/bin/sh
root=$(dirname "$(readlink -f "$0")")/../dosbox-x
libs=$root/usr/lib/{libraries}
export GCONV_PATH="$libs/gconv" LIBGL_DRIVERS_PATH="$libs/dri"
exec "$libs/{loader}" --library-path "$libs:$libs/pulseaudio" "$root/usr/bin/dosbox-x" "$@"
"#
    );
    fs::write(at("wrapper"), wrapper)?;
    run(Command::new("chmod").arg("+x").arg(at("wrapper")))?;
    let place = cache.join("dosbox-x");
    if place.exists() {
        fs::remove_dir_all(&place)?;
    }
    fs::rename(at("root"), place)?;
    // The wrapper marks the install as finished, so it moves last.
    fs::create_dir_all(cache.join("bin"))?;
    Ok(fs::rename(at("wrapper"), cache.join("bin/dosbox-x"))?)
}

/// The name of something in `folder` that has `part` in it.
fn entry_with(folder: &Path, part: &str) -> Result<String> {
    let mut names =
        fs::read_dir(folder)?.flatten().filter_map(|it| it.file_name().into_string().ok());
    names
        .find(|name| name.contains(part))
        .with_context(|| format!("no {part} in {}", folder.display()))
}
