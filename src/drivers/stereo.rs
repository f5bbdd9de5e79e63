//! Showing each eye its own page, from the timer interrupt.
//!
//! The timer beats twice a frame. One beat chooses the next page. The other comes just before
//! retrace and moves the shutters; every few frames it waits for that retrace, and the time that
//! this takes steers the timer. Times are counts of the timer chip.

use core::fmt;

use super::{Eye, Painter, Switcher, VideoDriver};
use crate::sys::{self, Global, at_exit, without_interrupts};
use crate::time::ticker::{COUNTS_PER_SECOND, Ticker, metronome};
use crate::video::{ModeFailure, Route, Video, VideoError};

const PAGES: u16 = 4;
const FRAMES_BETWEEN_CHECKS: u8 = 4;
/// After so many frames, a check is made even if it may cost one.
const MOST_FRAMES_UNCHECKED: u8 = 24;
/// How far the timer and the beam may drift apart between two checks: 0.3 ms.
const SLACK: i32 = 360;
const ALL_CARDS: u8 = 7;

/// How far the pages of `WANTED` have come.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PageFlip {
    Asked,
    Aimed,
    Done,
}

/// The pages, in the order of [`Eye`].
static WANTED: Global<[u16; 2]> = Global::new([0; 2]);
static SHOWN: Global<[u16; 2]> = Global::new([0; 2]);
static HANDOVER: Global<PageFlip> = Global::new(PageFlip::Done);
static EYE: Global<Eye> = Global::new(Eye::Left);
static SYNC_IS_NEXT: Global<bool> = Global::new(false);
static FRAMES_UNCHECKED: Global<u8> = Global::new(0);
/// Half a frame.
static PERIOD: Global<i32> = Global::new(0);
/// The longest that it takes from a look at the timer to the driver's first look at the beam.
static CALL_TIME: Global<i32> = Global::new(0);
/// How long before retrace the second beat is to come.
static LEAD: Global<i32> = Global::new(0);
/// What later periods are still to be lengthened by.
static CORRECTION: Global<i32> = Global::new(0);

/// Switched stereo: the timer interrupt shows the eyes' pages in turn, in step with the glasses.
///
/// Draw on two pages while the other two show. Clocks, sound and the time of day keep time
/// meanwhile.
///
/// ```no_run
/// # use move2vid::{drivers::{Stereo, Switcher, VideoDriver}, prelude::*};
/// let video = VideoDriver::load("MODEX.RVD")?.open()?;
/// let mut stereo = Stereo::start(video, Switcher::load("SEGA.RSD")?)?;
/// for [left, right] in [[2, 3], [0, 1]].into_iter().cycle() {
///     let mut painter = stereo.painter();
///     for (page, shift) in [(left, 4), (right, -4)] {
///         painter.set_page(page);
///         painter.clear(0);
///         painter.text(Point::new(140 + shift, 96), "NEAR", 15, false);
///     }
///     stereo.show(left, right);
/// }
/// # Ok::<(), Error>(())
/// ```
pub struct Stereo {
    // First, so that the interrupt stops before the drivers go.
    _beating: Beating,
    video: Video,
    switcher: Switcher,
}

impl fmt::Debug for Stereo {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Stereo").field("video", &self.video).finish_non_exhaustive()
    }
}

struct Beating(Ticker);

impl Drop for Beating {
    fn drop(&mut self) {
        metronome::stop();
    }
}

impl Stereo {
    /// Measures the frame rate, and starts the interrupt that alternates the pages.
    pub(crate) fn start_beating(video: Video, switcher: Switcher) -> Result<Self, ModeFailure> {
        let driver = VideoDriver::current().filter(|_| video.route() == Route::DRIVER);
        if driver.is_none_or(|driver| driver.pages() < PAGES) {
            return Err(VideoError::Unsupported(
                "shutter glasses need a video driver with four pages",
            )
            .into());
        }
        let beating = Beating(Ticker::start()?);
        let now = || beating.0.counts() as i32;
        let period = measure_frame(&now) / 2;
        let frames_a_second = COUNTS_PER_SECOND as i32 / (period * 2).max(1);
        if !(40..=200).contains(&frames_a_second) {
            return Err(VideoError::Unsupported(
                "the video driver does not follow the monitor's retrace",
            )
            .into());
        }
        let mut call_time = i32::MAX;
        for _ in 0..3 {
            let start = now();
            VideoDriver::select_cards(ALL_CARDS);
            call_time = call_time.min(now().wrapping_sub(start));
        }
        // The way into the handler takes about twice as long as that.
        let lead = (SLACK + 3 * call_time).min(period / 4 * 3);
        PERIOD.set(period);
        CALL_TIME.set(call_time);
        LEAD.set(lead);
        CORRECTION.set(0);
        FRAMES_UNCHECKED.set(0);
        HANDOVER.set(PageFlip::Done);
        WANTED.set([1, 0]);
        SHOWN.set([1, 0]);
        EYE.set(Eye::Right);
        SYNC_IS_NEXT.set(false);
        at_exit(metronome::stop);

        VideoDriver::wait_for_retrace();
        let retrace = now();
        while now().wrapping_sub(retrace) < 2 * period - lead - 2 * call_time {}
        // SAFETY: `beat` uses only the statics above, and entries that an interrupt may call.
        unsafe { metronome::start(&beating.0, period as u16, beat) };
        Ok(Self { _beating: beating, video, switcher })
    }

    /// Lends the driver's own drawing routines, for drawing on the eyes' pages.
    pub fn painter(&mut self) -> Painter<'_> {
        self.video.painter().expect("the route was checked")
    }

    /// Shows these pages from the left eye's next frame on, and returns once the old ones are out
    /// of sight.
    pub fn show(&mut self, left: u16, right: u16) {
        without_interrupts(|| {
            WANTED.set([right, left]);
            HANDOVER.set(PageFlip::Asked);
        });
        while HANDOVER.get() != PageFlip::Done {
            sys::exit_on_break();
        }
    }

    /// Stops the interrupt, and gives both drivers back.
    pub fn stop(self) -> (Video, Switcher) {
        (self.video, self.switcher)
    }
}

/// The middle one of several, since an interrupt can hide a retrace, and a monitor or an emulator
/// needs a moment after a mode set.
fn measure_frame(now: &dyn Fn() -> i32) -> i32 {
    const PAST_RETRACE: i32 = 2400;
    let mut frames = [0; 9];
    VideoDriver::wait_for_retrace();
    let mut start = now();
    for index in 0..frames.len() {
        // Some drivers return at once for as long as the retrace lasts.
        while now().wrapping_sub(start) < PAST_RETRACE {}
        VideoDriver::wait_for_retrace();
        let end = now();
        frames[index] = end.wrapping_sub(core::mem::replace(&mut start, end));
        for at in (0..index).rev() {
            if frames[at] > frames[at + 1] {
                frames.swap(at, at + 1);
            }
        }
    }
    frames[frames.len() / 2]
}

fn beat() {
    if SYNC_IS_NEXT.replace(!SYNC_IS_NEXT.get()) {
        sync()
    } else {
        advance()
    }
    let period = PERIOD.get();
    let step = CORRECTION.get().max(-period / 2).min(period / 2);
    if metronome::steer((period + step) as u16) {
        CORRECTION.set(CORRECTION.get() - step);
    }
}

fn advance() {
    let eye = if EYE.get() == Eye::Left { Eye::Right } else { Eye::Left };
    EYE.set(eye);
    if eye == Eye::Left && HANDOVER.get() == PageFlip::Asked {
        SHOWN.set(WANTED.get());
        HANDOVER.set(PageFlip::Aimed);
    }
    if Switcher::advance(eye) {
        VideoDriver::show_page(SHOWN.get()[eye as usize]);
    }
}

fn sync() {
    let unchecked = FRAMES_UNCHECKED.get().saturating_add(1);
    FRAMES_UNCHECKED.set(unchecked);
    if unchecked >= FRAMES_BETWEEN_CHECKS && CORRECTION.get() == 0 && metronome::is_steady() {
        // A beat that was held up has missed its retrace, and would wait a whole frame.
        let arrival = metronome::since_beat() as i32 + CALL_TIME.get();
        if arrival < LEAD.get() || unchecked >= MOST_FRAMES_UNCHECKED {
            FRAMES_UNCHECKED.set(0);
            follow_retrace(arrival);
        }
    }
    Switcher::sync(EYE.get());
    if HANDOVER.get() == PageFlip::Aimed {
        HANDOVER.set(PageFlip::Done);
    }
}

fn follow_retrace(arrival: i32) {
    let (period, lead) = (PERIOD.get(), LEAD.get());
    VideoDriver::wait_for_retrace();
    let mut error = metronome::since_beat() as i32 - lead;
    if (period..period + arrival + CALL_TIME.get()).contains(&(error + lead)) {
        // The retrace had just gone by. Two beats came while we waited, and only one is pending.
        metronome::drop_beats();
        error -= period;
    } else if error > period {
        error -= 2 * period;
    }
    CORRECTION.set(error);
    if error.abs() < SLACK {
        PERIOD.set(period + error / (4 * i32::from(FRAMES_BETWEEN_CHECKS)));
    }
}
