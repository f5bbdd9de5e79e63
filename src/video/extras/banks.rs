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

/// A scan line and a frame, in counts of the timer.
const LINE: u16 = 76;
const FRAME: u16 = 262 * LINE;
/// From the start of retrace to the picture's first line. Cards have from 38 to 42.
const LINES_ABOVE: u16 = 42;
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

impl Banks {
    /// Has the picture start at that even byte of each bank. A real card takes it as the next picture
    /// starts, and an emulator perhaps as early as the retrace.
    pub fn start_at(&self, start: u16) {
        let [low, high] = (start / 2).to_le_bytes();
        Register::crtc(0x0C).write(high);
        Register::crtc(0x0D).write(low);
    }

    /// Picks the first frame in which the beam has yet to pass `line`, and that follows the last one
    /// picked.
    pub fn pick_frame(&mut self, line: u16) {
        let mut since = self.since_retrace();
        while since > ((LINES_ABOVE + line) * LINE).into()
            && self.unseen_retraces < MOST_UNSEEN_RETRACES
        {
            self.skip_frame();
            since -= i32::from(FRAME);
        }
        if self.unseen_retraces >= MOST_UNSEEN_RETRACES || since < -i32::from(FRAME) {
            self.see_retrace();
        }
    }

    /// Waits until the beam has shown at least that many `lines` of the picked frame, and gives how
    /// many it has shown.
    pub fn await_lines(&self, lines: u16) -> u16 {
        loop {
            let since = self.since_retrace();
            if since >= ((LINES_ABOVE + lines) * LINE).into() {
                return u16::try_from(since).unwrap_or(u16::MAX) / LINE - LINES_ABOVE;
            }
        }
    }

    /// Returns once the retrace after the picked frame has started, and sets the queued colours.
    pub fn finish_frame(&mut self, video: &mut Video) {
        // Reading the clock takes a slow PC about this long.
        const MARGIN: u16 = 6 * LINE;
        if video.colors.has_queued() {
            video.colors.write_queued_after(&|| vga::wait_for_retrace());
            // That took an unknown time.
            self.skip_frame();
        } else if self.since_retrace() < (FRAME - MARGIN).into() {
            self.see_retrace();
        } else {
            self.skip_frame();
        }
        note_frame(video);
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

    /// If an interrupt delays this, the beam is further on than it seems, which is the safe side.
    fn see_retrace(&mut self) {
        vga::wait_for_retrace();
        (self.retrace, self.unseen_retraces) = (passive::counts(), 0);
    }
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
