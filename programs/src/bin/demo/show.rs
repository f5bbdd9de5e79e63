//! Going from stop to stop, and the frame loop of each.

use alloc::vec::Vec;
use core::cell::Cell;
use core::hint::black_box;

use move2vid::prelude::*;

use crate::caption::{Caption, Fonts};
use crate::colors::{ACCENT, DIM_TEXT, FULL_LIGHT, TEXT};
use crate::features::Feature;
use crate::scene::math::{crag, scale};
use crate::scene::{Painting, Poster};
use crate::soundtrack::Soundtrack;
use crate::tour::{self, Stop, Style};

const STOP_MS: i16 = 4000;
/// A stop that took long to paint stays for longer.
const SLOW_STOP_MS: i16 = 10_000;
const FEATURE_STOP_MS: i16 = 7000;
const FADE_MS: i16 = 400;
const READING_MS: u16 = 500;
const INKS: [u8; 3] = [DIM_TEXT, TEXT, ACCENT];

/// A machine is slow if so many points of a jagged line take it this long.
const TRIAL_CRAGS: i16 = 100;
const TRIAL_MS: u16 = 10;

#[derive(Clone, Copy, PartialEq)]
enum Step {
    On,
    Back,
    Leave,
}

/// All in milliseconds but the light, which goes up to [`FULL_LIGHT`].
struct Frame {
    age: i16,
    /// What the frame before took.
    last_ms: u16,
    light: i16,
}

pub struct Show {
    fonts: Fonts,
    keys: Keyboard,
    clock: Clock,
    once: bool,
    /// Too slow for anything but the poster.
    pub is_slow: bool,
    pub soundtrack: Option<Soundtrack>,
    /// Stops shown so far. Each has another time of day.
    visits: u8,
}

impl Show {
    pub fn new(once: bool) -> Result<Self> {
        let (keys, clock) = (Keyboard::open()?, Clock::start()?);
        let fonts = Fonts::load().ok_or_else(|| error!("not enough memory for a font"))?;
        let mut show =
            Self { fonts, keys, clock, once, is_slow: false, soundtrack: None, visits: 0 };
        let start = show.millis();
        (0..TRIAL_CRAGS).for_each(|at| _ = black_box(crag(black_box(at))));
        show.is_slow = show.since(start) >= TRIAL_MS;
        Ok(show)
    }

    /// Shows `stops` and notes their frame rates. Those that cannot be shown are dropped, and it
    /// is an error only if none is left.
    pub fn run(&mut self, stops: &mut Vec<Stop>) -> Result<()> {
        self.soundtrack.as_ref().inspect(|it| it.start());
        let mut video = None;
        let (mut index, mut step) = (0, Step::On);
        loop {
            match self.visit(&mut video, stops, index) {
                Ok(next) => {
                    step = next;
                    index += usize::from(step == Step::On);
                }
                Err(_) if self.soundtrack.is_some() => {
                    // The stop gets another try, with the sound's memory.
                    (video, self.soundtrack) = (None, None);
                    continue;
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
        // The only stop of a tour keeps its mode from visit to visit.
        if place[1] > 1
            || open.as_ref().is_none_or(|it| (it.mode(), it.route()) != (stop.mode, stop.route))
        {
            change_mode(open, stop)?;
        }
        let Some(video) = open else { return Ok(Step::Leave) };
        let step = match (stop.feature(), stop.style) {
            (Some(feature), _) => self.show_feature(video, stop, place, feature),
            (_, Style::Poster) => self.show_poster(video, stop, place),
            _ => self.show_painting(video, stop, place),
        };
        self.visits = self.visits.wrapping_add(1);
        step.ok_or_else(|| tour::shortage(stop.mode, self.is_slow))
    }

    /// `None` if memory is short.
    fn show_feature(
        &self,
        video: &mut Video,
        stop: &mut Stop,
        place: [usize; 2],
        feature: &Feature,
    ) -> Option<Step> {
        let mut player = feature.start(video, &self.fonts.small)?;
        let caption = &mut Caption::new(video, &self.fonts, INKS, place);
        Some(self.play(video, stop, caption, None, &mut |video, frame| {
            player.draw(video, frame.last_ms, frame.light)
        }))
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
        let caption = &mut Caption::new(video, &self.fonts, INKS, place);
        Some(self.play(video, stop, caption, early.get(), &mut |video, frame| {
            painting.draw(video, self.scene_time(frame.age), frame.light)
        }))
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
        let caption = &mut Caption::new(video, &self.fonts, poster.text(), place);
        video.move_to_screen();
        Some(self.play(video, stop, caption, None, &mut |video, frame| {
            poster.draw(video.buffer(), self.scene_time(frame.age), frame.last_ms)
        }))
    }

    /// Presents frames until the stop is over. `step` is one that a key has chosen already.
    #[inline(never)]
    fn play(
        &self,
        video: &mut Video,
        stop: &mut Stop,
        caption: &mut Caption,
        mut step: Option<Step>,
        draw: &mut dyn FnMut(&mut Video, &Frame),
    ) -> Step {
        let (mut end, fade_ms) = match stop.style {
            Style::Painting => (STOP_MS, FADE_MS),
            Style::Poster => (if self.is_slow { SLOW_STOP_MS } else { STOP_MS }, 0),
            Style::Feature(_) => (FEATURE_STOP_MS, FADE_MS),
        };
        let (start, mut age, mut last_ms) = (self.millis(), 0, 0);
        loop {
            // After one step is chosen, further keys wait for the next stop.
            step = step.or_else(|| self.pressed_step());
            if step.is_some() {
                end = end.min(age + age.min(fade_ms));
            }
            if age >= end || step == Some(Step::Leave) {
                return step.unwrap_or(Step::On);
            }
            let light = scale(age.min(end - age).min(FADE_MS), FULL_LIGHT, FADE_MS);
            draw(video, &Frame { age, last_ms, light });
            caption.update(video, READING_MS * if self.is_slow { 4 } else { 1 });
            video.present();
            let now = self.since(start).min(SLOW_STOP_MS as u16 * 2) as i16;
            (last_ms, age) = (now.abs_diff(age), now);
            stop.rate.count_frame(last_ms);
            caption.rate.count_frame(last_ms);
        }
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
        let step = core::iter::from_fn(|| self.keys.next_press()).find_map(|key| match key {
            Key::Space | Key::Right | Key::Pad6 => Some(Step::On),
            Key::Left | Key::Pad4 => Some(Step::Back),
            Key::Esc => Some(Step::Leave),
            _ => None,
        })?;
        self.soundtrack.as_ref().filter(|_| step != Step::Leave).inspect(|it| it.chime());
        Some(step)
    }
}

#[inline(never)]
fn change_mode(open: &mut Option<Video>, stop: &Stop) -> Result<()> {
    let setup = Setup::via(stop.mode, stop.route);
    let setup = match (stop.feature(), stop.style) {
        (Some(feature), _) => (feature.setup)(setup),
        // A second page would double the little that a poster has to move.
        (_, Style::Poster) => setup.single_page(),
        _ => setup,
    };
    let video = match open.take() {
        Some(video) => video.set_mode(setup),
        None => Video::open(setup),
    };
    video.map(|video| *open = Some(video))
}
