//! The program's memory, as GDB sees it.
//!
//! A 386 program's addresses are GDB's too. For an 8086 program, GDB has three ranges:
//!
//! | From | What is there |
//! |---|---|
//! | 0 | The data segment, so that the program's 16-bit pointers work |
//! | [`REAL_MEMORY`] | The first megabyte, with the code |
//! | [`CALLERS`] | For each place on the stack, the caller whose return address lies there |

use anyhow::Result;
use backend_8086::CROSSINGS;
use dosbox::{Monitor, Registers as R};

use crate::code::MachineCode;

pub const SEGMENT_BYTES: u32 = 0x1_0000;
const REAL_MEMORY: u32 = 0x10_0000;
const CALLERS: u32 = 0x1000_0000;
/// A caller is its stack pointer and then its instruction pointer.
pub const CALLER_BYTES: u32 = 8;

/// The address of the callers of code that returns by a far return, or else within the segment with
/// this index. They are in the order of the places of their return addresses.
pub fn callers_at(segment: usize, is_far: bool) -> u32 {
    CALLERS + if is_far { 0 } else { segment as u32 + 1 } * SEGMENT_BYTES * CALLER_BYTES
}

pub struct Memory<'a> {
    pub monitor: Monitor,
    code: &'a MachineCode,
    /// GDB's address of the start of the code.
    pub code_base: u32,
    /// The data segment, or the 386's flat selector.
    data: u16,
}

impl<'a> Memory<'a> {
    /// `registers` are those at the program's entry.
    pub fn new(monitor: Monitor, code: &'a MachineCode, registers: &R) -> Self {
        let mut memory = Self { monitor, code, code_base: 0, data: registers.0[R::SS] as u16 };
        memory.code_base = memory.pc(registers) - code.entry;
        memory
    }

    pub fn is_real(&self) -> bool {
        self.code.elf.is_none()
    }

    /// GDB's address of the next instruction.
    pub fn pc(&self, R(registers): &R) -> u32 {
        registers[R::IP] + if self.is_real() { REAL_MEMORY + registers[R::CS] * 16 } else { 0 }
    }

    /// GDB's address of the top of the stack.
    pub fn sp(&self, R(registers): &R) -> u32 {
        let is_elsewhere = self.is_real() && registers[R::SS] != u32::from(self.data);
        registers[R::SP] + if is_elsewhere { REAL_MEMORY + registers[R::SS] * 16 } else { 0 }
    }

    /// The offset in the code of `address`, if it is in there.
    pub fn in_code(&self, address: u32) -> Option<u32> {
        address.checked_sub(self.code_base).filter(|offset| *offset < self.code.end())
    }

    /// Whether `address` is in the code by which an 8086's calls pass between segments.
    pub fn is_crossing(&self, address: u32) -> bool {
        self.in_code(address).is_some_and(|offset| self.code.function_at(offset).1 == CROSSINGS)
    }

    /// The segment and offset that the monitor takes for `address`.
    fn locate(&self, address: u32) -> Option<(u16, u32)> {
        if !self.is_real() || address < SEGMENT_BYTES {
            return Some((self.data, address));
        }
        let linear = address.checked_sub(REAL_MEMORY).filter(|linear| *linear < REAL_MEMORY)?;
        Some((((linear / SEGMENT_BYTES) << 12) as u16, linear % SEGMENT_BYTES))
    }

    /// Reads up to `count` bytes: fewer where the memory ends.
    pub fn read(&mut self, address: u32, count: usize) -> Result<Vec<u8>> {
        if self.is_real() && address >= CALLERS {
            let caller = self.caller((address - CALLERS) / CALLER_BYTES)?;
            let bytes = caller.into_iter().flat_map(u32::to_le_bytes);
            return Ok(bytes.skip((address % CALLER_BYTES) as usize).take(count).collect());
        }
        let mut bytes = Vec::new();
        while bytes.len() < count
            && let Some(at) = address.checked_add(bytes.len() as u32).and_then(|at| self.locate(at))
            && let room = (Monitor::BLOCK_BYTES - at.1 % Monitor::BLOCK_BYTES) as usize
            && let Some(block) = self.monitor.read(at, room.min(count - bytes.len()))?
        {
            bytes.extend(block);
        }
        Ok(bytes)
    }

    /// Writes a byte, and gives the one that was there, or `None` if there is no memory.
    pub fn replace(&mut self, address: u32, byte: u8) -> Result<Option<u8>> {
        self.locate(address).map_or(Ok(None), |at| self.monitor.replace(at, byte))
    }

    /// The number that `count` bytes at `address` make.
    pub fn number(&mut self, address: u32, count: usize) -> Result<u32> {
        Ok(self.read(address, count)?.iter().rfold(0, |all, &byte| all << 8 | u32::from(byte)))
    }

    /// The caller with this index. It is never a gate or a thunk, or GDB's `next` would not see that
    /// it has entered a call. DWARF's own rules could not pass over those.
    fn caller(&mut self, index: u32) -> Result<[u32; 2]> {
        let (code, mut slot) = (self.code, index % SEGMENT_BYTES);
        let near = (index / SEGMENT_BYTES).checked_sub(1);
        let mut near = near.and_then(|segment| code.segments.get(segment as usize).copied());
        loop {
            let (segment, sp) = match near {
                Some(start) => (self.code_base + start, slot + 2),
                None => (REAL_MEMORY + self.number(slot + 2, 2)? * 16, slot + 4),
            };
            let pc = segment + self.number(slot, 2)?;
            let call = self.in_code(pc - 1).filter(|_| self.is_crossing(pc - 1));
            let Some(gate) = call.and_then(|call| code.translated_frames(call).next()) else {
                return Ok([sp, pc]);
            };
            slot = sp + u32::from(gate.depth);
            near = (!gate.is_far).then(|| code.segment_at(gate.entry));
        }
    }
}
