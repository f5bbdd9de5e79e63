//! Lending the planes of a tweaked or planar mode to code that lays out pages of its own.

use alloc::boxed::Box;

use super::flipper::Flipper;
use super::{Extras, Presenter, scroll};
use crate::graphics::Canvas;
use crate::graphics::loops::{self, Patch, Pattern, Rows};
use crate::sys;
use crate::video::present::Step;
use crate::video::{Adapter, Video, adapter, vga, wrapping};

/// Video memory in a tweaked or planar mode.
pub struct Planes {
    /// 2 if a byte of a plane holds one of four pixels, and 3 if it holds a bit of eight.
    pub pixel_shift: u8,
    /// The offset of a plane's last byte.
    pub last_byte: u16,
    pub is_vga: bool,
    /// Finds out whether the picture goes on from byte 0 after byte 65,535.
    pub wraps: fn() -> bool,
}

/// Takes the place of the extras while the screen is lent, so that presenting only waits.
struct Lent(Extras);

impl Presenter for Lent {
    fn step(&mut self, video: &mut Video, step: Step) {
        if step != Step::Move {
            sys::exit_on_break();
            video.colors.write_queued_after(&|| video.display.wait());
            self.extras().note_frame();
        }
    }

    fn extras(&mut self) -> &mut Extras {
        &mut self.0
    }

    fn missed_frames(&self) -> u32 {
        self.0.missed_frames()
    }
}

impl Video {
    pub(super) fn lend_screen(&mut self) {
        self.extras = Some(Box::new(Lent(core::mem::take(self.extras()))));
    }

    pub(super) fn take_back_screen(&mut self) {
        self.extras = Some(Box::new(core::mem::take(self.extras())));
    }

    /// The planes, in a tweaked or planar mode.
    pub(crate) fn planes(&self) -> Option<Planes> {
        let card = (self.display.shown.pitch > 0).then(adapter::ega).flatten()?;
        Some(Planes {
            pixel_shift: if self.format().is_small() { 3 } else { 2 },
            last_byte: card.last_byte,
            is_vga: adapter() == Adapter::Vga,
            wraps: wrapping::addresses_wrap,
        })
    }

    /// What [`flip_planes`](Self::flip_planes) needs in this mode.
    pub(crate) fn flipper(&self) -> Flipper {
        Flipper::new(&|| self.display.wait())
    }

    /// Clears the planes, and shows them from byte `start` on with rows of `pitch` bytes. If `rows`
    /// is less than the screen's height, the screen is split below that many. From now on,
    /// [`present`](Self::present) only waits for retrace and sets the queued colours.
    pub(crate) fn lend_planes(&mut self, planes: &Planes, pitch: u16, start: u16, rows: u16) {
        self.lend_screen();
        self.lay_out(planes, pitch, start, rows);
    }

    /// Clears the planes, and gives them to the mode's own pages again.
    pub(crate) fn take_back_planes(&mut self) {
        self.take_back_screen();
        if let Some(planes) = self.planes() {
            let page = &self.display.shown;
            self.lay_out(&planes, page.pitch, page.start, self.mode.height);
        }
        self.distrust_pages();
    }

    fn lay_out(&self, planes: &Planes, pitch: u16, start: u16, rows: u16) {
        /// The split then lies below any screen.
        const UNSPLIT: u16 = 1024;
        vga::MAP_MASK.write(0x0F);
        let (all, kilobytes) =
            (Rows { start: vga::MEMORY, pitch: 1024 }, planes.last_byte / 1024 + 1);
        // SAFETY: the planes have that many kilobytes.
        unsafe { loops::fill_rows(&all, &Pattern::of(0, 8), all.pitch, kilobytes) };
        vga::set_pitch(pitch);
        let height = self.mode.height;
        vga::split_below(if rows < height { rows } else { UNSPLIT }, height, planes.is_vga);
        scroll::show_from(&self.display, start, 0);
    }

    /// Has `move2vid` move `patches` of `source` to the rows at byte `start` of the planes.
    ///
    /// # Safety
    /// The planes must be lent. `source` must be a surface of the buffer's format whose width is a
    /// multiple of 4, and the patches must lie on it and not be empty. The planes must have room for
    /// it in rows of `pitch` bytes, an even number.
    pub(crate) unsafe fn move_to_planes(
        &mut self,
        source: &Canvas,
        patches: &[Patch],
        start: u16,
        pitch: u16,
    ) {
        let page = &mut self.display.shown;
        let own = (page.start, page.pitch);
        (page.start, page.pitch) = (start, pitch);
        // SAFETY: on these routes, the function finds a page by those two numbers alone.
        unsafe { (self.move2vid)(source, page, patches) };
        (page.start, page.pitch) = own;
    }

    /// Shows the lent planes from byte `start` on, with `pan` in the panning register. If it
    /// `waits`, that happens once the beam has finished the picture, and so do the queued colours.
    #[inline(always)]
    pub(crate) fn flip_planes(&mut self, flipper: &Flipper, start: u16, pan: u8, waits: bool) {
        sys::exit_on_break();
        if !waits {
            vga::show_at_once(start, pan);
        } else if self.colors.has_queued() || self.display.timer.is_some() {
            self.flip_planes_with_colors(flipper, start, pan);
        } else {
            flipper.flip(start, pan);
        }
        if let Some(extras) = &mut self.extras {
            extras.extras().note_frame();
        }
    }

    #[inline(never)]
    fn flip_planes_with_colors(&mut self, flipper: &Flipper, start: u16, pan: u8) {
        let display = &self.display;
        self.colors.write_queued_after(&move || match display.timer {
            Some(_) => scroll::show_from(display, start, pan),
            None => flipper.flip(start, pan),
        });
    }
}
