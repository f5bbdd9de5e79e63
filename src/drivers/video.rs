//! The video driver: its screen, its mode, and calls to it.

use alloc::rc::Rc;
use alloc::string::String;
use core::cell::Cell;
use core::fmt;

use super::code::{DriverCode, EntryPoint, name_and_version};
use super::kit::format::{FAILED, ScreenData, entry};
use super::{DriverProblem, StartFailure};
use crate::graphics::PixelFormat;
use crate::sys::{self, Global, SystemError, at_exit, without_interrupts};
use crate::video::Mode;

const LONGEST_SIDE: u16 = 4096;
const DEFAULT_MODE_NUMBER: u16 = 0x14;

/// That of the `VideoDriver`s that there are, or null.
static CURRENT: Global<*const DriverCard> = Global::new(core::ptr::null());
/// The driver, while its mode is set.
static IN_MODE: Global<Option<EntryPoint>> = Global::new(None);
static PAGES: Global<u16> = Global::new(0);

/// What a driver says of its screen, once that has been checked.
#[derive(Clone, Copy)]
pub struct CardInfo {
    pub mode: Mode,
    pub format: PixelFormat,
    pub colors: u16,
    pub pages: u16,
    pub grey: u16,
}

struct DriverCard {
    code: DriverCode,
    screen: Cell<CardInfo>,
    mode_number: Cell<u16>,
}

impl Drop for DriverCard {
    fn drop(&mut self) {
        CURRENT.set(core::ptr::null());
    }
}

/// A display from a .RVD file. While there is one, [`Route::DRIVER`](crate::video::Route::DRIVER) has its mode.
///
/// A program has one at a time. It stays in memory until it, its clones and its [`Video`](crate::video::Video) are
/// dropped.
#[derive(Clone)]
pub struct VideoDriver(Rc<DriverCard>);

impl VideoDriver {
    /// Asks the driver for its screen, and makes it the current one.
    pub(crate) fn start(code: DriverCode) -> Result<Self, StartFailure> {
        if !CURRENT.get().is_null() {
            return Err(SystemError::InUse("video driver").into());
        }
        let screen = read_screen(&code).map_err(DriverProblem::Unusable)?.into();
        let card = Rc::new(DriverCard { code, screen, mode_number: DEFAULT_MODE_NUMBER.into() });
        CURRENT.set(Rc::as_ptr(&card));
        Ok(Self(card))
    }

    /// The size and depth of the driver's screen.
    pub fn mode(&self) -> Mode {
        self.screen().mode
    }

    /// How many pages the card has.
    pub fn pages(&self) -> u16 {
        self.screen().pages
    }

    /// The driver's name for itself, and its version.
    pub fn name(&self) -> (String, u8) {
        read_data(&self.0.code).map(|data| name_and_version(&data.name)).unwrap_or_default()
    }

    /// Chooses among the modes of a driver that has several, for the next `open`. It is 14h at
    /// first.
    pub fn choose_mode(&self, number: u16) {
        self.0.mode_number.set(number);
    }

    /// Has the driver that is in its mode show `page`. This may be called from an IRQ
    /// handler, and does nothing unless a driver has set its mode.
    pub fn show_page(page: u16) {
        if page < PAGES.get() {
            // SAFETY: the entry is reentrant, and the page exists.
            unsafe { call(entry::SET_VPAGE, &[page]) };
        }
    }

    /// Returns as the driver's next vertical retrace starts. This may be called from an IRQ handler.
    pub fn wait_for_retrace() {
        // SAFETY: the entry is reentrant.
        unsafe { call(entry::VSYNC, &[]) };
    }

    /// Chooses the cards that later calls go to, where there are several: 1 the main one, 2 the
    /// left eye's and 4 the right's, or their sum. This may be called from an IRQ handler.
    pub fn select_cards(cards: u8) {
        // SAFETY: the entry is reentrant.
        unsafe { call(entry::VGA_SELECT, &[(cards & 7).into()]) };
    }

    pub(crate) fn current() -> Option<Self> {
        let card = Some(CURRENT.get()).filter(|card| !card.is_null())?;
        // SAFETY: it came from an `Rc` that is still alive.
        unsafe {
            Rc::increment_strong_count(card);
            Some(Self(Rc::from_raw(card)))
        }
    }

    pub(crate) fn screen(&self) -> CardInfo {
        self.0.screen.get()
    }

    pub(crate) fn has_blocks(&self) -> bool {
        self.0.code.has_blocks
    }

    /// Goes through the format's start-up. The caller must own the display.
    pub(crate) fn enter(self) -> Result<InMode, &'static str> {
        let DriverCard { code, screen, mode_number } = &*self.0;
        at_exit(leave);
        // SAFETY: every driver has page 0, and a null palette is the default one.
        unsafe {
            // From here on, even a fault in the first call leads to `exit_gmode`.
            without_interrupts(|| IN_MODE.set(Some(code.entries)));
            if call(entry::SET_GMODE, &[mode_number.get()]) == FAILED && code.is_stamped {
                without_interrupts(|| IN_MODE.set(None));
                return Err("the driver's video card was not found");
            }
            let in_mode = InMode(self.clone());
            for entry in [entry::SET_VPAGE, entry::SET_DRAWPAGE, entry::CLR_PAGE] {
                call(entry, &[]);
            }
            call(entry::LOAD_DAC_COLORS, &[0, 0, screen.get().colors, screen.get().grey]);
            screen.set(read_screen(code)?);
            PAGES.set(screen.get().pages);
            Ok(in_mode)
        }
    }
}

/// The driver's mode is set until this is dropped.
pub struct InMode(pub VideoDriver);

impl fmt::Debug for VideoDriver {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("VideoDriver")
            .field("mode", &self.mode())
            .field("pages", &self.pages())
            .finish_non_exhaustive()
    }
}

impl Drop for InMode {
    fn drop(&mut self) {
        leave();
    }
}

fn leave() {
    if let Some(entries) = without_interrupts(|| IN_MODE.replace(None)) {
        // SAFETY: an `InMode` still holds the driver.
        sys::mode_notice::while_setting_mode(|| unsafe { entries.call(entry::EXIT_GMODE, &[]) });
    }
}

/// Calls the driver that is in its mode, if one is.
///
/// # Safety
/// The arguments must be as the driver format says. Only reentrant entries may be called from an
/// interrupt.
#[inline(never)]
pub unsafe fn call(entry: u16, words: &[u16]) -> u16 {
    // SAFETY: an `InMode` holds the driver while `IN_MODE` is set, and the arguments suit the entry.
    IN_MODE.get().map_or(0, |entries| unsafe { entries.call(entry, words) } as u16)
}

fn read_data(code: &DriverCode) -> Option<ScreenData> {
    // SAFETY: the entry takes nothing, and any bytes are screen data.
    unsafe {
        let result = code.entries.call(entry::SCREEN_DATA, &[]);
        Some(code.record(result, size_of::<ScreenData>() as u16)?.read())
    }
}

#[inline(never)]
fn read_screen(code: &DriverCode) -> Result<CardInfo, &'static str> {
    let data = read_data(code).ok_or("the driver's screen data lies outside it")?;
    let ScreenData { left, top, right, bottom, colors, pages, grey, .. } = data;
    if left >= right || top >= bottom || right | bottom >= LONGEST_SIDE {
        return Err("the driver's screen has an impossible size");
    }
    if pages as i16 <= 0 {
        return Err("the driver's screen has no pages");
    }
    let format = match colors {
        2 => PixelFormat::INDEXED1,
        3..=4 => PixelFormat::INDEXED2,
        5..=16 => PixelFormat::INDEXED4,
        17..=256 => PixelFormat::INDEXED8,
        _ => return Err("the driver's screen does not have 2 to 256 colours"),
    };
    Ok(CardInfo {
        mode: Mode::new(right + 1, bottom + 1, format.bits()),
        format,
        colors,
        pages,
        grey,
    })
}
