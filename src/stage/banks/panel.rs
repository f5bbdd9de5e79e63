//! The status panel. With no split screen, it must be copied again whenever the picture moves. But a
//! row of one colour that lands on a row of the same colour is right already.

use super::job::Edges;
use super::timetable::TALLEST_BLOCK;
use super::{InBanks, ROWS, cpu};
use crate::stage::scene::Scene;
use crate::video::Video;

/// Stands for a row whose bytes are not all the same.
pub const DETAILED: u16 = u16::MAX;

impl InBanks {
    /// Brings the buffer's panel up to date, and adds blocks for what the screen lacks of it once the
    /// picture has moved `across` and `down`.
    #[inline(never)]
    pub(super) fn add_panel(
        &mut self,
        video: &mut Video,
        scene: &mut Scene,
        across: i16,
        down: i16,
    ) {
        let top = self.view.bottom;
        self.foot.edges.top = ROWS;
        let has_moved = across != 0 || down != 0;
        let has_changed = scene.panel.as_ref().is_some_and(|it| !it.dirty_rects().is_empty());
        if has_changed && self.take_panel_changes(video, scene, has_moved) && has_moved {
            return self.add_rows(top, ROWS);
        } else if !has_moved {
            return;
        }
        let (left, end) = self.new_columns(across);
        let mut row = 0;
        while row < self.plain_rows.len() {
            let (first, is_right) = (row, self.is_right_already(row, down));
            row += 1;
            while row < self.plain_rows.len() && self.is_right_already(row, down) == is_right {
                row += 1;
            }
            if !is_right {
                self.add_rows(top + first as i16, top + row as i16);
            } else if across != 0 {
                self.blocks.add(Edges::new(left, top + first as i16, end, top + row as i16));
            }
        }
    }

    #[inline(never)]
    fn add_rows(&mut self, top: i16, bottom: i16) {
        if bottom == ROWS && top >= ROWS - TALLEST_BLOCK {
            self.foot.edges.top = top;
        } else {
            self.blocks.add(Edges { top, bottom, ..self.view });
        }
    }

    /// Whether a row of the panel lands on its like, but for the new columns.
    #[inline(always)]
    fn is_right_already(&self, row: usize, down: i16) -> bool {
        let byte = self.plain_rows[row];
        byte != DETAILED && self.plain_rows.get(row.wrapping_add(down as usize)) == Some(&byte)
    }

    /// Draws the panel's dirty rectangles in the buffer, and adds their blocks unless the picture
    /// `has_moved`. Says whether a row has become plain, which the screen then does not yet show.
    #[inline(never)]
    fn take_panel_changes(
        &mut self,
        video: &mut Video,
        scene: &mut Scene,
        has_moved: bool,
    ) -> bool {
        let (top, shift, mut is_newly_plain) = (self.view.bottom, self.pixel_shift + 1, false);
        scene.draw_panel(video, &mut |patch| {
            let (first, end) = (top + patch.top as i16, top + patch.bottom as i16);
            if !has_moved {
                let [left, right] = [patch.left >> shift, ((patch.right - 1) >> shift) + 1];
                self.blocks.add(Edges::new(2 * left as i16, first, 2 * right as i16, end));
            }
            for row in first..end {
                // SAFETY: the panel's rows are on the buffer.
                let byte = unsafe { cpu::only_byte(&self.job, row) };
                let old = core::mem::replace(&mut self.plain_rows[(row - top) as usize], byte);
                is_newly_plain |= byte != DETAILED && byte != old;
            }
        });
        is_newly_plain
    }
}
