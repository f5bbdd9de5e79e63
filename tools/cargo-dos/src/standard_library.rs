//! `core` and `alloc` for the DOS targets, built once for each user.
//!
//! As on the targets that come with Rust, one optimised build serves every project and profile.
//! Its generic code is compiled with the program, and takes that profile's checks.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::build::{JSON_MESSAGES, artifacts_of};
use crate::{Cpu, Workspace, files, terminal};

/// The subfolder with the finished libraries.
const BUILT: &str = "lib";

const MANIFEST: &str = r#"
[package]
name = "empty"
edition = "2024"

[lib]
path = "lib.rs"

[profile.standard]
inherits = "release"

[workspace]
"#;

/// As `--config` flags, these outrank the user's own files and variables.
const PROFILE: [&str; 6] = [
    "codegen-units=1",
    "debug='line-tables-only'",
    "debug-assertions=false",
    "overflow-checks=false",
    "incremental=false",
    "lto=false",
];

/// All that decides what is built. Its hash names the folder.
#[derive(Hash)]
struct LibraryRecipe {
    /// What `rustc -vV` prints.
    compiler: Vec<u8>,
    target_name: String,
    target_contents: Vec<u8>,
    cargo_flags: Vec<String>,
    rustc_flags: Vec<&'static str>,
}

/// The libraries for one workspace's compiler and CPU, which may not have been built yet.
pub struct StandardLibrary<'a> {
    workspace: &'a Workspace,
    recipe: LibraryRecipe,
    folder: PathBuf,
}

impl<'a> StandardLibrary<'a> {
    pub fn of(workspace: &'a Workspace) -> Result<Self> {
        let recipe = LibraryRecipe::of(workspace)?;
        let mut hasher = DefaultHasher::new();
        recipe.hash(&mut hasher);
        let name = format!("std/{}-{:016x}", workspace.cpu(), hasher.finish());
        let is_writable = |folder| {
            fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder)).is_ok()
        };
        let folder = match &find_tools::cache_folder().map(|cache| cache.join(&name)) {
            Some(shared) if shared.join(BUILT).is_dir() || is_writable(shared) => shared.clone(),
            // A user with no cache folder gets a copy in each project.
            _ => workspace.target_folder().join("dos").join(name),
        };
        Ok(Self { workspace, recipe, folder })
    }

    /// The folder in which rustc is to look for them.
    pub fn search_path(&self) -> PathBuf {
        self.folder.join(BUILT)
    }

    pub fn is_built(&self) -> bool {
        self.search_path().is_dir()
    }

    /// Builds them, unless they are there. Of several runs at once, one builds and the rest wait.
    pub fn provide(&self) -> Result<()> {
        let _lock = (!self.is_built()).then(|| files::lock(&self.folder)).transpose()?;
        if self.is_built() {
            return Ok(());
        }
        let what = format!("`core` and `alloc` for the {}", self.workspace.cpu());
        terminal::status("Compiling", format!("{what}, once for all projects"));
        let built = self.recipe.build(self.workspace, &self.folder);
        built.with_context(|| format!("cannot build {what}"))
    }
}

impl LibraryRecipe {
    fn of(workspace: &Workspace) -> Result<Self> {
        let cpu = workspace.cpu();
        let (opt_level, features) =
            if cpu == Cpu::I8086 { ("z", ",optimize_for_size") } else { ("s", "") };
        let mut cargo_flags = vec![
            "-Zbuild-std=core,alloc".to_owned(),
            format!("-Zbuild-std-features=compiler-builtins-mem{features}"),
            format!("--config=profile.standard.opt-level='{opt_level}'"),
        ];
        cargo_flags.extend(PROFILE.map(|setting| format!("--config=profile.standard.{setting}")));
        let target = workspace.library().join(cpu.target_file());
        Ok(Self {
            compiler: ask_rustc(workspace, "-vV")?,
            target_name: cpu.target_file(),
            target_contents: fs::read(&target).with_context(|| target.display().to_string())?,
            cargo_flags,
            // The bitcode is for profiles with LTO, and the machine code for the others.
            rustc_flags: [cpu.rustc_flags(), &["-Cembed-bitcode=yes"]].concat(),
        })
    }

    /// Makes [`BUILT`] in `folder`. It appears in one step, so a build that is cut short leaves none.
    fn build(&self, workspace: &Workspace, folder: &Path) -> Result<()> {
        let project = folder.join("build");
        if project.exists() {
            fs::remove_dir_all(&project)?;
        }
        let staged = project.join(BUILT);
        fs::create_dir_all(&staged)?;
        fs::write(project.join("Cargo.toml"), MANIFEST)?;
        fs::write(project.join("lib.rs"), "#![no_std]")?;
        fs::write(project.join(&self.target_name), &self.target_contents)?;

        // Panics name `core/src/...`, while the debug information keeps the whole path.
        let sysroot = String::from_utf8(ask_rustc(workspace, "--print=sysroot")?)?;
        let sources = Path::new(sysroot.trim()).join("lib/rustlib/src/rust/library");
        let remap = format!("--remap-path-prefix={}=", sources.display());
        let rustc_flags = [&self.rustc_flags[..], &[&remap, "--remap-path-scope=macro"]].concat();

        let mut cargo = workspace.host_cargo("build");
        cargo.env("RUSTC_BOOTSTRAP", "1").env("CARGO_ENCODED_RUSTFLAGS", rustc_flags.join("\x1F"));
        cargo.env("CARGO_BUILD_BUILD_DIR", project.join("target"));
        cargo.arg("-Zjson-target-spec").args(&self.cargo_flags).args([
            JSON_MESSAGES,
            "--quiet",
            "--profile=standard",
        ]);
        for (flag, name) in [
            ("--manifest-path", "Cargo.toml"),
            ("--target", &self.target_name),
            ("--target-dir", "target"),
        ] {
            cargo.arg(flag).arg(project.join(name));
        }
        for artifact in artifacts_of(&mut cargo)? {
            let is_library =
                ["core", "alloc", "compiler_builtins"].contains(&artifact.target.name.as_str());
            let files = artifact.filenames.iter().filter(|file| file.extension() == Some("rlib"));
            for file in files.filter(|_| is_library) {
                fs::copy(file, staged.join(file.file_name().unwrap_or_default()))?;
            }
        }
        fs::rename(staged, folder.join(BUILT))?;
        Ok(fs::remove_dir_all(project)?)
    }
}

/// What the compiler that cargo would use in the workspace prints for `flag`.
fn ask_rustc(workspace: &Workspace, flag: &str) -> Result<Vec<u8>> {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let output = rustc.current_dir(workspace.folder()).arg(flag).output();
    let output = output.context("cannot run rustc")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(output.stdout)
}
