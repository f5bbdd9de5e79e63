//! Effects from WAV and OGG files.

use std::f64::consts::TAU;

use serde_json::json;

use super::{assert_refused, convert};
use crate::Cpu;
use crate::assets::audio::samples::clip;

const PCM: u16 = 1;
const FLOAT: u16 = 3;
/// A fifth of a second of 440 Hz at half of full scale, in stereo at 44.1 kHz.
const OGG: &[u8] = include_bytes!("files/a440.ogg");

fn chunk(tag: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [tag, &(body.len() as u32).to_le_bytes()[..], body, &[0][..body.len() % 2]].concat()
}

/// It has a chunk of odd length before the samples, as editors write them.
fn wav(codec: u16, channels: u16, rate: u32, bits: u16, samples: &[u8]) -> Vec<u8> {
    let frame = channels * bits / 8;
    let bytes_a_second = rate * u32::from(frame);
    let [rate, bytes_a_second] = [rate, bytes_a_second].map(|it| [it as u16, (it >> 16) as u16]);
    let format = [[codec, channels], rate, bytes_a_second, [frame, bits]].concat();
    let format: Vec<_> = format.into_iter().flat_map(u16::to_le_bytes).collect();
    let chunks = [chunk(b"fmt ", &format), chunk(b"JUNK", b"odd"), chunk(b"data", samples)];
    chunk(b"RIFF", &[b"WAVE", &chunks.concat()[..]].concat())
}

/// A fifth of a second at half of full scale.
fn tone(hertz: f64, codec: u16, channels: u16, rate: u32, bits: u16) -> Vec<u8> {
    let sample = |at: u32| {
        let level = (TAU * hertz * f64::from(at) / f64::from(rate)).sin() / 2.0;
        let whole = ((level * f64::from(i32::MAX)) as i32).to_le_bytes();
        match (codec, bits) {
            (FLOAT, 32) => (level as f32).to_le_bytes().to_vec(),
            (FLOAT, _) => level.to_le_bytes().to_vec(),
            (_, 8) => vec![whole[3] ^ 0x80],
            _ => whole[4 - usize::from(bits / 8)..].to_vec(),
        }
    };
    let samples: Vec<_> = (0..rate / 5).flat_map(|at| sample(at).repeat(channels.into())).collect();
    wav(codec, channels, rate, bits, &samples)
}

/// The rate, the bits and the levels of a clip.
fn read(clip: &[u8]) -> (u32, u8, Vec<f64>) {
    let (rate, bits, samples) = (u16::from_le_bytes([clip[0], clip[1]]), clip[2], &clip[4..]);
    let level = |sample: &[u8]| match *sample {
        [low, high] => f64::from(i16::from_le_bytes([low, high])) / 32768.0,
        _ => f64::from(sample[0]) / 128.0 - 1.0,
    };
    let mut levels: Vec<_> = samples.chunks(usize::from(bits / 8)).map(level).collect();
    assert_eq!(levels.pop(), Some(levels[0]));
    (rate.into(), bits, levels)
}

#[test]
fn every_usual_format_gives_the_same_tone() {
    let files = [
        (tone(440.0, PCM, 1, 8000, 8), 8000, 8),
        (tone(440.0, PCM, 2, 44_100, 16), 22_050, 16),
        (tone(440.0, PCM, 6, 48_000, 24), 22_050, 16),
        (tone(440.0, PCM, 1, 96_000, 32), 22_050, 16),
        (tone(440.0, FLOAT, 2, 11_025, 32), 11_025, 16),
        (tone(440.0, FLOAT, 1, 22_050, 64), 22_050, 16),
        (OGG.to_vec(), 22_050, 16),
    ];
    for (number, (file, expected_rate, expected_bits)) in files.into_iter().enumerate() {
        let (rate, bits, levels) = read(&clip(&file, None, None, Cpu::I386).unwrap());
        assert_eq!((rate, bits), (expected_rate, expected_bits), "file {number}");
        assert!(levels.len().abs_diff(rate as usize / 5) <= 1, "file {number}: {}", levels.len());
        for (at, level) in levels.iter().enumerate().take(levels.len() - 300).skip(300) {
            let expected = (TAU * 440.0 * at as f64 / f64::from(rate)).sin() / 2.0;
            // Resampling may shift the wave by up to a sample, which is 0.063.
            assert!((level - expected).abs() < 0.07, "file {number}, sample {at}: {level}");
        }
    }
}

#[test]
fn samples_that_need_no_conversion_stay_as_they_are() {
    let bytes: Vec<u8> = (0..=255).collect();
    for (bits, cpu) in [(8, Cpu::I8086), (16, Cpu::I386)] {
        let clip = clip(&wav(PCM, 1, 11_025, bits, &bytes), None, None, cpu).unwrap();
        assert_eq!(clip[4..260], bytes);
    }
}

#[test]
fn the_cpu_and_the_options_choose_the_rate_and_depth() {
    let file = tone(440.0, PCM, 1, 44_100, 16);
    for (rate, bits, cpu, expected) in [
        (None, None, Cpu::I8086, (11_025, 8)),
        (Some(44_100), Some(16), Cpu::I8086, (22_050, 8)),
        (Some(44_100), Some(8), Cpu::I386, (44_100, 8)),
    ] {
        let (rate, bits, _) = read(&clip(&file, rate, bits, cpu).unwrap());
        assert_eq!((rate, bits), expected);
    }
}

#[test]
fn a_tone_too_high_for_the_new_rate_is_removed_and_not_folded_down() {
    let (.., levels) =
        read(&clip(&tone(8000.0, PCM, 1, 44_100, 16), None, None, Cpu::I8086).unwrap());
    assert!(levels[100..2000].iter().all(|level| *level == 0.0));
}

#[test]
fn a_loop_has_no_seam_after_resampling() {
    let (.., levels) =
        read(&clip(&wav(PCM, 1, 44_100, 8, &[192; 999]), None, None, Cpu::I8086).unwrap());
    assert_eq!(levels, [0.5; 250]);
}

#[test]
fn a_wav_from_a_pipe_has_no_lengths_and_is_read_to_its_end() {
    let whole = tone(440.0, PCM, 1, 22_050, 16);
    let mut piped = whole.clone();
    let data = whole.windows(4).position(|tag| tag == b"data").unwrap();
    [4, data + 4].into_iter().for_each(|at| piped[at..at + 4].fill(0xFF));
    let [whole, piped] = [whole, piped].map(|file| clip(&file, None, None, Cpu::I386).unwrap());
    assert_eq!(whole, piped);
}

#[test]
fn bad_files_are_refused_with_the_line_and_the_cause() {
    let good = tone(440.0, PCM, 1, 8000, 16);
    for (file, mut options, cause) in [
        (good[..1001].to_vec(), json!({}), "src/art.rs:1"),
        (good[..1000].to_vec(), json!({}), "a.wav: the file is cut off"),
        (good[..30].to_vec(), json!({}), "cut off"),
        (OGG[..OGG.len() - 100].to_vec(), json!({}), "cut off"),
        (b"ID3 an MP3".to_vec(), json!({}), "neither a WAV nor an OGG"),
        (wav(PCM, 1, 8000, 8, &[]), json!({}), "no samples"),
        (wav(0x55, 1, 8000, 8, &[0; 99]), json!({}), "unsupported"),
        (wav(PCM, 1, 5, 8, &[0; 99]), json!({}), "rate of 5 Hz"),
        (wav(PCM, 1, 1000, 8, &vec![0; 601_000]), json!({}), "over 600 seconds"),
        (wav(PCM, 1, 8000, 8, &vec![0; 700_000]), json!({}), "that the 8086 can load"),
        (wav(FLOAT, 1, 8000, 32, &[0xFF; 40]), json!({}), "not numbers"),
        (good.clone(), json!({ "rate": 560 }), "from 4000 to 48000"),
        (good.clone(), json!({ "bits": 12 }), "8 or 16"),
    ] {
        options["from"] = "a.wav".into();
        assert_refused(convert(&[("a.wav", file)], &[("Sound", options)]), cause);
    }
}
