//! What reaches the chips, held against the files that the music came from.

use std::collections::{BTreeSet, HashMap};

use anyhow::Result;
use dosbox::{Card, Command, OplWrite, Outcome, Sound, compare_sounds};

use super::pieces::{self, Piece, Write};
use super::{machine, report, test_with};
use crate::devices::pc::Pc;
use crate::devices::{assert_near, numbers};

fn logged(line: &str) -> Command {
    Command::new(format!("CHIPS {line}")).log_opl()
}

fn is_key_on(register: u16, value: u8) -> bool {
    (0xB0..=0xB8).contains(&(register & 0xFF)) && value & 0x20 != 0
}

/// Holds the emulator's log against the first `seconds` of `piece`, for the registers that `count`.
/// Returns how many milliseconds each write came after its time.
#[track_caller]
fn lateness(piece: &Piece, seconds: f64, outcome: &Outcome, count: fn(u16) -> bool) -> Vec<f64> {
    // The log has only changes, and starts with the state at the first note.
    let mut state = HashMap::new();
    let changes = |write: &Write| state.insert(write.1, write.2).unwrap_or(0) != write.2;
    let expected: Vec<_> = piece.played(seconds).into_iter().filter(changes).collect();
    let first = expected.iter().position(|write| is_key_on(write.1, write.2)).unwrap();
    let log = outcome.opl_writes().unwrap();
    let start = log.iter().position(|write| is_key_on(write.register, write.value)).unwrap();
    let before: HashMap<_, _> = expected[..first].iter().map(|write| (write.1, write.2)).collect();
    for (register, value) in before.into_iter().filter(|it| it.1 != 0 && count(it.0)) {
        let is_it = |write: &OplWrite| (write.register, write.value) == (register, value);
        assert!(log[..start].iter().any(is_it), "register {register:X}h was not set up");
    }
    let mut actual = log[start..].iter().filter(|write| count(write.register));
    let late = |&(time, register, value): &Write| {
        let write = actual.next().expect("the log ends early");
        assert_eq!((write.register, write.value), (register, value), "at {time} s");
        f64::from(write.milliseconds) - (time - expected[first].0) * 1000.0
    };
    expected[first..].iter().filter(|write| count(write.1)).map(late).collect()
}

#[track_caller]
fn assert_steady(lateness: &[f64], margin: f64) {
    // The first wait is shorter by the part of a tick that had gone when the music started.
    let usual = lateness[lateness.len() / 2];
    assert_near("the start", usual, 0.0, 10.0);
    lateness[5..].iter().for_each(|late| assert_near("a write's time", *late, usual, margin));
}

test_with!(a_vgm_reaches_the_opl_in_order_and_in_time_across_its_loop:
    xt = (Xt, Adlib), i386 = (I386, Sb16),
    #[ignore = "slow: run by ./x test --all"] pcjr = (Pcjr, Adlib));
fn a_vgm_reaches_the_opl_in_order_and_in_time_across_its_loop(pc: Pc, card: Card) -> Result<()> {
    let machine = machine(pc, card, "vgm").cycles(if pc.is_slow() { 315 } else { 3000 });
    let run = machine.command(logged("loop opl2 7600")).run()?;
    // An 8088 takes a few milliseconds over a batch, and over going back to the loop point.
    let margin = if pc.is_slow() { 5.0 } else { 1.0 };
    assert_steady(&lateness(&pieces::opl(9), 7.5, &run[0], |_| true), margin);
    let (device, position) = report(&run[0]);
    assert_eq!(device, "OPL2");
    assert_near("the position", numbers::<1>(position)[0], 1600.0, 12.0);
    Ok(())
}

#[test]
fn an_imf_plays_at_its_rate() -> Result<()> {
    let run = machine(Pc::Xt, Card::Adlib, "imf").command(logged("loop scattered 3000")).run()?;
    assert_steady(&lateness(&pieces::scattered(), 2.9, &run[0], |_| true), 7.0);
    Ok(())
}

test_with!(opl3_music_reaches_both_banks: xt = (Xt, SbPro),
    #[ignore = "slow: run by ./x test --all"] i386 = (I386, Sb16));
fn opl3_music_reaches_both_banks(pc: Pc, card: Card) -> Result<()> {
    let run = machine(pc, card, "opl3").command(logged("loop opl3 1600")).run()?;
    assert_eq!(report(&run[0]).0, "OPL3");
    assert_steady(&lateness(&pieces::opl(12), 1.5, &run[0], |_| true), 3.0);
    Ok(())
}

#[test]
fn opl3_music_keeps_nine_channels_on_an_opl2() -> Result<()> {
    let run = machine(Pc::Xt, Card::Adlib, "opl3").command(logged("loop opl3 1600")).run()?;
    assert_eq!(report(&run[0]).0, "OPL2");
    assert_steady(&lateness(&pieces::opl(12), 1.5, &run[0], |register| register < 0x100), 3.0);
    Ok(())
}

test_with!(music_keeps_time_through_mode_sets_slow_frames_and_file_reads:
    tandy = (Tandy, Adlib), #[ignore = "slow: run by ./x test --all"] i386 = (I386, Sb16));
fn music_keeps_time_through_mode_sets_slow_frames_and_file_reads(pc: Pc, card: Card) -> Result<()> {
    let run = machine(pc, card, "busy").command(logged("busy opl2 3000")).run()?;
    let mut lateness = lateness(&pieces::opl(9), 3.0, &run[0], |_| true);
    let at_the_end = lateness.iter().rev().take(60).copied().fold(f64::MAX, f64::min);
    assert_near("the drift", at_the_end, 0.0, 10.0);
    lateness.sort_by(f64::total_cmp);
    assert_near("the usual write", lateness[lateness.len() * 3 / 4], 0.0, 10.0);
    assert_near("the latest write", lateness[lateness.len() - 1], 0.0, 65.0);
    Ok(())
}

#[test]
fn an_effect_borrows_one_channel_and_leaves_it_as_the_music_has_it() -> Result<()> {
    let run = machine(Pc::Xt, Card::Adlib, "lend").command(logged("effect opl2 1500")).run()?;
    const LENT: [u16; 13] =
        [0x32, 0x35, 0x52, 0x55, 0x72, 0x75, 0x92, 0x95, 0xF2, 0xF5, 0xA8, 0xB8, 0xC8];
    let piece = pieces::opl(9);
    assert_steady(&lateness(&piece, 1.4, &run[0], |register| !LENT.contains(&register)), 15.0);

    let log = run[0].opl_writes()?;
    let pitches =
        log.iter().filter(|it| it.register == 0xB8 && (490..690).contains(&it.milliseconds));
    let octaves: BTreeSet<_> =
        pitches.filter(|it| it.value & 0x20 != 0).map(|it| it.value >> 2 & 7).collect();
    assert_eq!(octaves, [5].into(), "only the effect may sound there");
    for register in LENT {
        let actual = log.iter().rfind(|it| it.register == register && it.milliseconds < 1100);
        let expected = piece.played(1.1).into_iter().rfind(|it| it.1 == register);
        assert_eq!(actual.map(|it| it.value), expected.map(|it| it.2), "register {register:X}h");
    }
    Ok(())
}

test_with!(effects_that_take_turns_each_start_with_their_own_instrument:
    xt = (Xt, Adlib), i386 = (I386, Adlib));
fn effects_that_take_turns_each_start_with_their_own_instrument(pc: Pc, card: Card) -> Result<()> {
    const STEPS: &str =
        "1abcdef...aaa...aBb...b.ghabcdefgh...Cc..c9aab...a..B..b1abgh...0ab..ha9...1ab.";
    let run = machine(pc, card, "turns").command(logged(&format!("turns {STEPS}"))).run()?;
    let (mut registers, mut heard) = ([0; 0x100], Vec::new());
    for OplWrite { register, value, .. } in run[0].opl_writes()? {
        let before = std::mem::replace(&mut registers[usize::from(register)], value);
        // Only the effects are this high.
        if is_key_on(register, value) && !is_key_on(register, before) && value >> 2 & 7 >= 6 {
            let channel = usize::from(register & 15);
            let operator = channel / 3 * 8 + channel % 3;
            let of_operators = [0x20, 0x23, 0x40, 0x43, 0x60, 0x63, 0x80, 0x83, 0xE0, 0xE3];
            let instrument = of_operators.map(|first| registers[first + operator]);
            let number = u16::from_le_bytes([registers[0xA0 + channel], value & 3]);
            let hertz = f64::from(number) * 49_716.0 / f64::from(1 << (20 - (value >> 2 & 7)));
            let semitones = (12.0 * (hertz / 2093.0).log2()).round() as u8;
            heard.push((instrument, registers[0xC0 + channel] & 15, semitones));
        }
    }
    let expected = STEPS.bytes().filter(u8::is_ascii_alphabetic).map(|letter| {
        let n = letter.to_ascii_lowercase() - b'a';
        // Half the volume is 6 dB, and a step of the level 0.75. The library rounds it to seven.
        let level = n + if letter.is_ascii_uppercase() { 7 } else { 0 };
        let (envelopes, waves) =
            ([0xF0 + n, 0xE0 + n, n << 4 | 7, n << 4 | 8], [n % 4, (n + 1) % 4]);
        let instrument = [&[0x20 + n, 0x21 + n, 0x10 + n, level][..], &envelopes, &waves].concat();
        (instrument.try_into().unwrap(), 2 * n, [0, 2, 4, 5][usize::from(n % 4)])
    });
    assert_eq!(heard, expected.collect::<Vec<_>>());
    Ok(())
}

/// A plain SN76489, from its data sheet. The piece's noise is too soft to matter, and is left out.
fn render_tones(piece: &Piece, seconds: f64) -> Sound {
    const RATE: u32 = 48_000;
    let mut writes = piece.played(seconds).into_iter().peekable();
    let (mut registers, mut latched, mut phases) = ([1u16, 15, 1, 15, 1, 15, 0, 15], 0, [0.0; 3]);
    let frame = |number: u32| {
        while let Some((.., byte)) = writes.next_if(|it| it.0 * f64::from(RATE) <= number.into()) {
            if byte & 0x80 != 0 {
                latched = usize::from(byte >> 4 & 7);
                registers[latched] = registers[latched] & !15 | u16::from(byte & 15);
            } else {
                registers[latched] = registers[latched] & 15 | u16::from(byte) << 4;
            }
        }
        let voices =
            phases.iter_mut().zip(registers.as_chunks().0).map(|(phase, &[period, level])| {
                *phase = (*phase + 3_579_545.0 / 32.0 / f64::from(period) / f64::from(RATE)) % 1.0;
                let loudness = if level == 15 { 0.0 } else { 10f64.powf(f64::from(level) / -10.0) };
                (*phase - 0.5f64).signum() * loudness * 4096.0
            });
        [voices.sum::<f64>() as i16; 2]
    };
    Sound::new((0..(seconds * f64::from(RATE)) as u32).map(frame).collect(), RATE)
}

test_with!(a_vgm_sounds_on_the_sn76489_as_a_plain_rendering_does: pcjr = (Pcjr, None),
    #[ignore = "slow: run by ./x test --all"] tandy = (Tandy, None));
fn a_vgm_sounds_on_the_sn76489_as_a_plain_rendering_does(pc: Pc, card: Card) -> Result<()> {
    let run =
        machine(pc, card, "sn").record_sound(|it| it.command("CHIPS loop tandy 4800")).run()?;
    assert_eq!(report(&run[0]).0, "SN76489");
    compare_sounds(&render_tones(&pieces::tandy(), 4.8), &run.sound(0)?)
}
