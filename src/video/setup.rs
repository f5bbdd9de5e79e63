//! How a mode is to be set.

use super::{DacWidth, Mode, PaletteAccess, Route, Timings};
use crate::graphics::{Surface, SurfaceError};

type NewSurface = fn(i32, i32) -> Result<Surface, SurfaceError>;

/// A mode, with choices that [`Video::open`](super::Video::open) otherwise makes by itself.
///
/// ```no_run
/// # use move2vid::{prelude::*, video::DacWidth};
/// let setup = Setup::via(Mode::new(640, 480, 8), Route::BANKED).dac_width(DacWidth::Eight);
/// let video = Video::open(setup)?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Setup {
    pub(super) mode: Mode,
    routes: Routes,
    pub(super) timings: Option<Timings>,
    pub(super) flips: bool,
    // A function, so that only programs that ask for it link the code.
    pub(super) split_buffer: Option<NewSurface>,
    pub(super) dac_width: DacWidth,
    pub(super) palette_access: PaletteAccess,
}

#[derive(Clone, Copy, Debug)]
enum Routes {
    One(Route),
    Any(&'static [Route]),
}

impl Setup {
    /// `mode` by the fastest route that has it.
    #[inline(always)]
    pub const fn new(mode: Mode) -> Self {
        Self::among(mode, Route::having(mode.bits))
    }

    /// `mode` by the first of `routes` that has it. The others stay out of the EXE.
    pub const fn among(mode: Mode, routes: &'static [Route]) -> Self {
        Self {
            mode,
            routes: Routes::Any(routes),
            timings: None,
            flips: true,
            split_buffer: None,
            dac_width: DacWidth::Six,
            palette_access: PaletteAccess::Ports,
        }
    }

    /// `mode` by this route or not at all.
    pub const fn via(mode: Mode, route: Route) -> Self {
        Self { routes: Routes::One(route), ..Self::among(mode, &[]) }
    }

    /// A tweaked mode with your own timings.
    pub const fn with_timings(timings: Timings) -> Self {
        Self { timings: Some(timings), ..Self::via(timings.mode(), Route::TWEAKED) }
    }

    /// Uses one page of video memory, even where there is room to flip between two.
    pub const fn single_page(self) -> Self {
        Self { flips: false, ..self }
    }

    /// Takes the tweaked route, and keeps the buffer split by plane as the screen is. A frame
    /// then moves nearly five times as fast, but the buffer is not one slice.
    pub const fn split_buffer(self) -> Self {
        let routes = Routes::One(Route::TWEAKED);
        Self { routes, split_buffer: Some(Surface::split_by_plane), ..self }
    }

    /// Asks for a palette precision. [`Video::dac_width`](super::Video::dac_width) tells what the
    /// card gave.
    pub const fn dac_width(self, dac_width: DacWidth) -> Self {
        Self { dac_width, ..self }
    }

    /// Chooses how the palette is read and written.
    pub const fn palette_access(self, palette_access: PaletteAccess) -> Self {
        Self { palette_access, ..self }
    }

    pub(super) fn allowed_routes(&self) -> impl Iterator<Item = Route> {
        match &self.routes {
            Routes::One(route) => core::slice::from_ref(route).iter().copied(),
            Routes::Any(routes) => routes.iter().copied(),
        }
    }

    pub(super) fn only_route(&self) -> Option<Route> {
        match self.routes {
            Routes::One(route) => Some(route),
            Routes::Any(_) => None,
        }
    }
}

impl From<Mode> for Setup {
    #[inline(always)]
    fn from(mode: Mode) -> Self {
        Self::new(mode)
    }
}
