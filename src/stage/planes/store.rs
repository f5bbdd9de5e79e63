//! The pictures of the tiles, in video memory.

use alloc::vec::Vec;

use super::cpu;
use super::job::{Job, MOST_TILES};
use super::plan::{LONGEST_STEP, Plan};
use crate::graphics::loops::Patch;
use crate::graphics::{Point, Surface, SurfaceError};
use crate::stage::catalog::Catalog;
use crate::video::Video;

/// So that the difference of any two lags has 15 bits.
const MOST_PLAY: u16 = 8192;

/// The pictures lie in one run of slots. The run moves by taking slots from one end to the other.
pub struct TileStore {
    /// The catalogue's numbers, in the order of their slots if `first` is taken as the start.
    order: Vec<u16>,
    first: usize,
    /// The first slot's address.
    start: u16,
    /// Where pages wrap, the run belongs in the middle of the memory that they leave. These are how far
    /// it is behind that place, and the free bytes on each side of it.
    lag: i16,
    play: i16,
    /// The lag that leaves the most room for where the camera can go.
    best_lag: i16,
    /// The lags at which it moves in a frame with few sprites and with many, and at which it must.
    tolerated_lag: [i16; 2],
    greatest_lag: i16,
    slot_bytes: u16,
    /// How many of the catalogue's entries have been seen.
    known: usize,
    /// The number of each animated tile, and of the picture that it shows.
    animated: Vec<[u16; 2]>,
}

impl TileStore {
    pub fn new(plan: &Plan) -> Self {
        Self {
            order: Vec::new(),
            first: 0,
            start: plan.tiles,
            lag: 0,
            play: 0,
            best_lag: 0,
            tolerated_lag: [0; 2],
            greatest_lag: 0,
            slot_bytes: plan.slot_bytes,
            known: 0,
            animated: Vec::new(),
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
        self.show_current_frames(job, catalog);
        Ok(())
    }

    fn end(&self) -> u16 {
        self.start.wrapping_add(self.slot_bytes * self.order.len() as u16)
    }

    /// Gives each animated tile the address of the picture that it now shows.
    pub fn show_current_frames(&mut self, job: &mut Job, catalog: &Catalog) {
        let shows = |number: u16| [number, catalog.entries[usize::from(number)].shows];
        self.animated.clear();
        for player in &catalog.players {
            self.animated.push(shows(player.number));
        }
        self.note_animated(job);
    }

    #[inline(always)]
    fn note_animated(&self, job: &mut Job) {
        for &[number, shows] in &self.animated {
            job.addresses[usize::from(number) % MOST_TILES] =
                job.addresses[usize::from(shows) % MOST_TILES];
        }
    }

    /// Centres the run, as it will be with that many `slots`, in the memory that the pages leave.
    ///
    /// # Safety
    /// The card must be copying through its latches, and the plan must wrap and have that many.
    pub unsafe fn make_room(&mut self, job: &mut Job, plan: &Plan, slots: u16) {
        let play = ((plan.slots - slots) / 2 * self.slot_bytes).min(MOST_PLAY) as i16;
        self.lag += play - core::mem::replace(&mut self.play, play);
        self.tolerated_lag = [play / 4, play].map(|lag| lag.max(self.slot_bytes as i16));
        self.best_lag = self.best_lag.max(-play).min(play);
        self.greatest_lag = play + (LONGEST_STEP * job.pitch) as i16;
        // SAFETY: the card is copying through its latches.
        unsafe { self.catch_up(job, self.lag, u16::MAX) };
    }

    /// Notes that the pages are moving by `bytes`, and moves the run only as far as that forces it to.
    ///
    /// # Safety
    /// The card must be copying through its latches, and the pages must wrap.
    #[inline(always)]
    pub unsafe fn keep_clear(&mut self, job: &mut Job, bytes: i16) {
        self.lag += bytes;
        if self.lag.abs() > self.greatest_lag {
            // SAFETY: the card is copying through its latches.
            unsafe { self.catch_up(job, self.lag, (self.lag.abs() - self.greatest_lag) as u16) };
        }
    }

    /// Notes the bytes by which the pages can still travel `back` and `on`. Near an end of the map, the
    /// run keeps less of its play for that side, and so more for the other.
    #[inline(always)]
    pub fn expect_travel(&mut self, back: u16, on: u16) {
        let play = self.play as u16;
        self.best_lag = back.min(play).wrapping_sub(on.min(play)) as i16;
    }

    /// Moves the run towards its place by up to about that many `rows`, if it is far from there.
    /// A frame that `is_crowded` leaves that to others for as long as it can. Says whether it has moved.
    ///
    /// # Safety
    /// The card must be copying through its latches.
    #[inline(always)]
    pub unsafe fn drift(&mut self, job: &mut Job, rows: u16, is_crowded: bool) -> bool {
        let excess = self.lag - if is_crowded { 0 } else { self.best_lag };
        let is_far = excess.abs() > self.tolerated_lag[usize::from(is_crowded)];
        if is_far {
            // SAFETY: the card is copying through its latches.
            unsafe { self.catch_up(job, excess, rows * job.pitch + self.slot_bytes) };
        }
        is_far
    }

    /// Takes `excess` off the lag, but no more than `most`, and only in whole slots.
    #[inline(never)]
    unsafe fn catch_up(&mut self, job: &mut Job, excess: i16, most: u16) {
        let slots = (excess.unsigned_abs().min(most) / self.slot_bytes) as i16;
        if slots > 0 {
            // SAFETY: the card is copying through its latches.
            unsafe { self.shift(job, if excess < 0 { -slots } else { slots }) };
            self.note_animated(job);
        }
    }

    /// Moves the run by that many `slots`.
    #[inline(always)]
    unsafe fn shift(&mut self, job: &mut Job, slots: i16) {
        let (total, slot) = (self.order.len(), self.slot_bytes);
        let (count, distance) =
            (usize::from(slots.unsigned_abs()), slot.wrapping_mul(slots as u16));
        // A run that moves by more than its own length takes all its slots along.
        let moved = count.min(total);
        let (length, old_start, old_end) = (slot * moved as u16, self.start, self.end());
        (self.start, self.lag) = (old_start.wrapping_add(distance), self.lag - distance as i16);
        let (from, mut to, index);
        if slots > 0 {
            (from, to, index) = (old_start, self.end().wrapping_sub(length), self.first);
            self.first += moved;
            self.first -= if self.first > total { total } else { 0 };
        } else {
            self.first += if self.first < moved { total } else { 0 };
            self.first -= moved;
            (from, to, index) = (old_end.wrapping_sub(length), self.start, self.first);
        }
        // SAFETY: the card is copying through its latches.
        unsafe { cpu::copy_run(to, from, length) };
        let next = &self.order[index..];
        if let Some(numbers) = next.get(..moved) {
            note_addresses(job, numbers, to, slot);
        } else {
            to = note_addresses(job, next, to, slot);
            note_addresses(job, &self.order[..moved - next.len()], to, slot);
        }
    }
}

/// Notes that the pictures with those `numbers` lie in slots from `address` on, and gives their end.
#[inline(never)]
fn note_addresses(job: &mut Job, numbers: &[u16], mut address: u16, slot_bytes: u16) -> u16 {
    for number in numbers {
        job.addresses[usize::from(*number) % MOST_TILES] = address;
        address = address.wrapping_add(slot_bytes);
    }
    address
}
