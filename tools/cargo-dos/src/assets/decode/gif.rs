//! GIF files, whose frames may each cover only a part of the one before.

use anyhow::{Context, Result};
use gif::DisposalMethod;

use super::{Frame, Picture, Pixel, Rgb, checked_area, indexed};

pub fn decode(file: &[u8]) -> Result<Picture> {
    let mut decoder = gif::DecodeOptions::new().read_info(file)?;
    let (width, height) = (decoder.width().into(), decoder.height().into());
    let area = checked_area(width, height, 1)?;
    let global = decoder.global_palette().map(<[u8]>::to_vec);
    let (mut frames, mut palettes) = (Vec::new(), Vec::<Vec<Rgb>>::new());
    let mut screen = Vec::new();
    while let Some(frame) = decoder.read_next_frame()? {
        checked_area(width, height, frames.len() + 1)?;
        let palette = frame.palette.as_ref().or(global.as_ref()).context("it has no palette")?;
        let palette = palette.as_chunks().0;
        let clear = Pixel { index: frame.transparent.unwrap_or(0), ..Pixel::default() };
        screen.resize(area, clear);
        let mut shown = screen.clone();
        for (offset, &index) in frame.buffer.iter().enumerate() {
            let x = usize::from(frame.left) + offset % usize::from(frame.width);
            let y = usize::from(frame.top) + offset / usize::from(frame.width);
            if x >= width || y >= height {
                continue;
            }
            let at = y * width + x;
            if frame.transparent != Some(index) {
                shown[at] = indexed(palette, index, 255);
            }
            match frame.dispose {
                DisposalMethod::Any | DisposalMethod::Keep => screen[at] = shown[at],
                DisposalMethod::Background => screen[at] = clear,
                DisposalMethod::Previous => {}
            }
        }
        frames.push(Frame { pixels: shown, milliseconds: frame.delay.saturating_mul(10) });
        palettes.push(palette.into());
    }
    checked_area(width, height, frames.len())?;
    // Indices mean nothing where frames have different palettes.
    palettes.dedup();
    let palette = palettes.pop().filter(|_| palettes.is_empty());
    Ok(Picture::new(width, height, frames, palette))
}
