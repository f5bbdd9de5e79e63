//! The pictures of the tiles, in main memory.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::cpu::{self, Paragraphs};
use super::shape::{Shape, rows_of};
use crate::graphics::{PixelFormat, Point, Surface, SurfaceError};
use crate::stage::catalog::Catalog;
use crate::sys::FarBox;

/// Both lists are by catalogue number.
#[derive(Default)]
pub struct Tiles {
    /// Each picture has gapless rows, and starts on a paragraph.
    pub pictures: Vec<Paragraphs>,
    /// The shapes that are drawn in front of sprites.
    pub fronts: Vec<Option<Box<Shape>>>,
    blocks: Vec<FarBox>,
}

impl Tiles {
    /// Prepares the entries of `catalog` that are new.
    pub fn add(&mut self, catalog: &Catalog, format: PixelFormat) -> Result<(), SurfaceError> {
        let (sheet, (width, height)) = (catalog.sheet, catalog.sheet.tile_size());
        let blank = || Surface::new(width.into(), height.into(), format);
        let (mut surfaces, size) = ([blank()?, blank()?], format.row_bytes(width) as u16 * height);
        let new = &catalog.entries[self.pictures.len()..];
        let bytes = new.len() as u32 * u32::from(size);
        let block = FarBox::zeroed(bytes).ok_or(SurfaceError::OutOfMemory { bytes })?;
        let mut to = block.start();
        self.blocks.push(block);
        for entry in new {
            if entry.tile.index() < sheet.count() {
                sheet.draw_picture(&mut surfaces[0], entry.tile, Point::ORIGIN);
                // SAFETY: the surface has gapless rows, and the block has room for each new tile.
                unsafe { move2vid_far::copy(to, rows_of(&surfaces[0]).start, size.into()) };
            }
            self.pictures.push(cpu::address(to));
            to = to.offset(size.into());
        }
        self.show_current_frames(catalog);

        self.fronts
            .resize_with(if catalog.has_fronts { catalog.entries.len() } else { 0 }, || None);
        for (front, entry) in self.fronts.iter_mut().zip(&catalog.entries) {
            if entry.hides_sprites && !entry.is_animated && front.is_none() {
                sheet.draw_picture(&mut surfaces[0], entry.tile, Point::ORIGIN);
                sheet.draw_shape(&mut surfaces[1], entry.tile, Point::ORIGIN);
                *front = Some(Shape::new(&surfaces, 1, None)?);
            }
        }
        Ok(())
    }

    /// Gives each animated tile the picture that it now shows.
    #[inline(never)]
    pub fn show_current_frames(&mut self, catalog: &Catalog) {
        for player in &catalog.players {
            let number = usize::from(player.number);
            self.pictures[number] = self.pictures[usize::from(catalog.entries[number].shows)];
        }
    }
}
