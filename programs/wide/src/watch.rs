//! The stopwatch, which times the cases that the user asked for.

use alloc::string::String;
use alloc::vec::Vec;
use core::hint::black_box;

use move2vid::prelude::*;

use crate::cpu;
use crate::groups::{Cases, Group};
use crate::options::Options;
use crate::report::Report;

/// More than any group has. The list then never grows, which would disturb the heap's cases.
const MOST_CASES: usize = 96;

pub struct Watch<'a> {
    clock: Clock,
    options: &'a Options,
    /// The user's patterns that no case has matched yet.
    unmatched: Vec<&'a str>,
    /// The name of each case of this group, and its nanoseconds for one operation.
    times: Vec<(&'static str, u64)>,
}

impl<'a> Watch<'a> {
    pub fn start(options: &'a Options) -> Result<Self> {
        let unmatched = options.cases.iter().map(String::as_str).collect();
        Ok(Self { clock: Clock::start()?, options, unmatched, times: Vec::new() })
    }

    pub fn run(&mut self, group: &Group) -> Result<Report> {
        self.times.reserve(MOST_CASES);
        let screen = match group.cases {
            Cases::Plain(run) => run(self).map(|()| None)?,
            Cases::OnScreen(run) => {
                let mut video = cpu::open(self.options.buffer.as_deref())?;
                // Dirty rectangles are recorded from here on.
                video.present();
                run(self, &mut video)?;
                Some((video.mode(), video.route()))
            }
        };
        Ok(Report { group: group.name, screen, times: core::mem::take(&mut self.times) })
    }

    pub fn unknown_case(&self) -> Option<&str> {
        self.unmatched.first().copied()
    }

    pub fn wants(&self, case: &str) -> bool {
        let patterns = &self.options.cases;
        patterns.is_empty() || patterns.iter().any(|pattern| matches(pattern, case))
    }

    /// Times one call of `operation`, less the time of an empty one.
    pub fn time(&mut self, case: &'static str, operation: &mut dyn FnMut()) {
        self.time_rounds(case, 1, operation);
    }

    /// Times an operation whose work repeats after `round` calls, over whole rounds.
    #[inline(never)]
    pub fn time_rounds(&mut self, case: &'static str, round: u32, operation: &mut dyn FnMut()) {
        if !self.wants(case) {
            return;
        }
        self.unmatched.retain(|pattern| !matches(pattern, case));
        self.repeat(round, operation);
        let mut calls = round;
        let micros = loop {
            let micros = self.repeat(calls, operation);
            if micros >= 1000 * u64::from(self.options.milliseconds) {
                break micros;
            }
            calls *= 2;
        };
        let net = micros.saturating_sub(self.repeat(calls, &mut || ()));
        self.times.push((case, net * 1000 / u64::from(calls)));
    }

    /// Times a drawing call.
    #[inline(never)]
    pub fn draw(
        &mut self,
        case: &'static str,
        canvas: &mut Canvas,
        operation: &mut dyn FnMut(&mut Canvas),
    ) {
        cpu::prepare(canvas);
        // Even a case that is left out draws once, so that later ones find the same canvas.
        operation(canvas);
        self.time(case, &mut || operation(canvas));
    }

    #[inline(never)]
    fn repeat(&self, calls: u32, operation: &mut dyn FnMut()) -> u64 {
        move2vid::sys::exit_on_break();
        let operation = black_box(operation);
        let start = self.clock.micros();
        (0..calls).for_each(|_| operation());
        self.clock.micros() - start
    }
}

fn matches(pattern: &str, case: &str) -> bool {
    pattern.strip_suffix('*').map_or(pattern == case, |start| case.starts_with(start))
}
