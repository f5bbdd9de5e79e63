//! The display: modes, the routes to video memory, retrace and the palette.
//!
//! [`Video`] owns the display and an offscreen buffer. Setting a mode picks a [`Route`], and
//! stores that route's way of moving the buffer to the screen in a function pointer, `move2vid`.
//! [`Video::present`] calls it without ever asking what the mode is.

mod adapter;
mod bios;
mod colors;
/// What differs between the CPUs, under the same names.
#[cfg_attr(target_pointer_width = "16", path = "cpu/i8086.rs")]
#[cfg_attr(not(target_pointer_width = "16"), path = "cpu/i386.rs")]
mod cpu;
pub(crate) mod display;
mod error;
mod extras;
mod fade;
mod memory;
mod mode;
#[doc(hidden)]
pub mod moves;
pub(crate) mod palette;
mod pointer;
mod present;
mod refresh;
mod rom_font;
pub(crate) mod route;
pub(crate) mod routes;
mod setup;
mod text;
mod timings;
mod user_mode;
mod vbe;
pub(crate) mod vga;
mod wrapping;

pub use adapter::{Adapter, Vesa, adapter, vesa};
pub use error::VideoError;
pub use memory::ScreenAddress;
pub use mode::Mode;
pub use palette::{DacWidth, PaletteAccess};
pub use rom_font::RomFonts;
pub use route::{MAX_MODES, ModeEntry, Route, modes};
pub use setup::Setup;
pub use text::{Attribute, CellGrid, CellWriter, CursorShape, TextCell, TextScreen, allow_snow};
pub use timings::Timings;

pub(crate) use error::ModeFailure;
pub(crate) use extras::banks::Banks;
#[cfg(feature = "frame-budget")]
pub(crate) use extras::budget::mark as mark_budget;
pub(crate) use extras::flipper::Flipper;
pub(crate) use extras::lending::Planes;

use alloc::boxed::Box;
use core::fmt;

use crate::graphics::{Canvas, PixelFormat, Surface};
use crate::sys;
use display::{Display, Move2Vid, Refusal};
use extras::Presenter;
use palette::Colors;
use user_mode::UserMode;

/// The display, in a graphics mode. Dropping it, or any exit path of the program, brings
/// back the mode, the text and the cursor that the user had. A graphics mode comes back empty.
pub struct Video {
    move2vid: Move2Vid,
    buffer: Surface,
    display: Display,
    colors: Colors,
    extras: Option<Box<dyn Presenter>>,
    /// Whether the screen has been lent, which matters until damage is recorded.
    lent_screen: bool,
    mode: Mode,
    route: Route,
    // Last, so that it outlasts the mapping of video memory.
    user_mode: UserMode,
}

impl Video {
    /// Saves the user's mode, and sets the one that `setup` describes.
    pub(crate) fn take_display(setup: &Setup) -> Result<Self, ModeFailure> {
        Self::start(setup, UserMode::save()?)
    }

    /// Frees all that belongs to this mode, and sets the one that `setup` describes.
    #[inline(always)]
    pub(crate) fn change_mode(self, setup: &Setup) -> Result<Self, ModeFailure> {
        let Self { user_mode, buffer, display, colors, extras, .. } = self;
        drop((buffer, display, colors, extras));
        Self::start(setup, user_mode)
    }

    fn start(setup: &Setup, user_mode: UserMode) -> Result<Self, ModeFailure> {
        let mode = setup.mode;
        let mut failure = VideoError::NoSuchMode { mode, route: setup.only_route() };
        for route in setup.allowed_routes() {
            for offer in (0..u8::MAX).map_while(|skipped| route.offer(setup, skipped)) {
                if let Err(reason) = setup.suits(route.table().scrolling) {
                    failure = VideoError::Unsupported(reason);
                    break;
                }
                // The buffer comes first, so that a shortage never flashes the screen.
                let Mode { width, height, .. } = setup.page_size();
                let new_buffer = || setup.new_buffer((width, height), offer.format);
                let buffer = cpu::leaving_room_for(route, new_buffer)?;
                user_mode.leave();
                match sys::mode_notice::while_setting_mode(|| (route.table().open)(&offer, setup)) {
                    Ok((move2vid, mut display)) => {
                        // Some cards leave old pictures or noise in their memory.
                        display.each_page(|page| page.canvas.clear(0));
                        let colors = (display.open_palette)(setup, offer.format, &display);
                        sys::mode_notice::set_size(Some((mode.width, mode.height)));
                        let extras = None;
                        let mut video = Self {
                            move2vid,
                            buffer,
                            display,
                            colors,
                            extras,
                            lent_screen: false,
                            mode,
                            route,
                            user_mode,
                        };
                        if let Some(finish) = setup.finish {
                            finish(&mut video, setup)?;
                        }
                        #[cfg(feature = "frame-budget")]
                        extras::budget::start(&mut video)?;
                        return Ok(video);
                    }
                    Err(Refusal::Because(error)) => failure = error,
                    Err(Refusal::Card) => {}
                }
            }
        }
        Err(failure.into())
    }

    /// The offscreen buffer. It keeps its pixels from frame to frame.
    #[inline]
    pub fn buffer(&mut self) -> &mut Canvas {
        self.record_damage();
        &mut self.buffer
    }

    /// The visible screen. What is drawn here shows at once, and lasts until the next
    /// [`present`](Self::present).
    #[inline]
    pub fn screen(&mut self) -> &mut Canvas {
        self.lent_screen = true;
        &mut self.display.shown.canvas
    }

    /// The offscreen buffer and the visible screen at once, to blit from one to the other.
    #[inline]
    pub fn buffer_and_screen(&mut self) -> (&mut Canvas, &mut Canvas) {
        self.record_damage();
        (&mut self.buffer, &mut self.display.shown.canvas)
    }

    /// The mode that is set.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The route by which frames reach video memory.
    pub fn route(&self) -> Route {
        self.route
    }

    /// The format of the buffer's pixels. The screen has the same, except with
    /// [`Setup::indexed_buffer`].
    pub fn format(&self) -> PixelFormat {
        self.buffer.format()
    }

    /// The screen's width in pixels.
    pub fn width(&self) -> i32 {
        self.mode.width.into()
    }

    /// The screen's height in pixels.
    pub fn height(&self) -> i32 {
        self.mode.height.into()
    }

    /// How many pages [`present`](Self::present) flips between: 1, 2 or 3.
    pub fn pages(&self) -> usize {
        1 + self.display.hidden.iter().flatten().count()
    }
}

impl fmt::Debug for Video {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = out.debug_struct("Video");
        fields.field("mode", &self.mode).field("route", &self.route).field("pages", &self.pages());
        fields.finish_non_exhaustive()
    }
}
