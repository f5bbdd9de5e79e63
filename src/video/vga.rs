//! The VGA's registers, and the beam.

pub use super::cpu::{await_flip, pan_at_retrace, start_flip, wait_for_retrace, watch_beam};
use crate::sys::model::{Model, model};
use crate::sys::{FarPtr, ports, without_interrupts};

/// Where graphics modes show video memory.
pub const MEMORY: FarPtr = FarPtr::from_real(0xA000, 0);

pub const ATTRIBUTES: u16 = 0x3C0;
/// Without this bit in its index, the attribute controller blanks the screen.
pub const ATTRIBUTES_SHOWN: u8 = 0x20;
/// The attribute register that shifts the picture left.
pub const PANNING: u8 = 0x13;
const MISC_OUTPUT: u16 = 0x3C2;
const STATUS: u16 = 0x3DA;
pub const STATUS_BLANK: u8 = 0x01;
pub const STATUS_RETRACE: u8 = 0x08;

/// Several frames on any bus, so that a card without the status port slows a program down
/// instead of hanging it.
pub const MAX_POLLS: u32 = 1 << 20;

/// One register behind an index port and a data port.
#[derive(Clone, Copy)]
pub struct Register {
    port: u16,
    index: u8,
}

pub const RESET: Register = Register { port: 0x3C4, index: 0 };
pub const CLOCKING_MODE: Register = Register { port: 0x3C4, index: 1 };
pub const MAP_MASK: Register = Register { port: 0x3C4, index: 2 };
pub const MEMORY_MODE: Register = Register { port: 0x3C4, index: 4 };
pub const READ_MAP: Register = Register { port: 0x3CE, index: 4 };
const OVERFLOW: Register = Register::crtc(0x07);
const MAX_SCAN_LINE: Register = Register::crtc(0x09);
const START_HIGH: Register = Register::crtc(0x0C);
const START_LOW: Register = Register::crtc(0x0D);
const ROW_OFFSET: Register = Register::crtc(0x13);
const LINE_COMPARE: Register = Register::crtc(0x18);

impl Register {
    pub const fn crtc(index: u8) -> Self {
        Self { port: 0x3D4, index }
    }

    pub const fn sequencer(index: u8) -> Self {
        Self { port: 0x3C4, index }
    }

    pub const fn graphics(index: u8) -> Self {
        Self { port: 0x3CE, index }
    }

    #[inline]
    pub fn write(self, value: u8) {
        // SAFETY: the VGA's registers change only the picture, and the caller owns the display.
        unsafe { ports::write_word(self.port, u16::from_le_bytes([self.index, value])) }
    }

    pub fn read(self) -> u8 {
        // SAFETY: selecting and reading a VGA register touches no memory.
        unsafe {
            ports::write(self.port, self.index);
            ports::read(self.port + 1)
        }
    }
}

/// Chooses the dot clock and the sync polarities. The sequencer must be in reset.
pub fn write_misc_output(value: u8) {
    // SAFETY: the register changes only the picture, and the caller owns the display.
    unsafe { ports::write(MISC_OUTPUT, value) }
}

pub fn status() -> u8 {
    // SAFETY: reading it resets only the attribute controller's flip-flop.
    unsafe { ports::read(STATUS) }
}

/// Polls until the status bits `mask` read `wanted`, at most `limit` times. Gives the count.
pub fn poll_for(mask: u8, wanted: u8, limit: u32) -> u32 {
    (0..limit).find(|_| status() & mask == wanted).unwrap_or(limit)
}

/// Returns while the beam draws the picture.
pub fn wait_for_picture() {
    poll_for(STATUS_BLANK | STATUS_RETRACE, 0, MAX_POLLS);
}

/// Returns while the beam is between two lines or two frames.
pub fn wait_for_blank() {
    // A PCjr's picture is off while its palette is written, for longer than the gap between lines.
    if model() == Model::Pcjr {
        return wait_for_retrace();
    }
    poll_for(STATUS_BLANK, STATUS_BLANK, MAX_POLLS);
}

/// Whether the status port goes into or out of retrace at every read, as no beam can.
pub fn feigns_retrace() -> bool {
    let mut latest = status();
    (0..8_u8).all(|_| {
        let now = status();
        (core::mem::replace(&mut latest, now) ^ now) & STATUS_RETRACE != 0
    })
}

/// Whether the status port follows a beam, on a card that need not have the port at all.
pub fn shows_retrace() -> bool {
    let comes = |bits| poll_for(STATUS_RETRACE, bits, MAX_POLLS / 8) < MAX_POLLS / 8;
    !feigns_retrace() && comes(0) && comes(STATUS_RETRACE)
}

/// Whether a short look at the beam finds it in retrace.
pub fn sees_retrace() -> bool {
    const POLLS: u32 = 256;
    poll_for(STATUS_RETRACE, STATUS_RETRACE, POLLS) < POLLS
}

/// Has the picture start at byte `start` of the planes, from the next retrace on.
pub fn start_at(start: u16) {
    // Cards take the address somewhere between the picture's end and retrace. Written during the
    // picture, it is whole by then.
    wait_for_picture();
    without_interrupts(|| write_start(start));
}

/// Sets the start address and the panning, wherever the beam is.
pub fn show_at_once(start: u16, pan: u8) {
    write_start(start);
    status();
    write_attribute(PANNING, pan);
}

#[inline(always)]
pub(super) fn write_start(start: u16) {
    let [low, high] = start.to_le_bytes();
    START_HIGH.write(high);
    START_LOW.write(low);
}

/// Sets the bytes from one row to the next in each plane, an even number.
pub fn set_pitch(bytes: u16) {
    ROW_OFFSET.write((bytes / 2) as u8);
}

/// Has the screen show the start of memory again after `rows` of its `height`, without panning.
pub fn split_below(rows: u16, height: u16, is_vga: bool) {
    const MODE_CONTROL: u8 = 0x10;
    const PANEL_STAYS: u8 = 0x20;
    let mut line = rows - 1;
    // An EGA's registers cannot be read. These are its BIOS's values, less the line's bit.
    let mut overflow = if height > 200 { 0x0F } else { 0x01 };
    if is_vga {
        let scan = MAX_SCAN_LINE.read();
        line = rows * ((u16::from(scan & 0x1F) + 1) << (scan >> 7)) - 1;
        overflow = OVERFLOW.read() & !0x10;
        MAX_SCAN_LINE.write(scan & !0x40 | ((line >> 9) as u8 & 1) << 6);
        write_attribute(MODE_CONTROL, read_attribute(MODE_CONTROL) | PANEL_STAYS);
    }
    OVERFLOW.write(overflow | ((line >> 8) as u8 & 1) << 4);
    LINE_COMPARE.write(line as u8);
}

/// Reads a VGA's attribute register, and leaves the controller ready for [`write_attribute`].
#[inline]
pub fn read_attribute(index: u8) -> u8 {
    status();
    // SAFETY: selecting and reading an attribute register touches no memory.
    let value = unsafe {
        ports::write(ATTRIBUTES, index | ATTRIBUTES_SHOWN);
        ports::read(ATTRIBUTES + 1)
    };
    status();
    value
}

/// Reading the status port must come first: that makes the next write an index.
pub fn write_attribute(index: u8, value: u8) {
    // SAFETY: attribute registers change only the picture, and the caller owns the display.
    unsafe {
        ports::write(ATTRIBUTES, index | ATTRIBUTES_SHOWN);
        ports::write(ATTRIBUTES, value);
    }
}

/// Whether `call`, made halfway down the picture, returns only at or after the next retrace.
pub fn waits_for_retrace(call: impl FnOnce()) -> bool {
    let polls_to_retrace = |limit| {
        poll_for(STATUS_RETRACE, 0, MAX_POLLS);
        poll_for(STATUS_RETRACE, STATUS_RETRACE, limit)
    };
    // An interrupt could hide a retrace. Two frames are less than the timer's period.
    wait_for_retrace();
    let frame = without_interrupts(|| polls_to_retrace(MAX_POLLS));
    polls_to_retrace(frame / 2);
    call();
    without_interrupts(|| polls_to_retrace(MAX_POLLS)) > frame / 4 * 3
}
