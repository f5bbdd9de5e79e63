//! Finding a program's tunes and effects in a recording, from the files that they were made of.

use std::f64::consts::TAU;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use dosbox::{Card, Machine, Sound};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// What a Sound Blaster 2.0 makes of the files' 11,025 Hz.
const BLASTER_RATE: u32 = 10_989;
const WAV_HEADER_BYTES: usize = 44;
/// So many seconds of each tune's opening are looked for.
const OPENING: f64 = 5.0;
/// A note must swing at least this far, out of 32,768.
const AUDIBLE: f64 = 100.0;

/// The sound hardware of a machine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setup {
    Adlib,
    Blaster,
    Tandy,
}

impl Setup {
    pub const ALL: [Self; 3] = [Self::Adlib, Self::Blaster, Self::Tandy];

    pub fn adapter(self) -> &'static str {
        if self == Self::Tandy { "tandy" } else { "cga" }
    }

    /// Gives `machine` this hardware and no speaker, so that nothing else can be what is heard.
    pub fn fit(self, machine: Machine) -> Machine {
        let machine = machine.set("speaker", "pcspeaker", false);
        match self {
            Self::Adlib => machine.card(Card::Adlib),
            Self::Blaster => machine.card(Card::Sb2).exact_sound(BLASTER_RATE),
            Self::Tandy => machine.card(Card::Tandy),
        }
    }
}

/// `sound` must have the first samples of an 8-bit WAV file.
pub fn check_samples(sound: &Sound, wav: &str) -> Result<()> {
    let file = fs::read(Path::new(ROOT).join(wav))?;
    let likeness = best_correlation(sound, &file[WAV_HEADER_BYTES..][..1500]);
    ensure!(likeness > 0.8, "the recording's correlation with {wav} is {likeness}");
    Ok(())
}

/// `sound` must have the `notes` of the `asset` that the Rust file `source` declares.
pub fn check_effect_notes(sound: &Sound, source: &str, asset: &str) -> Result<()> {
    let source = fs::read_to_string(Path::new(ROOT).join(source))?;
    let (_, rest) = source.split_once(&format!("{asset}: Sound")).context("no such asset")?;
    let (_, rest) = rest.split_once("notes: \"").context("it has no notes")?;
    check_notes(sound, &notes(rest.split('"').next().unwrap(), &mut 120.0))
        .context(asset.to_owned())
}

/// `sound` must have the opening of the melody and the bass of an MML file.
pub fn check_tune(sound: &Sound, file: &str) -> Result<()> {
    check_voices(sound, file, 2)
}

/// `sound` must have the opening of the first `count` voices of an MML file, played together.
pub fn check_voices(sound: &Sound, file: &str, count: usize) -> Result<()> {
    let text = fs::read_to_string(Path::new(ROOT).join(file))?;
    let text = Vec::from_iter(text.lines().filter(|line| !line.starts_with("//"))).join(" ");
    let mut tempo = 120.0;
    let voices = text.split(';').take(count).flat_map(|voice| notes(voice, &mut tempo));
    let opening: Vec<_> = voices.filter(|note| note.start + note.length <= OPENING).collect();
    check_notes(sound, &opening).context(file.to_owned())
}

/// Its times are seconds, and its pitch is semitones above 440 Hz.
struct Note {
    start: f64,
    length: f64,
    pitch: i32,
}

/// Reads one voice of MML that has a blank after each note, and no repeats.
fn notes(voice: &str, tempo: &mut f64) -> Vec<Note> {
    let (mut notes, mut start, mut octave, mut usual) = (Vec::new(), 0.0, 4, 4.0);
    for word in voice.split_whitespace() {
        octave += i32::from(word.starts_with('>')) - i32::from(word.starts_with('<'));
        let (letter, rest) = word.trim_start_matches(['<', '>']).split_at(1);
        let number = rest.trim_matches(['#', '.']).parse::<f64>();
        match letter {
            "t" => *tempo = number.unwrap(),
            "o" => octave = number.unwrap() as i32,
            "l" => usual = number.unwrap(),
            "@" | "v" | "q" | "$" | "|" => {}
            _ => {
                let dot = if rest.ends_with('.') { 1.5 } else { 1.0 };
                let length = 240.0 / *tempo / number.unwrap_or(usual) * dot;
                if letter != "r" {
                    let step = "c d ef g a b".find(letter).unwrap() as i32;
                    let pitch = step - 9 + i32::from(rest.starts_with('#')) + 12 * (octave - 4);
                    notes.push(Note { start, length, pitch });
                }
                start += length;
            }
        }
    }
    notes
}

/// From some moment on, each note must be louder in its time than the semitones beside it. The same
/// notes in another key must not be, which shows that the search can fail.
fn check_notes(sound: &Sound, notes: &[Note]) -> Result<()> {
    let is_found = |shift: i32| {
        (0..sound.milliseconds() as u32).step_by(20).any(|millis| {
            notes.iter().all(|note| {
                let start = f64::from(millis) / 1000.0 + note.start;
                let level =
                    |by| level(sound, start, note.length.min(0.35), note.pitch + shift + by);
                let own = level(0);
                own > AUDIBLE && own > 1.5 * level(-1) && own > 1.5 * level(1)
            })
        })
    };
    ensure!(is_found(0), "its {} notes were not heard", notes.len());
    ensure!(!is_found(1), "it was also heard a semitone higher");
    Ok(())
}

/// The amplitude of a pitch in a part of `sound`, by Goertzel's method with a parabolic window.
fn level(sound: &Sound, start: f64, length: f64, pitch: i32) -> f64 {
    let rate = f64::from(sound.rate());
    let (first, count) = ((start * rate) as usize, (length * rate) as usize);
    let Some(frames) = sound.frames().get(first..first + count) else { return 0.0 };
    let factor = 2.0 * (TAU * 440.0 * 2f64.powf(f64::from(pitch) / 12.0) / rate).cos();
    let (mut last, mut before) = (0.0, 0.0);
    for (at, [sample, _]) in frames.iter().enumerate() {
        let part = at as f64 / count as f64;
        (last, before) = (f64::from(*sample) * part * (1.0 - part) + factor * last - before, last);
    }
    (last * last + before * before - factor * last * before).sqrt() * 12.0 / count as f64
}

/// How like the unsigned `samples` the most similar part of `sound` is, up to 1. It compares the
/// steps between samples, in which the music's low notes count for little.
fn best_correlation(sound: &Sound, samples: &[u8]) -> f64 {
    let steps = |levels: Vec<f64>| Vec::from_iter(levels.windows(2).map(|it| it[1] - it[0]));
    let wanted = steps(samples.iter().map(|it| f64::from(*it)).collect());
    let heard = steps(sound.frames().iter().map(|it| f64::from(it[0])).collect());
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let likeness = |a: &[f64], b: &[f64]| dot(a, b) / (dot(a, a) * dot(b, b)).sqrt().max(1.0);
    // A look at the start spares most of the work.
    let hopeful =
        heard.windows(wanted.len()).filter(|it| likeness(&it[..100], &wanted[..100]) > 0.5);
    hopeful.map(|part| likeness(part, &wanted)).fold(0.0, f64::max)
}
