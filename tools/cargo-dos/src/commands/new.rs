//! `cargo dos new`.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::{self, PathBuf};

use anyhow::{Context, Result, ensure};
use cargo_dos::{Cpu, exe_name, is_dos_name};

use crate::library_source::{Source, is_library};
use crate::needs::{self, RUST_VERSION};
use crate::terminal;

const FILES: [(&str, &str); 4] = [
    ("Cargo.toml", include_str!("../../template/Cargo.toml.in")),
    ("rust-toolchain.toml", include_str!("../../template/rust-toolchain.toml.in")),
    ("src/main.rs", include_str!("../../template/main.rs")),
    (".gitignore", "/target\n"),
];
const DRIVER_FILES: [(&str, &str); 6] = [
    ("Cargo.toml", include_str!("../../template/driver/Cargo.toml.in")),
    FILES[1],
    ("src/lib.rs", include_str!("../../template/driver/lib.rs")),
    ("src/main.rs", include_str!("../../template/driver/main.rs")),
    ("examples/try.rs", include_str!("../../template/driver/try.rs")),
    FILES[3],
];
/// Cargo has folders or crates of these names.
const TAKEN: [&str; 8] =
    ["alloc", "build", "core", "deps", "examples", "incremental", "move2vid", "test"];

/// Start a project: a small game with tests
///
/// It gets move2vid from where this cargo-dos came from, and pins the compiler.
#[derive(clap::Args)]
pub struct New {
    /// The project's folder, which must be new or empty
    path: PathBuf,
    /// The package's name [default: the folder's]
    #[arg(long)]
    name: Option<String>,
    /// The EXE's name, of up to eight characters [default: the package's, or its first words]
    #[arg(long, value_name = "NAME", value_parser = exe_name::checked)]
    exe_name: Option<String>,
    /// The CPU that its commands build for unless told otherwise
    #[arg(long, value_enum, default_value_t)]
    cpu: Cpu,
    /// Start a video driver instead, with a program to try it
    #[arg(long)]
    driver: bool,
    /// Use the move2vid in this folder instead
    #[arg(long, value_name = "FOLDER")]
    library: Option<PathBuf>,
}

impl New {
    pub fn run(self) -> Result<()> {
        let folder = path::absolute(&self.path)?;
        let name = self
            .name
            .unwrap_or_else(|| name_for(&folder.file_name().unwrap_or_default().to_string_lossy()));
        check_name(&name)?;
        let file = self.exe_name.unwrap_or_else(|| exe_name::suggested(&name));
        if folder.exists() {
            let entries = fs::read_dir(&folder)
                .with_context(|| format!("cannot use {}", folder.display()))?;
            let is_empty = entries
                .flatten()
                .all(|entry| entry.file_name() == ".git" || entry.file_name() == ".DS_Store");
            ensure!(is_empty, "{} is not empty", folder.display());
        }
        let source = match self.library {
            Some(library) => {
                ensure!(is_library(&library), "move2vid is not in {}", library.display());
                Source::Folder(path::absolute(library)?)
            }
            None => Source::of_this_tool()?,
        };

        let value = |key: &str| match key {
            "name" => name.clone(),
            "cpu" => self.cpu.to_string(),
            "rust" => RUST_VERSION.into(),
            "library" => source.dependency(),
            "kit" => source.kit_dependency(),
            "file" => file.clone(),
            "random" => format!("{:08x}", RandomState::new().hash_one(()) as u32),
            _ => source.patches(),
        };
        let (files, next): (&[_], _) =
            if self.driver { (&DRIVER_FILES, "driver") } else { (&FILES, "run") };
        for (file, template) in files {
            // Every second piece is a key, and what is put in is not read again.
            let pieces = template.split("@@").enumerate();
            let text: String = pieces
                .map(|(at, piece)| if at % 2 == 0 { piece.into() } else { value(piece) })
                .collect();
            crate::files::replace(&folder.join(file), text.as_bytes())?;
        }
        if let Some(text) = source.lock_file(&name) {
            crate::files::replace(&folder.join("Cargo.lock"), text.as_bytes())?;
        }
        terminal::status(
            "Created",
            format!("`{name}` in {}; try `cargo dos {next}` there", folder.display()),
        );
        if !file.eq_ignore_ascii_case(&name) {
            let extension = if self.driver { "RVD" } else { "EXE" };
            let advice =
                format!("its file {file}.{extension}; `exe-name` in Cargo.toml changes that");
            terminal::status("Named", advice);
        }
        if let Some(missing) = needs::missing_for_running() {
            terminal::warn(missing);
        }
        Ok(())
    }
}

/// The ASCII words of a folder's name.
fn name_for(folder: &str) -> String {
    let words = folder.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

fn check_name(name: &str) -> Result<()> {
    let is_legal = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    ensure!(
        name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.chars().all(is_legal),
        "`{name}` cannot name a package: use --name, with a letter and then letters, digits, - or _"
    );
    let is_free = !TAKEN.contains(&name) && is_dos_name(&name[..name.len().min(8)]);
    ensure!(
        is_free,
        "Rust or DOS has its own use for the name `{name}`: choose another with --name"
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_suit_both_cargo_and_dos() {
        assert_eq!(name_for("Zoë's \"big\" game_2"), "Zo-s-big-game_2");
        assert!(check_name("space-raiders").is_ok());
        for name in ["", "3d", "a b", "a\"", "con", "LPT1", "move2vid"] {
            assert!(check_name(name).unwrap_err().to_string().contains("--name"), "{name}");
        }
    }
}
