//! The pictures of the tiles, in video memory.

use alloc::vec::Vec;

use super::cpu;
use super::job::{Job, MOST_TILES};
use super::plan::Plan;
use crate::graphics::loops::Patch;
use crate::graphics::{Point, Surface, SurfaceError};
use crate::stage::catalog::Catalog;
use crate::video::Video;

/// The pictures lie in one run of slots. The run moves by taking slots from one end to the other.
pub struct TileStore {
    /// The catalogue's numbers, in the order of their slots if `first` is taken as the start.
    order: Vec<u16>,
    first: usize,
    /// The first slot's address.
    pub start: u16,
    slot_bytes: u16,
    /// How many of the catalogue's entries have been seen.
    known: usize,
}

impl TileStore {
    pub fn new(plan: &Plan) -> Self {
        Self {
            order: Vec::new(),
            first: 0,
            start: plan.tiles,
            slot_bytes: plan.slot_bytes,
            known: 0,
        }
    }

    /// The slots that `catalog` needs, if it is not too long.
    pub fn slots_for(catalog: &Catalog) -> Option<u16> {
        let count = catalog.entries.len();
        (count <= MOST_TILES).then(|| (count - catalog.players.len()) as u16)
    }

    /// Sends the pictures that are new to the card. The plan must have room for them.
    pub fn add(
        &mut self,
        video: &mut Video,
        job: &mut Job,
        catalog: &Catalog,
    ) -> Result<(), SurfaceError> {
        let (right, bottom) = catalog.sheet.tile_size();
        let mut picture = Surface::new(right.into(), bottom.into(), video.format())?;
        for (number, entry) in catalog.entries.iter().enumerate().skip(self.known) {
            if entry.is_animated {
                continue;
            } else if entry.tile.index() >= catalog.sheet.count() {
                picture.clear(0);
            }
            catalog.sheet.draw_picture(&mut picture, entry.tile, Point::ORIGIN);
            let (address, all) = (self.end(), Patch { left: 0, top: 0, right, bottom });
            // SAFETY: the picture has the mode's format. A slot has room for its rows, and is aligned
            // to its size wherever the slots may wrap round.
            unsafe { video.move_to_planes(&picture, &[all], address, job.tile_pitch.into()) };
            job.addresses[number] = address;
            self.order.insert(self.first, number as u16);
            self.first += 1;
        }
        self.known = catalog.entries.len();
        show_current_frames(job, catalog);
        Ok(())
    }

    fn end(&self) -> u16 {
        self.start.wrapping_add(self.slot_bytes * self.order.len() as u16)
    }

    /// Moves the run by as many whole slots as fit in `bytes`, or fewer if it has not that many.
    ///
    /// # Safety
    /// The card must be copying through its latches.
    pub unsafe fn shift(&mut self, job: &mut Job, bytes: i16) {
        let (total, slot) = (self.order.len(), self.slot_bytes);
        let count = usize::from(bytes.unsigned_abs() / slot).min(total);
        let (length, end) = (slot * count as u16, self.end());
        let (from, mut to, mut index);
        if bytes > 0 {
            (from, to, index) = (self.start, end, self.first);
            self.start = from.wrapping_add(length);
            self.first = (index + count) % total;
        } else {
            self.start = self.start.wrapping_sub(length);
            self.first = (self.first + total - count) % total;
            (from, to, index) = (end.wrapping_sub(length), self.start, self.first);
        }
        // SAFETY: the card is copying through its latches.
        unsafe { cpu::copy_run(to, from, length) };
        for _ in 0..count {
            index = if index == total { 0 } else { index };
            job.addresses[usize::from(self.order[index]) % MOST_TILES] = to;
            (index, to) = (index + 1, to.wrapping_add(slot));
        }
    }
}

/// Gives each animated tile the address of the picture that it now shows.
pub fn show_current_frames(job: &mut Job, catalog: &Catalog) {
    for player in &catalog.players {
        let number = usize::from(player.number);
        job.addresses[number] = job.addresses[usize::from(catalog.entries[number].shows)];
    }
}
