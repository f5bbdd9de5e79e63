//! Reading a log of register writes. docs/sound.md has the format.

use super::cpu::Place;
use crate::sound::player::Clip;
use crate::sys::FarPtr;

/// The bits of a batch's head.
pub mod head {
    /// The number of writes.
    pub const COUNT: u8 = 0x0F;
    pub const SECOND_BANK: u8 = 0x10;
    /// In an effect, which has no second bank: the batch sets up what nothing later changes.
    pub const INSTRUMENT: u8 = 0x10;
    /// A write is to a channel that the music lends to effects.
    pub const LENT: u8 = 0x20;
    /// A write bears on a channel's loudness.
    pub const LEVELS: u8 = 0x40;
    pub const END: u8 = 0x80;
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Header {
    /// A bit for each channel that the log writes to.
    pub channels: u32,
    /// The offset of the batch that follows the last in a loop.
    pub loop_offset: u32,
    /// The timer counts from the beginning to that batch.
    pub loop_time: u32,
    /// The timer counts in a wait of 1.
    pub tick: u16,
    /// For music, a bit for each channel that it lends. For an effect, 1 if any channel will do.
    pub lent: u16,
}

/// A register in the low byte, and its new value in the high one.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Write(u16);

impl Write {
    pub const fn new(register: u8, value: u8) -> Self {
        Self(u16::from_le_bytes([register, value]))
    }

    pub const fn register(self) -> u8 {
        self.0 as u8
    }

    pub const fn value(self) -> u8 {
        (self.0 >> 8) as u8
    }
}

/// A log in memory that stays there while this is used.
#[derive(Clone, Copy, PartialEq)]
pub struct Log(FarPtr);

impl Log {
    pub const NONE: Self = Self(FarPtr::from_linear(0));

    /// # Safety
    /// `clip` must be a log that cargo-dos made, and outlast every use of the result.
    pub unsafe fn new(clip: Clip) -> Self {
        Self(clip.start)
    }

    pub fn is(self, clip: Clip) -> bool {
        self.0 == clip.start
    }

    pub fn header(self) -> Header {
        // SAFETY: a log starts with its header, in which any bytes are valid.
        unsafe { self.0.read() }
    }

    pub fn first_batch(self) -> Cursor {
        Cursor(Place::new(self.0.offset(size_of::<Header>() as u32)))
    }

    pub fn loop_batch(self) -> Cursor {
        Cursor(Place::new(self.0.offset(self.header().loop_offset)))
    }
}

/// The place of a batch in a [`Log`].
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Cursor(Place);

impl Cursor {
    pub const NONE: Self = Self(Place::new(FarPtr::from_linear(0)));

    #[inline(always)]
    fn head(self) -> u8 {
        // SAFETY: a cursor is only ever at a batch, and never moves past the last.
        unsafe { self.0.read_byte() }
    }

    #[inline(always)]
    pub fn is_at_end(self) -> bool {
        self.head() & head::END != 0
    }

    /// The batch after an effect's instrument, if that is what this one is.
    pub fn after_instrument(self) -> Option<Self> {
        let (next, _) = self.play(&|_, _| {})?;
        (self.head() & head::INSTRUMENT != 0).then_some(next)
    }

    /// Hands `play` each of the batch's writes with its bank, 0 or 1. Returns the next batch's place
    /// and the ticks until it is due, or `None` at the log's end.
    pub fn play(self, play: &dyn Fn(u8, Write)) -> Option<(Self, u8)> {
        let mut at = self.0.address();
        // SAFETY: a cursor is only ever at a batch, and never moves past the last.
        let [flags, wait] = unsafe { at.read::<u16>() }.to_le_bytes();
        if flags & head::END != 0 {
            return None;
        }
        for _ in 0..flags & head::COUNT {
            at = at.offset(2);
            // SAFETY: that many writes follow the head, and any bytes are valid.
            play(u8::from(flags & head::SECOND_BANK != 0), unsafe { at.read() });
        }
        Some((Self(Place::new(at.offset(2))), wait))
    }
}
