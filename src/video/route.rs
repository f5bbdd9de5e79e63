//! The table of routes, and the modes that they offer.

use core::fmt;
use core::str::FromStr;

use super::display::{Display, Move2Vid};
use super::routes::{banked, linear, standard, tweaked};
use super::{Mode, Setup, VideoError};
use crate::graphics::PixelFormat;
use crate::text::display;

/// What each file in routes/ provides. A program links only those that it can reach.
pub struct Driver {
    pub name: &'static str,
    /// Calls back with every mode that this card has by this route.
    pub list: fn(&Setup, &mut dyn FnMut(Offer)),
    /// Sets one of them, or gives `None` if the card does not keep its word.
    pub open: fn(&Offer, &Setup) -> Option<(Move2Vid, Display)>,
}

/// One mode of one route.
#[derive(Clone, Copy)]
pub struct Offer {
    pub mode: Mode,
    pub format: PixelFormat,
    /// The route's own name for it.
    pub number: u16,
}

/// A way from the offscreen buffer to video memory.
#[derive(Clone, Copy)]
pub struct Route(&'static Driver);

impl Route {
    /// Mode 13h: 320x200x8 on any VGA or MCGA.
    pub const STANDARD: Self = Self(&standard::DRIVER);
    /// The unchained 256-colour modes of any VGA, also called Mode X.
    pub const TWEAKED: Self = Self(&tweaked::DRIVER);
    /// VESA modes through a movable window, from VBE 1.2.
    pub const BANKED: Self = Self(&banked::DRIVER);
    /// VESA modes through the linear frame buffer, from VBE 2.0.
    pub const LINEAR: Self = Self(&linear::DRIVER);

    /// Every route, fastest first. [`Video::open`](super::Video::open) tries them in this order.
    pub const ALL: &[Self] = &[Self::STANDARD, Self::LINEAR, Self::BANKED, Self::TWEAKED];

    /// Its name, in small letters.
    pub const fn name(self) -> &'static str {
        self.0.name
    }

    pub(super) fn driver(self) -> &'static Driver {
        self.0
    }

    /// The offers of the mode that `setup` wants. Some cards list one mode under several numbers.
    pub(super) fn offers_for(self, setup: &Setup) -> heapless::Vec<Offer, 4> {
        let mut found = heapless::Vec::new();
        (self.0.list)(setup, &mut |offer| {
            if offer.mode == setup.mode {
                let _ = found.push(offer);
            }
        });
        found
    }
}

impl PartialEq for Route {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(self.0, other.0)
    }
}

impl Eq for Route {}

display!(Route, |route, out| out.write_str(route.name()));

impl fmt::Debug for Route {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl FromStr for Route {
    type Err = VideoError;

    fn from_str(text: &str) -> Result<Self, VideoError> {
        let found = Self::ALL.iter().find(|route| route.name().eq_ignore_ascii_case(text));
        found.copied().ok_or(VideoError::BadRouteName)
    }
}

/// A mode that this card has, and one route to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ModeEntry {
    /// The size and depth.
    pub mode: Mode,
    /// The route.
    pub route: Route,
    /// The format of its pixels.
    pub format: PixelFormat,
}

/// The most entries that [`modes`] gives.
pub const MAX_MODES: usize = 400;

/// Every usable mode and route of this card, in order of width, height and depth. The routes to
/// one mode are in the order of [`Route::ALL`].
pub fn modes() -> heapless::Vec<ModeEntry, MAX_MODES> {
    let mut entries = heapless::Vec::<ModeEntry, MAX_MODES>::new();
    let any = Setup::via(Mode::new(0, 0, 0), Route::STANDARD);
    for &route in Route::ALL {
        (route.0.list)(&any, &mut |Offer { mode, format, .. }| {
            let place = entries.partition_point(|entry| entry.mode <= mode);
            let repeated = entries[..place]
                .last()
                .is_some_and(|last| (last.mode, last.route) == (mode, route));
            if !repeated {
                let _ = entries.insert(place, ModeEntry { mode, route, format });
            }
        });
    }
    entries
}
