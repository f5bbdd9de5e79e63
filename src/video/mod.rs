//! The display: modes, the routes to video memory, retrace and the palette.
//!
//! [`Video`] owns the display and an offscreen buffer. Setting a mode picks a [`Route`], and
//! stores that route's way of moving the buffer to the screen in a function pointer, `move2vid`.
//! [`Video::present`] calls it without ever asking what the mode is.

mod adapter;
mod bios;
mod colors;
mod display;
mod error;
mod mode;
mod palette;
mod route;
mod routes;
mod setup;
pub mod textbook;
mod timings;
mod user_mode;
mod vbe;
mod vga;

pub use adapter::{Adapter, Vesa, adapter, vesa};
pub use error::VideoError;
pub use mode::Mode;
pub use palette::{DacWidth, PaletteAccess};
pub use route::{MAX_MODES, ModeEntry, Route, modes};
pub use setup::Setup;
pub use timings::Timings;

use crate::graphics::{Canvas, PixelFormat, Surface};
use crate::{Result, sys};
use display::{Display, Move2Vid, Refusal};
use palette::Colors;
use route::Offer;
use user_mode::UserMode;

/// The display, in a graphics mode. Dropping it, or any other way out of the program, brings
/// back the mode, the text and the cursor that the user had. A graphics mode comes back empty.
pub struct Video {
    move2vid: Move2Vid,
    buffer: Surface,
    display: Display,
    colors: Colors,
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
    #[inline(always)]
    pub fn open(setup: impl Into<Setup>) -> Result<Self> {
        Self::start(&setup.into(), UserMode::save()?)
    }

    /// Sets the most colourful 320x200 mode that the machine has: 256 colours on a VGA or MCGA, 16
    /// on a PCjr, Tandy or EGA, and 4 on a CGA.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn open_best() -> Result<Self> {
        const BEST_FIRST: &[Setup] = &[
            Setup::via(Mode::new(320, 200, 8), Route::STANDARD),
            Setup::new(Mode::new(320, 200, 4)),
            Setup::via(Mode::new(320, 200, 2), Route::CGA),
        ];
        Self::open_first(BEST_FIRST)
    }

    /// Sets the first of `choices` that the machine has, and has the memory for.
    ///
    /// # Errors
    /// The last choice's, if none works.
    pub fn open_first(choices: &[Setup]) -> Result<Self> {
        let mut result =
            Err(VideoError::NoSuchMode { mode: Mode::new(0, 0, 0), route: None }.into());
        for setup in choices {
            result = result.or_else(|_| Self::start(setup, UserMode::save()?));
        }
        result
    }

    /// Changes to another mode without passing through the text screen. The old buffer is freed
    /// first, and the palette starts afresh.
    ///
    /// # Errors
    /// As for [`open`](Self::open). The user's mode is then back.
    #[inline(always)]
    pub fn set_mode(self, setup: impl Into<Setup>) -> Result<Self> {
        let Self { user_mode, buffer, display, colors, .. } = self;
        drop((buffer, display, colors));
        Self::start(&setup.into(), user_mode)
    }

    fn start(setup: &Setup, user_mode: UserMode) -> Result<Self> {
        let mode = setup.mode;
        let mut failure = VideoError::NoSuchMode { mode, route: setup.only_route() };
        for route in setup.allowed_routes() {
            for offer in (0..u8::MAX).map_while(|skipped| route.offer(setup, skipped)) {
                // The buffer comes first, so that a shortage never flashes the screen.
                let buffer = new_buffer(setup, &offer)?;
                user_mode.leave();
                match (route.driver().open)(&offer, setup) {
                    Ok((move2vid, mut display)) => {
                        // Some cards leave old pictures or noise in their memory.
                        display.shown.canvas.clear(0);
                        display.hidden.iter_mut().for_each(|page| page.canvas.clear(0));
                        let colors = (display.open_palette)(setup, offer.format, &display);
                        sys::screen::set_size(Some((mode.width, mode.height)));
                        return Ok(Self {
                            move2vid,
                            buffer,
                            display,
                            colors,
                            mode,
                            route,
                            user_mode,
                        });
                    }
                    Err(Refusal::MemoryTaken) => failure = VideoError::MemoryTaken(mode),
                    Err(Refusal::Card) => {}
                }
            }
        }
        Err(failure.into())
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
        (&mut self.buffer, &mut self.display.shown.canvas)
    }

    /// Shows the buffer, in step with the monitor. It waits for retrace exactly once.
    ///
    /// With two pages, the frame goes to the hidden one, which is then flipped into view. With
    /// one, the copy starts as retrace does, ahead of the beam.
    #[doc(alias = "Move2Video")]
    pub fn present(&mut self) {
        let Display { shown, hidden, flip, .. } = &mut self.display;
        if let Some(page) = hidden {
            // SAFETY: the function, the buffer and the page all came from this mode.
            unsafe { (self.move2vid)(&self.buffer, page) };
            self.colors.write_queued_after(&|| flip(page));
            core::mem::swap(shown, page);
            sys::exit_on_break();
        } else {
            self.wait_for_retrace();
            self.move_to_screen();
        }
    }

    /// Waits until the next vertical retrace starts.
    pub fn wait_for_retrace(&mut self) {
        sys::exit_on_break();
        self.colors.write_queued_after(&|| self.display.wait());
    }

    /// Moves the buffer to the visible screen at once, wherever the beam is.
    #[inline]
    pub fn move_to_screen(&mut self) {
        // SAFETY: the function, the buffer and the page all came from this mode.
        unsafe { (self.move2vid)(&self.buffer, &self.display.shown) }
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
        1 + usize::from(self.display.hidden.is_some())
    }
}

fn new_buffer(setup: &Setup, offer: &Offer) -> Result<Surface> {
    let (width, height) = (offer.mode.width.into(), offer.mode.height.into());
    Ok(match setup.split_buffer {
        Some(new_split) => new_split(width, height)?,
        None => Surface::new(width, height, offer.format)?,
    })
}
