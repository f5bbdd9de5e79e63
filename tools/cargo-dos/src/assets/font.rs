//! Making a font of a picture's cells.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use yore::code_pages::CP437;

use super::color::Rgb;
use super::pack::Version;
use super::picture::{Picture, Pixel};

/// As `Font::MAX_SIDE`.
const LONGEST_SIDE: usize = 128;
/// What a screen shows for bytes 1 to 31.
const SYMBOLS: &str = "☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";

/// Converts a sheet of glyphs to a font.
/// Its stream has each glyph's byte in code page 437, and then the glyphs as `Font` keeps them:
/// strips of 8 columns, with a byte for each row.
pub fn version(sheet: &Picture, characters: Option<&str>) -> Result<Version> {
    let Picture { width, height, ref frames, .. } = *sheet;
    let (mut pixels, paper) = codes_and_paper(sheet, characters)?;
    let count = pixels.len();
    let ink = |pixel: &Pixel| u8::from(pixel.is_visible && Some(pixel.color) != paper);
    for glyph in &frames[..count] {
        for left in (0..width).step_by(8) {
            let byte = |row: &[Pixel]| -> u8 {
                row[left..].iter().zip((0..8).rev()).map(|(pixel, bit)| ink(pixel) << bit).sum()
            };
            pixels.extend(glyph.pixels.chunks(width).map(byte));
        }
    }
    let (width, height, durations) = (width as u16, height as u16, vec![0; count]);
    Ok(Version { bits: 1, width, height, pixels, durations, ..Version::default() })
}

/// Makes a sheet of glyphs the sprites of a font of several colours. Its background becomes
/// transparent, and each frame gets its byte in code page 437 as its duration.
pub fn to_sprites(sheet: &mut Picture, characters: Option<&str>) -> Result<()> {
    let (codes, paper) = codes_and_paper(sheet, characters)?;
    sheet.frames.truncate(codes.len());
    for (glyph, code) in sheet.frames.iter_mut().zip(codes) {
        glyph.milliseconds = code.into();
        glyph.pixels.iter_mut().for_each(|pixel| pixel.is_visible &= Some(pixel.color) != paper);
    }
    Ok(())
}

/// Each glyph's byte in code page 437, and the background if the sheet has no transparency.
fn codes_and_paper(sheet: &Picture, characters: Option<&str>) -> Result<(Vec<u8>, Option<Rgb>)> {
    let Picture { width, height, ref frames, .. } = *sheet;
    ensure!(width.max(height) <= LONGEST_SIDE, "a glyph has at most {LONGEST_SIDE} pixels a side");
    let codes: Vec<u8> = match characters {
        Some(text) => text.chars().map(code).collect::<Result<_>>()?,
        None if frames.len() >= 256 => (0..=255).collect(),
        None => (b' '..=255).take(frames.len()).collect(),
    };
    let (count, cells) = (codes.len(), frames.len());
    ensure!((1..=256).contains(&count), "a font has 1 to 256 characters, not {count}");
    ensure!(count <= cells, "it has {cells} cells for {count} characters");

    let space = codes.iter().position(|code| *code == b' ');
    Ok((codes, sheet.is_opaque().then(|| paper(sheet, space)).transpose()?))
}

/// The background of a sheet without transparency. `space` is the number of the space's cell.
fn paper(sheet: &Picture, space: Option<usize>) -> Result<Rgb> {
    let space = space.map_or(&[][..], |cell| &sheet.frames[cell].pixels);
    if let [first, rest @ ..] = space
        && rest.iter().all(|pixel| pixel.color == first.color)
    {
        return Ok(first.color);
    }
    // Bold glyphs have more ink than paper, but they too leave an edge free to keep them apart.
    let (width, area) = (sheet.width, sheet.width * sheet.height);
    let edges =
        [(0..width, 1), (area - width..area, 1), (0..area, width), (width - 1..area, width)];
    let edges = edges.map(|(places, step)| {
        let pixels = sheet.frames.iter().map(|glyph| &glyph.pixels[places.clone()]);
        shares(pixels.flat_map(|pixels| pixels.iter().step_by(step)))
    });
    let (commonest, _) = largest(&shares(sheet.pixels()));
    let edges = edges.iter().flatten();
    let (_, own) = largest(edges.clone().filter(|it| *it.0 == commonest));
    let (rival, its) = largest(edges.filter(|it| *it.0 != commonest));
    if own > its {
        Ok(commonest)
    } else if own < its && its == 1.0 {
        Ok(rival)
    } else {
        let [a, b] = [commonest, rival].map(|[r, g, b]| format!("#{r:02x}{g:02x}{b:02x}"));
        bail!("its background could be {a} or {b}, so name it, as in `transparent: \"{a}\"`")
    }
}

/// How much of `pixels` each colour makes up, from 0 to 1.
fn shares<'a>(pixels: impl Iterator<Item = &'a Pixel>) -> BTreeMap<Rgb, f64> {
    let mut counts = BTreeMap::new();
    pixels.for_each(|pixel| *counts.entry(pixel.color).or_insert(0.0) += 1.0);
    let total: f64 = counts.values().sum();
    counts.into_iter().map(|(color, count)| (color, count / total)).collect()
}

fn largest<'a>(shares: impl IntoIterator<Item = (&'a Rgb, &'a f64)>) -> (Rgb, f64) {
    let largest = shares.into_iter().max_by(|a, b| a.1.total_cmp(b.1));
    largest.map(|(color, share)| (*color, *share)).unwrap_or_default()
}

fn code(character: char) -> Result<u8> {
    let symbols = SYMBOLS.chars().zip(1..).chain([('⌂', 127)]);
    let symbol = { symbols }.find(|it| it.0 == character).map(|it| it.1);
    (symbol.or_else(|| CP437.encode(&character.to_string()).ok()?.first().copied()))
        .with_context(|| format!("code page 437 has no {character:?}"))
}
