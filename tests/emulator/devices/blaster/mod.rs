//! Sampled sound on each Sound Blaster, as the emulator's mixer records it.

mod effects;
mod field_faults;
mod modules;

use anyhow::Result;
use cargo_dos::Cpu;
use dosbox::{Card, Machine, Run, Sound};

use super::printed;
use crate::support::{machine, machine_8086};

/// The rate of the test's files, and what the cards before the 16 make of it in mono and in stereo.
const RATE: u32 = 11_025;
const OLD_MONO_RATE: u32 = 10_989;
const OLD_STEREO_RATE: u32 = 11_111;
const WAV_HEADER_BYTES: usize = 44;

type Frames = Vec<[i16; 2]>;

/// A machine with SAMPLES on its disk.
fn pc(test: &str, cpu: Cpu, card: Card) -> Machine {
    let test = &format!("blaster/{test}-{cpu}-{card:?}");
    let machine = match cpu {
        Cpu::I8086 => machine_8086(test, "vgaonly", &["samples"]),
        _ => machine(test, &["samples"]),
    };
    machine.card(card).cycles(3000)
}

/// Runs SAMPLES with each of `jobs` as its arguments, and makes a recording of each.
fn record(machine: Machine, jobs: &[&str]) -> Result<Run> {
    let add =
        |machine: Machine, job| machine.record_sound(|it| it.command(format!("SAMPLES {job}")));
    jobs.iter().fold(machine, add).run()
}

/// The emulator lets the last level of a card that has stopped fade to nearly 0.
fn is_silent(frame: &[i16; 2]) -> bool {
    frame.iter().all(|sample| sample.unsigned_abs() < 4)
}

fn widen(byte: u8) -> i16 {
    (i16::from(byte) - 128) * 256
}

/// The noise that the job `play` starts with, at these gains out of 2.
fn noise(gains: [i16; 2]) -> Frames {
    let samples = &include_bytes!("../../../programs/sounds/noise.wav")[WAV_HEADER_BYTES..];
    samples.iter().map(|byte| gains.map(|gain| widen(*byte) / 2 * gain)).collect()
}

/// Where `frames` are in `sound`, sample for sample.
fn place_of(frames: &[[i16; 2]], sound: &Sound) -> Option<usize> {
    sound.frames().windows(frames.len()).position(|window| window == frames)
}

#[track_caller]
fn assert_has(run: &Run, index: usize, frames: &[[i16; 2]]) {
    let sound = run.sound(index).unwrap();
    let found =
        || (1..frames.len()).take_while(|n| place_of(&frames[..*n], &sound).is_some()).count();
    assert!(
        place_of(frames, &sound).is_some(),
        "recording {index} in {} has only the first {} frames; it printed {}",
        run.dir().display(),
        found(),
        printed(&run[index])
    );
}

/// Has `machine`, which must have a Sound Blaster 16, play the noise exactly and leave silence.
/// Returns what SAMPLES says of the card.
pub fn check_playing(machine: Machine, words: &str) -> String {
    let run = record(machine.exact_sound(RATE), &[&format!("play {words} stereo")]).unwrap();
    assert_has(&run, 0, &noise([2, 2]));
    assert_has(&run, 0, &noise([2, 0]));
    printed(&run[0]).into()
}
