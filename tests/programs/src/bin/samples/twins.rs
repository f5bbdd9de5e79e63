//! The mixer's assembly loops against their reference.

use alloc::vec;
use alloc::vec::Vec;

use move2vid::prelude::*;
use move2vid::sound::mixer::{HAS_16_BITS, Loops, Offline, Output, Reference, Tuned, Voice};

/// Prints how many formats agreed. Loops of every length up to 40 give runs of every length and place.
pub fn compare() -> Result<()> {
    let mut seed = 1_u32;
    let mut random = |below: u32| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 8) % below
    };
    let wave: Vec<u8> = (0..1400).map(|_| random(256) as u8).collect();
    let mut agreed = 0;
    for bits in 0..16_u8 {
        let [is_stereo, is_reversed, is_16_bit, interpolates] =
            [1, 2, 4, 8].map(|bit| bits & bit != 0);
        let output = Output { rate: 22_050, is_stereo, is_16_bit, is_reversed };
        if !HAS_16_BITS && (is_16_bit || interpolates) {
            continue;
        }
        for round in 0..5 {
            let voice = |number: u32| {
                let end = if number < 6 { round * 8 + number + 1 + random(3) } else { 600 };
                // Quiet rounds show each voice's errors, and loud ones the clipping.
                let gains =
                    [(); 2].map(|()| random(64 << (round % 4)).saturating_sub(12).min(256) as u16);
                let (is_16_bit, step) =
                    (HAS_16_BITS && random(2) == 0, random(2 << 16) << (number / 7 * 3));
                // A voice in the middle, and one at its own rate, have loops of their own on the 8086.
                let gains = if random(3) == 0 { [gains[0]; 2] } else { gains };
                let step = if random(3) == 0 { 1 << 16 } else { step };
                let loop_length = if number == 6 { 0 } else { end };
                Voice { is_16_bit, end, loop_length, step, gains, ..Voice::IDLE }
            };
            let voices: Vec<_> = (0..8).map(voice).collect();
            let expected = render::<Reference>(output, interpolates, &wave, &voices);
            if render::<Tuned>(output, interpolates, &wave, &voices) != expected {
                return Err(error!("format {} differs in round {}", bits, round));
            }
        }
        agreed += 1;
    }
    println!("{}", agreed);
    Ok(())
}

fn render<L: Loops>(output: Output, interpolates: bool, wave: &[u8], voices: &[Voice]) -> Vec<u8> {
    let mut mixer = Offline::<L>::new(output, interpolates).unwrap();
    voices
        .iter()
        .enumerate()
        .for_each(|(index, voice)| mixer.play(index, &wave[index * 2..], *voice));
    let mut frames = vec![0; 280 * usize::from(output.frame_bytes())];
    mixer.render(&mut frames);
    frames
}
