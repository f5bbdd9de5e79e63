//! Finding a Sound Blaster, and proving its IRQ and DMA channels with transfers of silence.

use core::hint::black_box;

use ufmt::uwrite;

use super::dma::{Buffer, Channel};
use super::dsp::{self, Dsp, wait_for};
use super::hint::{Hint, UNKNOWN};
use crate::env;
use crate::sound::mixer::HAS_16_BITS;
use crate::sys::irq::{self, Hook, Outcome, has_at_chips};
use crate::sys::model::{Model, model};
use crate::sys::{Global, ports};
use move2vid_text::display;

const USUAL_PORT: u16 = 0x220;
/// The registers in which a Sound Blaster 16 has a bit for its IRQ, and for each of its channels.
const IRQ_SETUP: u8 = 0x80;
const DMA_SETUP: u8 = 0x81;
/// A proof lasts 16 ms.
const PROOF_SAMPLES: u16 = 160;
const PROOF_PERIOD: u8 = 100;
/// The instructions of one round of waiting for the proof, roughly, over its milliseconds.
const SPEED_PER_ROUND: u16 = if HAS_16_BITS { 10 } else { 14 };

static WAS_SOUGHT: Global<bool> = Global::new(false);
static FOUND: Global<Option<Blaster>> = Global::new(None);
static HAS_INTERRUPTED: Global<bool> = Global::new(false);

/// A Sound Blaster that has been shown to work. It prints as its model and its `BLASTER` settings.
#[derive(Clone, Copy, Debug)]
pub struct Blaster {
    pub(super) dsp: Dsp,
    pub(super) version: (u8, u8),
    pub(super) irq: u8,
    pub(super) dma: Channel,
    pub(super) high_dma: Option<Channel>,
    pub(super) buffer: Buffer,
    /// The machine's instructions in a millisecond, roughly.
    pub(super) speed: u16,
}

display!(Blaster, |card, out| {
    let model = match card.version.0 {
        ..=1 => "1.x",
        2 => "2.0",
        3 => "Pro",
        _ => "16",
    };
    let (port, dma) = (card.dsp.0 >> 4 & 15, card.dma.number());
    uwrite!(out, "Sound Blaster {}, A2{}0 I{} D{}", model, port, card.irq, dma)?;
    card.high_dma.map_or(Ok(()), |channel| uwrite!(out, " H{}", channel.number()))
});

enum Proof {
    /// With the rounds that were spent waiting.
    Works(u16),
    NoTransfer,
    NoInterrupt,
}

/// The machine's card. The first call looks for it, and keeps its DMA buffer for the program's life.
pub fn find() -> Option<Blaster> {
    if !WAS_SOUGHT.replace(true) {
        FOUND.set(search());
    }
    found()
}

/// The card, if [`find`] has found one.
pub fn found() -> Option<Blaster> {
    FOUND.get()
}

fn search() -> Option<Blaster> {
    // A card would answer there, but the machine has no DMA.
    if model() == Model::Pcjr {
        return None;
    }
    let hint = Hint::parse(&env::var("BLASTER").unwrap_or_default());
    let is_elsewhere = hint.port != 0 && hint.port != USUAL_PORT && Dsp(hint.port).reset();
    let dsp = Dsp(if is_elsewhere { hint.port } else { USUAL_PORT });
    let version = dsp.reset().then(|| dsp.version())??;
    let own = if version.0 >= 4 { settings_of_sb16(dsp) } else { hint };

    let (buffer, memory) = Buffer::allocate()?;
    let irqs = [own.irq, hint.irq, 5, 7].map(line_of);
    for dma in each_once(&[own.dma, hint.dma, 1]).filter_map(Channel::for_bytes) {
        for irq in each_once(&irqs) {
            let mut card = Blaster { dsp, version, irq, dma, high_dma: None, buffer, speed: 0 };
            match card.prove(dma) {
                Proof::Works(rounds) => card.speed = rounds.saturating_mul(SPEED_PER_ROUND),
                Proof::NoTransfer => break,
                Proof::NoInterrupt => continue,
            }
            if HAS_16_BITS && version.0 >= 4 {
                let numbers = [own.high_dma, hint.high_dma];
                let mut channels = each_once(&numbers).filter_map(Channel::for_words);
                card.high_dma = channels.find(|&it| matches!(card.prove(it), Proof::Works(_)));
            }
            core::mem::forget(memory);
            return Some(card);
        }
    }
    None
}

fn settings_of_sb16(dsp: Dsp) -> Hint {
    let (irqs, channels) = (dsp.mixer_register(IRQ_SETUP), dsp.mixer_register(DMA_SETUP));
    let only =
        |bits: u8| if bits.is_power_of_two() { bits.trailing_zeros() as u8 } else { UNKNOWN };
    let irq = [2, 5, 7, 10].get(usize::from(only(irqs & 0x0F))).map_or(UNKNOWN, |irq| *irq);
    Hint { port: dsp.0, irq, dma: only(channels & 0x0F), high_dma: only(channels & 0xF0) }
}

/// Where a card that is set to `irq` interrupts this machine, if a card can have that IRQ.
fn line_of(irq: u8) -> u8 {
    match irq {
        2 | 9 if has_at_chips() => 9,
        2 | 9 => 2,
        3..=5 | 7 | 10..=12 | 15 => irq,
        _ => UNKNOWN,
    }
}

fn each_once(numbers: &[u8]) -> impl Iterator<Item = u8> {
    let is_new = |(at, number): &(usize, &u8)| !numbers.iter().take(*at).any(|it| it == *number);
    numbers.iter().enumerate().filter(is_new).map(|(_, number)| *number).filter(|it| *it != UNKNOWN)
}

impl Blaster {
    /// Plays a little silence through `channel`, and leaves the card reset.
    fn prove(&self, channel: Channel) -> Proof {
        let note = || {
            HAS_INTERRUPTED.set(true);
            Outcome::Handled
        };
        // SAFETY: the handler only sets a flag of one byte.
        let Ok(_hook) = (unsafe { Hook::infallible(self.irq, note) }) else {
            return Proof::NoInterrupt;
        };
        let is_16_bit = channel.moves_words();
        let bytes = PROOF_SAMPLES << u8::from(is_16_bit);
        self.buffer.fill(0, Buffer::BYTES, if is_16_bit { 0 } else { 0x80 });
        channel.start(self.buffer.address, bytes, false);
        self.dsp.set_period(PROOF_PERIOD);
        // A request from before the line was unmasked has come by now.
        HAS_INTERRUPTED.set(false);
        if is_16_bit {
            self.dsp.play_on_sb16(true, false, false, PROOF_SAMPLES);
        } else {
            self.dsp.write_with_length(dsp::PLAY_ONCE, PROOF_SAMPLES);
        }
        let mut rounds = 0_u16;
        let has_interrupted = wait_for(2, &mut || {
            rounds = rounds.saturating_add(1);
            take_a_while();
            // Clearing the flag while it is not set could lose an interrupt that comes just then.
            let is_set = HAS_INTERRUPTED.get() && HAS_INTERRUPTED.replace(false);
            // Another device's interrupt, or a spurious one, comes before the end.
            is_set && channel.bytes_left().wrapping_sub(16) > bytes
        });
        let has_moved = channel.bytes_left() != bytes;
        self.dsp.acknowledge();
        self.dsp.reset();
        channel.stop();
        match (has_interrupted, has_moved) {
            (true, _) => Proof::Works(rounds),
            (_, true) => Proof::NoInterrupt,
            _ => Proof::NoTransfer,
        }
    }

    /// Has `handler` serve the card's IRQ until [`silence`](Self::silence).
    ///
    /// # Safety
    /// The handler must keep to the rules of [`Hook::new`], and the caller must see to it that
    /// `silence` runs on every exit path.
    pub(super) unsafe fn hook(&self, handler: fn() -> Outcome) -> bool {
        // SAFETY: both functions ask the same of the handler.
        unsafe { Hook::infallible(self.irq, handler) }.map(core::mem::forget).is_ok()
    }

    /// Stops the DSP and the DMA, and gives the IRQ back.
    pub(super) fn silence(&self) {
        self.dsp.reset();
        self.dsp.acknowledge();
        self.dma.stop();
        self.high_dma.inspect(|channel| channel.stop());
        irq::unhook(self.irq);
    }
}

/// Runs enough instructions that the time of the port's read hardly counts on a slow machine.
fn take_a_while() {
    const SYSTEM_STATUS: u16 = 0x61;
    (0..24_u8).for_each(|round| _ = black_box(round));
    // SAFETY: reading this port changes nothing.
    unsafe { ports::read(SYSTEM_STATUS) };
}
