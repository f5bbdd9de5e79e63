//! The keyboard and the joystick, as one set of buttons.

use move2vid::prelude::*;

use crate::rules::held::{JUMP, LEFT, RIGHT};

pub const PAUSE: u8 = 8;
pub const LEAVE: u8 = 16;

/// How far the stick must lean, out of 127.
const LEAN: i8 = 48;

pub struct Controls {
    keyboard: Keyboard,
    stick: Option<Joystick>,
    /// Reading a stick takes a tenth of a frame, so play does that only if the stick started it.
    plays_by_stick: bool,
    keys: u8,
    last: u8,
}

impl Controls {
    pub fn open() -> Result<Self> {
        let (keyboard, stick) = (Keyboard::open()?, Joystick::open().ok());
        // Ctrl jumps, so it is often down together with other keys.
        keyboard.pass_ctrl_c();
        Ok(Self { keyboard, stick, plays_by_stick: false, keys: 0, last: 0 })
    }

    /// The buttons that are held. One that was tapped since the last call counts too.
    #[inline(always)]
    pub fn held(&mut self) -> u8 {
        let mut tapped = 0;
        while let Some(event) = self.keyboard.next_event() {
            tapped |= self.note(event);
        }
        if self.plays_by_stick {
            tapped |= self.read_stick();
        }
        self.keys | tapped
    }

    /// The buttons that have gone down since the last call, for menus.
    #[inline(never)]
    pub fn pressed(&mut self) -> u8 {
        let stick = self.read_stick();
        let mut pressed = stick & !core::mem::replace(&mut self.last, stick);
        self.plays_by_stick |= pressed & JUMP != 0;
        while pressed == 0
            && let Some(event) = self.keyboard.next_event()
        {
            pressed = self.note(event);
            self.plays_by_stick &= pressed & JUMP == 0;
        }
        pressed
    }

    /// Forgets what has been pressed so far.
    pub fn settle(&mut self) {
        self.held();
        self.last = self.read_stick();
    }

    /// Gives the button that `event` presses, if any.
    #[inline(never)]
    fn note(&mut self, event: KeyEvent) -> u8 {
        let (KeyEvent::Pressed(key) | KeyEvent::Released(key)) = event;
        let button = match key {
            Key::Left | Key::A => LEFT,
            Key::Right | Key::D => RIGHT,
            Key::Space | Key::LeftCtrl | Key::Up | Key::W | Key::Enter => JUMP,
            Key::P | Key::Pause => PAUSE,
            Key::Esc => LEAVE,
            _ => 0,
        };
        let pressed = if matches!(event, KeyEvent::Pressed(_)) { button } else { 0 };
        self.keys = self.keys & !button | pressed;
        pressed
    }

    #[inline(never)]
    fn read_stick(&mut self) -> u8 {
        let Some(stick) = &mut self.stick else { return 0 };
        let state = stick.state();
        let bit = |is_on: bool, button: u8| if is_on { button } else { 0 };
        bit(state.x < -LEAN, LEFT)
            | bit(state.x > LEAN, RIGHT)
            | bit(state.buttons[0], JUMP)
            | bit(state.buttons[1], PAUSE)
    }
}
