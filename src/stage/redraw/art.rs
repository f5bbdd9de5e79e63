//! The tiles of one layer, in the forms that draw quickest on a canvas.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::graphics::{Canvas, Point, Rect, Sprite, Surface, SurfaceError, Tile, TileSet, Tiles};
use crate::stage::catalog::{BLANK, Catalog};
use crate::stage::numbered::NumberedLayer;

/// What to draw of a layer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// Whole pictures, and colour 0 where there are none.
    Pictures,
    /// The pixels within the tiles' shapes.
    Shapes,
    /// The pixels within the shapes of the tiles that are in front of sprites.
    Fronts,
}

/// Each list is by catalogue number.
#[derive(Default)]
pub struct Art {
    /// The pictures of flipped tiles. The others are drawn from the sheet.
    flipped: Vec<Option<Box<Surface>>>,
    /// Only a sheet that has a mask needs these.
    shapes: Vec<Option<Box<Sprite>>>,
    /// Whole pictures as compiled sprites. It is empty unless every frame is drawn anew from them.
    wholes: Vec<Option<Box<Sprite>>>,
}

impl Art {
    /// Makes what is still missing for the entries of `catalog`.
    pub fn prepare(
        &mut self,
        catalog: &Catalog,
        is_hindmost: bool,
        compiles_all: bool,
    ) -> Result<(), SurfaceError> {
        let (sheet, count) = (catalog.sheet, catalog.entries.len());
        let (width, height) = sheet.tile_size();
        let blank = || Surface::new(width.into(), height.into(), sheet.pictures().format());
        self.flipped.resize_with(count, || None);
        self.shapes.resize_with(count, || None);
        let is_whole = is_hindmost || sheet.mask().is_none();
        self.wholes.resize_with(if is_whole && compiles_all { count } else { 0 }, || None);
        for (number, entry) in catalog.entries.iter().enumerate() {
            let picture = || {
                let mut picture = blank()?;
                sheet.draw_picture(&mut picture, entry.tile, Point::ORIGIN);
                Ok::<_, SurfaceError>(picture)
            };
            let is_cut = sheet.mask().is_some() && (!is_hindmost || entry.hides_sprites);
            // Only the hindmost layer shows anything in a blank cell.
            let is_blank = entry.tile.index() >= sheet.count();
            if entry.is_animated || is_blank && !is_hindmost {
                continue;
            }
            if let Some(whole @ None) = self.wholes.get_mut(number) {
                let mut mask = blank()?;
                mask.clear(1);
                *whole = Some(Box::new(Sprite::with_mask(&*picture()?, &mask)?));
            }
            if is_blank {
                continue;
            }
            if is_whole && is_flipped(entry.tile) && self.flipped[number].is_none() {
                self.flipped[number] = Some(Box::new(picture()?));
            }
            if is_cut && self.shapes[number].is_none() {
                let mut mask = blank()?;
                sheet.draw_shape(&mut mask, entry.tile, Point::ORIGIN);
                self.shapes[number] = Some(Box::new(Sprite::with_mask(&*picture()?, &mask)?));
            }
        }
        Ok(())
    }

    /// Draws `part` of `layer` in the clip rectangle, with its pixel `scroll` at (0, 0).
    pub fn draw(&self, canvas: &mut Canvas, layer: &NumberedLayer, scroll: Point, part: Part) {
        let clip = canvas.clip_rect();
        let is_covered =
            || layer.map.wraps() || layer.bounds().contains_rect(clip.translated(scroll));
        if part == Part::Pictures && !is_covered() {
            canvas.fill_rect(clip, 0);
        }
        let painter = TileDrawer { art: self, catalog: &layer.catalog, part };
        canvas.draw_tiles(&layer.numbers, &painter, scroll);
    }
}

fn is_flipped(tile: Tile) -> bool {
    tile.to_bits() != tile.index()
}

/// Draws tiles by their catalogue numbers.
struct TileDrawer<'a> {
    art: &'a Art,
    catalog: &'a Catalog<'a>,
    part: Part,
}

impl TileDrawer<'_> {
    /// Draws the pictures that the sheet has as they are, which one loop can do for a whole row.
    fn draw_pictures(&self, canvas: &mut Canvas, numbers: &[u16], mut at: Point) {
        const BATCH: usize = 48;
        let (entries, (width, height)) = (&self.catalog.entries[..], self.tile_size());
        let sheet = TileSet::new(self.catalog.sheet.pictures(), width.into(), height.into());
        let Ok(sheet) = sheet else { return };
        for numbers in numbers.chunks(BATCH) {
            let (mut indices, corner) = ([0; BATCH], at);
            for (index, number) in indices.iter_mut().zip(numbers) {
                let tile = entries[usize::from(entries[usize::from(*number)].shows)].tile;
                *index = tile.to_bits();
                if is_flipped(tile) {
                    *index = Tile::EMPTY.to_bits();
                    self.draw_tile(canvas, *number, at);
                }
                at.x += i32::from(width);
            }
            sheet.draw_row(canvas, &indices[..numbers.len()], corner);
        }
    }
}

impl Tiles for TileDrawer<'_> {
    fn tile_size(&self) -> (u16, u16) {
        self.catalog.sheet.tile_size()
    }

    fn draw_tile(&self, canvas: &mut Canvas, number: u16, at: Point) {
        let entry = &self.catalog.entries[usize::from(number)];
        let shows = usize::from(entry.shows);
        match (self.part, &self.art.shapes[shows], &self.art.flipped[shows]) {
            (Part::Fronts, ..) if !entry.is_in_front => {}
            (Part::Pictures, ..) if entry.shows == BLANK => {
                let (width, height) = self.tile_size();
                canvas.fill_rect(Rect::new(at.x, at.y, width.into(), height.into()), 0);
            }
            (Part::Shapes | Part::Fronts, Some(shape), _) => canvas.draw_sprite(shape, at),
            (.., Some(picture)) => canvas.blit(picture, at),
            _ => self.catalog.sheet.draw_picture(canvas, self.catalog.entries[shows].tile, at),
        }
    }

    fn draw_row(&self, canvas: &mut Canvas, numbers: &[u16], mut at: Point) {
        let (entries, size) = (&self.catalog.entries[..], self.tile_size());
        let is_whole = self.part == Part::Pictures || self.catalog.sheet.mask().is_none();
        let sprites = if is_whole { &self.art.wholes[..] } else { &self.art.shapes[..] };
        if self.part == Part::Fronts {
            for &number in numbers {
                self.draw_tile(canvas, number, at);
                at.x += i32::from(size.0);
            }
        } else if sprites.is_empty() {
            self.draw_pictures(canvas, numbers, at);
        } else {
            let sprite =
                |number: u16| sprites[usize::from(entries[usize::from(number)].shows)].as_deref();
            canvas.draw_sprite_row(numbers, sprite, size, at);
        }
    }
}
