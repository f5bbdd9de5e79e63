//! The display: modes, the routes to video memory, retrace and the palette.
//!
//! [`Video`] owns the display and an offscreen buffer. Setting a mode picks a [`Route`], and
//! stores that route's way of moving the buffer to the screen in a function pointer, `move2vid`.
//! [`Video::present`] calls it without ever asking what the mode is.

mod adapter;
mod bios;
mod colors;
mod dac;
mod display;
mod error;
mod mode;
mod route;
mod routes;
mod setup;
pub mod textbook;
mod timings;
mod user_mode;
mod vbe;
mod vga;

pub use adapter::{Adapter, Vesa, adapter, vesa};
pub use dac::{DacWidth, PaletteAccess};
pub use error::VideoError;
pub use mode::Mode;
pub use route::{MAX_MODES, ModeEntry, Route, modes};
pub use setup::Setup;
pub use timings::Timings;

use crate::graphics::{Canvas, PixelFormat, Surface};
use crate::{Result, sys};
use dac::Dac;
use display::{Display, Move2Vid};
use route::Offer;
use user_mode::UserMode;

/// The display, in a graphics mode. Dropping it, or any other way out of the program, brings
/// back the mode, the text and the cursor that the user had. A graphics mode comes back empty.
pub struct Video {
    move2vid: Move2Vid,
    buffer: Surface,
    display: Display,
    /// Which of the display's pages is on screen.
    shown: usize,
    dac: Dac,
    mode: Mode,
    route: Route,
    // Last, so that it outlasts the mapping of video memory.
    user_mode: UserMode,
}

impl Video {
    /// Sets a [`Mode`] by the fastest route that has it, or as a [`Setup`] says. The screen and
    /// the buffer start as colour 0.
    ///
    /// # Errors
    /// If the card lacks the mode, memory is short, or another `Video` is open.
    #[inline]
    pub fn open(setup: impl Into<Setup>) -> Result<Self> {
        Self::start(&setup.into(), UserMode::save()?)
    }

    /// Changes to another mode without passing through the text screen. The old buffer is freed
    /// first, and the palette starts afresh.
    ///
    /// # Errors
    /// As for [`open`](Self::open). The user's mode is then back.
    #[inline]
    pub fn set_mode(self, setup: impl Into<Setup>) -> Result<Self> {
        let Self { user_mode, buffer, display, dac, .. } = self;
        drop((buffer, display, dac));
        Self::start(&setup.into(), user_mode)
    }

    fn start(setup: &Setup, user_mode: UserMode) -> Result<Self> {
        for route in setup.allowed_routes() {
            for offer in route.offers_for(setup) {
                // The buffer comes first, so that a shortage never flashes the screen.
                let buffer = new_buffer(setup, &offer)?;
                user_mode.leave();
                if let Some((move2vid, mut display)) = (route.driver().open)(&offer, setup) {
                    // Some cards leave old pictures or noise in their memory.
                    display.pages.iter_mut().for_each(|page| page.canvas.clear(0));
                    let dac = Dac::open(setup, offer.format, &display);
                    let mode = offer.mode;
                    sys::screen::set_size(Some((mode.width, mode.height)));
                    return Ok(Self {
                        move2vid,
                        buffer,
                        display,
                        shown: 0,
                        dac,
                        mode,
                        route,
                        user_mode,
                    });
                }
            }
        }
        Err(VideoError::NoSuchMode { mode: setup.mode, route: setup.only_route() }.into())
    }

    /// The offscreen buffer. It keeps its pixels from frame to frame.
    #[inline]
    pub fn buffer(&mut self) -> &mut Canvas {
        &mut self.buffer
    }

    /// The visible screen. What is drawn here shows at once, and lasts until the next
    /// [`present`](Self::present).
    #[inline]
    pub fn screen(&mut self) -> &mut Canvas {
        self.buffer_and_screen().1
    }

    /// Both at once, to blit from one to the other.
    #[inline]
    pub fn buffer_and_screen(&mut self) -> (&mut Canvas, &mut Canvas) {
        (&mut self.buffer, &mut self.display.pages[self.shown].canvas)
    }

    /// Shows the buffer, in step with the monitor. It waits for retrace exactly once.
    ///
    /// With two pages, the frame goes to the hidden one, which is then flipped into view. With
    /// one, the copy starts as retrace does, ahead of the beam.
    #[doc(alias = "Move2Video")]
    pub fn present(&mut self) {
        let hidden = self.shown ^ 1;
        if let Some(page) = self.display.pages.get(hidden) {
            // SAFETY: the function, the buffer and the page all came from this mode.
            unsafe { (self.move2vid)(&self.buffer, page) };
            self.dac.write_queued_after(&|| (self.display.flip)(page));
            self.shown = hidden;
            sys::exit_on_break();
        } else {
            self.wait_for_retrace();
            self.move_to_screen();
        }
    }

    /// Waits until the next vertical retrace starts.
    pub fn wait_for_retrace(&mut self) {
        sys::exit_on_break();
        self.dac.write_queued_after(&|| self.display.wait(self.shown));
    }

    /// Moves the buffer to the visible screen at once, wherever the beam is.
    #[inline]
    pub fn move_to_screen(&mut self) {
        // SAFETY: the function, the buffer and the page all came from this mode.
        unsafe { (self.move2vid)(&self.buffer, &self.display.pages[self.shown]) }
    }

    /// The mode that is set.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The route that frames take.
    pub fn route(&self) -> Route {
        self.route
    }

    /// The format of the buffer's and the screen's pixels.
    pub fn format(&self) -> PixelFormat {
        self.buffer.format()
    }

    /// The screen's width in pixels.
    pub fn width(&self) -> i32 {
        self.buffer.width()
    }

    /// The screen's height in pixels.
    pub fn height(&self) -> i32 {
        self.buffer.height()
    }

    /// 2 if [`present`](Self::present) flips pages, and otherwise 1.
    pub fn pages(&self) -> usize {
        self.display.pages.len()
    }
}

fn new_buffer(setup: &Setup, offer: &Offer) -> Result<Surface> {
    let (width, height) = (offer.mode.width.into(), offer.mode.height.into());
    Ok(match setup.split_buffer {
        Some(new_split) => new_split(width, height)?,
        None => Surface::new(width, height, offer.format)?,
    })
}
