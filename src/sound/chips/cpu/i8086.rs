//! Writing to the chips and playing plain batches, by asm/i8086/chips.asm.

use super::desk::Writer;
use super::log::Write;
use crate::sound::tone;
use crate::sys::real::Address;
use crate::sys::{FarPtr, cpu_family, without_interrupts};
use crate::time::ticker::QuickRoutine;
use crate::time::ticker::alarm::Alarm;

pub const PLAY_MUSIC: Option<QuickRoutine> = Some(m2v_play_music);
pub const PLAY_OPL_EFFECT: Option<QuickRoutine> = Some(m2v_play_opl_effect);
pub const PLAY_SN76489_EFFECT: Option<QuickRoutine> = Some(m2v_play_sn76489_effect);

/// The timer counts of 16 brief writes on a machine that needs no further waits: 33 µs each, where
/// an OPL2 needs 27.
const SLOW_ENOUGH: u16 = 16 * 40;
/// A longer time is that of a measurement in which the timer's period ended.
const LONGEST: u16 = 0x4000;

#[expect(improper_ctypes, reason = "the assembly uses only the first fields of an alarm")]
unsafe extern "C" {
    fn m2v_play_music(stream: &Alarm) -> i32;
    fn m2v_play_opl_effect(stream: &Alarm) -> i32;
    fn m2v_play_sn76489_effect(stream: &Alarm) -> i32;
    #[link_name = "m2v_write_opl"]
    pub fn write_opl(write: Write, port: u16);
    fn m2v_write_opl_briefly(write: Write, port: u16);
    fn m2v_read_byte(offset: u16, segment: u16) -> u8;
    fn m2v_time_brief_writes(port: u16) -> u16;
    #[link_name = "m2v_write_sn76489"]
    pub fn write_sn76489(write: Write, port: u16);
    #[link_name = "m2v_write_speaker"]
    pub fn write_speaker(write: Write, port: u16);
}

/// Chooses the quickest way to write that leaves the chip its time on this machine.
///
/// # Safety
/// `port` must be the address port of an OPL, and a `Ticker` must be running.
pub unsafe fn choose_opl_writer(port: u16) -> Writer {
    // SAFETY: register 0 does not exist, so a write that is too quick for the chip changes nothing.
    let time = || without_interrupts(|| unsafe { m2v_time_brief_writes(port) });
    // The lesser of two, since a PCjr's keys can hold one up.
    let is_slow = cpu_family() < 2 && (SLOW_ENOUGH..LONGEST).contains(&time().min(time()));
    if is_slow { m2v_write_opl_briefly } else { write_opl }
}

/// What [`write_speaker`] takes in the place of a port.
pub fn speaker_port() -> u16 {
    &raw const tone::TONE as u16
}

/// An address in the form that the quick routines load in one instruction.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Place(Address);

impl Place {
    pub const fn new(address: FarPtr) -> Self {
        let (segment, offset) = address.to_real();
        Self(Address::new(segment, offset))
    }

    pub const fn address(self) -> FarPtr {
        self.0.far()
    }

    /// # Safety
    /// The byte must be readable.
    #[inline(always)]
    pub unsafe fn read_byte(self) -> u8 {
        // SAFETY: this reads that byte and no other.
        unsafe { m2v_read_byte(self.0.offset, self.0.segment) }
    }
}
