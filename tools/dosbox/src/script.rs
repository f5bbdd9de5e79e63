//! What the resident helper does while a program runs.

use crate::Key;
use anyhow::{Result, ensure};

/// The size of the helper's buffer, `MAX_STEPS` in asm/script.asm.
const MAX_OPERATIONS: usize = 768;

/// Long enough for the frame being scanned to end, and for DOSBox-X to follow a new mode's size.
const SETTLE_MS: u16 = 50;

/// DOSBox-X's keyboard drops all that it holds at twice this.
const SCANCODES_PER_TICK: usize = 48;
const MOUSE_BUTTON: u16 = 0x0800;
/// move2vid gives the DOS mouse driver this many units for each pixel.
const MOUSE_UNITS: u16 = 8;

/// In the order of `step_table` in asm/script.asm.
#[derive(Clone, Copy)]
enum Operation {
    End,
    Repeat,
    Wait,
    WaitForMode,
    WaitForIdle,
    ForgetMode,
    TriggerPicture,
    AwaitPicture,
    KeyDown,
    KeysUp,
    StartVideo,
    StopVideo,
    Inject,
    WaitForStart,
    Stop,
    StartSound,
    StopSound,
    AimMouse,
    PlaceMouse,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Step {
    Wait(u32),
    WaitForMode,
    WaitForIdle,
    Screenshot,
    Press(Key, u16),
    StartVideo,
    StopVideo,
    Inject(u16),
    MoveMouse(u16, u16),
    WaitForStart(u16),
    Stop,
    StartSound,
    StopSound,
}

/// Steps that are played in order, on timer ticks 55 ms apart, until the program ends.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Script {
    steps: Vec<Step>,
    repeat: bool,
}

impl Script {
    /// The furthest that [`move_mouse`](Self::move_mouse) reaches on each axis.
    pub const LAST_PIXEL: u16 = i16::MAX as u16 / MOUSE_UNITS;

    /// A script that does nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Waits at least this many emulated milliseconds.
    pub fn wait_ms(self, milliseconds: u32) -> Self {
        self.then(Step::Wait(milliseconds))
    }

    /// Waits until the BIOS has set a graphics mode, by INT 10h AH=00h or AX=4F02h, or the program
    /// has made a text mode its own by hiding the cursor.
    ///
    /// A mode counts if it was set after the last wait ended and after the last key went down,
    /// so one that answers a key or arrives during a screenshot is not missed.
    pub fn wait_for_mode(self) -> Self {
        self.then(Step::WaitForMode)
    }

    /// Waits until the program wants a key: it is blocked in INT 16h, or has polled it in vain
    /// during two different ticks. Fetching a key that the script pressed does not count.
    pub fn wait_for_idle(self) -> Self {
        self.then(Step::WaitForIdle)
    }

    /// Waits for a graphics mode or an idle program, but no longer than `milliseconds`.
    pub fn wait_for_start(self, milliseconds: u16) -> Self {
        self.then(Step::WaitForStart(milliseconds))
    }

    /// Ends a [`launch`](crate::Machine::launch) here, and any recording.
    pub fn stop(self) -> Self {
        self.stop_video().then(Step::Stop)
    }

    /// Photographs a frame that began after the previous step. Takes two ticks.
    pub fn screenshot(self) -> Self {
        self.then(Step::Screenshot)
    }

    /// Presses and releases a key. Takes two ticks.
    pub fn press(self, key: Key) -> Self {
        self.hold(key, 1)
    }

    /// Holds a key down for at least this many emulated milliseconds. It does not repeat.
    pub fn hold(self, key: Key, milliseconds: u16) -> Self {
        self.then(Step::Press(key, milliseconds.max(1)))
    }

    /// Sends bytes as a keyboard would, in set 1, and waits a tick for every 48. Unlike after
    /// [`press`](Self::press), the helper neither releases these keys nor empties the BIOS's buffer.
    pub fn scancodes(self, bytes: &[u8]) -> Self {
        bytes.chunks(SCANCODES_PER_TICK).fold(self, |script, burst| {
            let inject = |script: Self, byte: &u8| script.then(Step::Inject((*byte).into()));
            burst.iter().fold(script, inject).wait_ms(1)
        })
    }

    /// Presses or releases mouse button 0 (left), 1 (right) or 2 (middle). Takes no time.
    pub fn mouse_button(self, button: u8, down: bool) -> Self {
        self.then(Step::Inject(MOUSE_BUTTON | u16::from(down) << 7 | u16::from(button)))
    }

    /// Puts the mouse on a pixel of a move2vid program's mode, or on a cell of its text mode. Takes
    /// one tick.
    pub fn move_mouse(self, x: u16, y: u16) -> Self {
        self.then(Step::MoveMouse(x.min(Self::LAST_PIXEL), y.min(Self::LAST_PIXEL))).wait_ms(1)
    }

    /// Moves the mouse to a pixel, and presses and releases its left button. Takes three ticks.
    pub fn click(self, x: u16, y: u16) -> Self {
        self.move_mouse(x, y).mouse_button(0, true).wait_ms(1).mouse_button(0, false).wait_ms(1)
    }

    /// Starts recording every frame.
    pub fn start_video(self) -> Self {
        self.then(Step::StartVideo)
    }

    /// Stops recording frames. The end of the program also stops it.
    pub fn stop_video(self) -> Self {
        self.then(Step::StopVideo)
    }

    /// Records the sound of the next `milliseconds`, for [`Report::sounds`](crate::Report::sounds).
    pub fn listen(self, milliseconds: u32) -> Self {
        self.then(Step::StartSound).wait_ms(milliseconds).then(Step::StopSound)
    }

    /// Plays the whole script again each time that it ends.
    pub fn repeat(self) -> Self {
        Self { repeat: true, ..self }
    }

    fn then(mut self, step: Step) -> Self {
        self.steps.push(step);
        self
    }

    /// How many screenshots one pass takes.
    pub(crate) fn screenshots(&self) -> usize {
        self.steps.iter().filter(|&&step| step == Step::Screenshot).count()
    }

    pub(crate) fn encode(&self) -> Result<Vec<u8>> {
        use Operation::*;
        let mut operations = Vec::new();
        for &step in &self.steps {
            match step {
                Step::Wait(mut left) => {
                    while left > 0 {
                        let part = u16::try_from(left).unwrap_or(u16::MAX);
                        operations.push((Wait, part));
                        left -= u32::from(part);
                    }
                    operations.push((ForgetMode, 0));
                }
                Step::WaitForMode => operations.extend([(WaitForMode, 0), (ForgetMode, 0)]),
                Step::WaitForIdle => operations.extend([(WaitForIdle, 0), (ForgetMode, 0)]),
                Step::Screenshot => {
                    operations.extend([(Wait, SETTLE_MS), (TriggerPicture, 0), (AwaitPicture, 0)]);
                }
                Step::Press(key, milliseconds) => {
                    operations.push((ForgetMode, 0));
                    operations.extend(key.scancodes()?.into_iter().map(|code| (KeyDown, code)));
                    operations.extend([(Wait, milliseconds), (KeysUp, 0), (Wait, 1)]);
                }
                Step::StartVideo => operations.push((StartVideo, 0)),
                Step::StopVideo => operations.push((StopVideo, 0)),
                Step::Inject(code) => operations.push((Inject, code)),
                Step::MoveMouse(x, y) => {
                    operations.extend([(AimMouse, x * MOUSE_UNITS), (PlaceMouse, y * MOUSE_UNITS)]);
                }
                Step::WaitForStart(limit) => {
                    operations.extend([(WaitForStart, limit), (ForgetMode, 0)]);
                }
                Step::Stop => operations.push((Stop, 0)),
                Step::StartSound => operations.push((StartSound, 0)),
                Step::StopSound => operations.push((StopSound, 0)),
            }
        }
        operations.push((if self.repeat { Repeat } else { End }, 0));
        ensure!(
            operations.len() <= MAX_OPERATIONS,
            "a script of {} steps is too long for the resident helper",
            self.steps.len()
        );
        Ok(operations
            .into_iter()
            .flat_map(|(operation, operand)| [operation as u16, operand])
            .flat_map(u16::to_le_bytes)
            .collect())
    }
}
