//! Getting a frame's blocks from the buffer on to the screen, with no refresh that shows only some.

use core::slice;

use super::job::{BYTES_DOWN, Band, Block, Edges};
use super::{InBanks, ROWS, cpu};
use crate::video::{Banks, Video};

/// The bytes of each bank that do not show.
const SPARE_BYTES: i16 = 192;
/// They hold this many rows above the screen, as well as the longest move to the left. Rows further
/// up share bytes with the screen's last rows.
const SPARE_ROWS: i16 = 4;
/// A frame is copied to a blank screen unless it has this much slack, for doubt about the beam's place.
/// It also needs time for a tick of the clock, which takes about as long as this many readings.
const LEAST_SLACK: u16 = 6 * Banks::LINE;
const READINGS_PER_TICK: u16 = 3;
/// The slack that also covers the interrupts of music. Copying waits for the next refresh to get
/// nearer to it.
const AMPLE_SLACK: u16 = 64 * Banks::LINE;

impl InBanks {
    /// Copies the blocks, and shows the picture from the job's start. Unless it `waits`, it does all
    /// the same work at once.
    #[inline(never)]
    pub(super) fn copy_blocks(&mut self, video: &mut Video, waits: bool) {
        self.timetable.shared.first = core::ptr::null();
        if self.job.moved[1] < -SPARE_ROWS {
            self.share_rows();
        }
        let least_slack = LEAST_SLACK + READINGS_PER_TICK * self.timetable.speed.reading;
        let fits = self.make_plan(least_slack) || {
            // Smaller parts take longer in all, but each has more time.
            self.blocks.cut_into_bands();
            self.make_plan(least_slack)
        };
        if !waits {
            self.copy_at_once();
        } else if core::mem::take(&mut self.is_new) || !fits {
            self.banks.blank();
            self.copy_at_once();
            self.banks.unblank(video);
            // SAFETY: the banks are lent.
            unsafe { self.timetable.speed.catch_up(&mut self.job) };
        } else {
            self.copy_behind_beam(video);
        }
    }

    /// Says whether the plan has that much slack. No block is too tall once they are cut into bands.
    #[inline(never)]
    fn make_plan(&mut self, slack: u16) -> bool {
        // SAFETY: the blocks have been cut to the screen.
        if !unsafe { self.timetable.set(&mut self.blocks, self.job.moved[1]) } {
            return false;
        }
        if self.foot.edges.top < ROWS {
            self.timetable.add_foot(&mut self.foot);
        }
        self.timetable.plan(&mut self.plan);
        self.plan.slack >= slack
    }

    #[inline(never)]
    fn copy_behind_beam(&mut self, video: &mut Video) {
        let Self { job, banks, timetable, plan, .. } = self;
        let mut now = banks.pick_frame();
        if plan.slack_from(now) < plan.slack.min(AMPLE_SLACK) {
            banks.pick_next_frame();
            now = 0;
        }
        if now == 0 {
            // The card has yet to take the old frame's start.
            now = banks.await_time(1);
        }
        banks.start_at(job.start);
        // SAFETY: the banks are lent, and the timetable has just been set.
        let copy = |band: &Band| unsafe { cpu::copy(job, slice::from_ref(band)) };
        timetable.run(plan, now, |due| banks.await_time(due), copy);
        if banks.finish_frame(video) > plan.latest_end(now) {
            // SAFETY: the banks are lent. The PC may have been slowed down since they were timed.
            unsafe { timetable.speed.measure(job) };
        }
    }

    #[inline(never)]
    fn copy_at_once(&mut self) {
        self.banks.start_at(self.job.start);
        // SAFETY: the banks are lent, and the timetable has just been set.
        unsafe {
            cpu::copy(&mut self.job, &self.timetable.bands);
            if !self.timetable.shared.is_empty() {
                cpu::copy(&mut self.job, slice::from_ref(&self.timetable.shared));
            }
        }
    }

    /// Takes the rows that share bytes out of every block, and gives them to the timetable apart.
    #[cold]
    #[inline(never)]
    fn share_rows(&mut self) {
        let [across, down] = self.job.moved;
        let rows = Edges { bottom: -down - SPARE_ROWS, ..self.view };
        for Block { edges, .. } in self.blocks.iter_mut() {
            edges.top = edges.top.max(rows.bottom);
            edges.bottom = if edges.top < edges.bottom { edges.bottom } else { 0 };
        }
        // If there is only one such row in each bank, its right end is spare.
        let right = rows.right.min(-down * BYTES_DOWN - across - SPARE_BYTES);
        if right < rows.right {
            self.blocks.add(Edges { left: right, ..rows });
        }
        self.shared.edges = Edges { right, ..rows };
        self.timetable.set_shared(&mut self.shared);
    }
}
