//! Which keys are down, what happened to them, and what was typed.

use super::Key;
use crate::sys::{self, SystemError, charset, key_watch, typing};

/// A key going down or coming up. Holding a key makes no further events.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyEvent {
    /// The key went down.
    Pressed(Key),
    /// The key came up.
    Released(Key),
}

/// The keyboard. Dropping it gives the keys back to DOS, less those that were pressed meanwhile.
///
/// Every method ends the program, cleanly, if the user has pressed Ctrl-C or Ctrl-Break.
#[derive(Debug)]
pub struct Keyboard(());

impl Keyboard {
    /// Starts watching the keys.
    ///
    /// # Errors
    /// If another `Keyboard` is open.
    pub fn open() -> Result<Self, SystemError> {
        if key_watch::start() { Ok(Self(())) } else { Err(SystemError::InUse("keyboard")) }
    }

    /// Makes Ctrl-C an ordinary pair of keys, for games that use both. Ctrl-Break still exits.
    pub fn pass_ctrl_c(&self) {
        key_watch::hide_ctrl_c();
        // Some layouts, such as Dvorak, type it with another key.
        sys::treat_ctrl_c_as_key(true);
    }

    /// Whether `key` is down now.
    pub fn is_down(&self, key: Key) -> bool {
        sys::exit_on_break();
        key_watch::is_down(key as u8)
    }

    /// Takes the oldest press or release. The newest 63 are kept.
    #[inline(always)]
    pub fn next_event(&self) -> Option<KeyEvent> {
        if key_watch::is_quiet() { None } else { self.take_event() }
    }

    #[inline(never)]
    fn take_event(&self) -> Option<KeyEvent> {
        sys::exit_on_break();
        core::iter::from_fn(key_watch::take_event).find_map(|(code, down)| {
            let key = Key::from_code(code)?;
            Some(if down { KeyEvent::Pressed(key) } else { KeyEvent::Released(key) })
        })
    }

    /// Takes events up to the next press, and gives its key.
    pub fn next_press(&self) -> Option<Key> {
        loop {
            if let KeyEvent::Pressed(key) = self.next_event()? {
                return Some(key);
            }
        }
    }

    /// Waits for [`next_press`](Self::next_press) to give a key.
    pub fn wait_for_press(&self) -> Key {
        loop {
            if let Some(key) = self.next_press() {
                return key;
            }
            typing::poll();
        }
    }

    /// Takes the oldest character typed, by the user's DOS keyboard layout and with key repeat.
    /// Enter is `'\r'`, Backspace `'\u{8}'` and Esc `'\u{1b}'`. At least the newest 14 are kept.
    pub fn next_char(&self) -> Option<char> {
        sys::exit_on_break();
        if typing::is_empty() {
            return None;
        }
        core::iter::from_fn(typing::take).find_map(|[byte, code]| match byte {
            0 => None,
            // Code page 437 has this sign in the place of Ctrl-U.
            0x15 if code != Key::U as u8 => Some('§'),
            _ => charset::active().decode(byte),
        })
    }

    /// Forgets all waiting events and characters, as a text field should when it opens.
    pub fn clear(&self) {
        while self.next_event().is_some() {}
        typing::discard();
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        key_watch::stop();
        sys::treat_ctrl_c_as_key(false);
    }
}
