//! Going from stop to stop, and the frame loop of each.

use alloc::vec::Vec;

use move2vid::prelude::*;

use crate::caption::Caption;
use crate::colors::{Colors, FULL_LIGHT};
use crate::scene::Scene;
use crate::tour::Stop;

const STOP_MS: u32 = 4000;
const FADE_MS: u32 = 400;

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
    /// Stops shown so far. Each has another time of day.
    visits: u8,
}

impl Show {
    pub fn new(once: bool) -> Result<Self> {
        Ok(Self { keys: Keyboard::open()?, clock: Clock::start()?, once, visits: 0 })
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

    fn visit(&mut self, open: &mut Option<Video>, stops: &mut [Stop], at: usize) -> Result<Step> {
        let Stop { mode, route, .. } = stops[at];
        let video = change_mode(open, mode, route)?;
        let mut colors = Colors::new(self.visits);
        let scene = Scene::new(video.buffer(), colors.palette())?;
        // The caption is drawn once, and direct colour takes its pixels from the palette as it is.
        video.queue_colors(0, colors.palette());
        let mut caption = Caption::new(video, at + 1, stops.len());
        self.visits = self.visits.wrapping_add(1);

        let start = self.clock.millis();
        let (mut end, mut step) = (STOP_MS, None);
        let mut last_frame = None;
        loop {
            let now = self.clock.millis();
            let age = now.wrapping_sub(start);
            // After one step is chosen, further keys wait for the next stop.
            step = step.or_else(|| self.pressed_step());
            if step.is_some() {
                end = end.min(age + age.min(FADE_MS));
            }
            if age >= end || step == Some(Step::Leave) {
                return Ok(step.unwrap_or(Step::On));
            }
            let light = (age.min(end - age).min(FADE_MS) * FULL_LIGHT as u32 / FADE_MS) as i32;

            colors.queue(video, now, light);
            scene.draw(video, now, light);
            caption.update(video);
            video.present();

            let shown = self.clock.millis();
            let millis = shown.wrapping_sub(last_frame.replace(shown).unwrap_or(start));
            stops[at].rate.count_frame(millis);
            caption.count_frame(millis);
        }
    }

    fn pressed_step(&self) -> Option<Step> {
        core::iter::from_fn(|| self.keys.next_press()).find_map(|key| match key {
            Key::Space | Key::Right | Key::Pad6 => Some(Step::On),
            Key::Left | Key::Pad4 => Some(Step::Back),
            Key::Esc => Some(Step::Leave),
            _ => None,
        })
    }
}

fn change_mode(open: &mut Option<Video>, mode: Mode, route: Route) -> Result<&mut Video> {
    let setup = Setup::via(mode, route);
    let video = match open.take() {
        Some(video) if (video.mode(), video.route()) == (mode, route) => video,
        Some(video) => video.set_mode(setup)?,
        None => Video::open(setup)?,
    };
    Ok(open.insert(video))
}
