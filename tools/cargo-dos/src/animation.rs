//! Making a GIF of the emulator's recordings.

use std::time::Duration;

use anyhow::{Context, Result};
use dosbox::Video;
use image::RgbImage;
use image::imageops::{self, FilterType};

/// GIF's unit of time.
const TICK: Duration = Duration::from_millis(10);
/// Browsers slow down anything under two ticks. This is every second frame of a 60 or 70 Hz mode.
const SHORTEST_FRAME: Duration = Duration::from_millis(25);
/// A shorter recording is a mode that the program only passed through.
const FEWEST_FRAMES: usize = 8;
/// For frames of more than 256 colours; from 1 to 30.
const QUANTISER_SPEED: i32 = 10;

/// Encodes `videos` as one GIF, with the frame size of the longest. `progress` is told the share
/// that is done.
pub fn encode(videos: &[Video], mut progress: impl FnMut(f32)) -> Result<Vec<u8>> {
    let mut parts = videos.iter().map(Video::frames).collect::<Result<Vec<_>>>()?;
    let longest = parts.iter().max_by_key(|part| part.len()).filter(|part| part.len() > 0);
    let longest = longest.context("the program ended before anything was recorded")?;
    let ((width, height), enough) = (longest.dimensions(), longest.len().min(FEWEST_FRAMES));
    parts.retain(|part| part.len() >= enough);
    let total: usize = parts.iter().map(ExactSizeIterator::len).sum();

    let mut animation = GifWriter::new(width, height)?;
    let frames = parts.into_iter().flat_map(|part| std::iter::repeat(part.period()).zip(part));
    for (index, (period, frame)) in frames.enumerate() {
        let mut frame = frame?;
        if frame.dimensions() != (width, height) {
            frame = imageops::resize(&frame, width, height, FilterType::Nearest);
        }
        animation.add(frame, period)?;
        progress((index + 1) as f32 / total as f32);
    }
    animation.finish()
}

struct GifWriter {
    encoder: gif::Encoder<Vec<u8>>,
    shown: Option<RgbImage>,
    /// The newest frame and its start. It is written once its length is known.
    waiting: Option<(gif::Frame<'static>, Duration)>,
    now: Duration,
}

impl GifWriter {
    fn new(width: u32, height: u32) -> Result<Self> {
        let mut encoder =
            gif::Encoder::new(Vec::new(), width.try_into()?, height.try_into()?, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { encoder, shown: None, waiting: None, now: Duration::ZERO })
    }

    fn add(&mut self, picture: RgbImage, period: Duration) -> Result<()> {
        let is_due = self.waiting.as_ref().is_none_or(|(_, at)| self.now - *at >= SHORTEST_FRAME);
        if is_due && let Some([left, top, width, height]) = changed(self.shown.as_ref(), &picture) {
            self.write_waiting()?;
            let part = imageops::crop_imm(&picture, left, top, width, height).to_image();
            let frame =
                gif::Frame::from_rgb_speed(width as u16, height as u16, &part, QUANTISER_SPEED);
            let frame = gif::Frame { left: left as u16, top: top as u16, ..frame };
            (self.waiting, self.shown) = (Some((frame, self.now)), Some(picture));
        }
        self.now += period;
        Ok(())
    }

    fn write_waiting(&mut self) -> Result<()> {
        let Some((frame, start)) = self.waiting.take() else { return Ok(()) };
        // Rounding both ends, and not the length, keeps the whole in time.
        let [start, end] = [start, self.now].map(|time| time.div_duration_f64(TICK).round());
        Ok(self
            .encoder
            .write_frame(&gif::Frame { delay: ((end - start) as u16).max(2), ..frame })?)
    }

    fn finish(mut self) -> Result<Vec<u8>> {
        self.write_waiting()?;
        Ok(self.encoder.into_inner()?)
    }
}

/// The left, top, width and height of all that differs, if anything does.
fn changed(old: Option<&RgbImage>, new: &RgbImage) -> Option<[u32; 4]> {
    let Some(old) = old else { return Some([0, 0, new.width(), new.height()]) };
    let pitch = 3 * new.width() as usize;
    let rows = old.chunks(pitch).zip(new.chunks(pitch)).enumerate().filter(|(_, (a, b))| a != b);
    let spans = rows.filter_map(|(y, (a, b))| {
        let differences = || a.iter().zip(b).map(|(a, b)| a != b);
        Some([differences().position(|it| it)? / 3, y, differences().rposition(|it| it)? / 3, y])
    });
    let [left, top, right, bottom] =
        spans.reduce(|a, b| [a[0].min(b[0]), a[1], a[2].max(b[2]), b[3]])?;
    Some([left, top, right - left + 1, bottom - top + 1].map(|number| number as u32))
}

#[cfg(test)]
mod tests {
    use image::codecs::gif::GifDecoder;
    use image::{AnimationDecoder, DynamicImage, Rgb};

    use super::*;

    #[test]
    fn frames_keep_their_pixels_and_the_whole_its_length() -> Result<()> {
        let picture = |step: u32| {
            let is_dot = move |x, y| (x, y) == (step.min(20), step.min(20) / 4);
            RgbImage::from_fn(32, 8, |x, y| Rgb([x as u8, 255 * u8::from(is_dot(x, y)), 7]))
        };
        let mut animation = GifWriter::new(32, 8)?;
        for step in 0..70 {
            animation.add(picture(step), Duration::from_secs(1) / 70)?;
        }
        let decoder = GifDecoder::new(std::io::Cursor::new(animation.finish()?))?;
        let frames = decoder.into_frames().collect_frames()?;
        let length: Duration = frames.iter().map(|frame| Duration::from(frame.delay())).sum();
        assert_eq!((frames.len(), length), (11, Duration::from_secs(1)));
        for (frame, step) in frames.into_iter().zip((0..).step_by(2)) {
            assert_eq!(DynamicImage::from(frame.into_buffer()).into_rgb8(), picture(step));
        }
        Ok(())
    }
}
