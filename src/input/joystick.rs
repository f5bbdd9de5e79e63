//! Analogue joysticks on the game port.
//!
//! A write to the port starts a timer for each axis, which runs for longer the further the stick
//! is to the right or down. One that is still running does not start again. Sticks and machines
//! differ, so each stick is measured against itself.

use super::cpu::time_axes;
use crate::sys::{SystemError, ports, without_interrupts};

pub const GAME_PORT: ports::Port = ports::Port::new(0x201).unwrap();
/// An axis takes up to about 2 ms, and a poll at least 1 µs on any bus that has a game port.
pub const MAX_POLLS: u16 = 10_000;
const FULL: u16 = 127;
/// Worn sticks jitter, and do not quite return to the middle.
const DEAD_ZONE: u16 = 16;

/// A joystick at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct JoystickState {
    /// From -127 (left) to 127 (right); 0 around the middle.
    pub x: i8,
    /// From -127 (up) to 127 (down); 0 around the middle.
    pub y: i8,
    /// Which buttons are down. The last two are the other stick's, which four-button pads use.
    pub buttons: [bool; 4],
}

/// One of the two joysticks. It must be at rest when it is opened, and learns its range as it is
/// used.
#[derive(Debug)]
pub struct Joystick(Stick);

impl Joystick {
    /// Finds the first joystick.
    ///
    /// # Errors
    /// [`SystemError::Missing`] if it is not plugged in.
    pub fn open() -> Result<Self, SystemError> {
        Stick::open(&mut GamePort, 0).map(Self)
    }

    /// Finds the second joystick.
    ///
    /// # Errors
    /// [`SystemError::Missing`] if it is not plugged in.
    pub fn open_second() -> Result<Self, SystemError> {
        Stick::open(&mut GamePort, 2).map(Self)
    }

    /// Reads the joystick, which takes a millisecond or two. One that has been unplugged reads as
    /// centred.
    pub fn state(&mut self) -> JoystickState {
        self.0.state(&mut GamePort)
    }
}

/// The polls that each axis took, unless one never ended, and the port's last reading.
pub type Reading = (Option<[u16; 2]>, u8);

trait StickPort {
    /// Starts all four timers.
    fn start(&mut self);
    /// Polls two timers until they run out, while interrupts go on.
    fn wait_out(&mut self, first_bit: u8) -> Reading;
    /// Starts all four timers and polls two of them, with nothing in between.
    fn time(&mut self, first_bit: u8) -> Reading;
}

struct GamePort;

impl StickPort for GamePort {
    fn start(&mut self) {
        GAME_PORT.write(0xFF);
    }

    fn wait_out(&mut self, first_bit: u8) -> Reading {
        time_axes(first_bit, false)
    }

    fn time(&mut self, first_bit: u8) -> Reading {
        without_interrupts(|| time_axes(first_bit, true))
    }
}

#[derive(Debug)]
struct Stick {
    /// The port's bit for its first axis. Its first button is four bits higher.
    first_bit: u8,
    axes: [Axis; 2],
    plugged_in: bool,
}

impl Stick {
    fn open(port: &mut impl StickPort, first_bit: u8) -> Result<Self, SystemError> {
        let (polls, _) = Self::measure(port, first_bit, false);
        let polls =
            polls.filter(|polls| !polls.contains(&0)).ok_or(SystemError::Missing("joystick"))?;
        Ok(Self { first_bit, axes: polls.map(Axis::resting_at), plugged_in: true })
    }

    fn state(&mut self, port: &mut impl StickPort) -> JoystickState {
        let (polls, bits) = Self::measure(port, self.first_bit, self.plugged_in);
        self.plugged_in = polls.is_some();
        let [across, down] = &mut self.axes;
        let (x, y) = polls.map_or((0, 0), |[x, y]| (across.position(x), down.position(y)));
        let is_down = |button: u8| bits & 0x10 << (button ^ self.first_bit & 2) == 0;
        let buttons = [is_down(0), is_down(1), is_down(2), is_down(3)];
        JoystickState { x, y, buttons }
    }

    fn measure(port: &mut impl StickPort, first_bit: u8, expected: bool) -> Reading {
        // Waiting out an empty socket with interrupts off would cost the clock its ticks.
        if !expected {
            port.start();
        }
        // Reading the other stick has started this one's timers too.
        match port.wait_out(first_bit) {
            missing @ (None, _) => missing,
            _ => port.time(first_bit),
        }
    }
}

/// In polls.
#[derive(Debug)]
struct Axis {
    middle: u16,
    /// How far it is known to go below the middle, and above it.
    reaches: [u16; 2],
}

impl Axis {
    /// Most sticks reach further than this, and the range then grows.
    fn resting_at(middle: u16) -> Self {
        Self { middle, reaches: [(middle * 2 / 3).max(1); 2] }
    }

    fn position(&mut self, polls: u16) -> i8 {
        let (distance, is_above) = (polls.abs_diff(self.middle), polls >= self.middle);
        let reach = &mut self.reaches[usize::from(is_above)];
        *reach = distance.max(*reach);
        let scaled = u32::from(distance) * u32::from(FULL);
        match scaled.checked_div((*reach).into()).unwrap_or(0) as u16 {
            ..DEAD_ZONE => 0,
            lean if is_above => lean as i8,
            lean => -(lean as i8),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::cpu::count_polls;

    const UNPLUGGED: u32 = u32::MAX;

    /// A game port whose time passes only as it is polled.
    struct MockPort {
        /// The polls for which each axis's timer runs.
        axes: [u32; 4],
        /// The polls that each has left.
        left: [u32; 4],
        buttons: u8,
    }

    fn port(axes: [u32; 4]) -> MockPort {
        MockPort { axes, left: [0; 4], buttons: 0 }
    }

    impl StickPort for MockPort {
        fn start(&mut self) {
            for (left, polls) in self.left.iter_mut().zip(self.axes) {
                *left = if *left == 0 { polls } else { *left };
            }
        }

        fn wait_out(&mut self, first_bit: u8) -> Reading {
            count_polls(first_bit, || {
                let running = self.left;
                self.left = running.map(|left| left.saturating_sub(1));
                (0..4).fold(!self.buttons << 4, |bits, at| bits | u8::from(running[at] > 0) << at)
            })
        }

        fn time(&mut self, first_bit: u8) -> Reading {
            self.start();
            self.wait_out(first_bit)
        }
    }

    fn at(stick: &mut Stick, x: u32, y: u32) -> (i8, i8) {
        let state = stick.state(&mut port([x, y, UNPLUGGED, UNPLUGGED]));
        (state.x, state.y)
    }

    #[test]
    fn an_empty_socket_or_no_port_is_missing() {
        let missing = Some(SystemError::Missing("joystick"));
        assert_eq!(Stick::open(&mut port([UNPLUGGED; 4]), 0).err(), missing);
        assert_eq!(Stick::open(&mut port([0; 4]), 0).err(), missing);
        assert_eq!(Stick::open(&mut port([300, 300, UNPLUGGED, UNPLUGGED]), 2).err(), missing);
    }

    #[test]
    fn positions_are_relative_to_the_rest_position_and_the_range_seen() {
        let mut stick = Stick::open(&mut port([300, 600, UNPLUGGED, UNPLUGGED]), 0).unwrap();
        assert_eq!(at(&mut stick, 310, 580), (0, 0));
        assert_eq!(at(&mut stick, 10, 1200), (-127, 127));
        assert_eq!(at(&mut stick, 155, 900), (-63, 63));
        assert_eq!(at(&mut stick, 700, 20), (127, -127));
        assert_eq!(at(&mut stick, UNPLUGGED, UNPLUGGED), (0, 0));
        assert_eq!(at(&mut stick, 500, 600), (63, 0));
    }

    #[test]
    fn each_stick_has_its_own_axes_and_buttons() {
        let mut port = MockPort { buttons: 0b0100, ..port([300, 300, 90, 90]) };
        let (mut first, mut second) =
            (Stick::open(&mut port, 0).unwrap(), Stick::open(&mut port, 2).unwrap());
        port.axes[2] = 200;
        assert_eq!(
            first.state(&mut port),
            JoystickState { x: 0, y: 0, buttons: [false, false, true, false] }
        );
        assert_eq!(
            second.state(&mut port),
            JoystickState { x: 127, y: 0, buttons: [true, false, false, false] }
        );
    }

    #[test]
    fn reading_one_stick_does_not_shorten_the_count_of_the_other() {
        let mut port = port([300; 4]);
        let mut sticks = [0, 2].map(|first_bit| Stick::open(&mut port, first_bit).unwrap());
        for (axes, expected) in [([300, 300, 360, 300], [0, 38]), ([360, 300, 300, 300], [38, 0])] {
            port.axes = axes;
            for _ in 0..3 {
                assert_eq!(sticks.each_mut().map(|stick| stick.state(&mut port).x), expected);
            }
        }
    }
}
