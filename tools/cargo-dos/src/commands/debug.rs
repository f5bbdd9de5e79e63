//! `cargo dos debug`.

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitCode};
use std::{env, thread};

use anyhow::{Context, Result};
use cargo_dos::debug::Debuggee;
use cargo_dos::{Cpu, Program};
use dosbox::{Cable, Launch};

use super::run::Run;
use crate::selection::{Profile, Selected};
use crate::{files, terminal};

const USUAL_PORT: u16 = 1234;

/// Run a program under GDB
///
/// The program starts stopped, and ends when GDB leaves. GDB is `gdb-multiarch` or `gdb`, or what
/// the variable GDB names. There is no time-out.
#[derive(clap::Args)]
pub struct Debug {
    /// Start no GDB, but wait for one, such as an editor's
    #[arg(long)]
    wait: bool,
    /// The port of 127.0.0.1 for GDB, or 0 for any that is free [default: 1234 with --wait]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// A command for GDB to start with, as in --ex "break main.rs:20"; it may be repeated
    #[arg(long, value_name = "COMMAND", conflicts_with = "wait")]
    ex: Vec<String>,
    /// Keep the 8086's code segments this small, to test what large programs rely on
    #[arg(long, hide = true, value_name = "N")]
    segment_bytes: Option<u32>,
    #[command(flatten)]
    run: Run,
}

impl Debug {
    pub fn run(self) -> Result<ExitCode> {
        let gdb = (!self.wait).then(find_gdb).transpose()?;
        let port = self.port.unwrap_or(if self.wait { USUAL_PORT } else { 0 });
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen on port {port}; choose another with --port"))?;
        let mut job =
            self.run.build_with(Profile::Dev, |selected| build(selected, self.segment_bytes))?;
        job.pc.allow_probe();
        job.pc.is_endless = true;
        if gdb.is_some() {
            leave_ctrl_c_to_gdb();
        }

        let (exe, cable) = (job.program.exe.clone(), Cable::new()?);
        let name = exe.file_name().unwrap_or_default().to_string_lossy();
        let patched = Debuggee::open(&exe)?.exe();
        let (is_quiet, setup) = (job.selected.is_quiet, setup(job.pc.cpu));
        let server =
            Bridge { flags: &self, gdb, setup, listener, exe: &exe, cable: &cable, is_quiet };
        thread::scope(|scope| {
            let server = scope.spawn(|| server.run());
            let ran = self.run.launch(&mut job, |machine, launch| {
                (machine.file(&name, patched), Launch { debugger: Some(cable.clone()), ..launch })
            });
            cable.cut();
            let served = server.join().expect("the server does not panic");
            let (code, _) = ran?;
            served.map(|()| code.into())
        })
    }
}

/// Builds the project's own packages with their variables, apart from the EXE that ships.
fn build(selected: &mut Selected, segment_bytes: Option<u32>) -> Result<Program> {
    // The 8086's back end takes only optimised code.
    let is_plain = selected.profile == "dev" && selected.settings.cpu != Cpu::I8086;
    let settings = ["debug=true"].into_iter().chain(is_plain.then_some("opt-level=0"));
    for package in selected.workspace.metadata().workspace_packages() {
        let profile = format!("profile.{}.package.'{}'", selected.profile, package.name);
        selected.arguments.extend(settings.clone().map(|it| format!("--config={profile}.{it}")));
    }
    selected.workspace = selected.workspace.for_debugger();
    if let Some(bytes) = segment_bytes {
        selected.workspace = selected.workspace.with_code_segments_of(bytes);
    }
    selected.build_one_into(Some(&selected.work_folder("debugger")))
}

/// The commands that GDB needs before it connects.
fn setup(cpu: Cpu) -> Vec<&'static str> {
    // The emulator has no debug registers, so GDB must watch a variable by stepping.
    let always = ["set can-use-hw-watchpoints 0"].into_iter();
    always.chain((cpu == Cpu::I8086).then_some("set architecture i8086")).collect()
}

fn find_gdb() -> Result<PathBuf> {
    let named = env::var_os("GDB").filter(|name| !name.is_empty()).map(PathBuf::from);
    let found =
        named.or_else(|| ["gdb-multiarch", "gdb"].into_iter().find_map(find_tools::on_path));
    found.context("GDB is not installed: install it, name it in GDB, or use --wait")
}

/// The terminal sends Ctrl-C to this program and the emulator too. GDB sets its own handler.
fn leave_ctrl_c_to_gdb() {
    // SAFETY: ignoring a signal runs no handler.
    unsafe { libc::signal(libc::SIGINT, libc::SIG_IGN) };
}

/// What stands between GDB and the emulator.
struct Bridge<'a> {
    flags: &'a Debug,
    /// The GDB to start, if any.
    gdb: Option<PathBuf>,
    setup: Vec<&'static str>,
    listener: TcpListener,
    exe: &'a Path,
    cable: &'a Cable,
    is_quiet: bool,
}

impl Bridge<'_> {
    /// Returns once GDB has gone. It ends the run, unless the program is ending by itself.
    fn run(&self) -> Result<()> {
        let mut gdb = None;
        let has_ended = self.serve(&mut gdb);
        if !matches!(has_ended, Ok(true)) {
            self.cable.cut();
        }
        gdb.as_mut().map(Child::wait).transpose()?;
        has_ended.map(drop)
    }

    /// Gives whether the program has ended.
    fn serve(&self, child: &mut Option<Child>) -> Result<bool> {
        let subject = Debuggee::open(self.exe)?;
        let Some(session) = subject.start(self.cable)? else { return Ok(true) };
        let (symbols, address) = (self.exe.with_extension("SYM"), self.listener.local_addr()?);
        files::replace(&symbols, &session.symbol_file()?)?;
        if !self.is_quiet || self.flags.wait {
            self.explain(&symbols, address);
        }
        if let Some(gdb) = &self.gdb {
            let connect = [format!("target remote {address}")];
            let commands = connect.iter().chain(&self.flags.ex).map(String::as_str);
            let commands = self.setup.iter().copied().chain(commands).flat_map(|it| ["-ex", it]);
            let started = Command::new(gdb).arg("-quiet").args(commands).arg(&symbols).spawn();
            *child = Some(started.with_context(|| format!("cannot run {}", gdb.display()))?);
        }
        let mut has_left = || child.as_mut().is_some_and(|it| !matches!(it.try_wait(), Ok(None)));
        let connection = Cable::accept(&self.listener, || self.cable.is_cut() || has_left())?;
        connection.map_or(Ok(false), |connection| session.serve(connection))
    }

    /// Prints the settings for an editor.
    fn explain(&self, symbols: &Path, address: SocketAddr) {
        let port = if self.flags.wait { address.port() } else { USUAL_PORT };
        let settings = serde_json::json!({
            "name": "DOS",
            "type": "cppdbg",
            "request": "launch",
            "cwd": "${workspaceFolder}",
            "program": symbols.to_string_lossy(),
            "MIMode": "gdb",
            "miDebuggerServerAddress": SocketAddr::new(address.ip(), port),
            "setupCommands": Vec::from_iter(self.setup.iter().map(|text| serde_json::json!({ "text": text }))),
        });
        let how = if self.flags.wait { "" } else { "add --wait, and " };
        terminal::note(format_args!("for an editor, {how}use this in launch.json:\n{settings}"));
        if self.flags.wait {
            terminal::status(
                "Waiting",
                format_args!("for GDB on {address}, with {}", symbols.display()),
            );
        }
    }
}
