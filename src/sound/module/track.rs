//! Reading one voice's events.

use crate::sys::FarPtr;

/// The bits of an event's head that say which fields it changes.
pub const WAVE: u8 = 0x40;
pub const PITCH: u8 = 0x20;
pub const VOLUME: u8 = 0x10;
pub const PAN: u8 = 0x08;
/// The least heads of an event that only waits, and of a call of earlier events.
const REST: u8 = 0x80;
const CALL: u8 = 0xC0;
/// The bit of a wave's number that says that a place in it follows.
const HAS_PLACE: u16 = 0x8000;
const DEEPEST: usize = 6;

#[derive(Clone, Copy, Debug)]
struct Call {
    back: u32,
    items_left: u8,
}

/// A place in a voice's events, and what they have set so far.
#[derive(Clone, Copy, Debug)]
pub struct Track {
    at: u32,
    wait: u8,
    depth: usize,
    calls: [Call; DEEPEST],
    pub wave: u16,
    /// The sample at which the wave starts.
    pub place: u32,
    pub pitch: u16,
    pub volume: u8,
    pub pan: u8,
}

impl Track {
    pub const IDLE: Self = Self {
        at: 0,
        wait: 0,
        depth: 0,
        calls: [Call { back: 0, items_left: 0 }; DEEPEST],
        wave: 0,
        place: 0,
        pitch: 0,
        volume: 0,
        pan: 0,
    };

    pub fn go_to(&mut self, at: u32) {
        (self.at, self.wait, self.depth) = (at, 0, 0);
    }

    /// Moves on by a tick, and returns the bits of the fields that have changed.
    ///
    /// # Safety
    /// The track must be at one of `piece`'s, which must have a further tick.
    #[inline(always)]
    pub unsafe fn tick(&mut self, piece: FarPtr) -> u8 {
        if self.wait > 0 {
            self.wait -= 1;
            return 0;
        }
        // SAFETY: a track with a further tick and nothing to wait for has a further event.
        unsafe { self.read_event(piece) }
    }

    /// # Safety
    /// The track must have a further event in `piece`.
    unsafe fn read_event(&mut self, piece: FarPtr) -> u8 {
        // SAFETY: the event is whole, and a call leads to whole events that nest at most `DEEPEST` deep.
        unsafe {
            let head = loop {
                self.count_item();
                let head: u8 = self.take(piece);
                if head < CALL {
                    break head;
                }
                let (low, high) = (self.take::<u16>(piece), self.take::<u8>(piece));
                self.calls[self.depth] = Call { back: self.at, items_left: head - CALL + 1 };
                self.depth += 1;
                self.at = u32::from(high) << 16 | u32::from(low);
            };
            if head >= REST {
                self.wait = head - REST;
                return 0;
            }
            self.wait = head % PAN;
            if head & WAVE != 0 {
                let wave: u16 = self.take(piece);
                self.wave = wave & !HAS_PLACE;
                self.place = if wave & HAS_PLACE == 0 { 0 } else { self.take(piece) };
            }
            if head & PITCH != 0 {
                self.pitch = self.take(piece);
            }
            if head & VOLUME != 0 {
                self.volume = self.take(piece);
            }
            if head & PAN != 0 {
                self.pan = self.take(piece);
            }
            head
        }
    }

    /// Returns from the calls that are over, and counts one item of the innermost that is not.
    fn count_item(&mut self) {
        while let Some(call) = self.calls.get_mut(self.depth.wrapping_sub(1)) {
            if call.items_left > 0 {
                call.items_left -= 1;
                return;
            }
            self.at = call.back;
            self.depth -= 1;
        }
    }

    /// # Safety
    /// `piece` must have a `T` at the track's place.
    unsafe fn take<T: Copy>(&mut self, piece: FarPtr) -> T {
        let place = piece.offset(self.at);
        self.at += size_of::<T>() as u32;
        // SAFETY: the piece has these bytes, and any bytes make a number.
        unsafe { place.read() }
    }
}
