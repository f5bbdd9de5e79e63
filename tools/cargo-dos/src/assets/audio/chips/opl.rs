//! Tidying writes to an OPL, and making OPL3 music fit an OPL2.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use super::log::{self, Plan, Register};
use super::{Event, Format, Made, Role, mask, opening, rewrite, writes};

const TEST: u16 = 0x01;
const NOTE_SELECT: u16 = 0x08;
pub const LEVEL: u16 = 0x40;
const SUSTAIN_RELEASE: u16 = 0x80;
pub const FREQUENCY: u16 = 0xA0;
pub const KEY: u16 = 0xB0;
const RHYTHM: u16 = 0xBD;
pub const CONNECTION: u16 = 0xC0;
const WAVEFORM: u16 = 0xE0;
pub const SECOND_BANK: u16 = 0x100;
const FOUR_OPERATORS: u16 = 0x104;
const OPL3_MODE: u16 = 0x105;
/// The registers that each operator has, in the order of an SBI file.
pub const OPERATOR_GROUPS: [u16; 5] = [0x20, LEVEL, 0x60, SUSTAIN_RELEASE, WAVEFORM];

pub const KEY_ON: u8 = 0x20;
const RHYTHM_ON: u8 = 0x20;
const WAVEFORMS_ON: u8 = 0x20;
const BOTH_SIDES: u8 = 0x30;
/// The rhythm register counts as a channel after those of both banks.
const DRUMS: u8 = 18;
const DRUM_CHANNELS: [u8; 3] = [6, 7, 8];
/// The channels that effects may take without harm to any drums.
const MELODIC: u8 = 6;

/// A register of one channel: its group, the channel, and for an operator's which of the two.
type Place = (u16, u8, u16);

fn place_of(register: u16) -> Option<Place> {
    let (first_channel, low) = ((register >> 8) as u8 * 9, register & 0xFF);
    let (group, number, operator) = match low {
        0xA0..=0xCF if low & 15 < 9 => (low & 0xF0, low & 15, 0),
        0x20..=0x9F | 0xE0.. if low & 7 < 6 && low & 0x1F < 0x18 => {
            (low & 0xE0, (low >> 3 & 3) * 3 + (low & 7) % 3, (low & 7) / 3)
        }
        _ => return None,
    };
    Some((group, first_channel + number as u8, operator))
}

pub fn register_at((group, channel, operator): Place) -> u16 {
    let (bank, number) = (u16::from(channel / 9) << 8, u16::from(channel % 9));
    let is_of_operator = OPERATOR_GROUPS.contains(&group);
    bank + group + if is_of_operator { number / 3 * 8 + number % 3 + operator * 3 } else { number }
}

fn describe(register: u16) -> Register {
    let place = place_of(register);
    Register {
        channel: if register == RHYTHM { Some(DRUMS) } else { place.map(|place| place.1) },
        is_level: matches!(place, Some((LEVEL | CONNECTION, ..))),
        joins: false,
    }
}

/// The values of the frequency and key registers for a pitch of `steps`, of which the octave 0 has
/// 1,023 and each later one twice as many. `block` is the lowest octave to use.
pub fn pitch(steps: f64, block: u8) -> [u8; 2] {
    let number = |block: u8| (steps / f64::from(1 << block)).round();
    let block = (block..7).find(|block| number(*block) < 1024.0).unwrap_or(7);
    let [low, high] = (number(block).min(1023.0) as u16).to_le_bytes();
    [low, block << 2 | high]
}

/// Keeps the pitch of writes that were meant for a chip whose clock was `ratio` times a PC's.
pub fn retuned(events: &[Event], ratio: f64) -> Vec<Event> {
    let mut pitches = [[0u8; 2]; 18];
    rewrite(events, |register, value| match place_of(register) {
        Some((group @ (FREQUENCY | KEY), channel, _)) => {
            let written = &mut pitches[usize::from(channel)];
            written[usize::from(group == KEY)] = value;
            let block = written[1] >> 2 & 7;
            let steps = u32::from(u16::from_le_bytes(*written) & 0x3FF) << block;
            let [low, high] = pitch(f64::from(steps) * ratio, block);
            let at = |group| register_at((group, channel, 0));
            vec![(at(FREQUENCY), low), (at(KEY), high | written[1] & KEY_ON)]
        }
        _ => vec![(register, value)],
    })
}

/// How a piece uses the channels.
struct Usage {
    notes: [u32; 18],
    has_drums: bool,
    /// The channels that are ever half of one with four operators.
    paired: Vec<u8>,
}

impl Usage {
    fn of(events: &[Event]) -> Self {
        let (mut notes, mut is_down, mut has_drums, mut pairs) = ([0; 18], [false; 18], false, 0);
        for (register, value) in writes(events) {
            has_drums |= register == RHYTHM && value & RHYTHM_ON != 0;
            pairs |= if register == FOUR_OPERATORS { value } else { 0 };
            if let Some((KEY, channel, _)) = place_of(register) {
                let (channel, is_on) = (usize::from(channel), value & KEY_ON != 0);
                notes[channel] +=
                    u32::from(!std::mem::replace(&mut is_down[channel], is_on) && is_on);
            }
        }
        let firsts = [0, 1, 2, 9, 10, 11].into_iter().zip(0..).filter(|it| pairs >> it.1 & 1 != 0);
        Self {
            notes,
            has_drums,
            paired: firsts.flat_map(|(first, _)| [first, first + 3]).collect(),
        }
    }

    fn is_drum(&self, channel: u8) -> bool {
        self.has_drums && DRUM_CHANNELS.contains(&channel)
    }

    fn notes(&self, channel: u8) -> u32 {
        self.notes[usize::from(channel)]
    }

    /// The channels that can be heard.
    fn used(&self) -> Vec<u8> {
        let is_used =
            |it: &u8| self.notes(*it) > 0 || self.is_drum(*it) || self.paired.contains(it);
        (0..18).filter(is_used).collect()
    }

    /// The channels that are free, or else the `favourite`, or else the one with the fewest notes.
    fn lent(&self, favourite: Option<u8>) -> u32 {
        let used = self.used();
        let worth = |&it: &u8| (self.is_drum(it), self.paired.contains(&it), self.notes(it));
        match mask((0..9).filter(|channel| !used.contains(channel))) {
            0 => mask(favourite.or((0..9).rev().min_by_key(worth))),
            free => free,
        }
    }
}

/// The log for the OPL2, and before it one for the OPL3 if the music uses more than an OPL2 has.
/// Music that uses every channel lends the `favourite`, if there is one.
pub fn versions(events: Vec<Event>, role: Role, favourite: Option<u8>) -> Result<Made> {
    let is_opl3 = writes(&events).any(|(register, value)| register == OPL3_MODE && value & 1 != 0);
    let is_heard = |register| match register {
        TEST => !is_opl3,
        FOUR_OPERATORS => is_opl3,
        _ => matches!(register, NOTE_SELECT | RHYTHM) || place_of(register).is_some(),
    };
    let events = rewrite(&events, |it, value| is_heard(it).then_some((it, value)));
    let usage = Usage::of(&events);
    ensure!(!usage.used().is_empty(), "it has no notes");
    let is_wide = is_opl3 || usage.used().iter().any(|channel| *channel >= 9);
    let narrow = if is_wide { for_opl2(&events, &usage) } else { events.clone() };
    if role == Role::Effect {
        return Ok(vec![(Format::Opl2Log, effect(&narrow)?)]);
    }
    let mut made = vec![(Format::Opl2Log, music(&narrow, &[(TEST, WAVEFORMS_ON)], favourite)?)];
    if is_wide {
        let events = if is_opl3 { events } else { from_two_opl2s(&events) };
        let first = [(OPL3_MODE, 1), (FOUR_OPERATORS, 0)];
        made.insert(0, (Format::Opl3Log, music(&events, &first, favourite)?));
    }
    Ok(made)
}

/// The first Sound Blaster Pro had an OPL2 for each side, and an OPL3's banks can stand in for them.
fn from_two_opl2s(events: &[Event]) -> Vec<Event> {
    rewrite(events, |register, value| match place_of(register) {
        Some((CONNECTION, ..9, _)) => [(register, value & 15 | 0x10)],
        Some((CONNECTION, ..)) => [(register, value & 15 | 0x20)],
        Some((WAVEFORM, ..)) => [(register, value & 3)],
        _ => [(register, value)],
    })
}

/// Keeps the drums and the channels with the most notes, up to nine in all.
fn for_opl2(events: &[Event], usage: &Usage) -> Vec<Event> {
    let mut kept: Vec<_> =
        (0..18).filter(|it| usage.notes(*it) > 0 || usage.is_drum(*it)).collect();
    kept.sort_by_key(|&it| std::cmp::Reverse((usage.is_drum(it), usage.notes(it))));
    kept.truncate(9);
    let mut free = (0..9).filter(|channel| !kept.contains(channel));
    let homes = kept.iter().filter_map(|&it| Some((it, if it < 9 { it } else { free.next()? })));
    let events = moved(events, &homes.collect());
    rewrite(&events, |register, value| match place_of(register) {
        // The OPL3's further waves become the OPL2's that sound most like them.
        Some((WAVEFORM, ..)) => Some((register, [0, 1, 2, 3, 1, 2, 0, 0][usize::from(value & 7)])),
        _ => (register < SECOND_BANK).then_some((register, value)),
    })
}

/// Moves each channel to its home, and drops those that have none.
fn moved(events: &[Event], homes: &HashMap<u8, u8>) -> Vec<Event> {
    rewrite(events, |register, value| match place_of(register) {
        Some((group, channel, operator)) => {
            homes.get(&channel).map(|home| (register_at((group, *home, operator)), value))
        }
        None => Some((register, value)),
    })
}

fn music(events: &[Event], first: &[(u16, u8)], favourite: Option<u8>) -> Result<Vec<u8>> {
    let usage = Usage::of(events);
    let used = usage.used();
    let events = without_repeats(&moved(events, &used.iter().map(|it| (*it, *it)).collect()));
    let starting = starting_values(&events, &used);
    // A loop to the beginning need not set the instruments up again.
    let (constants, events) = split_constants(&events, |group| !matches!(group, FREQUENCY | KEY));
    let preamble = [first, &[(RHYTHM, 0)], &starting, &constants].concat();
    let (channels, lent) = (mask(used.into_iter().chain([DRUMS])), usage.lent(favourite));
    log::pack(&events, &Plan { instrument: Vec::new(), preamble, channels, lent, describe })
}

/// An effect of one channel is written for channel 0, and the player moves it. A larger one takes
/// the last of the melodic channels, which music tends to use least.
fn effect(events: &[Event]) -> Result<Vec<u8>> {
    let usage = Usage::of(events);
    let used = usage.used();
    ensure!(!usage.has_drums, "a Sound cannot use the OPL's rhythm mode, which the music may need");
    let count = used.len() as u8;
    ensure!(count <= MELODIC, "a Sound can have {MELODIC} of the OPL's channels, not {count}");
    let homes: Vec<_> = if count == 1 { vec![0] } else { (MELODIC - count..MELODIC).collect() };
    let events = moved(events, &used.into_iter().zip(homes.clone()).collect());
    // Music may have put an OPL3 in its own mode, where a channel is silent unless it names a side.
    let events = without_repeats(&rewrite(&events, |register, value| {
        let sides = if place_of(register)?.0 == CONNECTION { BOTH_SIDES } else { 0 };
        Some((register, value | sides))
    }));
    // The player's way to end an effect changes the release and the key.
    let can_stay = |group| count == 1 && !matches!(group, SUSTAIN_RELEASE | KEY);
    let (mut instrument, preamble): (Vec<_>, _) =
        starting_values(&events, &homes).into_iter().partition(|&(register, _)| {
            place_of(register).is_some_and(|place| can_stay(place.0))
                && writes(&events).all(|write| write.0 != register)
        });
    let (constants, events) = split_constants(&events, can_stay);
    instrument.extend(constants);
    let (channels, lent) = (mask(homes), (count == 1).into());
    log::pack(&events, &Plan { instrument, preamble, channels, lent, describe })
}

/// Takes out the registers that are set at once and never change, of the groups that `can_stay`.
/// Returns a write for each of them, and the events that are left.
fn split_constants(
    events: &[Event],
    can_stay: impl Fn(u16) -> bool,
) -> (Vec<(u16, u8)>, Vec<Event>) {
    let mut values = [None; 512];
    for (register, value) in writes(opening(events)) {
        if place_of(register).is_some_and(|place| can_stay(place.0)) {
            values[usize::from(register)] = Some(value);
        }
    }
    for (register, value) in writes(events) {
        values[usize::from(register)].take_if(|constant| *constant != value);
    }
    let constants = (0..).zip(values).filter_map(|(register, value)| Some((register, value?)));
    let rest =
        rewrite(events, |it, value| values[usize::from(it)].is_none().then_some((it, value)));
    (constants.collect(), rest)
}

/// Drops each write of the value that its register has. A key that goes off and on again keeps both
/// writes, since the note would otherwise not be struck.
fn without_repeats(events: &[Event]) -> Vec<Event> {
    let mut values = [None; 512];
    let is_needed = |event: &Event| match *event {
        Event::Write(register, value) => {
            values[usize::from(register)].replace(value) != Some(value)
        }
        Event::Wait(_) => true,
        Event::Loop => {
            values.fill(None);
            true
        }
    };
    events.iter().copied().filter(is_needed).collect()
}

/// A log expects a chip that has just been switched on. These writes give that to each register of
/// the `channels` that the log does not set at once.
fn starting_values(events: &[Event], channels: &[u8]) -> Vec<(u16, u8)> {
    let operators = OPERATOR_GROUPS.into_iter().flat_map(|group| [(group, 0), (group, 1)]);
    let groups = operators.chain([(CONNECTION, 0), (FREQUENCY, 0), (KEY, 0)]);
    let set: Vec<_> = writes(opening(events)).map(|(register, _)| register).collect();
    let mut values = Vec::new();
    for &channel in channels {
        for (group, operator) in groups.clone() {
            let register = register_at((group, channel, operator));
            let is_struck = |&(it, value): &(u16, u8)| {
                (it == RHYTHM || it == register_at((KEY, channel, 0))) && value & KEY_ON != 0
            };
            let is_set_in_time =
                || writes(events).take_while(|it| !is_struck(it)).any(|it| it.0 == register);
            let value = match group {
                CONNECTION => BOTH_SIDES,
                // An effect may leave a note to die away on a channel that has not started yet.
                SUSTAIN_RELEASE if is_set_in_time() => 0x0F,
                _ => 0,
            };
            values.extend((!set.contains(&register)).then_some((register, value)));
        }
    }
    values
}
