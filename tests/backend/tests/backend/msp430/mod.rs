//! A small MSP430, to count the instructions that the back end's input would execute. It shares
//! no code with the back end.

mod helpers;
mod load;

pub use load::Loaded;

const PC: usize = 0;
const SP: usize = 1;
const SR: usize = 2;
const CARRY: u16 = 1;
const ZERO: u16 = 2;
const NEGATIVE: u16 = 4;
const OVERFLOW: u16 = 0x100;

#[derive(Clone, Copy)]
enum Cell {
    Register(usize),
    Memory(u16),
    Constant(u16),
}

pub struct Cpu {
    program: Loaded,
    registers: [u16; 16],
    pub printed: String,
    /// A call to a helper counts as one.
    pub instructions: u64,
}

impl Cpu {
    pub fn run(program: Loaded) -> Self {
        let mut cpu = Self { registers: [0; 16], printed: String::new(), instructions: 0, program };
        cpu.registers[PC] = cpu.program.entry;
        cpu.push(0);
        while cpu.registers[PC] != 0 {
            if let Some(name) = cpu.program.helpers.get(&cpu.registers[PC]).cloned() {
                cpu.help(&name);
                cpu.registers[PC] = cpu.read(Cell::Memory(cpu.registers[SP]), 0xFFFF);
                cpu.registers[SP] = cpu.registers[SP].wrapping_add(2);
            } else {
                cpu.instructions += 1;
                cpu.step();
            }
        }
        cpu
    }

    fn fetch(&mut self) -> u16 {
        let at = usize::from(self.registers[PC]);
        self.registers[PC] += 2;
        u16::from_le_bytes([self.program.code[at], self.program.code[at + 1]])
    }

    fn push(&mut self, word: u16) {
        self.registers[SP] = self.registers[SP].wrapping_sub(2);
        self.write(Cell::Memory(self.registers[SP]), 0xFFFF, word);
    }

    fn cell(&mut self, register: u16, mode: u16, mask: u16) -> Cell {
        match (usize::from(register & 15), mode & 3) {
            (3, mode) => Cell::Constant([0, 1, 2, 0xFFFF][usize::from(mode)]),
            (SR, 1) => Cell::Memory(self.fetch()),
            (SR, mode @ 2..) => Cell::Constant(1 << mode),
            (PC, 3) => Cell::Constant(self.fetch()),
            (register, 0) => Cell::Register(register),
            (register, 1) => Cell::Memory(self.registers[register].wrapping_add(self.fetch())),
            (register, mode) => {
                let (address, step) = (self.registers[register], mask.count_ones() as u16 / 8);
                self.registers[register] = address.wrapping_add(step * (mode - 2));
                Cell::Memory(address)
            }
        }
    }

    fn read(&self, cell: Cell, mask: u16) -> u16 {
        mask & match cell {
            Cell::Register(register) => self.registers[register],
            Cell::Constant(word) => word,
            Cell::Memory(at) => u16::from_le_bytes(
                [at, at.wrapping_add(1)].map(|at| self.program.data[usize::from(at)]),
            ),
        }
    }

    fn write(&mut self, cell: Cell, mask: u16, word: u16) {
        match cell {
            Cell::Register(register) => self.registers[register] = word & mask,
            Cell::Constant(_) => {}
            Cell::Memory(at) => {
                let bytes = &word.to_le_bytes()[..mask.count_ones() as usize / 8];
                self.program.data[usize::from(at)..][..bytes.len()].copy_from_slice(bytes);
            }
        }
    }

    /// Sets the flags for a result. Without a `carry`, that flag means "not zero".
    fn flags(&mut self, result: u16, mask: u16, carry: Option<bool>, overflow: bool) -> u16 {
        let result = result & mask;
        let states = [
            (CARRY, carry.unwrap_or(result != 0)),
            (ZERO, result == 0),
            (NEGATIVE, result > mask / 2),
            (OVERFLOW, overflow),
        ];
        self.registers[SR] = states.iter().filter(|state| state.1).map(|state| state.0).sum();
        result
    }

    fn add(&mut self, a: u16, b: u16, carry: u32, mask: u16) -> u16 {
        let sum = u32::from(a) + u32::from(b) + carry;
        let overflow = (a ^ sum as u16) & (b ^ sum as u16) & mask > mask / 2;
        self.flags(sum as u16, mask, Some(sum > mask.into()), overflow)
    }

    fn step(&mut self) {
        let code = self.fetch();
        let mask = if code & 0x40 == 0 { 0xFFFF } else { 0xFF };
        match code >> 12 {
            1 => self.unary(code, mask),
            2 | 3 => self.jump(code),
            _ => self.binary(code, mask),
        }
    }

    fn unary(&mut self, code: u16, mask: u16) {
        let cell = self.cell(code, code >> 4, mask);
        let (word, top) = (self.read(cell, mask), mask / 2 + 1);
        let result = match code >> 7 & 7 {
            0 => self.flags(
                word >> 1 | ((self.registers[SR] & CARRY) * top),
                mask,
                Some(word & 1 == 1),
                false,
            ),
            1 => word.swap_bytes(),
            2 => self.flags(word >> 1 | word & top, mask, Some(word & 1 == 1), false),
            3 => self.flags(word as i8 as u16, mask, None, false),
            4 => return self.push(word),
            _ => {
                self.push(self.registers[PC]);
                return self.registers[PC] = word;
            }
        };
        self.write(cell, mask, result);
    }

    fn jump(&mut self, code: u16) {
        let [zero, carry, negative, overflow] =
            [ZERO, CARRY, NEGATIVE, OVERFLOW].map(|it| self.registers[SR] & it != 0);
        let taken = [
            !zero,
            zero,
            !carry,
            carry,
            negative,
            negative == overflow,
            negative != overflow,
            true,
        ];
        if taken[usize::from(code >> 10 & 7)] {
            self.registers[PC] = self.registers[PC].wrapping_add_signed((code << 6) as i16 >> 5);
        }
    }

    fn binary(&mut self, code: u16, mask: u16) {
        let source = self.cell(code >> 8, code >> 4, mask);
        let right = self.read(source, mask);
        let target = self.cell(code, code >> 7 & 1, mask);
        let left = self.read(target, mask);
        let result = match code >> 12 {
            4 => right,
            5 => self.add(left, right, 0, mask),
            8 | 9 => self.add(left, !right & mask, 1, mask),
            11 | 15 => self.flags(left & right, mask, None, false),
            12 => left & !right,
            13 => left | right,
            14 => self.flags(left ^ right, mask, None, left & right > mask / 2),
            _ => panic!("LLVM does not use the instruction {code:#x}"),
        };
        if !matches!(code >> 12, 9 | 11) {
            self.write(target, mask, result);
        }
    }
}
