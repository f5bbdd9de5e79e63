//! Tidying writes to an SN76489. src/sound/chips/sn76489.rs of the library explains the registers.

use anyhow::{Result, ensure};

use super::log::{self, Plan, Register};
use super::{Event, Format, Made, Role, mask, opening, rewrite, writes};

pub const CLOCK: f64 = 3_579_545.0;
pub const NOISE: u8 = 3;
pub const SILENT: u8 = 15;
const LONGEST_PERIOD: f64 = 1023.0;
/// The noise's rate that follows the last tone channel.
const FOLLOWS_TONE: u8 = 3;

/// The writes that give a channel a wave of `period` steps. One that is too low for the chip goes
/// up by octaves.
pub fn tone(channel: u8, mut period: f64) -> [(u16, u8); 2] {
    while period.round() > LONGEST_PERIOD {
        period /= 2.0;
    }
    let (period, first) = ((period.round() as u16).max(1), u16::from(channel) * 4);
    [(first, 0x80 | channel << 5 | period as u8 & 15), (first + 1, (period >> 4) as u8)]
}

pub fn noise(control: u8) -> (u16, u8) {
    (u16::from(NOISE) * 4, 0xE0 | control & 7)
}

/// `level` is in steps of 2 dB down.
pub fn level(channel: u8, level: u8) -> (u16, u8) {
    (u16::from(channel) * 4 + 2, 0x90 | channel << 5 | level.min(SILENT))
}

/// Turns the bytes that a chip was sent into writes that each stand alone, so that an effect's can
/// come between them. `ratio` is that chip's clock over a PC's. Sega's chips take a period of 0 as
/// 1, where others take it as 1,024.
pub fn from_bytes(events: &[Event], ratio: f64, zero_is_longest: bool) -> Vec<Event> {
    let (mut latched, mut periods, mut tidy) = (0, [0u16; 3], Vec::new());
    for (at, &event) in events.iter().enumerate() {
        let Event::Write(_, byte) = event else {
            tidy.push(event);
            continue;
        };
        let is_latch = byte & 0x80 != 0;
        latched = if is_latch { byte >> 4 & 7 } else { latched };
        let channel = latched / 2;
        let made = match periods.get_mut(usize::from(channel)) {
            _ if latched % 2 == 1 => vec![level(channel, byte & 15)],
            None => vec![noise(byte)],
            Some(period) => {
                let bits = u16::from(byte);
                *period = if is_latch {
                    *period & !15 | bits & 15
                } else {
                    *period & 15 | (bits & 63) << 4
                };
                let next = events[at + 1..].iter().find(|it| !matches!(it, Event::Wait(..0.001)));
                let is_half = is_latch && matches!(next, Some(Event::Write(_, ..0x80)));
                let steps = if *period == 0 && zero_is_longest {
                    LONGEST_PERIOD
                } else {
                    f64::from(*period)
                };
                if is_half { vec![] } else { tone(channel, steps / ratio).to_vec() }
            }
        };
        tidy.extend(made.into_iter().map(|(register, value)| Event::Write(register, value)));
    }
    tidy
}

fn channel_of(register: u16) -> u8 {
    (register / 4) as u8
}

fn describe(register: u16) -> Register {
    let channel = Some(channel_of(register));
    Register { channel, is_level: register % 4 == 2, joins: register % 4 == 1 }
}

/// Music that uses every channel lends the `favourite`, or else the one that it writes to least.
pub fn versions(events: Vec<Event>, role: Role, favourite: Option<u8>) -> Result<Made> {
    let sounds = |channel| {
        writes(&events).any(|it| it.0 == level(channel, 0).0 && it != level(channel, SILENT))
    };
    let is_tied =
        sounds(NOISE) && writes(&events).any(|it| it.0 == noise(0).0 && it.1 & 3 == FOLLOWS_TONE);
    let mut used: Vec<_> = (0..=NOISE).filter(|&it| sounds(it) || it == 2 && is_tied).collect();
    ensure!(!used.is_empty(), "it has no notes");
    let mut events =
        rewrite(&events, |it, value| used.contains(&channel_of(it)).then_some((it, value)));
    let lent = match (role, &used[..]) {
        (Role::Effect, &[channel @ ..NOISE]) => {
            let is_latch = |value: u8| value & 0x80 != 0;
            events = rewrite(&events, |register, value| {
                [(register % 4, if is_latch(value) { value - (channel << 5) } else { value })]
            });
            used = vec![0];
            1
        }
        (Role::Effect, _) => 0,
        (Role::Music, _) => {
            let count =
                |channel: &u8| writes(&events).filter(|it| channel_of(it.0) == *channel).count();
            let least_used = (0..if is_tied { 2 } else { NOISE }).rev().min_by_key(count);
            match mask((0..NOISE).filter(|channel| !used.contains(channel))) {
                0 => mask(favourite.or(least_used)),
                free => free,
            }
        }
    };
    let events = without_repeats(&events);
    let starting = |&channel: &u8| {
        let sound = if channel == NOISE { vec![noise(0)] } else { tone(channel, 1.0).to_vec() };
        [level(channel, SILENT)].into_iter().chain(sound)
    };
    let is_unset = |write: &(u16, u8)| writes(opening(&events)).all(|it| it.0 != write.0);
    let preamble = used.iter().flat_map(starting).filter(is_unset).collect();
    let plan = Plan { instrument: Vec::new(), preamble, channels: mask(used), lent, describe };
    Ok(vec![(Format::Sn76489Log, log::pack(&events, &plan)?)])
}

/// Drops the writes that change nothing. Each one to the noise starts it again, so those stay.
fn without_repeats(events: &[Event]) -> Vec<Event> {
    let mut values = [None; 16];
    let mut needed = Vec::new();
    for group in
        events.chunk_by(|_, next| matches!(next, Event::Write(it, _) if describe(*it).joins))
    {
        if group == [Event::Loop] {
            values.fill(None);
        }
        let changes = writes(group).filter(|&(register, value)| {
            values[usize::from(register)].replace(value) != Some(value) || register == noise(0).0
        });
        if changes.count() > 0 || !matches!(group[0], Event::Write(..)) {
            needed.extend(group);
        }
    }
    needed
}
