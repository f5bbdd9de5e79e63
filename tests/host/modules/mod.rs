//! Tracker modules, converted by cargo-dos and played through the mixer's reference loops.

mod effects;
mod files;
mod openmpt;

use std::cell::RefCell;
use std::path::Path;
use std::{env, fs, process, thread};

use cargo_dos::{Cpu, convert_module};
use dosbox::Sound;
use files::{Format, write};
use move2vid::sound::mixer::{Mixer, Output, Reference, Voice, WORK_BYTES};
use move2vid::sound::module::{ModuleRow, Replay};
use move2vid::sys::{FarBox, FarPtr};
use openmpt::{ALIKE, correlation};

const RATE: u16 = 22_050;
const BLOCK_FRAMES: u16 = 256;
const FORMATS: [Format; 4] = [Format::Mod, Format::S3m, Format::Xm, Format::It];
/// The test program's piece. The second of its patterns repeats, and its last note rings on into that.
const TUNE: &str = "C-4 i4 | C-3 i5, *1, E-4 i1 047, 047, G-4 i3, *3 / \
                    *1, C-5 i4 | G-3 i5, *2, G-4 i1 | 42C, E-4 308 | 400, 300 | 400, | | B01";

/// The milliseconds and the row of each tick.
type Positions = Vec<(u32, ModuleRow)>;

thread_local! {
    static PLAYING: RefCell<(Replay, Positions)> = const { RefCell::new((Replay::IDLE, Vec::new())) };
}

fn tick(voices: &mut [Voice], rate: u16) -> u16 {
    PLAYING.with_borrow_mut(|(replay, positions)| {
        let frames = replay.tick(voices, rate, u8::MAX);
        positions.extend(replay.millis().zip(replay.row()));
        frames
    })
}

/// Plays a module once, or in a loop for so many milliseconds.
fn play(file: &[u8], millis: Option<usize>) -> (Sound, Positions) {
    play_piece(&convert_module(file, Cpu::I386).unwrap(), millis)
}

fn play_piece(piece: &[u8], millis: Option<usize>) -> (Sound, Positions) {
    let (mut mixer, work) = (Mixer::IDLE, FarBox::zeroed(WORK_BYTES).unwrap());
    mixer.output = Output { rate: RATE, is_stereo: true, is_16_bit: true, is_reversed: false };
    mixer.interpolates = true;
    mixer.tick = Some(tick);
    let start = FarPtr::from_slice(piece);
    // SAFETY: the piece is cargo-dos's, on the heap, and outlives the mixer.
    PLAYING.with_borrow_mut(|(replay, _)| unsafe { replay.start(start, millis.is_some()) });
    let (mut bytes, most) =
        (Vec::new(), millis.map_or(usize::MAX, |it| it * usize::from(RATE) / 250));
    while bytes.len() < most && PLAYING.with_borrow(|(replay, _)| replay.millis().is_some()) {
        let mut block = [0; 4 * BLOCK_FRAMES as usize];
        let place = FarPtr::from_mut_slice(&mut block);
        // SAFETY: the work memory is the mixer's, and the block has these frames.
        unsafe { mixer.render::<Reference>(work.start(), place, BLOCK_FRAMES, u8::MAX) };
        bytes.extend(block);
    }
    (openmpt::sound(&bytes, RATE.into()), PLAYING.replace((Replay::IDLE, Vec::new())).1)
}

fn reference(file: &[u8], repeats: u8) -> Sound {
    let name = format!("module-{}-{:?}", process::id(), thread::current().id());
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, file).unwrap();
    let sound = openmpt::render(&path, RATE.into(), true, repeats);
    fs::remove_file(path).unwrap();
    sound
}

fn refusal(file: &[u8]) -> String {
    format!("{:#}", convert_module(file, Cpu::I386).expect_err("it was converted"))
}

#[test]
fn the_test_programs_module_is_the_tune() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs/sounds/tune.xm");
    let tune = write(Format::Xm, TUNE);
    if fs::read(&path).ok().as_ref() != Some(&tune) {
        fs::write(&path, tune).unwrap();
        panic!("{} was out of date, and has been written again", path.display());
    }
}

#[test]
fn a_module_loops_at_its_jump_with_its_notes_ringing_on() {
    let tune = write(Format::Xm, TUNE);
    let (sound, positions) = play(&tune, Some(4700));
    let found = correlation(&reference(&tune, 3), &sound);
    assert!(found >= ALIKE, "{found}");
    // There are two patterns of eight rows, with six ticks of 20 ms in each row.
    let position = |tick: u16| {
        let tick = if tick < 48 { tick } else { 48 + tick % 48 };
        (20 * u32::from(tick), ModuleRow { order: tick / 48, row: tick % 48 / 6 })
    };
    assert_eq!(positions[..230], Vec::from_iter((0..230).map(position)));
}

#[test]
fn a_pattern_that_comes_again_takes_almost_no_room_and_sounds_the_same() {
    let pattern = "C-4 i4 42C | G-3 i5, 400*2, E-4 i4 A02, 103*3, G-4 i2 | 047";
    let files = [1, 40].map(|count| write(Format::Xm, &vec![pattern; count].join("/")));
    let [one, many] = files.each_ref().map(|file| convert_module(file, Cpu::I386).unwrap().len());
    assert!(many < one + 40 * 40, "{one} and {many} bytes");
    let [expected, actual] = [reference(&files[1], 0), play(&files[1], None).0];
    let end =
        |sound: &Sound| Sound::new(sound.frames()[36 * usize::from(RATE)..].into(), RATE.into());
    assert!(correlation(&end(&expected), &end(&actual)) >= ALIKE);
}

#[test]
fn a_mod_that_would_be_very_long_has_speeds_in_place_of_tempos() {
    let file =
        write(Format::Mod, &["C-4 i1 F20, F06, *62", "*64"].map(|it| [it; 9].join("/")).join("/"));
    let piece = convert_module(&file, Cpu::I386).unwrap();
    assert_eq!(piece[..4], (18 * 64 * 6 + 9 * (32 - 6_u32)).to_le_bytes(), "the header's ticks");
}

#[test]
fn the_8086_keeps_the_loudest_eight_notes() {
    let quiet = "C-3 i8 v02 | D-3 i8 v02 | E-3 i8 v02*4";
    let file = write(Format::It, &format!("{quiet}, C-5 i8 | G-4 i8, *6"));
    let piece = convert_module(&file, Cpu::I8086).unwrap();
    assert_eq!(piece[16], 1 + 8, "the header's count of tracks");
    assert!(correlation(&reference(&file, 0), &play_piece(&piece, None).0) >= ALIKE);
}

#[test]
fn a_file_that_is_cut_off_anywhere_is_refused() {
    for format in FORMATS {
        let file = write(format, "C-4 i1, E-4 i2");
        for length in (0..file.len()).rev().step_by(37) {
            let error = refusal(&file[..length]);
            assert!(error.contains("cut off"), "{format:?} at {length}: {error}");
        }
    }
}

#[test]
fn what_cannot_be_played_is_refused_with_the_cause() {
    assert!(refusal(&[b'x'; 3000]).contains("not a MOD, S3M, XM or IT"));
    assert!(refusal(&write(Format::Xm, "A01")).contains("plays no notes"));
    let endless = write(Format::It, "C-4 i1 AFF | T20, SEF*20");
    assert!(refusal(&endless).contains("over 25 minutes"));
    let mut adlib = write(Format::S3m, "C-4 i1");
    adlib[128] = 2;
    adlib[128 + 76..][..4].copy_from_slice(b"SCRI");
    assert!(refusal(&adlib).contains("AdLib instruments"));
}
