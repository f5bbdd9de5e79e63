//! Music and effects for the OPL, the SN76489 and the speaker.
//!
//! Each reader gives a list of [`Event`]s. The chip's module tidies that, and [`log`] packs it.

mod dro;
mod imf;
mod instruments;
mod log;
mod mml;
mod notes;
mod opl;
mod sn76489;
#[cfg(test)]
mod tests;
mod vgm;

use anyhow::{Context, Result, ensure};

use super::{AudioSource, Format, Made};
use notes::Tune;

/// The library's timer counts cover half an hour.
const LONGEST_SECONDS: f64 = 25.0 * 60.0;

/// One step of a piece, for one chip.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Event {
    /// A register and its value. An OPL's second bank starts at 100h.
    Write(u16, u8),
    /// So many seconds pass.
    Wait(f64),
    /// The piece comes back to here from its end.
    Loop,
}

/// What an asset is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Effect,
    Music,
}

/// Whether [`from_file`] reads files with this extension.
pub fn reads(extension: &str) -> bool {
    ["vgm", "vgz", "imf", "wlf", "dro", "mml"].contains(&extension)
}

/// `rate` is the asset's option of that name.
pub fn from_file(extension: &str, bytes: &[u8], role: Role, rate: Option<u32>) -> Result<Made> {
    match extension {
        "vgm" | "vgz" => match vgm::read(bytes)? {
            (vgm::Chip::Opl, events) => opl::versions(events, role, None),
            (vgm::Chip::Sn76489, events) => sn76489::versions(events, role, None),
        },
        "imf" => opl::versions(imf::read(bytes, rate.unwrap_or(560))?, role, None),
        "wlf" => opl::versions(imf::read(bytes, rate.unwrap_or(700))?, role, None),
        "dro" => opl::versions(dro::read(bytes)?, role, None),
        _ => {
            // Only comments can have more than ASCII, so the encoding matters only if it is wide.
            let (text, ..) = encoding_rs::UTF_8.decode(bytes);
            from_tune(&mml::read(&text)?, role)
        }
    }
}

/// The versions of notes that are written in `assets!` itself.
pub fn from_notes(notes: &AudioSource, role: Role) -> Result<Made> {
    match notes {
        AudioSource::Text(text) => from_tune(&mml::read(text)?, role),
        AudioSource::Tones(tones) => from_tune(&Tune::of_tones(tones), role),
    }
}

fn from_tune(song: &Tune, role: Role) -> Result<Made> {
    check_length(song.length)?;
    let last_voice = song.voices.len().checked_sub(1).context("it has no notes")? as u8;
    let mut made = opl::versions(song.for_opl(), role, Some(last_voice))?;
    made.extend(sn76489::versions(song.for_sn76489(role), role, Some(2))?);
    let plan = log::Plan {
        instrument: Vec::new(),
        preamble: Vec::new(),
        channels: 1,
        lent: (role == Role::Music).into(),
        describe: |register| log::Register {
            channel: Some(0),
            is_level: false,
            joins: register == 1,
        },
    };
    made.push((Format::SpeakerLog, log::pack(&song.for_speaker(role), &plan)?));
    Ok(made)
}

fn check_length(seconds: f64) -> Result<()> {
    ensure!(seconds <= LONGEST_SECONDS, "it lasts more than {} minutes", LONGEST_SECONDS / 60.0);
    Ok(())
}

fn writes(events: &[Event]) -> impl Iterator<Item = (u16, u8)> + '_ {
    events.iter().filter_map(|event| match *event {
        Event::Write(register, value) => Some((register, value)),
        _ => None,
    })
}

/// Replaces each write by those that `change` gives for it.
fn rewrite<I: IntoIterator<Item = (u16, u8)>>(
    events: &[Event],
    mut change: impl FnMut(u16, u8) -> I,
) -> Vec<Event> {
    let mut changed = Vec::new();
    for &event in events {
        match event {
            Event::Write(register, value) => {
                changed
                    .extend(change(register, value).into_iter().map(|it| Event::Write(it.0, it.1)));
            }
            _ => changed.push(event),
        }
    }
    changed
}

/// The events before the first wait.
fn opening(events: &[Event]) -> &[Event] {
    let is_wait = |event: &Event| matches!(event, Event::Wait(seconds) if *seconds > 0.0);
    events.split(is_wait).next().unwrap_or_default()
}

/// A bit for each of the channels.
fn mask(channels: impl IntoIterator<Item = u8>) -> u32 {
    channels.into_iter().fold(0, |mask, channel| mask | 1 << channel)
}

/// Takes `N` bytes off the front of `rest`.
fn take<const N: usize>(rest: &mut &[u8]) -> Result<[u8; N]> {
    let bytes;
    (bytes, *rest) = rest.split_first_chunk().context("the file is cut off")?;
    Ok(*bytes)
}
