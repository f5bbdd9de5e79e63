//! Pointer and head-tracker drivers.

use alloc::string::String;
use core::fmt;
use core::mem::offset_of;

use super::code::{DriverCode, EntryPoint, name_and_version};
use super::kit::format::{entry, pointer_op};
use super::kit::{Config, PointerDriver, Reading, Space, entries};
use super::{DriverProblem, StartFailure};
use crate::sys::irq::{Hook, Outcome};
use crate::sys::mode_notice::{self, ModeNotice};
use crate::sys::{DosMemory, FarPtr, Global, SystemError, at_exit};

/// The drivers that have yet to be told to quit.
static OPEN: [Global<Option<EntryPoint>>; 4] = [const { Global::new(None) }; 4];

/// A pointer at one moment. Triples are x, y and z, or the turns about those axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pose {
    /// The position, in millimetres to the right, up and away.
    pub position: [i32; 3],
    /// The change of position since the previous reading.
    pub position_change: [i32; 3],
    /// Tilt, pan and roll, in 65,536ths of a degree.
    pub rotation: [i32; 3],
    /// The change of rotation since the previous reading.
    pub rotation_change: [i32; 3],
    /// A bit for each button that is down: left, right and middle.
    pub buttons: u16,
    /// A glove's number for the shape of the hand.
    pub gesture: u16,
    /// The device's own code for its keys.
    pub keys: u16,
    /// How far each joint is bent.
    pub flex: [u16; 16],
    /// What differs from the reading before, in the bits of [`Config::data`].
    pub changed: u16,
}

/// A device from a .RPD or .RHD file, with all that it measures. Up to four can be open.
///
/// It can also be a [`Mouse`](crate::input::Mouse) or a [`HeadTracker`](crate::input::HeadTracker).
/// Dropping it, or any exit path of the program, tells the driver to quit.
pub struct Pointer {
    code: DriverCode,
    slot: &'static Global<Option<EntryPoint>>,
    state: DosMemory,
    config: Config,
    config_at: FarPtr,
    /// What the driver was last told.
    told: Option<(ModeNotice, Space)>,
    pose: Pose,
    _irq: Option<Hook>,
}

impl Pointer {
    /// Starts a driver that is part of the program, and hooks its IRQ.
    pub(crate) fn start_linked<D: PointerDriver>(wanted: u16) -> Result<Self, StartFailure> {
        let serve = || {
            D::on_irq();
            Outcome::Handled
        };
        // SAFETY: the trait has the same rules for a handler.
        let irq = D::IRQ.map(|irq| unsafe { Hook::new(irq, serve) }).transpose()?;
        Self::start(DriverCode::link::<entries::Pointer<D>>(), irq, wanted)
    }

    /// Has the driver find its device, and reads its configuration.
    pub(crate) fn start(
        code: DriverCode,
        _irq: Option<Hook>,
        wanted: u16,
    ) -> Result<Self, StartFailure> {
        let slot = OPEN.iter().find(|slot| slot.get().is_none());
        let slot = slot.ok_or(SystemError::InUse("last of four pointers"))?;
        let state = DosMemory::new(Reading::STATE_BYTES.into())?;
        at_exit(|| OPEN.iter().for_each(quit));
        slot.set(Some(code.entries));
        // SAFETY: the state is ours, and this call takes no pointer.
        let result = unsafe {
            state.start().write([0u8; Reading::STATE_BYTES as usize]);
            code.entries.call(entry::MAIN, &[pointer_op::INIT, wanted])
        };
        if result == 0 {
            slot.set(None);
            return Err(DriverProblem::NoDevice.into());
        }
        let Some(config_at) = code.record(result, size_of::<Config>() as u16) else {
            quit(slot);
            return Err(
                DriverProblem::Unusable("the driver's configuration lies outside it").into()
            );
        };
        // SAFETY: the record lies in the driver, and any bytes are a configuration.
        let config = unsafe { config_at.read() };
        Ok(Self { code, slot, state, config, config_at, told: None, pose: Pose::default(), _irq })
    }

    /// The driver's name for itself, and its version.
    pub fn name(&self) -> (String, u8) {
        name_and_version(&self.config.name)
    }

    /// What the device measures, and over what range.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Reads the device. If the driver has nothing new, that is the last pose with no change.
    pub fn read(&mut self) -> Pose {
        let (reading, old) = (self.read_raw(Space::Pointer), self.pose);
        let Config { data, position_resolution, rotation_resolution, .. } = self.config;
        let has = |bit: u16, value: u16| if data & bit == 0 { 0 } else { value };
        let mut new = Pose {
            buttons: reading.buttons & data & 0b111,
            gesture: has(Config::GESTURE, reading.gesture),
            keys: has(Config::KEYS, reading.keys),
            flex: reading.flex.map(|flex| has(Config::FLEX, flex)),
            ..Pose::default()
        };
        new.changed = new.buttons ^ old.buttons;
        let mut note = |bit: u16, differs: bool| new.changed |= if differs { bit } else { 0 };
        for axis in 0..3 {
            if data & Config::POSITION[axis] != 0 {
                let scaled =
                    i64::from(reading.position[axis]) * i64::from(position_resolution[axis]);
                new.position[axis] = (scaled >> 16) as i32;
            }
            if data & Config::ROTATION[axis] != 0 {
                new.rotation[axis] = reading.rotation[axis].wrapping_mul(rotation_resolution[axis]);
            }
            new.position_change[axis] = new.position[axis].wrapping_sub(old.position[axis]);
            new.rotation_change[axis] = new.rotation[axis].wrapping_sub(old.rotation[axis]);
            note(Config::POSITION[axis], new.position_change[axis] != 0);
            note(Config::ROTATION[axis], new.rotation_change[axis] != 0);
        }
        note(Config::GESTURE, new.gesture != old.gesture);
        note(Config::KEYS, new.keys != old.keys);
        note(Config::FLEX, new.flex != old.flex);
        self.pose = new;
        new
    }

    /// Takes the place where the device is now for the middle, if the driver can.
    pub fn center(&mut self) {
        self.command(pointer_op::CENTER);
    }

    /// Has the driver start afresh.
    pub fn reset(&mut self) {
        self.call(pointer_op::RESET, 0);
        self.told = None;
    }

    /// Whether the device still answers.
    pub fn is_working(&mut self) -> bool {
        self.call(pointer_op::CHECK, 0)
    }

    /// The newest reading, in the driver's own steps or in pixels.
    pub(crate) fn read_raw(&mut self, space: Space) -> Reading {
        let screen = mode_notice::current();
        if self.told.replace((screen, space)) != Some((screen, space)) {
            let (width, height) = screen.pointer_size();
            // SAFETY: these two words of the driver's record are the host's to write.
            unsafe {
                self.config_at.offset(offset_of!(Config, screen) as u32).write([width, height])
            };
            self.command(space as u16);
            // A mode set makes a mouse forget where it is.
            if self.config.data & Config::MOUSE_EMULATION != 0 {
                self.center();
            }
        }
        self.call(pointer_op::READ, space as u16);
        // SAFETY: the state starts with a reading, and any bytes are one.
        unsafe { self.state.start().read() }
    }

    fn command(&self, command: u16) {
        if self.config.commands & command != 0 {
            // SAFETY: a command takes no pointer.
            unsafe { self.code.entries.call(entry::MAIN, &[pointer_op::COMMAND, command]) };
        }
    }

    fn call(&self, op: u16, mode: u16) -> bool {
        let state = self.state.address();
        // SAFETY: the state is whole, and ours.
        unsafe {
            self.code.entries.call(entry::MAIN, &[op, state.offset, state.segment, mode]) != 0
        }
    }
}

impl fmt::Debug for Pointer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Pointer")
            .field("name", &self.name())
            .field("pose", &self.pose)
            .finish_non_exhaustive()
    }
}

impl Drop for Pointer {
    fn drop(&mut self) {
        quit(self.slot);
    }
}

fn quit(slot: &Global<Option<EntryPoint>>) {
    if let Some(entries) = slot.replace(None) {
        // SAFETY: a driver stays in memory until its slot is empty.
        unsafe { entries.call(entry::MAIN, &[pointer_op::QUIT]) };
    }
}
