//! One queue of keys, characters, repeats and clicks, in the order in which they happened.

mod decoder;
mod recorder;

use super::{Button, Key, Keyboard, Mouse};
use crate::graphics::Point;
use crate::sys::mode_notice::{self, ModeNotice};
use crate::sys::{self, SystemError, charset, typing};
use decoder::{BUTTONS, Decoder};
use recorder::Recorder;

/// Something that the user did, from an [`EventQueue`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A key went down.
    KeyDown(Key),
    /// The key that went down last is still held, and the keyboard has repeated it. Shift, Ctrl, Alt
    /// and the lock keys never repeat.
    KeyRepeat(Key),
    /// A key came up.
    KeyUp(Key),
    /// A character was typed, by the user's DOS keyboard layout. It follows the `KeyDown` or
    /// `KeyRepeat` that typed it, and is never a control character: Enter and Backspace are only keys.
    Char(char),
    /// A mouse button went down, at that pixel or that cell of a text mode.
    MouseDown(Button, Point),
    /// A mouse button came up, at that pixel or that cell of a text mode.
    MouseUp(Button, Point),
}

/// Which of Shift, Ctrl and Alt were held, on either side of the keyboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Modifiers {
    pub shift: bool,
    pub ctrl: bool,
    pub alt: bool,
}

/// The keyboard's and the mouse's events in one queue, for menus and for editing text. It keeps the
/// newest 255, however long the program looks away.
///
/// ```no_run
/// use move2vid::input::Event;
/// use move2vid::prelude::*;
///
/// let keys = Keyboard::open()?;
/// let (mut events, mut name) = (EventQueue::open(&keys, None)?, String::new());
/// loop {
///     match events.wait() {
///         Event::Char(character) => name.push(character),
///         Event::KeyDown(Key::Backspace) | Event::KeyRepeat(Key::Backspace) => _ = name.pop(),
///         Event::KeyDown(Key::Enter) => break,
///         _ => {}
///     }
/// }
/// # Ok::<(), Error>(())
/// ```
///
/// The methods of [`Keyboard`] and [`Mouse`] go on working beside it, except that reading this queue
/// empties that of [`Keyboard::next_char`]. Dropping it [clears](Keyboard::clear) the keyboard, so
/// that a menu's last key does not act again in the game.
#[derive(Debug)]
pub struct EventQueue<'a> {
    keys: &'a Keyboard,
    mouse: Option<&'a Mouse>,
    recorder: Recorder,
    decoder: Decoder,
    /// The mode at the last look, and how many of the records may be from before it was set.
    screen: ModeNotice,
    stale_records: u8,
    /// The buttons of a pointer driver, as the events so far have left them.
    buttons: u16,
}

impl<'a> EventQueue<'a> {
    /// Starts an empty queue of the events of `keys`, and of `mouse` if there is one.
    ///
    /// # Errors
    /// If another `EventQueue` is open, or DOS cannot spare 2 KB.
    pub fn open(keys: &'a Keyboard, mouse: Option<&'a Mouse>) -> Result<Self, SystemError> {
        let buttons = mouse.map_or(0, |mouse| mouse.state().buttons);
        let recorder = Recorder::start(mouse.is_some_and(|mouse| !mouse.has_source()))?;
        let (decoder, screen) = (Decoder::new(charset::active()), mode_notice::current());
        Ok(Self { keys, mouse, recorder, decoder, screen, stale_records: 0, buttons })
    }

    /// Takes the oldest event, or gives `None` at once if there is none. Like the keyboard's methods,
    /// it ends the program cleanly if the user has pressed Ctrl-C or Ctrl-Break.
    pub fn poll(&mut self) -> Option<Event> {
        sys::exit_on_break();
        if let Some(event) = self.decoder.pending.take() {
            return Some(event);
        }
        self.recorder.catch_up();
        if !typing::is_empty() {
            typing::discard();
        }
        self.follow_mode();
        while let Some(record) = self.recorder.take() {
            let mouse = self.mouse.filter(|_| self.stale_records == 0);
            self.stale_records = self.stale_records.saturating_sub(1);
            let event = self.decoder.decode(record, &|units| mouse.map(|it| it.pixel_at(units)));
            if event.is_some() {
                return event;
            }
        }
        self.poll_pointer_driver()
    }

    /// Waits for an event, and takes it.
    pub fn wait(&mut self) -> Event {
        loop {
            if let Some(event) = self.poll() {
                return event;
            }
            typing::poll();
        }
    }

    /// Which of Shift, Ctrl and Alt were held at the time of the event that was taken last.
    pub fn modifiers(&self) -> Modifiers {
        self.decoder.modifiers
    }

    /// Forgets the events that are waiting.
    pub fn clear(&mut self) {
        while self.poll().is_some() {}
    }

    /// A click from before the mouse driver was told of a new mode has no place on its screen.
    fn follow_mode(&mut self) {
        let screen = mode_notice::current();
        if core::mem::replace(&mut self.screen, screen) != screen {
            self.mouse.map(Mouse::state);
            self.stale_records = self.recorder.waiting();
        }
    }

    /// A pointer driver has no interrupt, so its buttons are seen only when they are asked for.
    fn poll_pointer_driver(&mut self) -> Option<Event> {
        let state = self.mouse.filter(|mouse| mouse.has_source())?.state();
        let changed = state.buttons ^ self.buttons;
        let button = BUTTONS.into_iter().find(|button| changed >> *button as u8 & 1 != 0)?;
        self.buttons ^= 1 << button as u8;
        Some(match state.is_down(button) {
            true => Event::MouseDown(button, state.position),
            false => Event::MouseUp(button, state.position),
        })
    }
}

impl Drop for EventQueue<'_> {
    fn drop(&mut self) {
        self.keys.clear();
    }
}
