//! PCX files. The crate decodes their pixels, but knows only the plainest of their palettes.

use anyhow::{Context, Result};
use pcx::low_level::Header;
use pcx::low_level::header::Version;

use super::{Picture, Pixel, Rgb, checked_area, indexed, still};
use crate::assets::color::standard;

const PALETTE_MARKER: u8 = 12;
const PALETTE_BYTES: usize = 768;
const PALETTE_KIND_AT: usize = 68;
const GREYS: u8 = 2;

pub fn decode(file: &[u8]) -> Result<Picture> {
    let mut rest = file;
    let mut reader = pcx::Reader::new(&mut rest)?;
    let (header, width, height) = (reader.header, reader.width().into(), reader.height().into());
    let area = checked_area(width, height, 1)?;
    let Some(count) = reader.palette_length() else {
        let mut colors = vec![[0; 3]; area];
        colors.chunks_mut(width).try_for_each(|row| reader.next_row_rgb(row.as_flattened_mut()))?;
        let pixels = colors.iter().map(|&[r, g, b]| Pixel::new([r, g, b, 255], 0)).collect();
        return Ok(still(width, height, pixels, None));
    };
    let mut indices = vec![0; area];
    indices.chunks_mut(width).try_for_each(|row| reader.next_row_paletted(row))?;
    let palette = if count == 256 {
        let may_be_grey = !has_palette(&header) || file[PALETTE_KIND_AT] == GREYS;
        let greys = may_be_grey.then(|| (0..=255).map(|level| [level; 3]).collect());
        last_palette(rest).or(greys).context("its palette is cut off")?
    } else {
        header_palette(&header, count.into())
    };
    let pixels = indices.iter().map(|&index| indexed(&palette, index, 255)).collect();
    Ok(still(width, height, pixels, Some(palette)))
}

fn has_palette(header: &Header) -> bool {
    !matches!(header.version, Version::V0 | Version::V3)
}

/// It ends the file, unless so much follows the pixels that something must have been appended.
fn last_palette(rest: &[u8]) -> Option<Vec<Rgb>> {
    const MOST_PADDING: usize = 64;
    let usual = rest.len().checked_sub(PALETTE_BYTES + 1)?;
    let marker = match rest[usual] {
        PALETTE_MARKER if usual <= MOST_PADDING => usual,
        _ => rest.iter().position(|byte| *byte == PALETTE_MARKER)?,
    };
    Some(rest[marker + 1..].get(..PALETTE_BYTES)?.as_chunks().0.into())
}

fn header_palette(header: &Header, count: usize) -> Vec<Rgb> {
    let colors = &header.palette[..count];
    let is_blank = colors.iter().all(|color| *color == colors[0]);
    let numbers = match *colors {
        // The CGA's background, and its switches for colour, palette and brightness.
        [[back, 0, 0], [switches, 0, 0], [0, 0, 0], [0, 0, 0]]
            if header.bit_depth == 2 && !is_blank && back & 0x0F == 0 && switches & 0x1F == 0 =>
        {
            let set = [[3, 4, 7], [3, 4, 7], [2, 4, 6], [3, 5, 7]][usize::from(switches >> 6)];
            [back >> 4].into_iter().chain(set.map(|number| number | switches >> 2 & 8)).collect()
        }
        _ if has_palette(header) && !is_blank => return colors.into(),
        [_, _] => vec![0, 15],
        [_, _, _, _] => vec![0, 11, 13, 15],
        _ => (0..count as u8).collect(),
    };
    numbers.into_iter().map(standard).collect()
}
