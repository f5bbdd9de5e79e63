//! Running cargo for the DOS target.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, Message, Metadata, MetadataCommand};

use crate::assets::Assets;
use crate::real_mode::Linker;
use crate::settings::Settings;
use crate::standard_library::StandardLibrary;
use crate::{Cpu, exe, instructions, opt_level, rustc_wrapper, stack, symbols};

pub(crate) const JSON_MESSAGES: &str = "--message-format=json-render-diagnostics";
const CARGO_FLAGS: [&str; 4] = [
    "-Zjson-target-spec",
    "-Zprofile-rustflags",
    "-Ztrim-paths",
    // This makes cargo notice when `core` has been built anew.
    "-Zbinary-dep-depinfo",
];

/// A DOS program that has been built.
#[derive(Clone, Debug)]
pub struct Program {
    /// The name of the program's cargo target.
    pub name: String,
    /// Whether the program's cargo target is an example.
    pub is_example: bool,
    /// The EXE file, to ship.
    pub exe: PathBuf,
    /// The ELF file that the EXE was made from, which has the symbols.
    pub elf: PathBuf,
    /// The asset files that go beside the EXE.
    pub asset_files: Vec<PathBuf>,
}

impl Program {
    /// Copies the EXE, its assets and its symbols into `folder`, and gives the new EXE's path.
    pub fn copy_to(&self, folder: &Path) -> Result<PathBuf> {
        let exe = folder.join(self.exe.file_name().unwrap_or_default());
        write_if_changed(&exe, &fs::read(&self.exe)?)?;
        for file in &self.asset_files {
            write_if_changed(&folder.join(file.file_name().unwrap_or_default()), &fs::read(file)?)?;
        }
        for kind in symbols::KINDS {
            let kept = symbols::path_for(&self.exe, kind);
            if kept.exists() {
                write_if_changed(&symbols::path_for(&exe, kind), &fs::read(kept)?)?;
            }
        }
        Ok(exe)
    }
}

/// A cargo workspace that has move2vid in it, or among its dependencies.
#[derive(Clone, Debug)]
pub struct Workspace {
    folder: PathBuf,
    library: PathBuf,
    metadata: Arc<Metadata>,
    cpu: Cpu,
    pub(crate) segment_bytes: Option<u32>,
    pub(crate) is_for_debugger: bool,
}

impl Workspace {
    /// The workspace that cargo would find from `folder`.
    pub fn around(folder: &Path) -> Result<Self> {
        Self::with_flags(folder, &[])
    }

    /// The workspace that cargo would find from `folder`, with `flags` such as `--offline` passed
    /// to `cargo metadata`.
    pub fn with_flags(folder: &Path, flags: &[String]) -> Result<Self> {
        let metadata = MetadataCommand::new().current_dir(folder).other_options(flags).exec()?;
        let library = metadata.packages.iter().find(|package| package.name == "move2vid");
        let library = library.and_then(|package| package.manifest_path.parent());
        let library = library.context("this project does not depend on move2vid")?.into();
        Ok(Self {
            folder: folder.into(),
            library,
            metadata: metadata.into(),
            cpu: Cpu::I386,
            segment_bytes: None,
            is_for_debugger: false,
        })
    }

    /// A copy of this workspace that builds for `cpu`. The default is the 386.
    #[must_use]
    pub fn for_cpu(&self, cpu: Cpu) -> Self {
        Self { cpu, ..self.clone() }
    }

    /// A copy of this workspace that keeps the 8086's code segments to `bytes`, so that a small
    /// program can test what large ones rely on.
    #[must_use]
    pub fn with_code_segments_of(&self, bytes: u32) -> Self {
        Self { segment_bytes: Some(bytes), ..self.clone() }
    }

    /// A copy of this workspace whose 8086 functions share no code, so that a breakpoint stops only
    /// at its own line.
    #[must_use]
    pub fn for_debugger(&self) -> Self {
        Self { is_for_debugger: true, ..self.clone() }
    }

    pub(crate) fn cpu(&self) -> Cpu {
        self.cpu
    }

    /// Where cargo runs, which decides the toolchain.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The folder of the move2vid package.
    pub fn library(&self) -> &Path {
        &self.library
    }

    /// Cargo's `target` folder.
    pub fn target_folder(&self) -> &Path {
        self.metadata.target_directory.as_std_path()
    }

    /// What cargo says of the packages.
    pub fn metadata(&self) -> &Metadata {
        &self.metadata
    }

    /// A cargo command for the host.
    pub fn host_cargo(&self, subcommand: &str) -> Command {
        let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        command.current_dir(&self.folder).arg(subcommand);
        command
    }

    /// A cargo command for DOS. The user's first call for a CPU builds `core` and `alloc`.
    pub fn dos_cargo(&self, subcommand: &str) -> Result<Command> {
        let standard_library = StandardLibrary::of(self)?;
        standard_library.provide()?;
        self.cargo_against(&standard_library, subcommand)
    }

    fn cargo_against(&self, library: &StandardLibrary, subcommand: &str) -> Result<Command> {
        let libraries = format!("-Lall={}", library.search_path().display());
        let rustc_flags = [self.cpu.rustc_flags(), &[&libraries]].concat();
        // Unlike RUSTFLAGS, a profile's flags add to the user's own. JSON's lists are TOML's too.
        let rustc_flags = format!("rustflags={}", serde_json::to_string(&rustc_flags)?);
        // Panic messages then name no folder of this computer. Debug information still does.
        let mut settings = vec![&*rustc_flags, "build-override.rustflags=[]", "trim-paths='macro'"];
        // With a `--target`, cargo would give macros and build scripts debug information too.
        settings.push("build-override.debug=false");
        let level = self.code_settings()?.opt_level;
        let level = level.map(|level| format!("opt-level={level}"));
        settings.extend(level.as_deref());

        let mut command = self.host_cargo(subcommand);
        // A stable compiler takes a custom target only so.
        command.env("RUSTC_BOOTSTRAP", "1").args(CARGO_FLAGS);
        // `assets!` records its package's folder, and watches this to be compiled anew after a move.
        command.env("M2V_WORKSPACE", &self.metadata.workspace_root);
        for setting in settings.iter().chain(self.cpu.profile_settings()) {
            command.args(["dev", "release"].map(|it| format!("--config=profile.{it}.{setting}")));
        }
        command.arg("--target");
        command.arg(self.library.join(self.cpu.target_file()));
        rustc_wrapper::add_to(&mut command);
        // Build scripts watch that variable, so a folder shared with host builds would churn.
        command.arg("--target-dir").arg(self.target_folder().join("dos"));
        Ok(command)
    }

    /// The settings for generating code. As with profiles, only the workspace's own manifest counts.
    pub(crate) fn code_settings(&self) -> Result<Settings> {
        let root = self.metadata.workspace_root.join("Cargo.toml");
        let root = self.metadata.packages.iter().find(|package| package.manifest_path == root);
        Settings::read(&self.metadata, root, Some(self.cpu))
    }

    /// Builds the programs that cargo's `arguments` select.
    pub fn build(&self, arguments: &[impl AsRef<str>]) -> Result<Vec<Program>> {
        self.build_by("build", arguments, None)
    }

    /// Builds programs by `cargo build` or `cargo rustc`. Given a `folder`, the EXEs go there,
    /// where nobody takes a special build for the one to ship.
    pub fn build_by(
        &self,
        subcommand: &str,
        arguments: &[impl AsRef<str>],
        folder: Option<&Path>,
    ) -> Result<Vec<Program>> {
        let artifacts = self.compile(subcommand, arguments)?;
        let linker = (self.cpu == Cpu::I8086).then(|| Linker::new(self)).transpose()?;
        let mut programs = Vec::new();
        for artifact in artifacts {
            let Some(elf) = artifact.executable.as_ref().map(PathBuf::from) else { continue };
            // For an integration test, cargo builds the package's programs too.
            if subcommand == "rustc" && !artifact.profile.test {
                continue;
            }
            let is_example = artifact.target.is_example();
            let file = exe::dos_name(&self.file_stem(&artifact)?);
            let name = artifact.target.name;
            let exe = folder.map_or_else(|| elf.with_file_name(&file), |folder| folder.join(&file));
            if let Some(other) = programs.iter().find(|other: &&Program| other.exe == exe) {
                anyhow::bail!("{name} and {} would both be {}", other.name, exe.display());
            }
            let owner = self.metadata.packages.iter().find(|it| it.id == artifact.package_id);
            let stack_kb = Settings::read(&self.metadata, owner, Some(self.cpu))?.stack_kb;
            let (code, elf) =
                package(&elf, &exe, self.cpu, linker.as_ref(), stack::bytes(self.cpu, stack_kb)?)
                    .with_context(|| format!("cannot make an EXE of {name}"))?;
            let assets = Assets::of(&fs::read(&elf)?, &exe, self.cpu)?;
            let asset_files = assets.write_files(&programs)?;
            write_if_changed(&exe, &[code, assets.embedded].concat())?;
            programs.push(Program { name, is_example, exe, elf, asset_files });
        }
        programs.sort_by(|a, b| (a.is_example, &a.name).cmp(&(b.is_example, &b.name)));
        Ok(programs)
    }

    /// The name that the settings give a program's file, or else that of its target.
    pub(crate) fn file_stem(&self, artifact: &Artifact) -> Result<String> {
        let owner = self.metadata.packages.iter().find(|it| it.id == artifact.package_id);
        Settings::read(&self.metadata, owner, Some(self.cpu))?.exe_name.of(artifact, owner)
    }

    /// Runs cargo, and gives what it made.
    pub(crate) fn compile(
        &self,
        subcommand: &str,
        arguments: &[impl AsRef<str>],
    ) -> Result<Vec<Artifact>> {
        let arguments = || arguments.iter().map(AsRef::as_ref);
        let standard_library = StandardLibrary::of(self)?;
        if !standard_library.is_built() {
            // `core` takes one core for a long time, so the others build the macros and build
            // scripts meanwhile. The DOS crates fail for want of `core`, and are built below.
            let mut early = self.cargo_against(&standard_library, subcommand)?;
            early.env("CARGO_BUILD_JOBS", "-1").arg("--keep-going").args(arguments());
            early.stdout(Stdio::null()).stderr(Stdio::null());
            let mut early = early.spawn().context("cannot run cargo")?;
            let provided = standard_library.provide();
            early.wait()?;
            provided?;
        }
        let mut cargo = self.cargo_against(&standard_library, subcommand)?;
        if self.cpu == Cpu::I8086 {
            let mut plan = self.cargo_against(&standard_library, subcommand)?;
            plan.args(opt_level::ONLY_PLAN).args(arguments());
            cargo.args(opt_level::corrections(plan, &self.metadata)?);
        }
        artifacts_of(cargo.arg(JSON_MESSAGES).args(arguments()))
    }
}

/// Runs a cargo command that has [`JSON_MESSAGES`], and gives what it made.
pub(crate) fn artifacts_of(cargo: &mut Command) -> Result<Vec<Artifact>> {
    let mut artifacts = Vec::new();
    let output = cargo.stderr(Stdio::inherit()).output().context("cannot run cargo")?;
    ensure!(output.status.success(), "the build failed");
    for message in Message::parse_stream(&output.stdout[..]) {
        if let Message::CompilerArtifact(artifact) = message? {
            artifacts.push(artifact);
        }
    }
    Ok(artifacts)
}

/// Keeps the symbols of `exe`. Gives its bytes, without assets, and the path of its ELF file.
fn package(
    linked: &Path,
    exe: &Path,
    cpu: Cpu,
    linker: Option<&Linker>,
    stack_bytes: u32,
) -> Result<(Vec<u8>, PathBuf)> {
    let kept = symbols::path_for(exe, symbols::ELF);
    if let Some(linker) = linker {
        return Ok((linker.link(linked, exe, stack_bytes.try_into()?)?, kept));
    }
    let elf = instructions::fit_to(cpu, fs::read(linked)?)?;
    stack::refuse_large_frames(&elf, stack_bytes)?;
    write_if_changed(&kept, &elf)?;
    Ok((exe::from_elf(&elf, stack_bytes)?, kept))
}

/// Leaving an unchanged file alone lets other runs read it meanwhile.
pub(crate) fn write_if_changed(path: &Path, bytes: &[u8]) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    let written =
        fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| fs::write(path, bytes));
    written.with_context(|| format!("cannot write {}", path.display()))
}
