//! The 8237 DMA controllers, and memory that they can read.

use crate::sys::irq::has_at_chips;
use crate::sys::real::Registers;
use crate::sys::{DosMemory, FarPtr, dos, ports, without_interrupts};

/// The first address that a memory manager may have mapped to other memory than DMA would read.
pub const UPPER_MEMORY: u32 = 0xA_0000;

const MASK: u8 = 10;
const MODE: u8 = 11;
const CLEAR_FLIP_FLOP: u8 = 12;
const MASKED: u8 = 4;
const SINGLE_READS: u8 = 0x48;
const AUTO_INIT: u8 = 0x10;
const PAGE_PORTS: [u8; 8] = [0x87, 0x83, 0x81, 0x82, 0x8F, 0x8B, 0x89, 0x8A];

/// A DMA channel that a sound card can have. Those from 5 on move words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Channel(u8);

impl Channel {
    /// Refuses the floppy's channel, and before the AT the one that refreshes memory.
    pub fn for_bytes(number: u8) -> Option<Self> {
        (matches!(number, 1 | 3) || number == 0 && has_at_chips()).then_some(Self(number))
    }

    /// Before the AT there are none, and a Tandy's sound chip has their ports.
    pub fn for_words(number: u8) -> Option<Self> {
        (matches!(number, 5..=7) && has_at_chips()).then_some(Self(number))
    }

    pub fn number(self) -> u8 {
        self.0
    }

    pub fn moves_words(self) -> bool {
        crate::sound::mixer::HAS_16_BITS && self.0 >= 4
    }

    /// Lets the card read `bytes` bytes at `address`, once or round and round. They must not cross
    /// a multiple of 64 KB, where the controller would wrap.
    pub fn start(self, address: u32, bytes: u16, repeats: bool) {
        let (shift, own) = (u8::from(self.moves_words()), self.0 & 3);
        without_interrupts(|| {
            self.stop();
            self.write(MODE, SINGLE_READS | if repeats { AUTO_INIT } else { 0 } | own);
            self.write(CLEAR_FLIP_FLOP, 0);
            // For words, bit 16 of the address moves from the page to the offset.
            for (register, value) in [(0, (address >> shift) as u16), (1, (bytes >> shift) - 1)] {
                self.write(2 * own + register, value as u8);
                self.write(2 * own + register, (value >> 8) as u8);
            }
            let page_port = PAGE_PORTS[usize::from(self.0 % 8)];
            // SAFETY: the channel is the card's, and it is set only to read memory.
            unsafe { ports::write(page_port.into(), (address >> 16) as u8 & !shift) };
            self.write(MASK, own);
        });
    }

    pub fn stop(self) {
        self.write(MASK, MASKED | self.0 & 3);
    }

    /// The bytes that are still to be read. It is 0 once a transfer that does not repeat is over.
    pub fn bytes_left(self) -> u16 {
        let port = self.port(2 * (self.0 & 3) + 1);
        let read = || {
            self.write(CLEAR_FLIP_FLOP, 0);
            // SAFETY: reading a count changes only the flip-flop, which every user clears first.
            unsafe { u16::from_le_bytes([ports::read(port), ports::read(port)]) }
        };
        // A borrow between the two bytes makes a count 256 too low. It cannot spoil two in a row.
        let (first, second) = without_interrupts(|| (read(), read()));
        let count = if first.wrapping_sub(second) < 128 { second } else { first.max(second) };
        count.wrapping_add(1) << u8::from(self.moves_words())
    }

    fn port(self, register: u8) -> u16 {
        u16::from(if self.moves_words() { 0xC0 + 2 * register } else { register })
    }

    fn write(self, register: u8, value: u8) {
        // SAFETY: the channel is the card's, and it is set only to read memory.
        unsafe { ports::write(self.port(register), value) }
    }
}

/// Conventional memory that does not cross a multiple of 64 KB.
#[derive(Clone, Copy, Debug)]
pub struct Buffer {
    pub address: u32,
}

impl Buffer {
    /// Two of the mixer's longest blocks.
    pub const BYTES: u16 = if crate::sound::mixer::HAS_16_BITS { 4096 } else { 2048 };

    /// Returns the buffer, and the memory that it lies in.
    pub fn allocate() -> Option<(Self, DosMemory)> {
        const GET_STRATEGY: u16 = 0x5800;
        const SET_STRATEGY: u16 = 0x5801;
        const LOWEST_FIT: u16 = 0;
        let call = |ax, bx| {
            // SAFETY: these calls only get and set the way in which DOS chooses a block.
            unsafe { dos::call(&Registers { bx, ..Registers::ax(ax) }) }.map(|result| result.ax)
        };
        // A program that was loaded high would otherwise get upper memory.
        let strategy = call(GET_STRATEGY, 0);
        let _ = call(SET_STRATEGY, LOWEST_FIT);
        let memory = DosMemory::new(2 * u32::from(Self::BYTES));
        let _ = strategy.map(|strategy| call(SET_STRATEGY, strategy));

        let memory = memory.ok()?;
        let address =
            (u32::from(memory.address().segment) * 16).next_multiple_of(Self::BYTES.into());
        (address < UPPER_MEMORY).then_some((Self { address }, memory))
    }

    /// The byte at `offset`.
    pub fn at(self, offset: u16) -> FarPtr {
        FarPtr::from_linear(self.address + u32::from(offset % Self::BYTES))
    }

    /// Sets `bytes` bytes from `offset` on.
    pub fn fill(self, offset: u16, bytes: u16, value: u8) {
        let bytes = bytes.min(Self::BYTES - offset % Self::BYTES);
        // SAFETY: these bytes end within the buffer, whose memory is kept while it is used.
        unsafe { move2vid_far::fill(self.at(offset), value, bytes.into()) }
    }
}
