//! Where the pages, the tiles and the panel lie in video memory.
//!
//! A page holds a *window* of the map, a little larger than the view. When the window moves by a
//! byte or a row, so does the page's address, and what it holds stays valid. So both pages travel
//! through memory, a fixed distance apart. Margins round them take the parts of sprites that stick
//! out, and the edges that are drawn while a page is still on show.
//!
//! Where the card's addresses wrap round, the pages travel without end, and the tiles move along
//! ahead of them. Otherwise, or with a panel, which a split screen keeps at address 0, they have
//! only the free memory to travel in. At its end they are copied back.

use super::job::{Block, PIECE_SIDE};
use crate::video::Planes;

/// The window's top is a multiple of this, so that the rows that it gains lie in one row of tiles.
pub const ROW_STEP: u16 = 4;
/// The window has this many more rows than the view, so it can put off a move for a frame.
pub const SPARE_ROWS: u16 = 2 * ROW_STEP;
/// The most rows that the window can move in a frame without being drawn anew. The tiles may also
/// fall this far behind it.
pub const LONGEST_STEP: u16 = 3 * ROW_STEP;
/// Room for tiles that are new during play, where they would take it from the pages' travel.
const SPARE_SLOTS: u16 = 8;

/// What must fit.
pub struct Needs {
    /// The view's width and height, and the map's, in pixels.
    pub view: [u16; 2],
    pub map: [u32; 2],
    pub tiles: u16,
    pub slot_bytes: u16,
    pub panel_rows: u16,
}

/// Lengths and addresses are bytes of one plane.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub pitch: u16,
    /// The window's bytes across, and its rows.
    pub window: [u16; 2],
    pub page_bytes: u16,
    /// From the lower page to the upper.
    pub distance: u16,
    pub wraps: bool,
    /// The first and last addresses that the lower page can have.
    pub lowest: u16,
    pub highest: u16,
    /// Where the tiles start while the lower page is at `lowest`, and how many there is room for.
    pub tiles: u16,
    pub slots: u16,
    pub slot_bytes: u16,
    /// The lowest row of the map at which the view can start.
    pub last_row: u16,
    /// How far the pages would travel from the map's top left corner to its bottom right.
    travel: u32,
}

impl Plan {
    pub fn new(card: &Planes, needs: &Needs) -> Option<Self> {
        let [width, height] = needs.view;
        // One more byte shows while the picture is panned, and another absorbs a camera's tremble.
        let columns = (width >> card.pixel_shift) + 2;
        let window = [columns, (height + SPARE_ROWS).next_multiple_of(ROW_STEP)];
        let pitch = (columns + (PIECE_SIDE >> card.pixel_shift)).next_multiple_of(2);
        let rows = |count: u16| u32::from(count) * u32::from(pitch);
        let (page, margin, slot) = (rows(window[1]), rows(PIECE_SIDE), u32::from(needs.slot_bytes));
        let (distance, memory) = (page + 2 * margin, u32::from(card.last_byte) + 1);
        let across = needs.map[0].saturating_sub(width.into()) >> card.pixel_shift;
        let down = needs.map[1].saturating_sub(height.into());
        if pitch > 255 || across.max(down) > 64_000 {
            return None;
        }
        let travel = rows(down as u16) + across;
        let plan = |wraps, lowest: u32, highest: u32, tiles: u32, slots: u32| Self {
            pitch,
            window,
            page_bytes: page as u16,
            distance: distance as u16,
            wraps,
            lowest: lowest as u16,
            highest: highest as u16,
            tiles: tiles as u16,
            slots: slots as u16,
            slot_bytes: needs.slot_bytes,
            last_row: down as u16,
            travel,
        };
        let tiles = rows(needs.panel_rows) * u32::from(1 + super::panel::copies(card));
        let highest =
            memory.checked_sub(distance + page + margin).filter(|it| *it >= tiles + margin)?;
        let bounded = plan(false, tiles + margin, highest, tiles, 0).with_room_for(needs.tiles);
        let endless = || {
            let gap = margin + rows(LONGEST_STEP) + slot;
            let tiles = (distance + page + gap).next_multiple_of(slot);
            let slots = memory.checked_sub(tiles + gap)? / slot;
            let fits = needs.panel_rows == 0 && slots >= needs.tiles.into() && (card.wraps)();
            fits.then(|| plan(true, 0, u16::MAX.into(), tiles, slots))
        };
        bounded.filter(|plan| plan.slack() >= travel).or_else(endless).or(bounded)
    }

    /// This plan with room for that many `tiles`, and for some more if it can. The room comes from
    /// the start of the pages' travel.
    pub fn with_room_for(&self, tiles: u16) -> Option<Self> {
        let kept = self.travel.min((2 * LONGEST_STEP * self.pitch).into());
        let spare = self.slack().checked_sub(kept).filter(|_| !self.wraps)? as u16;
        let slots = (tiles + SPARE_SLOTS).min(self.slots + spare / self.slot_bytes);
        let lowest = self.lowest + slots.saturating_sub(self.slots) * self.slot_bytes;
        (slots >= tiles.max(self.slots)).then_some(Self { slots, lowest, ..*self })
    }

    fn slack(&self) -> u32 {
        (self.highest - self.lowest).into()
    }

    /// How far the pages have travelled from the map's top left corner.
    fn travelled(&self, window: &Block) -> u32 {
        u32::from(window.top) * u32::from(self.pitch) + u32::from(window.left)
    }

    /// A place for the lower page that is about that many `quarters` of the way through the free
    /// memory, but keeps no room for travel beyond the map's ends.
    pub fn place(&self, window: &Block, quarters: u32) -> u16 {
        let (slack, travelled) = (self.slack(), self.travelled(window));
        let step = u32::from(self.pitch * LONGEST_STEP);
        let wanted = (slack * quarters / 4).min(slack.saturating_sub(step)).max(step);
        let ahead = self.travel.saturating_sub(travelled);
        self.lowest + wanted.max(slack.saturating_sub(ahead)).min(travelled).min(slack) as u16
    }

    /// The addresses between which the lower page, now at `base`, has room for its next step.
    pub fn safe_range(&self, window: &Block, base: u16) -> [u16; 2] {
        let travelled = self.travelled(window);
        // Where there is room for the whole map, one place is right for ever.
        if !self.wraps && self.slack() >= self.travel && base != self.place(window, 0) {
            return [u16::MAX, 0];
        }
        let keep = |room: u16, wanted: u32| match self.wraps || u32::from(room) >= wanted {
            true => 0,
            false => self.pitch * LONGEST_STEP,
        };
        [
            self.lowest + keep(base - self.lowest, travelled),
            self.highest - keep(self.highest - base, self.travel.saturating_sub(travelled)),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plan(tiles: u16, panel_rows: u16, map_height: u32, wraps: fn() -> bool) -> Option<Plan> {
        let card = Planes { pixel_shift: 2, last_byte: u16::MAX, is_vga: true, wraps };
        let (view, map) = ([320, 240 - panel_rows], [4096, map_height]);
        Plan::new(&card, &Needs { view, map, tiles, slot_bytes: 64, panel_rows })
    }

    #[test]
    fn pages_wrap_only_where_they_must_and_can() {
        let wraps = |plan: Option<Plan>| plan.map(|plan| plan.wraps);
        assert_eq!(wraps(plan(201, 0, 1024, || true)), Some(true));
        assert_eq!(wraps(plan(201, 0, 1024, || false)), Some(false));
        assert_eq!(wraps(plan(201, 24, 1024, || true)), Some(false));
        assert_eq!(wraps(plan(100, 0, 256, || true)), Some(false));
        assert_eq!(wraps(plan(400, 0, 1024, || true)), None);
    }

    #[test]
    fn a_new_place_is_always_in_its_own_safe_range() {
        for (tiles, map_height) in [(20, 256), (100, 320), (230, 1024), (238, 4000)] {
            let plan = plan(tiles, 0, map_height, || false).unwrap();
            for top in (0..map_height as u16 - 240).step_by(4) {
                let window = Block { left: top % 900, top, ..Block::default() };
                for quarters in 1..=3 {
                    let base = plan.place(&window, quarters);
                    let [low, high] = plan.safe_range(&window, base);
                    assert!((low..=high).contains(&base), "{plan:?} at row {top}");
                }
            }
        }
    }
}
