//! The host's side of asm/monitor.asm, by which a debugger controls a launched program.

use anyhow::{Context, Result, bail, ensure};
use std::{
    io::{ErrorKind, Read, Write},
    net::{Ipv4Addr, TcpListener, TcpStream},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

const POLL: Duration = Duration::from_millis(10);

const EXITED: u8 = 4;
const PROTECTED: u8 = 0x80;
const READ: u8 = b'R';
const WRITE: u8 = b'W';
const RESUME: u8 = b'G';
const INTERRUPT: u8 = b'!';

/// A null-modem cable from the emulator's COM2. The emulator connects to a port of 127.0.0.1.
#[derive(Clone, Debug)]
pub struct Cable {
    listener: Arc<TcpListener>,
    port: u16,
    is_cut: Arc<AtomicBool>,
}

impl Cable {
    /// A cable that waits on a free port.
    pub fn new() -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let port = listener.local_addr()?.port();
        Ok(Self { listener: listener.into(), port, is_cut: Arc::default() })
    }

    pub(crate) fn port(&self) -> u16 {
        self.port
    }

    /// Ends the launch that has this cable, and any wait for it.
    pub fn cut(&self) {
        self.is_cut.store(true, Ordering::Relaxed);
    }

    /// Whether [`cut`](Self::cut) has been called, on any clone.
    pub fn is_cut(&self) -> bool {
        self.is_cut.load(Ordering::Relaxed)
    }

    /// Waits for the emulator. Gives `None` if the cable is cut first.
    pub fn connect(&self) -> Result<Option<Monitor>> {
        let stream = Self::accept(&self.listener, || self.is_cut())?;
        Ok(stream.map(|stream| Monitor { stream, layout: &REAL }))
    }

    /// Waits for one connection to `listener`, until `gives_up` says otherwise.
    pub fn accept(
        listener: &TcpListener,
        mut gives_up: impl FnMut() -> bool,
    ) -> Result<Option<TcpStream>> {
        listener.set_nonblocking(true)?;
        while !gives_up() {
            match listener.accept() {
                Err(error) if error.kind() == ErrorKind::WouldBlock => thread::sleep(POLL),
                accepted => {
                    let stream = accepted?.0;
                    stream.set_nonblocking(false)?;
                    stream.set_nodelay(true)?;
                    return Ok(Some(stream));
                }
            }
        }
        Ok(None)
    }
}

/// A program's registers, in the order of the x86's own numbers and of GDB's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Registers(pub [u32; 16]);

#[allow(missing_docs, reason = "each is the index of the register that it names")]
impl Registers {
    pub const AX: usize = 0;
    pub const CX: usize = 1;
    pub const DX: usize = 2;
    pub const BX: usize = 3;
    pub const SP: usize = 4;
    pub const BP: usize = 5;
    pub const SI: usize = 6;
    pub const DI: usize = 7;
    pub const IP: usize = 8;
    pub const FLAGS: usize = 9;
    pub const CS: usize = 10;
    pub const SS: usize = 11;
    pub const DS: usize = 12;
    pub const ES: usize = 13;
    pub const FS: usize = 14;
}

/// The registers on the monitor's stack from the top, each with its bytes.
type Layout = [(usize, usize)];
type R = Registers;

#[rustfmt::skip]
const REAL: [(usize, usize); 14] = [
    (R::SP, 2), (R::SS, 2), (R::ES, 2), (R::DS, 2), (R::DI, 2), (R::SI, 2), (R::BP, 2),
    (R::BX, 2), (R::DX, 2), (R::CX, 2), (R::AX, 2), (R::IP, 2), (R::CS, 2), (R::FLAGS, 2),
];
/// The first SP is the monitor's own, which POPAD ignores.
#[rustfmt::skip]
const IN_PROTECTED_MODE: [(usize, usize); 15] = [
    (R::FS, 2), (R::DS, 2), (R::DI, 4), (R::SI, 4), (R::BP, 4), (R::SP, 4), (R::BX, 4), (R::DX, 4),
    (R::CX, 4), (R::AX, 4), (R::IP, 4), (R::CS, 4), (R::FLAGS, 4), (R::SP, 4), (R::SS, 4),
];

/// Why a program has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The trap flag was set.
    Stepped,
    /// It has run an INT 3, and is just after it.
    Breakpoint,
    /// [`Monitor::interrupt`] asked for it.
    Interrupted,
}

/// What a running program has come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// It waits for [`Monitor::resume`].
    Stopped(Cause, Registers),
    /// It has ended with this code.
    Exited(u8),
    /// The emulator has ended.
    Gone,
}

/// The monitor in a running emulator.
#[derive(Debug)]
pub struct Monitor {
    stream: TcpStream,
    /// That of the last stop.
    layout: &'static Layout,
}

impl Monitor {
    /// A read must not cross a multiple of this many bytes.
    pub const BLOCK_BYTES: u32 = 128;

    /// Waits a moment for the running program.
    pub fn poll(&mut self) -> Result<Option<Event>> {
        self.stream.set_read_timeout(Some(POLL))?;
        let peeked = self.stream.peek(&mut [0]).map_err(|error| error.kind());
        self.stream.set_read_timeout(None)?;
        match peeked {
            Err(ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted) => {
                return Ok(None);
            }
            Ok(0) | Err(_) => return Ok(Some(Event::Gone)),
            Ok(_) => {}
        }
        let kind = self.receive(1)?[0];
        let cause = match kind & !PROTECTED {
            1 => Cause::Stepped,
            2 => Cause::Breakpoint,
            3 => Cause::Interrupted,
            EXITED => {
                let code = self.receive(1)?[0];
                self.send(&[RESUME])?;
                return Ok(Some(Event::Exited(code)));
            }
            _ => bail!("the program has written to COM2, which the debugger needs"),
        };
        self.layout = if kind & PROTECTED == 0 { &REAL } else { &IN_PROTECTED_MODE };
        let mut registers = Registers::default();
        for &(index, bytes) in self.layout {
            let bytes = self.receive(bytes)?;
            registers.0[index] = bytes.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte));
        }
        registers.0[R::CS..].iter_mut().for_each(|selector| *selector &= 0xFFFF);
        Ok(Some(Event::Stopped(cause, registers)))
    }

    /// Asks the running program to stop, which it does once it has interrupts on. If a 386 program
    /// is in real mode, it stops as after a step when it is back.
    pub fn interrupt(&mut self) -> Result<()> {
        self.send(&[INTERRUPT])
    }

    /// Lets the stopped program go on. In real mode it keeps its own SS and SP.
    pub fn resume(&mut self, registers: &Registers) -> Result<()> {
        let field = |&(index, bytes): &(usize, usize)| {
            registers.0[index].to_le_bytes().into_iter().take(bytes)
        };
        self.send(&[vec![RESUME], self.layout.iter().flat_map(field).collect()].concat())
    }

    /// Reads at a segment or selector and an offset. Gives `None` if there is no memory.
    pub fn read(&mut self, at: (u16, u32), bytes: usize) -> Result<Option<Vec<u8>>> {
        let room = Self::BLOCK_BYTES - at.1 % Self::BLOCK_BYTES;
        ensure!((1..=room as usize).contains(&bytes), "a read must stay within one block");
        self.access(READ, at, bytes as u8, 0)
    }

    /// Writes a byte, and gives the one that was there, or `None` if there is no memory.
    pub fn replace(&mut self, at: (u16, u32), byte: u8) -> Result<Option<u8>> {
        Ok(self.access(WRITE, at, 1, byte)?.map(|old| old[0]))
    }

    fn access(
        &mut self,
        command: u8,
        at: (u16, u32),
        count: u8,
        value: u8,
    ) -> Result<Option<Vec<u8>>> {
        let (segment, offset) = (at.0.to_le_bytes(), at.1.to_le_bytes());
        self.send(&[&[command][..], &segment, &offset, &[count, value]].concat())?;
        let is_there = self.receive(1)? == [0];
        is_there.then(|| self.receive(count.into())).transpose()
    }

    fn send(&mut self, bytes: &[u8]) -> Result<()> {
        self.stream.write_all(bytes).context("the emulator has ended")
    }

    fn receive(&mut self, count: usize) -> Result<Vec<u8>> {
        let mut bytes = vec![0; count];
        self.stream.read_exact(&mut bytes).context("the emulator has ended")?;
        Ok(bytes)
    }
}
