//! Running a game's logic at a fixed rate.

use super::ticker::{COUNTS_PER_SECOND, Ticker};
use crate::sys::{self, SystemError};

/// A fixed time step. It says how many steps of game logic are due, so that a game runs at one
/// speed on any machine and at any refresh rate.
///
/// ```no_run
/// # use move2vid::prelude::*;
/// # fn step() {}
/// # let mut video = Video::open(Mode::new(320, 200, 8))?;
/// let mut pacer = Pacer::start(60)?;
/// loop {
///     for _ in 0..pacer.wait() {
///         step();
///     }
///     video.present();
/// }
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
pub struct Pacer {
    ticker: Ticker,
    schedule: Schedule,
}

impl Pacer {
    /// Starts a pacer with one step due at once. A rate of 0 steps a second counts as 1.
    ///
    /// # Errors
    /// [`SystemError::InUse`] if the program has hooked IRQ 0, the timer's, itself.
    pub fn start(steps_per_second: u16) -> Result<Self, SystemError> {
        let ticker = Ticker::start()?;
        Ok(Self { schedule: Schedule::new(steps_per_second, ticker.low_counts()), ticker })
    }

    /// Returns the number of steps that have come due since the last call, which may be 0. After a
    /// stall, such as loading a level, it returns a quarter of a second's worth and drops the rest.
    pub fn due(&mut self) -> u16 {
        self.schedule.take(self.ticker.low_counts())
    }

    /// Waits until at least one step is due, and returns the number that are. After a stall it
    /// returns at most a quarter of a second's worth.
    pub fn wait(&mut self) -> u16 {
        loop {
            match self.due() {
                0 => sys::exit_on_break(),
                steps => return steps,
            }
        }
    }
}

/// Times are the low 32 bits of the timer's counts. A game asks in every frame, so all dividing is
/// done beforehand.
#[derive(Debug)]
struct Schedule {
    /// The most steps that a stall yields.
    most_steps: u16,
    /// A step lasts `period` counts, and `fraction` 65,536ths of another.
    period: u32,
    fraction: u16,
    /// The period if it fits a word, and otherwise 0.
    short_period: u16,
    /// When the next step is due, in the same two parts.
    next: u32,
    next_fraction: u16,
}

impl Schedule {
    fn new(rate: u16, now: u32) -> Self {
        let (most_steps, rate) = (rate.div_ceil(4).max(2), u32::from(rate.max(1)));
        let (period, rest) = (COUNTS_PER_SECOND / rate, COUNTS_PER_SECOND % rate);
        let fraction = ((rest << 16) / rate) as u16;
        let short_period = period.try_into().unwrap_or(0);
        Self { most_steps, period, fraction, short_period, next: now, next_fraction: 0 }
    }

    #[inline(always)]
    fn take(&mut self, now: u32) -> u16 {
        // A game that keeps up finds one step due in nearly every frame.
        let late = u16::try_from(now.wrapping_sub(self.next));
        if late.is_ok_and(|late| late < self.short_period) {
            let length = self.short_period + self.carry_fraction();
            self.next = self.next.wrapping_add(length.into());
            1
        } else {
            self.take_any(now)
        }
    }

    #[inline(never)]
    fn take_any(&mut self, now: u32) -> u16 {
        // No step is ever two seconds ahead, so a time that seems to be has wrapped round.
        const FURTHEST: u16 = 1 << 5;
        let mut steps = 0;
        while (now.wrapping_sub(self.next) >> 16) as u16 <= !FURTHEST {
            steps += 1;
            if steps == self.most_steps {
                self.next = now;
            }
            let length = self.period + u32::from(self.carry_fraction());
            self.next = self.next.wrapping_add(length);
        }
        steps
    }

    /// Moves the fraction on by a step, and returns the whole count that this makes, if any.
    #[inline(always)]
    fn carry_fraction(&mut self) -> u16 {
        let is_longer;
        (self.next_fraction, is_longer) = self.next_fraction.overflowing_add(self.fraction);
        is_longer.into()
    }
}

#[cfg(test)]
mod tests {
    use super::{COUNTS_PER_SECOND, Schedule};

    #[test]
    fn two_hours_of_frames_at_another_rate_do_not_drift() {
        let mut schedule = Schedule::new(60, 0);
        let frames = (0..=70 * 7200).map(|frame| frame * u64::from(COUNTS_PER_SECOND) / 70);
        let steps = frames.map(|now| u32::from(schedule.take(now as u32)));
        assert_eq!(steps.sum::<u32>(), 60 * 7200 + 1);
    }

    #[test]
    fn a_stall_of_any_length_yields_only_a_quarter_second_of_steps() {
        for end in [10, 3000].map(|seconds| seconds * COUNTS_PER_SECOND) {
            let mut schedule = Schedule::new(60, 0);
            assert_eq!(schedule.take(0), 1);
            assert_eq!(schedule.take(end), 15);
            assert_eq!(schedule.take(end + 19_800), 0);
            assert_eq!(schedule.take(end + 19_900), 1);
        }
    }
}
