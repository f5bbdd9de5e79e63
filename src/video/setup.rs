//! How a mode is to be set.

use super::extras::{expander, pace, scroll};
use super::route::Playfields;
use super::routes::planar;
use super::{DacWidth, Mode, ModeFailure, PaletteAccess, Route, Timings, Video};
use crate::graphics::loops::drawing::note_pixels;
use crate::graphics::{PixelFormat, Surface, SurfaceError};

type NewSurface = fn(i32, i32) -> Result<Surface, SurfaceError>;
type Finish = fn(&mut Video, &Setup) -> Result<(), ModeFailure>;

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
    /// The most that are wanted.
    pub(crate) pages: u8,
    /// Both 0 unless the screen scrolls.
    playfield: (u16, u16),
    pub(super) panel_rows: u16,
    // These are functions, so that only programs that ask for them link the code.
    new_buffer: Option<NewSurface>,
    pub(super) planar_route_buffer: Option<&'static planar::BufferKind>,
    /// Runs those of `finishes` that there are, once the mode is set.
    pub(super) finish: Option<Finish>,
    finishes: [Option<Finish>; 3],
    pub(super) dac_width: DacWidth,
    pub(super) palette_access: PaletteAccess,
}

#[derive(Clone, Copy, Debug)]
enum Routes {
    One(Route),
    Any(&'static [Route]),
}

impl Setup {
    /// Asks for `mode` by the fastest route that has it.
    #[inline(always)]
    pub const fn new(mode: Mode) -> Self {
        Self::among(mode, Route::towards(mode))
    }

    /// Asks for `mode` by the first of `routes` that has it. Other routes stay out of the EXE.
    #[inline(always)]
    pub const fn among(mode: Mode, routes: &'static [Route]) -> Self {
        Self {
            mode,
            routes: Routes::Any(routes),
            timings: None,
            pages: 2,
            playfield: (0, 0),
            panel_rows: 0,
            new_buffer: None,
            planar_route_buffer: None,
            finish: None,
            finishes: [None; 3],
            dac_width: DacWidth::Six,
            palette_access: PaletteAccess::Ports,
        }
    }

    /// Asks for `mode` by this route, or not at all.
    #[inline(always)]
    pub const fn via(mode: Mode, route: Route) -> Self {
        Self { routes: Routes::One(route), ..Self::among(mode, &[]) }
    }

    /// Asks for a tweaked (Mode X) mode with your own timings.
    pub const fn with_timings(timings: Timings) -> Self {
        Self { timings: Some(timings), ..Self::via(timings.mode(), Route::TWEAKED) }
    }

    /// Uses one page of video memory, even where there is room to flip between two.
    pub const fn single_page(self) -> Self {
        Self { pages: 1, ..self }
    }

    /// Uses three pages where there is room. A frame that takes longer than a refresh then costs
    /// just its own time, instead of waiting for the next retrace as well.
    pub const fn triple_buffer(self) -> Self {
        Self { pages: 3, ..self.finishing(2, pace::start_triple_buffering) }
    }

    /// Makes the buffer and the pages `width` by `height`, of which the screen shows the part that
    /// [`Video::scroll_to`] picks. The width is rounded up to a multiple of 16, and the playfield
    /// is never smaller than the screen. It takes a tweaked, planar or VESA route.
    pub const fn playfield(self, width: u16, height: u16) -> Self {
        let width = if width > self.mode.width { width } else { self.mode.width };
        let playfield = (width.saturating_add(15) & !15, height);
        Self { playfield, ..self.finishing(0, scroll::start) }
    }

    /// Gives the screen's lowest `rows` to [`Video::panel`], which never scrolls. It takes the
    /// tweaked or the planar route.
    pub const fn split_screen(self, rows: u16) -> Self {
        Self { panel_rows: rows, ..self.playfield(self.playfield.0, self.playfield.1) }
    }

    /// Gives a direct-colour mode a 256-colour buffer, whose pixels are looked up in the palette on
    /// their way to the screen. New colours show with the next [`present`](Video::present).
    pub const fn indexed_buffer(self) -> Self {
        if self.mode.bits <= 8 {
            return self;
        }
        let new: NewSurface = |width, height| Surface::new(width, height, PixelFormat::INDEXED8);
        Self { new_buffer: Some(new), ..self.finishing(1, expander::start) }
    }

    /// Takes the tweaked route, and keeps the buffer split by plane as the screen is. A frame
    /// then moves nearly five times as fast, but the buffer is not one slice.
    pub const fn split_buffer(self) -> Self {
        let routes = Routes::One(Route::TWEAKED);
        Self { routes, new_buffer: Some(Surface::split_by_plane), ..self }
    }

    /// Keeps the planar route's buffer in bit planes, as the screen is, so that moving a frame is a
    /// plain copy. Its format is then [`PixelFormat::planar`]. This is the default on the 8086.
    /// Other routes ignore it.
    pub const fn planar_buffer(self) -> Self {
        Self { planar_route_buffer: Some(&planar::BufferKind::PLANAR), ..self }
    }

    /// Keeps the planar route's buffer as packed [`PixelFormat::INDEXED4`] pixels. Shapes and effects
    /// are then quicker to draw, but moving a frame takes many times as long. This is the default
    /// on the 386. Other routes ignore it.
    pub const fn packed_buffer(self) -> Self {
        Self { planar_route_buffer: Some(&planar::BufferKind::PACKED), ..self }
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

    const fn finishing(mut self, slot: usize, finish: Finish) -> Self {
        self.finishes[slot] = Some(finish);
        self.finish = Some(|video, setup| {
            setup.finishes.iter().flatten().try_for_each(|finish| finish(video, setup))
        });
        self
    }

    /// Links the drawing loops for the mode's depth. If the mode is a constant, those for other
    /// depths stay out of the EXE.
    #[inline(always)]
    pub(crate) fn noted(self) -> Self {
        // The loops cannot reach a screen of smaller pixels. Its buffer is noted on first use.
        if self.mode.bits >= 8 {
            note_pixels(self.mode.bits.into());
        }
        self
    }

    #[inline]
    pub(super) fn scrolls(&self) -> bool {
        self.playfield.0 > 0
    }

    /// The size of the buffer, and of each page.
    pub(super) fn page_size(&self) -> Mode {
        let (width, height) = self.playfield;
        let height = height.max(self.mode.height.saturating_sub(self.panel_rows));
        Mode { width: width.max(self.mode.width), height, ..self.mode }
    }

    /// An offscreen buffer for a page of `width` by `height` pixels in `format`.
    pub(super) fn new_buffer(
        &self,
        (width, height): (u16, u16),
        format: PixelFormat,
    ) -> Result<Surface, SurfaceError> {
        match self.new_buffer {
            Some(new) => new(width.into(), height.into()),
            None => Surface::unnoted(width.into(), height.into(), format),
        }
    }

    /// Whether a route with that ability can do what is asked.
    #[inline]
    pub(super) fn suits(&self, scrolling: Playfields) -> Result<(), &'static str> {
        match scrolling {
            _ if !self.scrolls() => Ok(()),
            Playfields::None => Err("this mode cannot scroll on this card"),
            Playfields::Whole if self.panel_rows > 0 => Err("a VESA mode has no split screen"),
            _ if self.panel_rows >= self.mode.height => Err("the panel leaves no playfield"),
            _ => Ok(()),
        }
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
