//! GDB's remote protocol, by way of `gdbstub`.

use std::net::TcpStream;

use anyhow::{Error, Result, anyhow};
use dosbox::Registers;
use gdbstub::arch::{self, Arch};
use gdbstub::common::Signal;
use gdbstub::conn::ConnectionExt;
use gdbstub::stub::run_blocking::{BlockingEventLoop, Event, WaitForStopReasonError};
use gdbstub::stub::{DisconnectReason, GdbStub, SingleThreadStopReason};
use gdbstub::target::ext::base::BaseOps;
use gdbstub::target::ext::base::singlethread::{
    SingleThreadBase, SingleThreadResume, SingleThreadResumeOps, SingleThreadSingleStep,
    SingleThreadSingleStepOps,
};
use gdbstub::target::ext::breakpoints::{
    Breakpoints, BreakpointsOps, SwBreakpoint, SwBreakpointOps,
};
use gdbstub::target::{Target, TargetError, TargetResult};

use super::process::{Process, Stop};

/// Gives whether the program has ended.
pub fn serve(process: Process, gdb: TcpStream) -> Result<bool> {
    if process.memory.is_real() {
        Server::<true>(process).run(gdb)
    } else {
        Server::<false>(process).run(gdb)
    }
}

struct Server<'a, const IS_REAL: bool>(Process<'a>);

impl<const IS_REAL: bool> Server<'_, IS_REAL> {
    fn run(mut self, mut gdb: TcpStream) -> Result<bool> {
        match GdbStub::new(gdb.try_clone()?).run_blocking::<Self>(&mut self) {
            Ok(DisconnectReason::Disconnect) => Ok(false),
            Ok(DisconnectReason::Kill) => {
                // `gdbstub` gives no answer, which GDB would report as an error. It may have gone.
                let _ = gdbstub::conn::Connection::write_all(&mut gdb, b"$OK#9a");
                Ok(false)
            }
            Ok(_) => Ok(true),
            Err(error) if error.is_connection_error() => Ok(false),
            Err(error) => {
                let text = anyhow!("cannot serve GDB: {error}");
                Err(error.into_target_error().unwrap_or(text))
            }
        }
    }

    fn reason(stop: Stop) -> SingleThreadStopReason<u32> {
        let signal = SingleThreadStopReason::Signal;
        match stop {
            Stop::Stepped => SingleThreadStopReason::DoneStep,
            Stop::Breakpoint => SingleThreadStopReason::SwBreak(()),
            Stop::Interrupted => signal(Signal::SIGINT),
            Stop::Panic => signal(Signal::SIGABRT),
            Stop::Fault(0) => signal(Signal::SIGFPE),
            Stop::Fault(3) => signal(Signal::SIGTRAP),
            Stop::Fault(6) => signal(if IS_REAL { Signal::SIGABRT } else { Signal::SIGILL }),
            Stop::Fault(_) => signal(Signal::SIGSEGV),
            Stop::Exited(code) => SingleThreadStopReason::Exited(code),
            Stop::Gone => SingleThreadStopReason::Terminated(Signal::SIGKILL),
        }
    }
}

/// GDB gives the 8086 the registers of a 386, and changes only how it disassembles.
enum X86<const IS_REAL: bool> {}

impl<const IS_REAL: bool> Arch for X86<IS_REAL> {
    type Usize = u32;
    type Registers = CoreRegisters;
    type BreakpointKind = usize;
    type RegId = ();

    fn target_description_xml() -> Option<&'static str> {
        Some(match IS_REAL {
            true => "<target><architecture>i8086</architecture><osabi>none</osabi></target>",
            false => "<target><architecture>i386</architecture><osabi>none</osabi></target>",
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
struct CoreRegisters(Registers);

impl arch::Registers for CoreRegisters {
    type ProgramCounter = u32;

    fn pc(&self) -> u32 {
        self.0.0[Registers::IP]
    }

    fn gdb_serialize(&self, write_byte: impl FnMut(Option<u8>)) {
        self.0.0.into_iter().flat_map(u32::to_le_bytes).map(Some).for_each(write_byte);
    }

    fn gdb_deserialize(&mut self, bytes: &[u8]) -> Result<(), ()> {
        self.0.0 = bytes.as_chunks().0.first_chunk().ok_or(())?.map(u32::from_le_bytes);
        Ok(())
    }
}

impl<const IS_REAL: bool> Target for Server<'_, IS_REAL> {
    type Arch = X86<IS_REAL>;
    type Error = Error;

    fn base_ops(&mut self) -> BaseOps<'_, Self::Arch, Error> {
        BaseOps::SingleThread(self)
    }

    fn support_breakpoints(&mut self) -> Option<BreakpointsOps<'_, Self>> {
        Some(self)
    }
}

impl<const IS_REAL: bool> SingleThreadBase for Server<'_, IS_REAL> {
    fn read_registers(&mut self, registers: &mut CoreRegisters) -> TargetResult<(), Self> {
        registers.0 = self.0.registers();
        Ok(())
    }

    fn write_registers(&mut self, registers: &CoreRegisters) -> TargetResult<(), Self> {
        self.0.set_registers(&registers.0).then_some(()).ok_or(TargetError::NonFatal)
    }

    fn read_addrs(&mut self, address: u32, data: &mut [u8]) -> TargetResult<usize, Self> {
        let bytes = self.0.read(address, data.len()).map_err(TargetError::Fatal)?;
        data[..bytes.len()].copy_from_slice(&bytes);
        Some(bytes.len()).filter(|count| *count > 0).ok_or(TargetError::NonFatal)
    }

    fn write_addrs(&mut self, address: u32, data: &[u8]) -> TargetResult<(), Self> {
        for (at, byte) in (address..=u32::MAX).zip(data) {
            let old = self.0.memory.replace(at, *byte).map_err(TargetError::Fatal)?;
            old.ok_or(TargetError::NonFatal)?;
        }
        Ok(())
    }

    fn support_resume(&mut self) -> Option<SingleThreadResumeOps<'_, Self>> {
        Some(self)
    }
}

// After a crash the program is on its way out already, so it needs no signal.
impl<const IS_REAL: bool> SingleThreadResume for Server<'_, IS_REAL> {
    fn resume(&mut self, _: Option<Signal>) -> Result<()> {
        self.0.run()
    }

    fn support_single_step(&mut self) -> Option<SingleThreadSingleStepOps<'_, Self>> {
        Some(self)
    }
}

impl<const IS_REAL: bool> SingleThreadSingleStep for Server<'_, IS_REAL> {
    fn step(&mut self, _: Option<Signal>) -> Result<()> {
        self.0.step()
    }
}

impl<const IS_REAL: bool> Breakpoints for Server<'_, IS_REAL> {
    fn support_sw_breakpoint(&mut self) -> Option<SwBreakpointOps<'_, Self>> {
        Some(self)
    }
}

impl<const IS_REAL: bool> SwBreakpoint for Server<'_, IS_REAL> {
    fn add_sw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        self.0.add_breakpoint(address).map_err(TargetError::Fatal)
    }

    fn remove_sw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        self.0.remove_breakpoint(address).map(|()| true).map_err(TargetError::Fatal)
    }
}

impl<const IS_REAL: bool> BlockingEventLoop for Server<'_, IS_REAL> {
    type Target = Self;
    type Connection = TcpStream;
    type StopReason = SingleThreadStopReason<u32>;

    fn wait_for_stop_reason(
        server: &mut Self,
        gdb: &mut TcpStream,
    ) -> Result<Event<Self::StopReason>, WaitForStopReasonError<Error, std::io::Error>> {
        loop {
            if ConnectionExt::peek(gdb).map_err(WaitForStopReasonError::Connection)?.is_some() {
                return gdb
                    .read()
                    .map(Event::IncomingData)
                    .map_err(WaitForStopReasonError::Connection);
            }
            if let Some(stop) = server.0.poll().map_err(WaitForStopReasonError::Target)? {
                return Ok(Event::TargetStopped(Self::reason(stop)));
            }
        }
    }

    fn on_interrupt(server: &mut Self) -> Result<Option<Self::StopReason>> {
        server.0.interrupt();
        Ok(None)
    }
}
