//! Lending the one page of a CGA, PCjr or Tandy to code that scrolls it and follows the beam.
//!
//! These cards do not say which line they are showing. But their frames always last the same
//! number of the timer's counts, so the time since a retrace tells.

use crate::graphics::store::Layout;
use crate::sys::real::bios_word;
use crate::sys::{self, FarPtr, ports};
use crate::time::ticker::{Ticker, passive};
use crate::video::vga::{self, Register};
use crate::video::{Adapter, Video, adapter};

const LINE: u16 = Banks::LINE;
const FRAME: u16 = Banks::FRAME;
/// From the start of retrace to the picture's first line. Cards have from 38 to 42 lines.
const ABOVE: u16 = 42 * LINE;
/// The picture is nearly over, and there is still time to catch the retrace.
const NEAR_BOTTOM: u16 = 196 * LINE;
/// Where the card and the timer have separate crystals, they drift apart by about three lines in
/// this many frames.
const MOST_UNSEEN_RETRACES: u8 = 120;

/// The BIOS's copy of the mode control register, in its data area.
const BIOS_MODE_CONTROL: u8 = 0x65;
const VIDEO_ENABLE: u8 = 0x08;

/// Video memory whose rows are dealt out over banks of 8 KB, each of which wraps round.
pub struct Banks {
    /// The segment of the first bank.
    pub segment: u16,
    /// The bytes of a row: 80 with two banks, and 160 with four.
    pub pitch: u8,
    /// The offscreen buffer, which has gapless rows of the same pixels.
    pub buffer: FarPtr,
    /// When the retrace before the next frame that may be changed starts, by the timer.
    retrace: u32,
    unseen_retraces: u8,
    _ticker: Ticker,
}

impl Video {
    /// Lends the banks, if the card has a 6845, the mode has packed pixels and the timer is free.
    /// From then on, [`present`](Self::present) only waits for retrace and sets the queued colours.
    pub(crate) fn lend_banks(&mut self) -> Option<Banks> {
        let (page, format) = (&self.display.shown, self.format());
        let suits = matches!(adapter(), Adapter::Cga | Adapter::Pcjr | Adapter::Tandy)
            && self.display.is_at_segment
            && self.display.timer.is_none()
            && page.canvas.format() == format;
        let Layout::Packed(rows) = self.buffer.layout() else { return None };
        let _ticker = suits.then(Ticker::start)?.ok()?;
        let (segment, pitch, buffer) = (page.start, rows.pitch as u8, rows.start);
        self.lend_screen();
        let unseen_retraces = MOST_UNSEEN_RETRACES;
        Some(Banks { segment, pitch, buffer, retrace: 0, unseen_retraces, _ticker })
    }

    /// Clears the banks, and gives them to the mode's own page again.
    pub(crate) fn take_back_banks(&mut self, banks: &mut Banks) {
        self.take_back_screen();
        banks.blank();
        banks.start_at(0);
        self.display.shown.canvas.clear(0);
        banks.unblank(self);
        self.distrust_pages();
    }
}

/// Times are counts of the timer since the first line of the picked frame.
impl Banks {
    pub const LINE: u16 = 76;
    pub const FRAME: u16 = 262 * LINE;

    /// Has the picture start at that even byte of each bank. A real card takes it as the next picture
    /// starts, and an emulator perhaps as early as the retrace.
    pub fn start_at(&self, start: u16) {
        let [low, high] = (start / 2).to_le_bytes();
        Register::crtc(0x0C).write(high);
        Register::crtc(0x0D).write(low);
    }

    /// Picks the first frame that the beam has yet to finish, and that follows the last one picked.
    /// Gives the time.
    pub fn pick_frame(&mut self) -> u16 {
        let mut since = self.since_retrace();
        while since > (ABOVE + NEAR_BOTTOM).into() && self.unseen_retraces < MOST_UNSEEN_RETRACES {
            self.skip_frame();
            since -= i32::from(FRAME);
        }
        if self.unseen_retraces >= MOST_UNSEEN_RETRACES || since < -i32::from(FRAME) {
            self.see_retrace();
        } else if self.unseen_retraces >= MOST_UNSEEN_RETRACES - 20 {
            self.pick_next_frame();
        } else {
            return time(since);
        }
        self.await_time(0)
    }

    /// Waits until the time is at least `due`, and gives it.
    #[inline(never)]
    pub fn await_time(&self, due: u16) -> u16 {
        loop {
            let now = time(self.since_retrace());
            if now >= due {
                return now;
            }
        }
    }

    /// Picks the frame after the picked one, and returns once the retrace before it has started.
    /// Gives the time at which the picked one was left, if that is near its bottom or later.
    pub fn pick_next_frame(&mut self) -> u16 {
        // Reading the clock takes a slow PC about this long.
        const MARGIN: u16 = 6 * LINE;
        let now = self.await_time(NEAR_BOTTOM);
        // An interrupt between the retrace and the clock would put the beam in the wrong place.
        sys::without_interrupts(|| {
            if now < FRAME - ABOVE && self.since_retrace() < (FRAME - MARGIN).into() {
                self.see_retrace();
            } else {
                self.skip_frame();
            }
        });
        now
    }

    /// Does [`pick_next_frame`](Self::pick_next_frame), and sets the queued colours.
    pub fn finish_frame(&mut self, video: &mut Video) -> u16 {
        let mut now = 0;
        if video.colors.has_queued() {
            video.colors.write_queued_after(&|| vga::wait_for_retrace());
            // That took an unknown time.
            self.skip_frame();
        } else {
            now = self.pick_next_frame();
        }
        note_frame(video);
        now
    }

    /// Turns the picture off as the next retrace starts.
    pub fn blank(&self) {
        enable_at_retrace(false);
    }

    /// Turns the picture on as the next retrace starts, with the queued colours.
    pub fn unblank(&mut self, video: &mut Video) {
        // One of a CGA's palettes needs a bit of the same register, which setting a colour restores.
        video.colors.queue(0, &[video.colors.palette[0]]);
        let retrace = core::cell::Cell::new(0);
        video.colors.write_queued_after(&|| {
            enable_at_retrace(true);
            retrace.set(passive::counts());
        });
        (self.retrace, self.unseen_retraces) = (retrace.get(), 0);
        note_frame(video);
    }

    #[inline(never)]
    fn since_retrace(&self) -> i32 {
        passive::counts().wrapping_sub(self.retrace) as i32
    }

    fn skip_frame(&mut self) {
        self.retrace = self.retrace.wrapping_add(FRAME.into());
        self.unseen_retraces += 1;
    }

    fn see_retrace(&mut self) {
        vga::wait_for_retrace();
        (self.retrace, self.unseen_retraces) = (passive::counts(), 0);
    }
}

/// The time in a frame whose retrace began that long ago. It is 0 until the first line.
fn time(since_retrace: i32) -> u16 {
    let beyond = if since_retrace < 0 { 0 } else { u16::MAX };
    u16::try_from(since_retrace).unwrap_or(beyond).saturating_sub(ABOVE)
}

fn note_frame(video: &mut Video) {
    video.extras().note_frame();
    sys::exit_on_break();
}

fn enable_at_retrace(is_on: bool) {
    let control = bios_word(BIOS_MODE_CONTROL) as u8;
    let control = if is_on { control | VIDEO_ENABLE } else { control & !VIDEO_ENABLE };
    let is_pcjr = adapter() == Adapter::Pcjr;
    vga::wait_for_retrace();
    // SAFETY: the register's other bits stay as the BIOS set them. The wait has read the status, so
    // a PCjr takes the next write as an index.
    unsafe {
        if is_pcjr {
            ports::write(0x3DA, 0);
        }
        ports::write(if is_pcjr { 0x3DA } else { 0x3D8 }, control);
    }
}
