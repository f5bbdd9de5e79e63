//! Going from stop to stop, and the frame loop of each.

use alloc::vec::Vec;
use core::cell::Cell;
use core::hint::black_box;

use move2vid::prelude::*;

use crate::caption::Caption;
use crate::colors::{ACCENT, DIM_TEXT, FULL_LIGHT, TEXT};
use crate::pen;
use crate::scene::math::{crag, scale};
use crate::scene::{Painting, Poster};
use crate::tour::{self, Stop};

const STOP_MS: i16 = 4000;
/// A stop that took long to paint stays for longer.
const SLOW_STOP_MS: i16 = 10_000;
const FADE_MS: i16 = 400;
const READING_MS: u16 = 500;

/// A machine is slow if so many points of a jagged line take it this long.
const TRIAL_CRAGS: i16 = 100;
const TRIAL_MS: u16 = 10;

#[derive(Clone, Copy, PartialEq)]
enum Step {
    On,
    Back,
    Leave,
}

pub struct Show {
    keys: Keyboard,
    clock: Clock,
    once: bool,
    /// Too slow for anything but the poster.
    pub is_slow: bool,
    /// Stops shown so far. Each has another time of day.
    visits: u8,
}

impl Show {
    pub fn new(once: bool) -> Result<Self> {
        let (keys, clock) = (Keyboard::open()?, Clock::start()?);
        let mut show = Self { keys, clock, once, is_slow: false, visits: 0 };
        let start = show.millis();
        (0..TRIAL_CRAGS).for_each(|at| _ = black_box(crag(black_box(at))));
        show.is_slow = show.since(start) >= TRIAL_MS;
        Ok(show)
    }

    /// Shows `stops` and notes their frame rates. Those that cannot be shown are dropped, and it
    /// is an error only if none is left.
    pub fn run(&mut self, stops: &mut Vec<Stop>) -> Result<()> {
        let mut video = None;
        let (mut index, mut step) = (0, Step::On);
        loop {
            match self.visit(&mut video, stops, index) {
                Ok(next) => {
                    step = next;
                    index += usize::from(step == Step::On);
                }
                Err(cause) if stops.len() == 1 => return Err(cause),
                Err(_) => drop(stops.remove(index)),
            }
            index = match step {
                Step::Leave => return Ok(()),
                Step::On if self.once && index == stops.len() => return Ok(()),
                Step::On => index % stops.len(),
                Step::Back if self.once => index.saturating_sub(1),
                Step::Back => (index + stops.len() - 1) % stops.len(),
            };
        }
    }

    #[inline(never)]
    fn visit(&mut self, open: &mut Option<Video>, stops: &mut [Stop], at: usize) -> Result<Step> {
        let place = [at + 1, stops.len()];
        let stop = &mut stops[at];
        let video = change_mode(open, stop.mode, stop.route)?;
        let step = if stop.is_poster {
            self.show_poster(video, stop, place)
        } else {
            self.show_painting(video, stop, place)
        };
        self.visits = self.visits.wrapping_add(1);
        step.ok_or_else(|| tour::shortage(stop.mode, self.is_slow))
    }

    /// `None` if memory is short.
    #[inline(never)]
    fn show_painting(&self, video: &mut Video, stop: &mut Stop, place: [usize; 2]) -> Option<Step> {
        let early = Cell::new(None);
        let goes_on = || {
            early.set(early.get().or_else(|| self.pressed_step()));
            early.get() != Some(Step::Leave)
        };
        let Some(mut painting) = Painting::new(video, self.visits, &goes_on) else {
            return early.get();
        };
        let mut caption = Caption::new(video, [DIM_TEXT, TEXT, ACCENT], video.pages(), place);
        let start = self.millis();
        let (mut age, mut end, mut step) = (0, STOP_MS, early.get());
        loop {
            // After one step is chosen, further keys wait for the next stop.
            step = step.or_else(|| self.pressed_step());
            if step.is_some() {
                end = end.min(age + age.min(FADE_MS));
            }
            if age >= end || step == Some(Step::Leave) {
                return Some(step.unwrap_or(Step::On));
            }
            let light = scale(age.min(end - age).min(FADE_MS), FULL_LIGHT, FADE_MS);
            painting.draw(video, self.scene_time(age), light);
            caption.update(video, READING_MS);
            video.present();
            self.count_frame(start, &mut age, stop, &mut caption);
        }
    }

    /// `None` if memory is short.
    #[inline(never)]
    fn show_poster(&self, video: &mut Video, stop: &mut Stop, place: [usize; 2]) -> Option<Step> {
        let mut poster = Poster::new(video, self.visits, self.is_slow)?;
        for layer in 0..Poster::LAYERS {
            poster.paint(video, layer);
            if let Some(step) = self.pressed_step() {
                return Some(step);
            }
        }
        let mut caption = Caption::new(video, poster.text(), 1, place);
        pen::show(video, caption.area);

        let (start, mut age, mut frame_ms) = (self.millis(), 0, 0);
        while age < if self.is_slow { SLOW_STOP_MS } else { STOP_MS } {
            video.wait_for_retrace();
            poster.draw(video, self.scene_time(age), frame_ms);
            if let Some(area) = caption.update(video, READING_MS * if self.is_slow { 4 } else { 1 })
            {
                pen::show(video, area);
            }
            frame_ms = self.count_frame(start, &mut age, stop, &mut caption);
            if let Some(step) = self.pressed_step() {
                return Some(step);
            }
        }
        Some(Step::On)
    }

    /// Brings `age` up to date, and gives the time that the frame took.
    #[inline(never)]
    fn count_frame(
        &self,
        start: u16,
        age: &mut i16,
        stop: &mut Stop,
        caption: &mut Caption,
    ) -> u16 {
        let before = core::mem::replace(age, self.since(start).min(SLOW_STOP_MS as u16 * 2) as i16);
        let millis = age.abs_diff(before);
        stop.rate.count_frame(millis);
        caption.rate.count_frame(millis);
        millis
    }

    /// Each stop carries on from the last, as far as 16 bits allow.
    fn scene_time(&self, age: i16) -> i16 {
        i16::from(self.visits % 4) * STOP_MS + age
    }

    #[inline(never)]
    fn millis(&self) -> u16 {
        self.clock.millis() as u16
    }

    fn since(&self, start: u16) -> u16 {
        self.millis().wrapping_sub(start)
    }

    #[inline(never)]
    fn pressed_step(&self) -> Option<Step> {
        core::iter::from_fn(|| self.keys.next_press()).find_map(|key| match key {
            Key::Space | Key::Right | Key::Pad6 => Some(Step::On),
            Key::Left | Key::Pad4 => Some(Step::Back),
            Key::Esc => Some(Step::Leave),
            _ => None,
        })
    }
}

#[inline(never)]
fn change_mode(open: &mut Option<Video>, mode: Mode, route: Route) -> Result<&mut Video> {
    let setup = Setup::via(mode, route);
    let video = match open.take() {
        Some(video) if (video.mode(), video.route()) == (mode, route) => video,
        Some(video) => video.set_mode(setup)?,
        None => Video::open(setup)?,
    };
    Ok(open.insert(video))
}
