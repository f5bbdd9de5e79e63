//! Running, stepping and stopping the program.

use std::collections::BTreeMap;
use std::mem;

use anyhow::Result;
use dosbox::{Cause, Event, Monitor, Registers as R};
use iced_x86::{FlowControl, Instruction, Mnemonic};

use super::memory::Memory;
use crate::code::{BREAKPOINT, MachineCode};
use crate::real_mode::code_offset;

const TRAP_FLAG: u32 = 0x100;
const INTERRUPT_FLAG: u32 = 0x200;
/// A step would fall into the handler of any IRQ that is pending, so it runs with interrupts off.
/// After this many, one lets them in, since the line may be a loop that waits for the timer.
const STEPS_PER_INTERRUPT: u32 = 64;
/// How often Ctrl-C tries to catch the program in its own code, before any other will do.
const TRIES: u32 = 200;

/// Why the program has stopped.
#[derive(Clone, Copy, Debug)]
pub enum Stop {
    Stepped,
    Breakpoint,
    Interrupted,
    Panic,
    /// A CPU exception with this number, or what the library reports as one.
    Fault(u8),
    Exited(u8),
    /// The emulator has ended.
    Gone,
}

/// What a breakpoint is for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Purpose {
    Panic,
    Fault,
    Gdb,
    Step,
}

pub struct Process<'a> {
    pub memory: Memory<'a>,
    code: &'a MachineCode,
    registers: R,
    /// The instruction and stack pointers of a fault's culprit. The program is really further on.
    culprit: Option<[u32; 2]>,
    /// The byte that each breakpoint has replaced. One address can serve several purposes.
    breakpoints: BTreeMap<(u32, Purpose), u8>,
    /// How many steps in a row have been asked for, or 0 if the program is to run freely.
    steps: u32,
    /// The flags that have been cleared for one step.
    held_flags: u32,
    /// The tries that are left, while the user waits for Ctrl-C.
    tries: Option<u32>,
    is_asked_to_stop: bool,
}

impl<'a> Process<'a> {
    /// Waits for the breakpoint at the entry. Gives `None` if the program ends without it.
    pub fn start(code: &'a MachineCode, mut monitor: Monitor) -> Result<Option<Self>> {
        let mut registers = loop {
            match monitor.poll()? {
                Some(Event::Stopped(_, registers)) => break registers,
                Some(_) => return Ok(None),
                None => {}
            }
        };
        registers.0[R::IP] -= 1;
        let mut memory = Memory::new(monitor, code, &registers);
        let base = memory.code_base;
        memory.replace(base + code.entry, code.bytes()[code.entry as usize])?;
        let mut process = Self {
            memory,
            code,
            registers,
            culprit: None,
            breakpoints: BTreeMap::new(),
            steps: 0,
            held_flags: 0,
            tries: None,
            is_asked_to_stop: false,
        };
        let ending = |end| code.functions.iter().find(|it| it.1.ends_with(end)).map(|it| *it.0);
        // The optimiser may have put the panic handler into its caller.
        let panic = ending("rust_begin_unwind").or_else(|| ending("panicking::panic_fmt"));
        let fault = code.named(if code.elf.is_some() { "m2v_after_fault" } else { "m2v_fault" });
        for (offset, purpose) in [(panic, Purpose::Panic), (fault, Purpose::Fault)] {
            offset.map(|offset| process.insert(base + offset, purpose)).transpose()?;
        }
        Ok(Some(process))
    }

    /// The registers, with GDB's addresses in the instruction and stack pointers.
    pub fn registers(&self) -> R {
        let own = [self.memory.pc(&self.registers), self.memory.sp(&self.registers)];
        let mut shown = self.registers;
        [shown.0[R::IP], shown.0[R::SP]] = self.culprit.unwrap_or(own);
        shown
    }

    /// Gives whether the registers could be changed so.
    pub fn set_registers(&mut self, new: &R) -> bool {
        let (old, is_real) = (self.registers(), self.memory.is_real());
        let ip = self.registers.0[R::IP].wrapping_add(new.0[R::IP].wrapping_sub(old.0[R::IP]));
        let is_possible = self.culprit.is_none()
            && new.0[R::CS..] == old.0[R::CS..]
            && (!is_real || new.0[R::SP] == old.0[R::SP] && ip <= 0xFFFF);
        if is_possible {
            self.registers = *new;
            self.registers.0[R::IP] = ip;
        }
        is_possible
    }

    /// Reads memory as it would be without breakpoints.
    pub fn read(&mut self, address: u32, count: usize) -> Result<Vec<u8>> {
        let mut bytes = self.memory.read(address, count)?;
        for (&(at, _), &original) in &self.breakpoints {
            if let Some(byte) = bytes.get_mut(at.wrapping_sub(address) as usize) {
                *byte = original;
            }
        }
        Ok(bytes)
    }

    /// Gives whether there is memory at `address`.
    pub fn add_breakpoint(&mut self, address: u32) -> Result<bool> {
        self.insert(address, Purpose::Gdb)
    }

    pub fn remove_breakpoint(&mut self, address: u32) -> Result<()> {
        self.remove(address, Purpose::Gdb)
    }

    /// The first purpose of the breakpoint at `address`, and the byte that it has replaced.
    fn breakpoint_at(&self, address: u32) -> Option<(Purpose, u8)> {
        let mut all = self.breakpoints.range((address, Purpose::Panic)..=(address, Purpose::Step));
        all.next().map(|(key, original)| (key.1, *original))
    }

    fn insert(&mut self, address: u32, purpose: Purpose) -> Result<bool> {
        let original = match self.breakpoint_at(address) {
            Some((_, original)) => Some(original),
            None => self.memory.replace(address, BREAKPOINT)?,
        };
        self.breakpoints.extend(original.map(|original| ((address, purpose), original)));
        Ok(original.is_some())
    }

    fn remove(&mut self, address: u32, purpose: Purpose) -> Result<()> {
        if let Some(original) = self.breakpoints.remove(&(address, purpose))
            && self.breakpoint_at(address).is_none()
        {
            self.memory.replace(address, original)?;
        }
        Ok(())
    }

    pub fn run(&mut self) -> Result<()> {
        self.steps = 0;
        self.resume()
    }

    pub fn step(&mut self) -> Result<()> {
        self.steps += 1;
        let pc = self.memory.pc(&self.registers);
        let next = self.code.decode(self.memory.in_code(pc).unwrap_or(self.code.end()));
        let is_due = self.steps > STEPS_PER_INTERRUPT && next.flow_control() == FlowControl::Next;
        if is_due || cannot_be_traced(&next) {
            self.steps = 1;
            self.insert(pc + next.len() as u32, Purpose::Step)?;
        } else {
            let flags = &mut self.registers.0[R::FLAGS];
            let sets_flags = matches!(next.mnemonic(), Mnemonic::Iret | Mnemonic::Iretd);
            self.held_flags = if sets_flags { 0 } else { *flags & INTERRUPT_FLAG };
            *flags = *flags & !INTERRUPT_FLAG | TRAP_FLAG;
        }
        self.resume()
    }

    fn resume(&mut self) -> Result<()> {
        self.culprit = None;
        self.memory.monitor.resume(&self.registers)
    }

    /// Has [`poll`](Self::poll) stop the program.
    pub fn interrupt(&mut self) {
        self.tries = Some(TRIES);
    }

    /// Waits a moment for the running program to stop.
    pub fn poll(&mut self) -> Result<Option<Stop>> {
        let stop = match self.memory.monitor.poll()? {
            Some(Event::Stopped(cause, registers)) => self.stopped(cause, registers)?,
            Some(Event::Exited(code)) => Some(Stop::Exited(code)),
            Some(Event::Gone) => Some(Stop::Gone),
            None => {
                if self.tries.is_some() && !mem::replace(&mut self.is_asked_to_stop, true) {
                    self.memory.monitor.interrupt()?;
                }
                None
            }
        };
        self.tries = self.tries.filter(|_| stop.is_none());
        Ok(stop)
    }

    /// Gives the reason for a stop that GDB is to see, and goes on from any other.
    fn stopped(&mut self, cause: Cause, registers: R) -> Result<Option<Stop>> {
        (self.registers, self.is_asked_to_stop) = (registers, false);
        let flags = &mut self.registers.0[R::FLAGS];
        *flags = *flags & !TRAP_FLAG | mem::take(&mut self.held_flags);
        let hit = self.breakpoint_at(self.memory.pc(&registers).wrapping_sub(1));
        let hit = hit.filter(|_| cause == Cause::Breakpoint).map(|(purpose, _)| purpose);
        self.registers.0[R::IP] -= u32::from(hit.is_some());
        let pc = self.memory.pc(&self.registers);
        if let Some(&(at, _)) = self.breakpoints.keys().find(|key| key.1 == Purpose::Step) {
            self.remove(at, Purpose::Step)?;
        }
        match hit {
            Some(Purpose::Gdb) => return Ok(Some(Stop::Breakpoint)),
            Some(Purpose::Panic) => {
                return self.remove(pc, Purpose::Panic).map(|()| Some(Stop::Panic));
            }
            Some(Purpose::Fault) => {
                self.remove(pc, Purpose::Fault)?;
                return self.find_culprit().map(Some);
            }
            None if cause == Cause::Breakpoint => return Ok(Some(Stop::Fault(3))),
            _ => {}
        }
        let is_crossing = self.memory.is_crossing(pc);
        match self.tries {
            Some(0) => return Ok(Some(Stop::Interrupted)),
            Some(_) if self.memory.in_code(pc).is_some() && !is_crossing => {
                return Ok(Some(Stop::Interrupted));
            }
            Some(tries) => self.tries = Some(tries - 1),
            None if self.steps == 0 => {}
            None if is_crossing => return self.step().map(|()| None),
            None => return Ok(Some(Stop::Stepped)),
        }
        self.run().map(|()| None)
    }

    /// Reads the arguments of the library's `m2v_fault(number, address, sp)`.
    fn find_culprit(&mut self) -> Result<Stop> {
        let (memory, R(registers)) = (&mut self.memory, self.registers);
        let [number, pc, sp] = if memory.is_real() {
            let offset = code_offset(registers[R::BX] << 16 | registers[R::DX]);
            [registers[R::AX], memory.code_base + self.code.culprit(offset), registers[R::CX]]
        } else {
            let mut argument = |index: u32| memory.number(registers[R::SP] + 4 * index, 4);
            [argument(0)?, argument(1)?, argument(2)?]
        };
        self.culprit = Some([pc, sp]);
        Ok(Stop::Fault(number as u8))
    }
}

/// Whether a step needs a breakpoint after the instruction: it uses the flags that a step changes,
/// or waits for an interrupt, or would trap at each repetition.
fn cannot_be_traced(next: &Instruction) -> bool {
    use Mnemonic::{Cli, Hlt, Int, Popf, Popfd, Pushf, Pushfd, Sti};
    matches!(next.mnemonic(), Cli | Hlt | Int | Popf | Popfd | Pushf | Pushfd | Sti)
        || next.is_string_instruction() && (next.has_rep_prefix() || next.has_repne_prefix())
}
