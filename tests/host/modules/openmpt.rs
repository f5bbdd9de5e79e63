//! What libopenmpt, an independent player, makes of a module.

use std::path::Path;
use std::process::Command;

use dosbox::Sound;

/// The least correlation of two right players' spectrograms.
pub const ALIKE: f64 = 0.95;

/// The module at `path` in stereo, played once and then repeated `repeats` times.
pub fn render(path: &Path, rate: u32, interpolates: bool, repeats: u8) -> Sound {
    let filter = if interpolates { 2 } else { 1 };
    let options = format!(
        "--batch --quiet --stdout --no-float --dither 0 --ramping 0 --subsong 0 --samplerate {rate} \
         --filter {filter} --repeat {repeats} --ctl render.resampler.emulate_amiga=0"
    );
    let output = Command::new("openmpt123").args(options.split(' ')).arg(path).output();
    let output = output.expect("openmpt123 is missing; ./x test installs it");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    sound(&output.stdout, rate)
}

/// The sound of 16-bit stereo samples.
pub fn sound(bytes: &[u8], rate: u32) -> Sound {
    let frame = |&[a, b, c, d]: &[u8; 4]| [[a, b], [c, d]].map(i16::from_le_bytes);
    Sound::new(bytes.as_chunks().0.iter().map(frame).collect(), rate)
}

/// The correlation of the spectrograms of both sounds, as far as the shorter goes.
pub fn correlation(expected: &Sound, actual: &Sound) -> f64 {
    let length = expected.frames().len().min(actual.frames().len());
    let start = |sound: &Sound| Sound::new(sound.frames()[..length].into(), sound.rate());
    dosbox::correlate_sounds(&start(expected), &start(actual)).unwrap()
}
