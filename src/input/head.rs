//! Any pointer driver as a head tracker.

use super::driven::{FULL, leaning};
use crate::Result;
use crate::drivers::Pointer;
use crate::drivers::kit::{Config, Space};

const DEGREE: i32 = 1 << 16;

/// Where the viewer looks. Angles are 65,536ths of a degree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Head {
    /// Up.
    pub tilt: i32,
    /// To the right.
    pub pan: i32,
    /// Clockwise.
    pub roll: i32,
    /// Millimetres to the right, up and forward.
    pub position: [i32; 3],
}

/// A head tracker, from a .RHD file or from any other pointer.
///
/// A device that has only two axes turns the head with them: across its range, that pans 90
/// degrees to each side and tilts 45.
pub struct HeadTracker(Pointer);

impl HeadTracker {
    /// Loads a .RHD or .RPD file.
    ///
    /// # Errors
    /// As for [`Pointer::load`].
    pub fn load(path: &str) -> Result<Self> {
        Pointer::load(path, Config::HEAD_BOTH).map(Self)
    }

    /// Reads it.
    pub fn state(&mut self) -> Head {
        let [tilts, pans, _] = Config::ROTATION;
        if self.0.config().data & (tilts | pans | Config::POSITION[2]) != 0 {
            let pose = self.0.read();
            let [tilt, pan, roll] = pose.rotation;
            return Head { tilt, pan, roll, position: pose.position };
        }
        let reading = self.0.read_raw(Space::Pointer);
        let [right, up] = leaning(self.0.config(), &reading);
        Head {
            pan: right * (90 * DEGREE / FULL),
            tilt: up * (45 * DEGREE / FULL),
            ..Head::default()
        }
    }

    /// Takes the way that the viewer looks now for straight ahead, if the driver can.
    pub fn center(&mut self) {
        self.0.center();
    }
}

impl From<Pointer> for HeadTracker {
    fn from(pointer: Pointer) -> Self {
        Self(pointer)
    }
}
