//! The debugger: a server for GDB, which controls a program through the harness's monitor.

mod memory;
mod process;
mod protocol;
mod symbols;

use std::net::TcpStream;
use std::path::Path;

use anyhow::Result;
use dosbox::Cable;

use crate::Symbols;
use crate::code::MachineCode;
use process::Process;

/// A program that is to be debugged.
pub struct Debuggee {
    code: MachineCode,
    /// The ELF file from the build.
    elf: Vec<u8>,
    symbols: Symbols,
}

impl Debuggee {
    /// Reads `exe` and the symbols that the build left beside it.
    pub fn open(exe: &Path) -> Result<Self> {
        let (symbols, code) = (Symbols::of(exe)?, MachineCode::read(exe)?);
        let elf = std::fs::read(crate::symbols::path_for(exe, crate::symbols::ELF))?;
        Ok(Self { code, elf, symbols })
    }

    /// The EXE to run: the same, but for a breakpoint at its first instruction.
    pub fn exe(&self) -> Vec<u8> {
        self.code.exe_with_breakpoints([self.code.entry])
    }

    /// Waits until [`exe`](Self::exe) has been loaded. Gives `None` if the run ends first.
    pub fn start(&self, cable: &Cable) -> Result<Option<Session<'_>>> {
        let Some(monitor) = cable.connect()? else { return Ok(None) };
        Ok(Process::start(&self.code, monitor)?.map(|process| Session { subject: self, process }))
    }
}

/// A program that has been loaded, and is stopped.
pub struct Session<'a> {
    subject: &'a Debuggee,
    process: Process<'a>,
}

impl Session<'_> {
    /// The ELF file for GDB, with the addresses at which the program now lies.
    pub fn symbol_file(&self) -> Result<Vec<u8>> {
        let (Debuggee { code, elf, symbols }, base) = (self.subject, self.process.memory.code_base);
        match code.elf {
            Some(_) => symbols::for_386(code, elf, base),
            None => symbols::for_8086(code, elf, symbols, base),
        }
    }

    /// Serves GDB until it leaves or the program ends. Gives whether the program has ended.
    pub fn serve(self, gdb: TcpStream) -> Result<bool> {
        protocol::serve(self.process, gdb)
    }
}
