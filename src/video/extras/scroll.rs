//! Hardware scrolling, and the split screen.

use crate::graphics::{Canvas, Point};
use crate::video::display::{Display, Page};
use crate::video::{Adapter, ModeFailure, Setup, Video, adapter, vga};

impl Video {
    /// Puts the playfield's pixel `corner` in the screen's top left corner, from the next
    /// [`present`](Self::present) or [`wait_for_retrace`](Self::wait_for_retrace) on. It stops at
    /// the edges, so without [`Setup::playfield`] nothing moves.
    pub fn scroll_to(&mut self, corner: Point) {
        let (width, height) = self.display.shown.canvas.size();
        let panel_rows = self.display.panel.as_ref().map_or(0, |panel| panel.canvas.size().1);
        let within = |place: i32, room: u16| place.clamp(0, room.into()) as u16;
        let origin = (
            within(corner.x, width - self.mode.width),
            within(corner.y, height + panel_rows - self.mode.height),
        );
        if core::mem::replace(&mut self.display.origin, origin) != origin {
            self.extras().scrolled = true;
        }
    }

    /// The playfield's pixel that is in the screen's top left corner, or is about to be.
    pub fn scroll_position(&self) -> Point {
        Point::new(self.display.origin.0.into(), self.display.origin.1.into())
    }

    /// Whether the mode was set with a playfield or a split screen.
    pub(crate) fn scrolls(&mut self) -> bool {
        self.extras.as_mut().is_some_and(|extras| extras.extras().scroll.is_some())
    }

    /// The offscreen buffer for the lower part of a [split screen](Setup::split_screen).
    pub fn panel(&mut self) -> Option<&mut Canvas> {
        self.extras.as_mut()?.extras().panel.as_deref_mut()
    }
}

/// The route has laid out the pages, and a VESA one has widened the card's rows as well.
pub fn start(video: &mut Video, setup: &Setup) -> Result<(), ModeFailure> {
    let pitch = video.display.shown.pitch;
    if pitch == 0 {
        video.extras().scroll = Some(Display::flip);
        return Ok(());
    }
    let is_vga = adapter() == Adapter::Vga;
    vga::set_pitch(pitch);
    if let Some(page) = &mut video.display.panel {
        page.canvas.clear(0);
        let height = page.canvas.size().1;
        let mut panel = setup.new_buffer(page.canvas.size(), page.canvas.format())?;
        panel.track_dirty_rects();
        vga::split_below(video.mode.height - height, video.mode.height, is_vga);
        video.extras().panel = Some(panel);
    }
    video.display.aim = |page, origin| vga::start_at(address(page, origin));
    // An EGA would pan the panel along with the playfield.
    let pans = is_vga || video.display.panel.is_none();
    video.extras().scroll = Some(if pans { flip_and_pan } else { Display::flip });
    video.display.flip();
    Ok(())
}

/// A byte of each plane holds 4 pixels in a tweaked mode, and 8 in a planar one.
fn address(page: &Page, (x, y): (u16, u16)) -> u16 {
    page.start + y * page.pitch + if page.canvas.format().is_small() { x / 8 } else { x / 4 }
}

fn flip_and_pan(display: &Display) {
    let x = display.origin.0 as u8;
    let pan = if display.shown.canvas.format().is_small() { x % 8 } else { x % 4 * 2 };
    show_from(display, address(&display.shown, display.origin), pan);
}

/// Returns as the retrace starts from which the picture begins at byte `start` of the planes, panned
/// by `pan`. The card takes the address at retrace, and the panning at once.
pub fn show_from(display: &Display, start: u16, pan: u8) {
    vga::start_at(start);
    display.timer.inspect(|wait| wait());
    vga::pan_at_retrace(pan);
}
