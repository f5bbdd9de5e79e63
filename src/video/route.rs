//! The table of routes, and the modes that they offer.

use core::fmt;
use core::str::FromStr;

use super::display::Opened;
use super::routes::{banked, cga, half_cells, junior, linear, planar, standard, tweaked};
use super::{Mode, Setup, VideoError};
use crate::graphics::PixelFormat;
use move2vid_text::display;

/// The functions that make a route. A program links only the tables that it can reach.
pub struct RouteTable {
    pub name: &'static str,
    /// Calls back with every mode that this card has by this route.
    pub list: fn(&Setup, &mut dyn FnMut(Offer)),
    /// Sets one of them.
    pub open: fn(&Offer, &Setup) -> Opened,
    pub scrolling: Playfields,
}

/// What a route can do with a playfield that is larger than the screen.
#[derive(Clone, Copy)]
pub enum Playfields {
    None,
    Whole,
    WithPanel,
}

/// One mode of one route.
#[derive(Clone, Copy)]
pub struct Offer {
    pub mode: Mode,
    pub format: PixelFormat,
    /// The route's own name for it.
    pub number: u16,
}

impl Offer {
    pub const fn indexed(width: u16, height: u16, format: PixelFormat, number: u16) -> Self {
        Self { mode: Mode::new(width, height, format.bits()), format, number }
    }
}

/// A way from the offscreen buffer to video memory.
#[derive(Clone, Copy)]
pub struct Route(pub(crate) &'static RouteTable);

impl Route {
    /// Mode 13h: 320x200x8 on any VGA or MCGA.
    pub const STANDARD: Self = Self(&standard::TABLE);
    /// The unchained 256-colour modes of any VGA, also called Mode X.
    pub const TWEAKED: Self = Self(&tweaked::TABLE);
    /// VESA modes through a movable window, from VBE 1.2.
    pub const BANKED: Self = Self(&banked::TABLE);
    /// VESA modes through the linear frame buffer, from VBE 2.0. The 8086 build has none.
    pub const LINEAR: Self = Self(&linear::TABLE);
    /// The 16-colour modes of an EGA or VGA, from 320x200 to 640x480.
    pub const PLANAR: Self = Self(&planar::TABLE);
    /// 320x200x2 and 640x200x1, on any colour card.
    pub const CGA: Self = Self(&cga::TABLE);
    /// 160x200x4, 320x200x4 and 640x200x2 on a PCjr.
    pub const PCJR: Self = Self(&junior::PCJR);
    /// 160x200x4, 320x200x4 and 640x200x2 on a Tandy 1000.
    pub const TANDY: Self = Self(&junior::TANDY);
    /// 160x100x4, made of halved text cells, on any colour card but the MCGA.
    pub const HALF_CELLS: Self = Self(&half_cells::TABLE);

    /// The built-in routes, fastest first. [`Video::open`](super::Video::open) tries them in this order.
    /// [`HALF_CELLS`](Self::HALF_CELLS) is apart, and serves only programs that ask for its mode.
    pub const ALL: &[Self] = &[
        Self::STANDARD,
        Self::LINEAR,
        Self::BANKED,
        Self::TWEAKED,
        Self::PCJR,
        Self::TANDY,
        Self::PLANAR,
        Self::CGA,
    ];

    /// The routes that can have `mode`. Where that is a constant, the others are not linked.
    #[inline(always)]
    pub(super) const fn towards(mode: Mode) -> &'static [Self] {
        const SMALL: Mode = half_cells::MODE;
        if matches!(mode, SMALL) { &[Self::HALF_CELLS] } else { Self::having(mode.bits) }
    }

    /// The routes that can have modes of `bits`. Where that is a constant, the others are not
    /// linked.
    #[inline(always)]
    pub(crate) const fn having(bits: u8) -> &'static [Self] {
        match bits {
            1 => &[Self::CGA],
            2 => &[Self::PCJR, Self::TANDY, Self::CGA],
            4 => &[Self::PCJR, Self::TANDY, Self::PLANAR],
            8 => &[Self::STANDARD, Self::LINEAR, Self::BANKED, Self::TWEAKED],
            _ => &[Self::LINEAR, Self::BANKED],
        }
    }

    /// The route's name in lower case, such as `tweaked`.
    pub const fn name(self) -> &'static str {
        self.0.name
    }

    pub(super) fn table(self) -> &'static RouteTable {
        self.0
    }

    /// The offer of the mode that `setup` wants, after `skipped` of them. Some cards list one mode
    /// under several numbers.
    pub(super) fn offer(self, setup: &Setup, skipped: u8) -> Option<Offer> {
        let (mut found, mut seen) = (None, 0u16);
        (self.0.list)(setup, &mut |offer| {
            if offer.mode == setup.mode {
                found = if seen == skipped.into() { Some(offer) } else { found };
                seen += 1;
            }
        });
        found
    }

    /// Calls `found` with each mode that this card has by this route, perhaps more than once. Unlike
    /// [`modes`], this links no other route and needs no room for a list.
    pub fn for_each_mode(self, mut found: impl FnMut(ModeEntry)) {
        let any = Setup::among(Mode::new(0, 0, 0), &[]);
        (self.0.list)(&any, &mut |Offer { mode, format, .. }| {
            found(ModeEntry { mode, route: self, format })
        });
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

/// The most entries that [`modes`] gives: 400, or 160 on the 8086.
pub const MAX_MODES: usize = super::cpu::MAX_MODES;

/// Every usable mode and route of this card, in order of width, height and depth. The routes to
/// one mode are in the order of [`Route::ALL`].
pub fn modes() -> heapless::Vec<ModeEntry, MAX_MODES> {
    let mut entries = heapless::Vec::<ModeEntry, MAX_MODES>::new();
    for route in Route::ALL {
        route.for_each_mode(|new| {
            let place = entries.iter().take_while(|entry| entry.mode <= new.mode).count();
            let last = entries.get(place.wrapping_sub(1));
            if last.is_none_or(|last| (last.mode, last.route) != (new.mode, new.route)) {
                let _ = entries.insert(place, new);
            }
        });
    }
    entries
}
