//! Reading VGM files, and VGZ files, which are those compressed by gzip.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};

use super::opl::{self, SECOND_BANK};
use super::{Event, sn76489, take};

const SAMPLES_PER_SECOND: f64 = 44_100.0;
const MOST_BYTES: u64 = 64 << 20;
/// A clock that is nearer than this to a PC's needs no retuning: a quarter of a semitone.
const IN_TUNE: f64 = 0.015;

/// Offsets in the header.
const VERSION: usize = 0x08;
const SN76489_CLOCK: usize = 0x0C;
const LOOP_OFFSET: usize = 0x1C;
const SN76489_DETAILS: usize = 0x28;
const DATA_OFFSET: usize = 0x34;
const FIRST_HEADER_BYTES: usize = 0x40;
const OPL2_CLOCK: usize = 0x50;
const OPL_CLOCK: usize = 0x54;
const OPL3_CLOCK: usize = 0x5C;

#[derive(Clone, Copy, PartialEq)]
pub enum Chip {
    Opl,
    Sn76489,
}

/// The chip that the file is for, and what that is sent.
pub fn read(file: &[u8]) -> Result<(Chip, Vec<Event>)> {
    let mut unpacked = Vec::new();
    // Either kind of file turns up under either extension.
    let file = if file.starts_with(&[0x1F, 0x8B]) {
        let mut decoder = flate2::read::GzDecoder::new(file).take(MOST_BYTES);
        let length =
            decoder.read_to_end(&mut unpacked).context("the file is cut off or damaged")?;
        ensure!((length as u64) < MOST_BYTES, "it unpacks to more than {} MB", MOST_BYTES >> 20);
        &unpacked
    } else {
        file
    };
    ensure!(file.starts_with(b"Vgm "), "it is not a VGM file");
    ensure!(file.len() > FIRST_HEADER_BYTES, "the file is cut off");
    let field = |header: &[u8], at: usize| {
        header.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |it| u32::from_le_bytes(*it))
    };
    let place = |at| Some(field(file, at) as usize).filter(|it| *it != 0).map(|it| at + it);
    let start = place(DATA_OFFSET).filter(|_| field(file, VERSION) >= 0x150);
    let (header, commands) = (file.split_at_checked(start.unwrap_or(FIRST_HEADER_BYTES)))
        .context("the file is cut off")?;
    let bytes_in_loop = place(LOOP_OFFSET).and_then(|at| file.len().checked_sub(at));
    let (clock_at, events) = read_commands(commands, bytes_in_loop)?;

    // The top bits tell of a second chip.
    let clock = f64::from(field(header, clock_at) & 0x3FFF_FFFF);
    let ratio = clock / sn76489::CLOCK / if clock_at == OPL3_CLOCK { 4.0 } else { 1.0 };
    let ratio = if clock == 0.0 || (ratio - 1.0).abs() < IN_TUNE { 1.0 } else { ratio };
    if clock_at != SN76489_CLOCK {
        return Ok((Chip::Opl, if ratio == 1.0 { events } else { opl::retuned(&events, ratio) }));
    }
    let flags = field(header, SN76489_DETAILS) >> 24;
    let (zero_is_longest, lacks_divider) = (flags & 1 != 0, flags & 8 != 0);
    let ratio = if lacks_divider { ratio * 8.0 } else { ratio };
    Ok((Chip::Sn76489, sn76489::from_bytes(&events, ratio, zero_is_longest)))
}

/// Also gives the place in the header of the clock of the one chip that is written to.
fn read_commands(mut rest: &[u8], bytes_in_loop: Option<usize>) -> Result<(usize, Vec<Event>)> {
    let (mut chip, mut events) = (None, Vec::new());
    loop {
        events.extend((Some(rest.len()) == bytes_in_loop).then_some(Event::Loop));
        let [command] = take(&mut rest)?;
        let (clock_at, bank) = match command {
            0x50 => (SN76489_CLOCK, 0),
            0x5A => (OPL2_CLOCK, 0),
            0xAA => (OPL2_CLOCK, SECOND_BANK),
            0x5B => (OPL_CLOCK, 0),
            0xAB => (OPL_CLOCK, SECOND_BANK),
            0x5E => (OPL3_CLOCK, 0),
            0x5F => (OPL3_CLOCK, SECOND_BANK),
            0x66 => return Ok((chip.context("it has no notes")?, events)),
            _ => {
                let samples = skip(command, &mut rest)?;
                events.push(Event::Wait(f64::from(samples) / SAMPLES_PER_SECOND));
                continue;
            }
        };
        ensure!(*chip.get_or_insert(clock_at) == clock_at, "it plays on two kinds of chip at once");
        let [register] = if clock_at == SN76489_CLOCK { [0] } else { take(&mut rest)? };
        let [value] = take(&mut rest)?;
        // The first OPL has only sine waves.
        if clock_at != OPL_CLOCK || register < 0xE0 {
            events.push(Event::Write(bank + u16::from(register), value));
        }
    }
}

/// Passes over a command that writes to none of a PC's chips, and gives the samples that it waits.
fn skip(command: u8, rest: &mut &[u8]) -> Result<u16> {
    let chip = match command {
        0x61 => return take(rest).map(u16::from_le_bytes),
        0x62 => return Ok(735),
        0x63 => return Ok(882),
        0x70..=0x7F => return Ok(u16::from(command) - 0x6F),
        // The Game Gear's stereo.
        0x4F => return take::<1>(rest).map(|_| 0),
        0x67 => {
            let [_, _, length @ ..] = take::<6>(rest)?;
            let length = u32::from_le_bytes(length) as usize & 0x7FFF_FFFF;
            *rest = rest.get(length..).context("the file is cut off")?;
            return Ok(0);
        }
        0x30 | 0x3F => "a second SN76489",
        0xAE | 0xAF => "a second OPL3",
        0x51 => "a YM2413",
        0x52 | 0x53 | 0x80..=0x8F | 0xE0 => "a YM2612",
        0x54 => "a YM2151",
        0x55 => "a YM2203",
        0x56 | 0x57 => "a YM2608",
        0x58 | 0x59 => "a YM2610",
        0x5C => "a Y8950",
        0x90..=0x95 => "a stream of samples",
        0xA0 => "an AY-3-8910",
        0xB3 => "a Game Boy",
        0xB4 => "an NES",
        0xBD => "an SAA1099",
        0xD0 => "an OPL4",
        0x5D | 0x68 | 0xA1..=0xE1 => &format!("another chip (command {command:02X}h)"),
        _ => bail!("the file is damaged: {command:02X}h is no VGM command"),
    };
    bail!("it is for {chip}, but only the OPL2, the OPL3 and the SN76489 can be played")
}
