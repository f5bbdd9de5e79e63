//! Loading, linking and starting drivers.

use super::{Error, Result};
use crate::drivers::check::Kind;
use crate::drivers::code::DriverCode;
use crate::drivers::kit::{self, Config, entries};
use crate::drivers::{DriverError, Pointer, StartFailure, Stereo, Switcher, VideoDriver, file};
use crate::input::{HeadTracker, Mouse};
use crate::sys::SystemError;
use crate::video::{Route, Setup, Video};

/// Loads the driver at `path`, and hands its code to `start`.
fn load<T>(
    path: &str,
    kind: &Kind,
    start: impl FnOnce(DriverCode) -> Result<T, StartFailure>,
) -> Result<T> {
    let code = file::load(path, kind).map_err(StartFailure::Driver);
    code.and_then(start).map_err(|failure| about(path, failure))
}

#[inline(never)]
fn about(path: &str, failure: StartFailure) -> Error {
    match failure {
        StartFailure::Driver(problem) => DriverError { path: path.into(), problem }.into(),
        StartFailure::System(error) => Error::System(error),
    }
}

impl VideoDriver {
    /// Loads and checks a .RVD file, and asks the driver for its screen.
    ///
    /// # Errors
    /// If the file cannot be read or is not a usable video driver, or one is loaded already.
    pub fn load(path: &str) -> Result<Self> {
        load(path, &Kind::VIDEO, Self::start)
    }

    /// Starts a video driver that is compiled into the program, where it can be debugged.
    ///
    /// # Errors
    /// If the driver describes an impossible screen, or a video driver is loaded already.
    pub fn link<D: kit::VideoDriver>() -> Result<Self> {
        let code = DriverCode::link::<entries::Video<D>>();
        Self::start(code).map_err(|failure| about("the video driver", failure))
    }

    /// Sets the driver's mode.
    ///
    /// # Errors
    /// If the driver finds no card, memory is short, or another [`Video`] is open.
    #[inline(never)]
    pub fn open(&self) -> Result<Video> {
        let mut is_last = false;
        loop {
            let tried = self.mode();
            let result = Video::open(Setup::via(tried, Route::DRIVER));
            // Some drivers know their screen only once they have set it.
            if self.mode() == tried || core::mem::replace(&mut is_last, true) {
                return result;
            }
        }
    }
}

impl Pointer {
    /// Loads and checks a .RPD or .RHD file, and has the driver find its device. `wanted` is the
    /// [`Config::kind`] that suits the program best, such as [`Config::FLAT`]; the driver may be of
    /// another kind.
    ///
    /// # Errors
    /// If the file cannot be read or is not a usable pointer driver, or its device is missing.
    pub fn load(path: &str, wanted: u16) -> Result<Self> {
        load(path, &Kind::POINTER, |code| Self::start(code, None, wanted))
    }

    /// Starts a pointer driver that is compiled into the program, where it can be debugged.
    /// `wanted` is the [`Config::kind`] that suits the program best.
    ///
    /// # Errors
    /// If its device is missing, or its IRQ is taken.
    pub fn link<D: kit::PointerDriver>(wanted: u16) -> Result<Self> {
        Self::start_linked::<D>(wanted).map_err(|failure| about("the pointer driver", failure))
    }
}

impl Mouse {
    /// Loads a .RPD or .RHD file, and makes its device the mouse.
    ///
    /// # Errors
    /// If the file cannot be read or is not a usable pointer driver, its device is missing, or a
    /// `Mouse` is open.
    pub fn load(path: &str) -> Result<Self> {
        if Self::is_open() {
            return Err(SystemError::InUse("mouse").into());
        }
        Ok(Self::with_driver(Pointer::load(path, Config::FLAT)?)?)
    }
}

impl HeadTracker {
    /// Loads a .RHD or .RPD file, and makes its device a head tracker.
    ///
    /// # Errors
    /// If the file cannot be read or is not a usable pointer driver, or its device is missing.
    pub fn load(path: &str) -> Result<Self> {
        Pointer::load(path, Config::HEAD_BOTH).map(Self::from)
    }
}

impl Switcher {
    /// Loads and checks a .RSD file, and has the driver find its shutter glasses.
    ///
    /// # Errors
    /// If the file cannot be read or is not a usable switcher driver, its device is missing, or a
    /// `Switcher` is open.
    pub fn load(path: &str) -> Result<Self> {
        load(path, &Kind::SWITCHER, Self::start)
    }

    /// Starts a switcher driver that is compiled into the program, where it can be debugged.
    ///
    /// # Errors
    /// If its device is missing, or a `Switcher` is open.
    pub fn link<D: kit::SwitcherDriver>() -> Result<Self> {
        let code = DriverCode::link::<entries::Switcher<D>>();
        Self::start(code).map_err(|failure| about("the switcher driver", failure))
    }
}

impl Stereo {
    /// Measures the frame rate, which takes ten frames, and then shows page 0 to the left eye and
    /// page 1 to the right.
    ///
    /// # Errors
    /// Unless `video` was opened by a driver with four pages, whose retrace comes 40 to 200 times a
    /// second.
    pub fn start(video: Video, switcher: Switcher) -> Result<Self> {
        Ok(Self::start_beating(video, switcher)?)
    }
}
