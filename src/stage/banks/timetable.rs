//! When each block can be copied, and whether they all will be in time.
//!
//! A byte may change once the beam has shown it in the old frame, and must have changed before the
//! beam comes to it in the new one. So the top of the screen is copied while the old frame's bottom
//! still shows, and the bottom while the new frame's top already does. Work that is spread over the
//! screen has nearly two refreshes.
//!
//! Times are counts of the timer since the first line of the old frame's last refresh.

use core::slice;

use super::job::{Band, Block};
use super::speed::Speed;
use super::{ROWS, cpu};
use crate::video::Banks;

const LINE: u16 = Banks::LINE;
/// A block belongs to the band that has its last row.
pub const BAND_ROWS: i16 = 32;
/// The last is kept for the foot of the panel.
const BANDS: usize = 8;
/// A taller block must be cut up. Three cover the screen.
pub const TALLEST_BLOCK: i16 = 72;

/// Assembly knows its first two fields.
#[repr(C)]
pub struct Timetable {
    /// From top to bottom.
    pub bands: [Band; BANDS],
    pub speed: Speed,
    /// The new frame's top rows, if their bytes were the old frame's last. They can be copied only
    /// between the two pictures.
    pub shared: Band,
    /// A byte showed at most this many rows lower in the old frame.
    lag: i16,
}

/// How copying would go if it started with the old picture.
#[derive(Clone, Copy, Default)]
pub struct CopyPlan {
    /// How long it can be held up without the beam overtaking it, or 0 if that will happen anyway.
    pub slack: u16,
    /// The start that would leave no slack.
    latest_start: u16,
    /// When it is over, and how much of that time is spent waiting.
    end: u16,
    idle: u16,
    last_reading: u16,
    /// The number of bands that come before the shared rows.
    before_shared: usize,
}

impl CopyPlan {
    /// The slack if copying starts only `now`.
    pub fn slack_from(&self, now: u16) -> u16 {
        self.slack.min(self.latest_start.saturating_sub(now))
    }

    /// When copying that starts `now` is over, if it is held up for all its slack.
    pub fn latest_end(&self, now: u16) -> u16 {
        self.end + now.saturating_sub(self.idle) + self.slack_from(now)
    }
}

impl Timetable {
    pub const EMPTY: Self =
        Self { bands: [Band::EMPTY; BANDS], speed: Speed::UNKNOWN, shared: Band::EMPTY, lag: 0 };

    /// Replaces the bands with those of `blocks`, for a picture that moves `down` by that many rows.
    /// Gives `false`, and is then of no use, if a block is too tall.
    ///
    /// # Safety
    /// Each block must be whole words of the screen, or have a bottom of 0.
    #[inline(always)]
    pub unsafe fn set(&mut self, blocks: &mut [Block], down: i16) -> bool {
        // A byte that crosses the side of the screen moves by a row of each bank too.
        self.lag = down + 4;
        // SAFETY: the blocks that count are whole words of the screen.
        unsafe { cpu::sort(self, blocks) }
    }

    /// Sets the shared rows, which must be few.
    pub fn set_shared(&mut self, rows: &mut Block) {
        self.shared = Band { bottom: 2 * ROWS, ..self.band_of(rows) };
    }

    /// Adds the last rows of the screen, which must not be too tall.
    pub fn add_foot(&mut self, rows: &mut Block) {
        self.bands[BANDS - 1] = self.band_of(rows);
    }

    /// A band with just one block, which is copied row by row.
    #[inline(never)]
    fn band_of(&self, block: &mut Block) -> Band {
        let mut band = Band::EMPTY;
        band.add(block, self.speed.cost(&block.edges));
        // If the beam is the quicker, it is closest behind at the last row.
        if self.speed.row(&block.edges) >= LINE {
            band.not_top = !(band.bottom - 1) as u16;
        }
        band
    }

    /// When the beam has shown all the old bytes of `band`.
    #[inline(always)]
    fn release(&self, band: &Band) -> u16 {
        (band.bottom + self.lag).min(ROWS) as u16 * LINE
    }

    #[inline(always)]
    pub fn plan(&self, plan: &mut CopyPlan) {
        // The start address comes first, and must be set before the next picture.
        let (end, slack) = (self.speed.reading, Banks::FRAME - self.speed.reading);
        let (latest_start, before_shared) = (slack, BANDS);
        *plan = CopyPlan { slack, latest_start, end, idle: 0, last_reading: 0, before_shared };
        if self.shared.is_empty() {
            self.extend(plan, &self.bands);
        } else {
            self.extend_with_shared_rows(plan);
        }
    }

    /// Only the bands that are over before the old picture is can come before the shared rows.
    #[cold]
    #[inline(never)]
    fn extend_with_shared_rows(&self, plan: &mut CopyPlan) {
        let mut rest = &self.bands[..];
        while let Some((band, others)) = rest.split_at_checked(1) {
            let mut longer = *plan;
            self.extend(&mut longer, band);
            if longer.end > ROWS as u16 * LINE {
                break;
            }
            (*plan, rest) = (longer, others);
        }
        plan.before_shared = BANDS - rest.len();
        self.extend(plan, slice::from_ref(&self.shared));
        self.extend(plan, rest);
    }

    #[inline(never)]
    fn extend(&self, plan: &mut CopyPlan, bands: &[Band]) {
        for band in bands {
            if band.is_empty() {
                continue;
            }
            let due = self.release(band);
            if plan.last_reading < due {
                if plan.end < due {
                    (plan.idle, plan.end) = (plan.idle + due - plan.end, due);
                }
                plan.last_reading = plan.end;
                plan.end += self.speed.reading;
            }
            let (start, deadline) =
                (plan.end + self.speed.band, Banks::FRAME + !band.not_top * LINE);
            if start > deadline || band.cost > deadline - start {
                (plan.slack, plan.end) = (0, Banks::FRAME);
                return;
            }
            plan.end = start + band.cost;
            plan.slack = plan.slack.min(deadline - plan.end);
            plan.latest_start = plan.latest_start.min(deadline - plan.end + plan.idle);
        }
    }

    /// Has `copy` copy each band and the shared rows, in the plan's order. When one is not yet due,
    /// `wait` comes first. That must return the time, once it is at least the time given.
    #[inline(always)]
    pub fn run(
        &self,
        plan: &CopyPlan,
        mut now: u16,
        mut wait: impl FnMut(u16) -> u16,
        mut copy: impl FnMut(&Band),
    ) {
        let (before, after) = self.bands.split_at(plan.before_shared.min(BANDS));
        for part in [before, slice::from_ref(&self.shared), after] {
            for band in part {
                if !band.is_empty() {
                    let due = self.release(band);
                    now = if now < due { wait(due) } else { now };
                    copy(band);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use core::cell::Cell;

    use super::*;
    use crate::stage::banks::job::Edges;

    /// About that of a 4.77 MHz PC.
    fn slow() -> Speed {
        let rows = core::array::from_fn(|words| 25 + 4 * words as u16);
        Speed { reading: 600, band: 200, block: 250, rows, ..Speed::UNKNOWN }
    }

    fn timetable(blocks: &mut [Block], down: i16) -> Timetable {
        let mut timetable = Timetable { speed: slow(), ..Timetable::EMPTY };
        // SAFETY: the tests' blocks are whole words of the screen.
        assert!(unsafe { timetable.set(blocks, down) });
        timetable
    }

    fn plan(timetable: &Timetable) -> CopyPlan {
        let mut plan = CopyPlan::default();
        timetable.plan(&mut plan);
        plan
    }

    #[test]
    fn a_plan_with_slack_copies_each_block_once_between_the_two_passes_of_the_beam() {
        let (speed, mut seed, mut fitted) = (slow(), 1_u32, 0);
        let mut dice = |sides: i16| {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (seed >> 17) as i16 % sides
        };
        for _ in 0..2000 {
            let (down, count) = (dice(29) - 12, dice(30));
            let shared_rows = (-down - 4).max(0);
            let mut block = |_| {
                let top = shared_rows + dice(200 - shared_rows);
                Block::new(Edges::new(0, top, 2 + 2 * dice(12), (top + 1 + dice(40)).min(200)))
            };
            let mut blocks: alloc::vec::Vec<_> = (0..count).map(&mut block).collect();
            let mut timetable = timetable(&mut blocks, down);
            let mut shared = Block::new(Edges::new(0, 0, 80, shared_rows));
            if shared_rows > 0 {
                timetable.set_shared(&mut shared);
            }
            let now = Cell::new(dice(196) as u16 * LINE);
            let plan = plan(&timetable);
            let mut delay = plan.slack_from(now.get());
            if delay == 0 {
                continue;
            }
            let mut copied = 0;
            let wait = |due| {
                now.set(now.get().max(due));
                now.get()
            };
            timetable.run(&plan, now.get(), wait, |band| {
                let mut link = band.first;
                // SAFETY: the blocks have not moved.
                while let Some(Block { edges, next }) = unsafe { link.as_ref() } {
                    let is_shared = edges.top < shared_rows;
                    let shown = if is_shared { 200 } else { (edges.bottom + down + 4).min(200) };
                    assert!(i32::from(now.get() / LINE) >= shown.into());
                    now.set(now.get() + speed.block + core::mem::take(&mut delay));
                    for row in edges.top..edges.bottom {
                        now.set(now.get() + speed.row(edges));
                        assert!(now.get() <= Banks::FRAME + row as u16 * LINE);
                    }
                    // SAFETY: a block of a band has its link.
                    (link, copied) = (unsafe { next.assume_init() }, copied + 1);
                }
            });
            assert_eq!(copied, count + i16::from(shared_rows > 0));
            fitted += 1;
        }
        assert!((500..1900).contains(&fitted), "{fitted}");
    }

    #[test]
    fn work_that_is_spread_out_may_take_longer_than_a_refresh() {
        let slack = |step: i16| {
            let block = |it| Block::new(Edges::new(0, it * step, 160, it * step + 8));
            let timetable = timetable(&mut [0, 1, 2, 3, 4, 5, 6].map(block), 0);
            assert!(timetable.bands.iter().map(|band| band.cost).sum::<u16>() > Banks::FRAME);
            plan(&timetable).slack
        };
        assert!(slack(32) > 0);
        assert_eq!(slack(0), 0);
    }
}
