//! The mixer with its reference loops, against a plain rendering of one frame at a time.

use move2vid::sound::mixer::{Mixer, Offline, Output, Reference, Tick, Voice, WORK_BYTES};
use move2vid::sys::{FarBox, FarPtr};
use proptest::prelude::*;
use proptest::test_runner::{Config, TestRng, TestRunner};

const STEREO: Output =
    Output { rate: 22_050, is_stereo: true, is_16_bit: true, is_reversed: false };

fn words(bytes: &[u8]) -> Vec<i16> {
    bytes.as_chunks().0.iter().map(|word| i16::from_le_bytes(*word)).collect()
}

/// What `voice` adds to each side of frame number `frame`.
fn levels(wave: &[u8], voice: &Voice, frame: u64) -> [i32; 2] {
    let (end, loop_length) = (u64::from(voice.end), u64::from(voice.loop_length));
    let at = match (frame * u64::from(voice.step)) >> 16 {
        at if at < end => at,
        _ if loop_length == 0 => return [0; 2],
        at => end - loop_length + (at - end) % loop_length,
    };
    voice.gains.map(|gain| (i32::from(wave[at as usize]) - 128) * i32::from(gain))
}

#[test]
fn voices_end_loop_and_clip_as_in_a_plain_rendering() {
    let gain = || prop_oneof![Just(0), 0..=256_u16];
    let step = prop_oneof![0..3_u32 << 16, 0..=31_u32 << 16];
    let voice = (prop::collection::vec(any::<u8>(), 2..400), 0..400_u32, step, [gain(), gain()]);
    let voice = voice.prop_map(|(wave, loop_length, step, gains)| {
        let end = wave.len() as u32 - 1;
        (wave, Voice { end, loop_length: loop_length % (end + 1), step, gains, ..Voice::IDLE })
    });
    let config = Config { cases: 100, failure_persistence: None, ..Config::default() };
    let random = TestRng::deterministic_rng(config.rng_algorithm);
    let cases = (prop::collection::vec(voice, 0..=8), any::<bool>());
    let outcome = TestRunner::new_with_rng(config, random).run(&cases, |(voices, is_reversed)| {
        let mut mixer = Offline::<Reference>::new(Output { is_reversed, ..STEREO }, false).unwrap();
        voices
            .iter()
            .enumerate()
            .for_each(|(index, (wave, voice))| mixer.play(index, wave, *voice));
        let mut bytes = [1; 600 * 4];
        mixer.render(&mut bytes);
        for (frame, found) in (0..).zip(words(&bytes).chunks(2)) {
            let sum = |side: usize| {
                voices.iter().map(|it| levels(&it.0, &it.1, frame)[side]).sum::<i32>()
            };
            let sides = if is_reversed { [1, 0] } else { [0, 1] };
            prop_assert_eq!(found, sides.map(|side| sum(side).clamp(-32768, 32767) as i16));
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn interpolation_draws_straight_lines_between_samples() {
    let mut mixer = Offline::<Reference>::new(Output { is_stereo: false, ..STEREO }, true).unwrap();
    mixer.play(0, &[128, 132, 124], Voice { end: 2, step: 0x4000, gains: [256; 2], ..Voice::IDLE });
    let mut bytes = [0; 16];
    mixer.render(&mut bytes);
    assert_eq!(words(&bytes), [0, 1, 2, 3, 4, 2, 0, -2].map(|level| level * 256));
}

#[test]
fn ticks_come_at_their_frames_across_blocks() {
    static LOUD: [u8; 2] = [129; 2];
    let tick: Tick = |voices, _| {
        let gains = voices[0].gains.map(|gain| gain + 1);
        voices[0] = Voice { samples: FarPtr::from_slice(&LOUD), end: 1, gains, ..Voice::IDLE };
        7
    };
    let (mut mixer, work) = (Mixer::IDLE, FarBox::zeroed(WORK_BYTES).unwrap());
    (mixer.output, mixer.tick) = (Output { is_stereo: false, ..STEREO }, Some(tick));
    let mut bytes = [0; 64];
    for block in bytes.chunks_mut(32) {
        // SAFETY: the work memory is the mixer's, the block has 16 frames, and `LOUD` is static.
        unsafe { mixer.render::<Reference>(work.start(), FarPtr::from_mut_slice(block), 16, 1) };
    }
    assert_eq!(words(&bytes), (0..32).map(|frame| frame / 7 + 1).collect::<Vec<_>>());
}
