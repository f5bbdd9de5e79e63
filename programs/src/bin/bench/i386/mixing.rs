//! Eight looping voices, beside the textbook's way: a frame at a time, with a multiplication for each.

use alloc::vec;
use alloc::vec::Vec;

use move2vid::prelude::*;
use move2vid::sound::mixer::{Offline, Output, Tuned, Voice};

use crate::case::{Case, Times};
use crate::stopwatch::time;

const FRAMES: usize = 1000;
const VOICES: u16 = 8;

pub const CASES: &[Case] = &[
    case("mix-mono", |_, clock| race::<false, false>(clock)),
    case("mix-stereo", |_, clock| race::<true, false>(clock)),
    case("mix-smooth", |_, clock| race::<true, true>(clock)),
];

/// Sound needs no mode, but each row of the results names one.
const fn case(name: &'static str, measure: fn(&Case, &Clock) -> Result<Times>) -> Case {
    Case { name, mode: Mode::new(320, 200, 8), route: Route::STANDARD, measure }
}

/// The stereo output has 16 bits, and the mono output 8.
fn race<const IS_STEREO: bool, const INTERPOLATES: bool>(clock: &Clock) -> Result<Times> {
    let output =
        Output { rate: 22_050, is_stereo: IS_STEREO, is_16_bit: IS_STEREO, is_reversed: false };
    let mut voices: Vec<_> = (0..VOICES).map(voice).collect();
    let waves: Vec<Vec<u8>> = (voices.iter())
        .map(|voice| (0..=voice.end).map(|at| (at * at / voice.end) as u8).collect())
        .collect();
    let mut mixer =
        Offline::<Tuned>::new(output, INTERPOLATES).ok_or(error!("not enough memory"))?;
    (0..voices.len()).for_each(|index| mixer.play(index, &waves[index], voices[index]));

    let mut plain =
        |frames: &mut [u8]| textbook::<IS_STEREO, INTERPOLATES>(&mut voices, &waves, frames);
    let [mut theirs, mut ours] =
        [(); 2].map(|()| vec![0; FRAMES * usize::from(output.frame_bytes())]);
    plain(&mut theirs);
    mixer.render(&mut ours);
    if theirs != ours {
        return Err(error!("the two routines mixed different samples"));
    }
    let textbook = time(clock, || plain(&mut theirs));
    Ok(Times { textbook, move2vid: time(clock, || mixer.render(&mut ours)) })
}

/// Each has its own length, pitch, volume and pan.
fn voice(number: u16) -> Voice {
    let (end, step) = (1000 + 431 * u32::from(number), 27_001 + 13_103 * u32::from(number));
    let gains = [40 + 14 * number, 120 - 10 * number];
    Voice { end, loop_length: end, step, gains, ..Voice::IDLE }
}

fn textbook<const IS_STEREO: bool, const INTERPOLATES: bool>(
    voices: &mut [Voice],
    waves: &[Vec<u8>],
    frames: &mut [u8],
) {
    for frame in frames.chunks_exact_mut(if IS_STEREO { 4 } else { 1 }) {
        let (mut left, mut right) = (0, 0);
        for (voice, wave) in voices.iter_mut().zip(waves) {
            let sample = |at: u32| i32::from(wave[at as usize]) - 128;
            let mut level = sample(voice.at) << 8;
            if INTERPOLATES {
                level += (sample(voice.at + 1) - sample(voice.at)) * i32::from(voice.fraction >> 8);
            }
            let gains = voice.gains.map(i32::from);
            if IS_STEREO {
                left += (level * gains[0]) >> 8;
                right += (level * gains[1]) >> 8;
            } else {
                left += (level * ((gains[0] + gains[1]) >> 1)) >> 8;
            }
            let way = u32::from(voice.fraction) + voice.step;
            (voice.at, voice.fraction) = (voice.at + (way >> 16), way as u16);
            if voice.at >= voice.end {
                voice.at -= voice.loop_length;
            }
        }
        let clip = |sum: i32| (sum.clamp(-0x8000, 0x7FFF) as i16).to_le_bytes();
        if IS_STEREO {
            frame.copy_from_slice([clip(left), clip(right)].as_flattened());
        } else {
            frame[0] = clip(left)[1] ^ 0x80;
        }
    }
}
