//! Drawing the cels of a frame over each other.

use std::ops::Range;

use anyhow::{Context, Result};

use super::blend::{self, multiply};
use super::cel::Cel;
use super::sprite::{ColorMode, LayerKind, Moment, Sprite, SpriteLayer};
use crate::assets::decode::Ink;

/// Renders one frame.
pub fn moment(sprite: &Sprite, moment: &Moment) -> Result<Vec<Ink>> {
    let renderer = Renderer { sprite, moment };
    let mut inks = renderer.group(None)?;
    // On a visible background, the transparent index is a colour like any other.
    let is_opaque = sprite.layers.iter().any(|layer| layer.is_background && layer.is_exported);
    if sprite.mode == ColorMode::Indexed && is_opaque {
        for ink in inks.iter_mut().filter(|ink| ink.index == sprite.transparent_index) {
            ink.rgba = renderer.color(ink.index).unwrap_or(blend::BLACK);
        }
    }
    Ok(inks)
}

struct Renderer<'a> {
    sprite: &'a Sprite<'a>,
    moment: &'a Moment<'a>,
}

impl Renderer<'_> {
    /// Renders the members of the group with that number, or else the whole frame.
    fn group(&self, group: Option<usize>) -> Result<Vec<Ink>> {
        let Sprite { width, height, composes_groups, .. } = *self.sprite;
        let mut inks = vec![self.clear(); width * height];
        for (number, layer) in self.back_to_front(group) {
            match (layer.kind, self.moment.cels.get(&number)) {
                _ if !layer.is_exported => {}
                (LayerKind::Group, _) if composes_groups => {
                    for (below, ink) in inks.iter_mut().zip(self.group(Some(number))?) {
                        self.paint(below, ink, layer, layer.opacity);
                    }
                }
                (LayerKind::Group, _) | (_, None) => {}
                (_, Some(cel)) => self
                    .draw(cel, layer, &mut inks)
                    .with_context(|| format!("the layer {:?}", layer.name))?,
            }
        }
        Ok(inks)
    }

    /// The layers to draw, with their numbers. Hidden ones count too when a z-index moves a cel.
    fn back_to_front(&self, group: Option<usize>) -> impl Iterator<Item = (usize, &SpriteLayer)> {
        let layers = self.sprite.layers.iter().enumerate();
        let layers =
            layers.filter(|(_, layer)| !self.sprite.composes_groups || layer.parent == group);
        let mut layers: Vec<_> = layers.zip(0..).collect();
        layers.sort_by_key(|&((number, layer), place)| {
            let z_index = self.moment.cels.get(&number).map_or(0, |cel| cel.z_index);
            (!layer.is_background, place + z_index, z_index)
        });
        layers.into_iter().map(|(layer, _)| layer)
    }

    fn draw(&self, cel: &Cel, layer: &SpriteLayer, inks: &mut [Ink]) -> Result<()> {
        let Sprite { width, height, mode, .. } = *self.sprite;
        let tileset = match layer.kind {
            LayerKind::Tilemap { tileset } => self.sprite.tilesets.get(&tileset),
            _ => None,
        };
        let image = cel.image(mode, tileset)?;
        let opacity = multiply(cel.opacity.into(), layer.opacity.into()) as u8;
        let (columns, rows) = image.size();
        for y in clipped(cel.top, rows, height) {
            for x in clipped(cel.left, columns, width) {
                let pixel = image.pixel((x - cel.left) as usize, (y - cel.top) as usize);
                if let Some(ink) = pixel.and_then(|bytes| self.ink(bytes)) {
                    self.paint(&mut inks[y as usize * width + x as usize], ink, layer, opacity);
                }
            }
        }
        Ok(())
    }

    fn ink(&self, pixel: &[u8]) -> Option<Ink> {
        Some(match *pixel {
            [index] => Ink { rgba: self.color(index)?, index },
            [level, alpha] => Ink::direct([level, level, level, alpha]),
            _ => Ink::direct(pixel.try_into().ok()?),
        })
    }

    fn paint(&self, below: &mut Ink, ink: Ink, layer: &SpriteLayer, opacity: u8) {
        let mode = match self.sprite.mode {
            // An indexed export has no opacity and no blend modes, though the editor shows them.
            ColorMode::Indexed if ink.index == self.sprite.transparent_index => return,
            ColorMode::Indexed => return *below = ink,
            ColorMode::Grey => layer.blend_mode.for_greys(),
            ColorMode::Rgba => layer.blend_mode,
        };
        if ink.rgba != [0; 4] {
            below.rgba = mode.blend(below.rgba, ink.rgba, opacity);
        }
    }

    fn clear(&self) -> Ink {
        if self.sprite.mode != ColorMode::Indexed {
            return Ink::default();
        }
        let index = self.sprite.transparent_index;
        let [r, g, b, _] = self.color(index).unwrap_or_default();
        Ink { rgba: [r, g, b, 0], index }
    }

    fn color(&self, index: u8) -> Option<blend::Rgba> {
        self.moment.palette.get(usize::from(index)).copied()
    }
}

/// The part of `length` pixels from `start` on that lies within `side` pixels.
fn clipped(start: isize, length: usize, side: usize) -> Range<isize> {
    start.max(0)..(start + length as isize).min(side as isize)
}
