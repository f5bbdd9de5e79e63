//! Reading a log of register writes. docs/sound.md has the format.

use core::mem::MaybeUninit;

use crate::sound::player::Clip;
use crate::sys::FarPtr;

/// The bits of a batch's head.
pub mod head {
    /// The number of writes.
    pub const COUNT: u8 = 0x0F;
    pub const SECOND_BANK: u8 = 0x10;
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
#[derive(Clone, Copy)]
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
        Cursor(self.0.offset(size_of::<Header>() as u32))
    }

    pub fn loop_batch(self) -> Cursor {
        Cursor(self.0.offset(self.header().loop_offset))
    }
}

/// The place of a batch in a [`Log`].
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Cursor(FarPtr);

impl Cursor {
    pub const NONE: Self = Self(FarPtr::from_linear(0));

    /// Hands `play` the batch's bank, 0 or 1, and its writes. Returns the next batch's place and the
    /// ticks until it is due, or `None` at the log's end.
    #[inline(always)]
    pub fn play(self, play: impl FnOnce(u8, &[Write])) -> Option<(Self, u8)> {
        // SAFETY: a cursor is only ever at a batch, and never moves past the last.
        let [flags, wait] = unsafe { self.0.read::<u16>() }.to_le_bytes();
        if flags & head::END != 0 {
            return None;
        }
        let count = usize::from(flags & head::COUNT);
        let mut room = MaybeUninit::<[Write; head::COUNT as usize]>::uninit();
        // SAFETY: that many writes follow the head, they fit the room, and any bytes are valid.
        let writes = unsafe {
            let to = room.as_mut_ptr();
            move2vid_far::copy(FarPtr::from_ptr(to.cast()), self.0.offset(2), 2 * count);
            core::slice::from_raw_parts(to.cast(), count)
        };
        play(u8::from(flags & head::SECOND_BANK != 0), writes);
        Some((Self(self.0.offset(2 + 2 * count as u32)), wait))
    }
}
