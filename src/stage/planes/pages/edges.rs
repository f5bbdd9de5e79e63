//! Moving the window after the camera, and drawing its new edges on both pages.
//!
//! The window reaches a little beyond the view, on the side that the camera is heading for. So a new
//! edge can be drawn over several frames, and the columns, the rows and the moves of the stored tiles
//! can take turns. That keeps the worst frame close to the average.

use super::Pages;
use crate::stage::planes::cpu;
use crate::stage::planes::job::{BIAS, Block};
use crate::stage::planes::plan::{LONGEST_STEP, ROW_STEP, SPARE_ROWS};

#[derive(Default)]
pub struct NewEdges {
    /// Where the view starts on the map: the low bits of its pixel, its byte, and its row.
    x: u16,
    pub column: u16,
    pub row: u16,
    /// The pixels by which it has just moved.
    across: i16,
    down: i16,
    /// 1 if its last move on that axis was that way, and otherwise 0.
    heads_left: u16,
    heads_up: u16,
    /// What is left to draw of the newest column, or nothing if it has no height.
    new_column: Block,
    /// What is left to draw of the newest rows, or nothing if they have no width.
    new_rows: Block,
}

impl NewEdges {
    #[inline(always)]
    pub fn aim_at(&mut self, x: u16, column: u16, row: u16) {
        self.column = column;
        self.down = row.wrapping_sub(core::mem::replace(&mut self.row, row)) as i16;
        self.across = x.wrapping_sub(core::mem::replace(&mut self.x, x)) as i16;
        if self.down != 0 {
            self.heads_up = (self.down < 0).into();
        }
        if self.across != 0 {
            self.heads_left = (self.across < 0).into();
        }
    }

    /// The top of the window that leaves the view room to move either way, and more room ahead.
    #[inline(always)]
    fn best_top(&self) -> u16 {
        self.row.saturating_sub(ROW_STEP / 2 + self.heads_up) & !(ROW_STEP - 1)
    }
}

impl Pages {
    /// Moves the window to hold the view, and draws what that shows. Unless the frame `is_busy`, it
    /// also draws ahead. Gives `false` if the view is too far.
    ///
    /// # Safety
    /// The card must be copying through its latches, and the view must start on the map.
    #[inline(never)]
    pub(super) unsafe fn scroll(&mut self, mut is_busy: bool) -> bool {
        // SAFETY: the card is copying through its latches, and the window stays within the surround.
        unsafe {
            // A view that stands still comes no nearer to any edge.
            is_busy |= self.edges.across | self.edges.down == 0;
            is_busy |= self.finish_column_in_view();
            let left = self.edges.column.saturating_sub(self.edges.heads_left);
            if left != self.job.window.left {
                let Some(has_drawn) = self.step_across(left) else { return false };
                is_busy |= has_drawn;
            }
            let (old_top, top) = (self.job.window.top, self.edges.best_top());
            let can_wait = is_busy && self.edges.row.wrapping_sub(old_top) <= SPARE_ROWS;
            if top != old_top && !can_wait && !self.step_down(top) {
                return false;
            }
            if self.edges.new_rows.width != 0 {
                self.go_on_with_rows(is_busy);
            } else if !is_busy && !self.drift_tiles(SPARE_ROWS) && self.edges.new_column.height != 0
            {
                let pixels = self.edges.across.unsigned_abs().clamp(1, 8);
                self.draw_column((self.job.window.height * pixels) >> self.job.pixel_shift);
            }
        }
        true
    }

    /// Puts the window round the view, with no edge left to draw.
    pub(super) fn put_window_round_view(&mut self) {
        (self.edges.new_column.height, self.edges.new_rows.width) = (0, 0);
        let left = self.edges.column.saturating_sub(self.edges.heads_left);
        self.job.window.left = left;
        self.job.corner.x = (i32::from(left) << self.job.pixel_shift) - i32::from(BIAS);
        self.put_top_at(self.edges.best_top());
    }

    #[inline(always)]
    fn put_top_at(&mut self, top: u16) {
        (self.job.window.top, self.job.corner.y) = (top, i32::from(top) - i32::from(BIAS));
        // Further ends of the map make no difference, and could overflow.
        let bytes = |rows: u16| rows.min(255) * self.job.pitch;
        self.store.expect_travel(bytes(top), bytes(self.plan.last_row.saturating_sub(top)));
    }

    /// Says whether there was any to finish.
    #[inline(always)]
    unsafe fn finish_column_in_view(&mut self) -> bool {
        let NewEdges { column, new_column, .. } = &self.edges;
        let is_due = new_column.height != 0
            && new_column.left.wrapping_sub(*column) < self.job.window.width - 1;
        if is_due {
            // SAFETY: the card is copying through its latches.
            unsafe { self.draw_column(u16::MAX) };
        }
        is_due
    }

    /// Draws the unfinished rows if the view needs them, or about half of them if the frame is not busy.
    #[inline(always)]
    unsafe fn go_on_with_rows(&mut self, is_busy: bool) {
        let NewEdges { row, across, down, new_rows: Block { top, height, .. }, .. } = self.edges;
        let rows_to_reach = match top > row {
            true => (top - row).wrapping_sub(self.job.window.height - SPARE_ROWS) as i16,
            false => (row - top).wrapping_sub(height) as i16,
        } + 1;
        // While the view moves sideways too, the next frame may belong to a column.
        let is_urgent = rows_to_reach <= 0
            || !is_busy && across != 0 && rows_to_reach / 2 < down.wrapping_abs();
        if is_urgent || !is_busy {
            // The first part is the smaller, since its frame has also moved the window.
            let (whole, first_part) = (self.job.window.width, self.job.window.width / 2 - 3);
            let is_begun = self.edges.new_rows.width < whole;
            let leaves_time = !is_busy && (is_begun || !is_urgent);
            // SAFETY: the card is copying through its latches.
            unsafe {
                self.draw_rows(if is_begun || is_urgent { whole } else { first_part });
                if leaves_time {
                    self.drift_tiles(ROW_STEP / 2);
                }
            }
        }
    }

    /// Moves the stored tiles by about that many `rows` if they need it, and says whether they did.
    #[inline(always)]
    unsafe fn drift_tiles(&mut self, rows: u16) -> bool {
        // SAFETY: the card is copying through its latches.
        unsafe { self.store.drift(&mut self.job, rows, self.hidden.is_crowded()) }
    }

    /// Moves the window sideways, and draws the new columns that are in view. Says whether there were
    /// any, or gives `None` if that is too far.
    #[inline(always)]
    unsafe fn step_across(&mut self, left: u16) -> Option<bool> {
        let Block { left: old_left, width, .. } = self.job.window;
        let bytes = left.wrapping_sub(old_left) as i16;
        // SAFETY: the card is copying through its latches.
        if bytes.unsigned_abs() > self.job.pitch - width || !unsafe { self.move_by(bytes as u16) } {
            return None;
        }
        self.job.window.left = left;
        self.job.corner.x += i32::from(bytes << self.job.pixel_shift);
        let NewEdges { column, new_column, .. } = &mut self.edges;
        (new_column.top, new_column.height) = (self.job.window.top, self.job.window.height);
        // Usually there is one new column, and it lies just beyond the view.
        if bytes == 1 && left == *column {
            new_column.left = left + width - 1;
        } else if bytes == -1 && left != *column {
            new_column.left = left;
        } else {
            // SAFETY: the card is copying through its latches.
            unsafe { self.draw_columns_in_view(bytes) };
            return Some(true);
        }
        Some(false)
    }

    /// Draws what the view shows of the columns that a move by `bytes` has gained. At most one is left.
    #[inline(never)]
    unsafe fn draw_columns_in_view(&mut self, bytes: i16) {
        let window = self.job.window;
        let first = if bytes > 0 { window.left + window.width - bytes as u16 } else { window.left };
        let mut spare = Block::default();
        for left in first..first + bytes.unsigned_abs() {
            self.edges.new_column = Block { left, width: 1, ..window };
            // SAFETY: the card is copying through its latches.
            if !unsafe { self.finish_column_in_view() } {
                spare = self.edges.new_column;
            }
        }
        self.edges.new_column = spare;
    }

    /// Finishes the last rows, and moves the window up or down. Gives `false` if that is too far.
    #[inline(never)]
    unsafe fn step_down(&mut self, top: u16) -> bool {
        let Block { top: old_top, height, .. } = self.job.window;
        let (count, bytes) =
            (top.abs_diff(old_top), top.wrapping_sub(old_top).wrapping_mul(self.job.pitch));
        // SAFETY: the card is copying through its latches.
        unsafe {
            if self.edges.new_rows.width != 0 {
                self.draw_rows(self.job.pitch);
            }
            if count > LONGEST_STEP || !self.move_by(bytes) {
                return false;
            }
        }
        self.put_top_at(top);
        let top = if top > old_top { old_top + height } else { top };
        self.edges.new_rows = Block { top, height: count, ..self.job.window };
        true
    }

    /// Moves both pages by `bytes`, unless they would leave their room.
    #[inline(always)]
    unsafe fn move_by(&mut self, bytes: u16) -> bool {
        let base = self.base.wrapping_add(bytes);
        if self.plan.wraps {
            // SAFETY: the card is copying through its latches.
            unsafe { self.store.keep_clear(&mut self.job, bytes as i16) };
        } else if base < self.plan.lowest || base > self.plan.highest {
            return false;
        }
        self.base = base;
        true
    }

    /// Draws up to that many more `rows` of the unfinished column.
    #[inline(never)]
    unsafe fn draw_column(&mut self, rows: u16) {
        let (edge, window) = (&mut self.edges.new_column, &self.job.window);
        let (top, height) =
            take(&mut edge.top, &mut edge.height, [window.top, window.height], rows);
        if height != 0 {
            let left = edge.left;
            self.aim_at_both();
            // SAFETY: the card is copying through its latches, and this is part of the window.
            unsafe { cpu::fill_column(&mut self.job, left, top, height) };
        }
    }

    /// Draws up to that many more `bytes` across of the unfinished rows.
    #[inline(never)]
    unsafe fn draw_rows(&mut self, bytes: u16) {
        let (edge, window) = (&mut self.edges.new_rows, &self.job.window);
        let (left, width) =
            take(&mut edge.left, &mut edge.width, [window.left, window.width], bytes);
        if width != 0 {
            let part = Block { left, width, ..*edge };
            self.aim_at_both();
            // SAFETY: the card is copying through its latches, and this is part of the window.
            unsafe { cpu::fill(&mut self.job, &part) };
        }
    }

    #[inline(always)]
    fn aim_at_both(&mut self) {
        (self.job.origin, self.job.copiers) = (self.origin, self.to_both.table);
    }
}

/// Takes up to `most` off the front of a span, and gives the start and length of that part. What has
/// left the `window` in the meantime is dropped.
#[inline(always)]
fn take(start: &mut u16, length: &mut u16, window: [u16; 2], most: u16) -> (u16, u16) {
    let first = (*start).max(window[0]);
    let left = (*start + *length).min(window[0] + window[1]).saturating_sub(first);
    let taken = left.min(most);
    (*start, *length) = (first + taken, left - taken);
    (first, taken)
}
