//! Fades and colour cycling, written only while the beam is off the picture.

use core::ops::RangeInclusive;

use super::Video;
use crate::graphics::Rgb;
use crate::sys;

/// What an 8088 can write in one vertical blank. Later CPUs manage all 256.
const ENTRIES_ON_AN_8088: usize = 32;

impl Video {
    /// Queues the colours that lie `step` of `steps` on the way from `from` to `to`, for the entries
    /// from 0 on. Call it before each [`present`](Self::present) to fade while the game runs.
    pub fn queue_fade(&mut self, from: &[Rgb], to: &[Rgb], step: u16, steps: u16) {
        self.queue_mix(0, from, to, weight(step, steps));
    }

    /// Fades the entries from 0 on to `colors`, and returns after `frames` refreshes.
    pub fn fade_to(&mut self, colors: &[Rgb], frames: u16) {
        let from = self.colors.palette.clone();
        let count = colors.len().min(self.colors.size);
        let at_once = if sys::cpu_family() < 2 { ENTRIES_ON_AN_8088 } else { 256 };
        let turns = count.max(1).div_ceil(at_once) as u16;
        // Each turn has to reach the end, so the last round is all at the last step.
        let steps = frames.saturating_sub(turns) + 1;
        for (frame, first) in (0..frames.max(turns)).zip((0..count.max(1)).step_by(at_once).cycle())
        {
            let part = first..count.min(first + at_once);
            self.queue_mix(
                first as u8,
                &from[part.clone()],
                &colors[part],
                weight(frame + 1, steps),
            );
            self.present();
        }
    }

    /// Fades every entry to black.
    pub fn fade_out(&mut self, frames: u16) {
        self.fade_to(&[Rgb::BLACK; 256], frames);
    }

    /// Moves the colours of `entries` up by `steps` (down, if that is negative), those at the end
    /// coming round again. They are queued for the next [`present`](Self::present).
    pub fn cycle_colors(&mut self, entries: RangeInclusive<u8>, steps: i16) {
        let (first, last) = entries.into_inner();
        let entries = usize::from(first)..self.colors.size.min(usize::from(last) + 1);
        if let Some(colors @ [_, ..]) = self.colors.palette.get_mut(entries.clone()) {
            colors.rotate_right(steps.rem_euclid(colors.len() as i16) as usize);
            self.colors.mark_queued(entries);
        }
    }

    fn queue_mix(&mut self, first: u8, from: &[Rgb], to: &[Rgb], weight: u16) {
        let mix = |from: u8, to: u8| {
            ((u16::from(from) * (256 - weight) + u16::from(to) * weight + 128) >> 8) as u8
        };
        let first = usize::from(first);
        let end = self.colors.size.min(first + from.len().min(to.len()).min(256));
        let entries = self.colors.palette.get_mut(first..end).unwrap_or_default();
        for ((entry, from), to) in entries.iter_mut().zip(from).zip(to) {
            *entry = Rgb::new(mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b));
        }
        self.colors.mark_queued(first..end);
    }
}

/// From 0 to 256.
fn weight(step: u16, steps: u16) -> u16 {
    if step >= steps { 256 } else { (u32::from(step) * 256 / u32::from(steps)) as u16 }
}
