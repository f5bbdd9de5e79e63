//! Aseprite files, rendered as Aseprite exports them. Its docs/ase-file-specs.md has the format.
//!
//! The crates for this format draw reference layers, and know neither z-indices nor flipped tiles.

mod blend;
mod bytes;
mod cel;
mod render;
mod sprite;

use anyhow::Result;

use super::{Picture, frame};
use sprite::{ColorMode, Sprite};

pub fn decode(file: &[u8]) -> Result<Picture> {
    let sprite = Sprite::parse(file)?;
    let mut frames = Vec::new();
    for moment in &sprite.moments {
        frames.push(frame(&render::moment(&sprite, moment)?, moment.milliseconds));
    }
    let palette = sprite.moments[0].palette.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
    let palette = (sprite.mode == ColorMode::Indexed).then_some(palette);
    Ok(Picture { tags: sprite.tags, ..Picture::new(sprite.width, sprite.height, frames, palette) })
}
