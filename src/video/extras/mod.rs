//! What only some programs want of `present()`: scrolling, a third page, a buffer of another
//! format, and help with the frame budget. The others link none of it.

pub mod banks;
#[cfg(feature = "frame-budget")]
pub mod budget;
pub mod expander;
pub mod flipper;
pub mod lending;
mod marker;
pub mod pace;
pub mod scroll;

use alloc::boxed::Box;

use super::Video;
use super::present::Step;
use crate::graphics::Surface;
use crate::sys;
use marker::Marker;
use pace::Pace;

/// Stands between `Video` and [`Extras`], so that naming the one does not link the other.
pub trait Presenter {
    fn step(&mut self, video: &mut Video, step: Step);
    fn extras(&mut self) -> &mut Extras;
    fn missed_frames(&self) -> u32;
}

#[derive(Default)]
pub struct Extras {
    /// Brings the buffer's damage up to date.
    before_move: Option<fn(&mut Video)>,
    /// Takes the place of `Display::flip` on a screen that scrolls.
    scroll: Option<fn(&super::display::Display)>,
    /// Whether the origin has moved since the last flip.
    scrolled: bool,
    panel: Option<Surface>,
    marker: Option<Marker>,
    pace: Option<Box<dyn Pace>>,
}

impl Video {
    fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_with(|| Box::new(Extras::default())).extras()
    }
}

impl Presenter for Extras {
    fn step(&mut self, video: &mut Video, step: Step) {
        if let Some(before_move) = self.before_move {
            before_move(video);
        }
        if step == Step::Present && video.display.hidden[0].is_some() {
            self.flip_next_page(video);
            return self.move_panel(video);
        }
        video.prepare();
        match (step, &self.marker) {
            (Step::Move, _) => video.send(),
            (Step::Present, Some(marker)) => {
                marker.before_retrace(video);
                let marker = *marker;
                self.wait(video, false);
                marker.send(video);
                // Reading the clock first would spend the time that the marker is to show.
                self.note_frame();
            }
            _ => {
                self.wait(video, false);
                self.note_frame();
                if step == Step::Present {
                    video.send();
                }
            }
        }
        if step != Step::Wait {
            self.move_panel(video);
        }
    }

    fn extras(&mut self) -> &mut Extras {
        self
    }

    fn missed_frames(&self) -> u32 {
        self.pace.as_ref().map_or(0, |pace| pace.missed())
    }
}

impl Extras {
    fn flip_next_page(&mut self, video: &mut Video) {
        video.move_to_next_page();
        if let Some((marker, pace)) = self.marker.as_ref().zip(self.pace.as_ref()) {
            let color = if pace.was_late() { Marker::LATE } else { Marker::IN_TIME };
            marker.paint(&mut video.display.shown, color);
        }
        // Colours, panning and the panel's single page can change only in a retrace.
        let needs_retrace = self.scrolled
            || video.colors.has_queued()
            || self.panel.as_ref().is_some_and(|panel| !panel.dirty_rects().is_empty());
        match self.pace.as_mut().filter(|_| video.display.hidden[1].is_some()) {
            Some(pace) => {
                pace.await_last_flip();
                if needs_retrace {
                    self.wait(video, true);
                } else {
                    sys::exit_on_break();
                    (video.display.aim)(&video.display.shown, video.display.origin);
                    pace.note_flip();
                }
            }
            None => self.wait(video, true),
        }
        self.note_frame();
    }

    #[inline(always)]
    fn wait(&mut self, video: &mut Video, flips: bool) {
        use super::display::Display;
        sys::exit_on_break();
        let wait = match self.scroll {
            Some(scroll) if flips || self.scrolled => scroll,
            None if flips => Display::flip,
            _ => Display::wait,
        };
        self.scrolled = false;
        video.colors.write_queued_after(&|| wait(&video.display));
    }

    #[inline]
    fn note_frame(&mut self) {
        if let Some(pace) = &mut self.pace {
            pace.note_frame();
        }
    }

    fn move_panel(&mut self, video: &mut Video) {
        if let Some((buffer, page)) = self.panel.as_mut().zip(video.display.panel.as_mut()) {
            buffer.sort_dirty_rects();
            // SAFETY: the buffer was made for this page, and damage is clipped.
            unsafe { (video.move2vid)(buffer, page, buffer.dirty_rects()) };
            buffer.clear_dirty_rects();
        }
    }
}
