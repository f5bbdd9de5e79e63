//! The mouse, through the DOS mouse driver (INT 33h) or a pointer driver.

use alloc::boxed::Box;
use core::cell::Cell;
use core::ptr::NonNull;

use crate::graphics::Point;
use crate::sys::mode_notice::{self, ModeNotice};
use crate::sys::real::{self, Address, Registers};
use crate::sys::{Global, Rare, SystemError, at_exit};

const MOUSE_VECTOR: u8 = 0x33;
const RESET: u16 = 0x00;
const READ: u16 = 0x03;
const PLACE: u16 = 0x04;
const TAKE_PRESSES: u16 = 0x05;
const SET_COLUMNS: u16 = 0x07;
const SET_ROWS: u16 = 0x08;
const TAKE_MOTION: u16 = 0x0B;
const SET_HANDLER: u16 = 0x0C;
const SET_MICKEYS_PER_8_UNITS: u16 = 0x0F;
const RESET_SOFTWARE: u16 = 0x21;
const INSTALLED: u16 = 0xFFFF;

/// The DOS mouse driver's units in a pixel. It takes a mode that it does not know for text, and rounds
/// positions to 8 units, so that is what a pixel has to be.
const UNITS: u16 = 8;

static OPEN: Global<bool> = Global::new(false);
/// What stands in for the DOS mouse driver. The open `Mouse` owns it.
static SOURCE: Rare<Option<NonNull<dyn MouseSource>>> = Rare::new(None);

/// A device that can stand in for the DOS mouse driver. Each method serves [`Mouse`]'s of that name.
pub trait MouseSource {
    fn state(&mut self) -> MouseState;
    fn place(&mut self, position: Point);
    fn take_presses(&mut self, button: usize) -> u16;
    fn take_motion(&mut self) -> Point;
}

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Button {
    Left,
    Right,
    Middle,
}

/// The mouse at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MouseState {
    /// The pixel under the pointer; always on the screen.
    pub position: Point,
    pub(crate) buttons: u16,
}

impl MouseState {
    /// Whether `button` is down.
    pub fn is_down(&self, button: Button) -> bool {
        self.buttons >> button as u8 & 1 != 0
    }
}

/// The mouse. Positions are pixels of whatever mode is set, or cells of a text mode, and start in
/// its middle. The program draws the pointer itself. Dropping it resets the DOS mouse driver.
#[derive(Debug)]
pub struct Mouse {
    /// The mode that the driver has been told of. A mode set makes it forget.
    screen: Cell<Option<ModeNotice>>,
}

impl Mouse {
    /// Finds the mouse.
    ///
    /// # Errors
    /// [`SystemError::Missing`] if there is no DOS mouse driver or no mouse, and
    /// [`SystemError::InUse`] if a `Mouse` is open.
    pub fn open() -> Result<Self, SystemError> {
        if OPEN.get() {
            return Err(SystemError::InUse("mouse"));
        }
        if real::vector(MOUSE_VECTOR).segment == 0 || !reset() {
            return Err(SystemError::Missing("mouse"));
        }
        OPEN.set(true);
        at_exit(close);
        Ok(Self { screen: Cell::new(None) })
    }

    /// Whether a `Mouse` is open.
    pub(crate) fn is_open() -> bool {
        OPEN.get()
    }

    /// Opens a mouse that reads `source` instead of the DOS mouse driver.
    pub(crate) fn with_source(source: Box<dyn MouseSource>) -> Result<Self, SystemError> {
        if OPEN.replace(true) {
            return Err(SystemError::InUse("mouse"));
        }
        SOURCE.set(Some(Box::leak(source).into()));
        Ok(Self { screen: Cell::new(None) })
    }

    #[inline(always)]
    fn ask_source<T>(&self, ask: impl FnOnce(&mut dyn MouseSource) -> T) -> Option<T> {
        // SAFETY: it lives as long as this mouse, and no call to it leads back here.
        SOURCE.get().map(|mut source| ask(unsafe { source.as_mut() }))
    }

    /// Where the pointer is, and which buttons are down.
    pub fn state(&self) -> MouseState {
        if let Some(state) = self.ask_source(|source| source.state()) {
            return state;
        }
        let size = self.follow_mode();
        let found = call(READ, 0, 0, 0);
        MouseState { position: pixel_within(size, [found.cx, found.dx]), buttons: found.bx }
    }

    /// The pixel at a position that the DOS mouse driver has given.
    pub(super) fn pixel_at(&self, units: [u16; 2]) -> Point {
        pixel_within(self.follow_mode(), units)
    }

    /// Whether a pointer driver stands in for the DOS mouse driver.
    pub(super) fn has_source(&self) -> bool {
        SOURCE.get().is_some()
    }

    /// Moves the pointer to `position`, or as near as the screen allows.
    pub fn place(&self, position: Point) {
        if self.ask_source(|source| source.place(position)).is_some() {
            return;
        }
        let (width, height) = self.follow_mode();
        let units = |pixel: i32, size: u16| pixel.clamp(0, i32::from(size) - 1) as u16 * UNITS;
        call(PLACE, 0, units(position.x, width) << column_shift(width), units(position.y, height));
    }

    /// How often `button` went down since the last call. No click is too short for this.
    pub fn take_presses(&self, button: Button) -> u16 {
        self.ask_source(|source| source.take_presses(button as usize)).unwrap_or_else(|| {
            // Otherwise a program that asks for the position only after a click would lose it.
            self.follow_mode();
            call(TAKE_PRESSES, button as u16, 0, 0).bx
        })
    }

    /// How far the mouse moved since the last call, in its own steps, which the screen's edges
    /// do not stop.
    pub fn take_motion(&self) -> Point {
        if let Some(motion) = self.ask_source(|source| source.take_motion()) {
            return motion;
        }
        let motion = call(TAKE_MOTION, 0, 0, 0);
        Point::new((motion.cx as i16).into(), (motion.dx as i16).into())
    }

    /// Tells the driver of a new mode, and gives the screen's size.
    fn follow_mode(&self) -> (u16, u16) {
        let screen = mode_notice::current();
        let (width, height) = screen.pointer_size();
        let (width, height) = (width.min(0x7FFF / UNITS), height.min(0x7FFF / UNITS));
        if self.screen.replace(Some(screen)) != Some(screen) {
            call(SET_COLUMNS, 0, 0, ((width * UNITS) << column_shift(width)) - 1);
            call(SET_ROWS, 0, 0, height * UNITS - 1);
            // As in the BIOS's modes, crossing the screen takes about the same reach at any size.
            let across = (640 / width).max(1) >> column_shift(width);
            call(SET_MICKEYS_PER_8_UNITS, 0, across, (480 / height).max(1));
            call(PLACE, 0, (width / 2 * UNITS) << column_shift(width), height / 2 * UNITS);
        }
        (width, height)
    }
}

impl Drop for Mouse {
    fn drop(&mut self) {
        let Some(source) = SOURCE.get() else { return close() };
        SOURCE.set(None);
        OPEN.set(false);
        // SAFETY: it came from a box, and nothing else has it now.
        drop(unsafe { Box::from_raw(source.as_ptr()) });
    }
}

/// In 40-column text the driver rounds to 16 units, so there a column has twice as many.
#[inline(always)]
fn column_shift(width: u16) -> u8 {
    u8::from(mode_notice::SETS_TEXT_MODES.get() && width == 40)
}

#[inline(always)]
fn pixel_within((width, height): (u16, u16), [x, y]: [u16; 2]) -> Point {
    let pixel =
        |units: i16, size: u16| i32::from(units / UNITS as i16).clamp(0, i32::from(size) - 1);
    Point::new(pixel(x as i16 >> column_shift(width), width), pixel(y as i16, height))
}

/// Has the DOS mouse driver call `handler` at each of `events`.
///
/// # Safety
/// The driver must be there, and `handler` must be a far routine for as long as any event is set.
pub(super) unsafe fn set_handler(events: u16, handler: Address) {
    let Address { segment: es, offset: dx } = handler;
    // SAFETY: the driver is there, and only keeps the address.
    unsafe {
        real::interrupt(
            MOUSE_VECTOR,
            &Registers { cx: events, dx, es, ..Registers::ax(SET_HANDLER) },
        )
    };
}

fn call(function: u16, bx: u16, cx: u16, dx: u16) -> Registers {
    // SAFETY: the vector is set, and none of the functions named above takes a pointer.
    unsafe { real::interrupt(MOUSE_VECTOR, &Registers { bx, cx, dx, ..Registers::ax(function) }) }
}

/// A full reset takes a second on a serial mouse, so it is only for drivers that have no other.
fn reset() -> bool {
    [RESET_SOFTWARE, RESET].into_iter().any(|function| call(function, 0, 0, 0).ax == INSTALLED)
}

fn close() {
    if SOURCE.get().is_none() && OPEN.replace(false) {
        reset();
    }
}
