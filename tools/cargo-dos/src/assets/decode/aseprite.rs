//! Aseprite files: the visible layers of each frame, merged.

use ah_asefile::{AnimationDirection, AsepriteFile, Tag};
use anyhow::Result;

use super::{Frame, Picture, Pixel, Rgb, checked_area};

const HEADER_BYTES: usize = 128;
const FRAME_HEADER_BYTES: usize = 16;
const OLD_PALETTE: usize = 0x0004;
const PALETTE: usize = 0x2019;

pub fn decode(file: &[u8]) -> Result<Picture> {
    let sprite = AsepriteFile::read(file)?;
    let (width, height) = sprite.size();
    checked_area(width, height, sprite.num_frames() as usize)?;
    let frames = (0..sprite.num_frames()).map(|number| {
        let frame = sprite.frame(number);
        let pixels = frame.image().pixels().map(|pixel| Pixel::new(pixel.0, 0)).collect();
        Frame { pixels, milliseconds: frame.duration() as u16 }
    });
    let mut picture = Picture::new(width, height, frames.collect(), None);
    picture.palette = add_indices(&sprite, file, &mut picture.frames);
    let tags = (0..sprite.num_tags()).map(|number| sprite.tag(number));
    picture.tags = tags.map(|tag| (tag.name().into(), one_round(tag))).collect();
    Ok(picture)
}

fn one_round(tag: &Tag) -> Vec<usize> {
    let mut frames: Vec<_> = (tag.from_frame() as usize..=tag.to_frame() as usize).collect();
    let inner = frames.get(1..frames.len().saturating_sub(1)).unwrap_or_default().to_vec();
    match tag.animation_direction() {
        AnimationDirection::Forward => {}
        AnimationDirection::Reverse => frames.reverse(),
        AnimationDirection::PingPong => frames.extend(inner.iter().rev()),
    }
    frames
}

/// Gives the palette, unless there is none or blending has made colours outside it. The decoder
/// gives only colours, so it reads a copy in which each entry's red is its index.
fn add_indices(sprite: &AsepriteFile, file: &[u8], frames: &mut [Frame]) -> Option<Vec<Rgb>> {
    let (transparent, entries) = (sprite.transparent_color_index()?, sprite.palette()?);
    let color = |index| entries.color(index).map(|it| [it.red(), it.green(), it.blue()]);
    let palette: Vec<Rgb> = (0..256).map_while(color).collect();
    let numbered = AsepriteFile::read(&with_numbered_palette(file)?[..]).ok()?;
    for (frame, number) in frames.iter_mut().zip(0..) {
        for (pixel, index) in frame.pixels.iter_mut().zip(numbered.frame(number).image().pixels()) {
            pixel.index = if pixel.is_visible { index[0] } else { transparent };
            if pixel.is_visible && *palette.get(usize::from(pixel.index))? != pixel.color {
                return None;
            }
        }
    }
    Some(palette)
}

fn with_numbered_palette(file: &[u8]) -> Option<Vec<u8>> {
    let number = |at: usize, bytes: usize| {
        Some(file.get(at..at + bytes)?.iter().rfold(0, |sum, &byte| sum << 8 | usize::from(byte)))
    };
    let (mut copy, mut frame) = (file.to_vec(), HEADER_BYTES);
    for _ in 0..number(6, 2)? {
        let mut chunk = frame + FRAME_HEADER_BYTES;
        frame += number(frame, 4)?;
        while chunk < frame {
            match number(chunk + 4, 2)? {
                PALETTE => {
                    let mut entry = chunk + 26;
                    for index in number(chunk + 10, 4)?..=number(chunk + 14, 4)? {
                        *copy.get_mut(entry + 2)? = index as u8;
                        let has_name = number(entry, 2)? & 1 != 0;
                        entry += if has_name { 8 + number(entry + 6, 2)? } else { 6 };
                    }
                }
                // Aseprite writes all entries in one packet, whose count of 0 means 256.
                OLD_PALETTE => {
                    for index in 0..=(number(chunk + 9, 1)? as u8).wrapping_sub(1) {
                        *copy.get_mut(chunk + 10 + 3 * usize::from(index))? = index;
                    }
                }
                _ => {}
            }
            chunk += number(chunk, 4)?.max(1);
        }
    }
    Some(copy)
}
