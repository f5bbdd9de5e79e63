//! Turning the recorder's records into events.

use super::recorder::Record;
use super::{Event, Modifiers};
use crate::graphics::Point;
use crate::input::{Button, Key};
use crate::sys::code_page::CodePage;

pub const BUTTONS: [Button; 3] = [Button::Left, Button::Right, Button::Middle];

#[derive(Debug)]
pub struct Decoder {
    code_page: CodePage,
    /// The key that the keyboard would repeat, which is the last that went down.
    held: Option<Key>,
    /// Whether a key has gone down since the BIOS last typed anything.
    is_fresh: bool,
    /// The character of the repeat that was decoded last.
    pub pending: Option<Event>,
    pub modifiers: Modifiers,
}

impl Decoder {
    pub fn new(code_page: CodePage) -> Self {
        Self {
            code_page,
            held: None,
            is_fresh: false,
            pending: None,
            modifiers: Modifiers::default(),
        }
    }

    /// The event of `record`, if it has one. `locate` turns the mouse driver's units into a pixel.
    pub fn decode(
        &mut self,
        record: Record,
        locate: &dyn Fn([u16; 2]) -> Option<Point>,
    ) -> Option<Event> {
        let flag = |bits: u8| record.shifts & bits != 0;
        self.modifiers = Modifiers { shift: flag(0x03), ctrl: flag(0x04), alt: flag(0x08) };
        let [low, high] = record.words[0].to_le_bytes();
        match record.kind {
            Record::KEY => self.key(Key::from_code(low), high != 0),
            Record::TYPED => {
                // The BIOS types again at each repeat, even for keys that have no character.
                let repeated = self.held.filter(|_| !self.is_fresh).map(Event::KeyRepeat);
                (self.is_fresh, self.pending) = (false, self.character(low, high));
                repeated.or_else(|| self.pending.take())
            }
            Record::TYPED_MORE => self.character(low, high),
            kind => {
                let change = kind - Record::BUTTON;
                let (button, at) = (*BUTTONS.get(usize::from(change / 2))?, locate(record.words)?);
                Some(if change & 1 == 0 {
                    Event::MouseDown(button, at)
                } else {
                    Event::MouseUp(button, at)
                })
            }
        }
    }

    fn key(&mut self, key: Option<Key>, is_down: bool) -> Option<Event> {
        if is_down {
            (self.held, self.is_fresh) = (key, true);
            return key.map(Event::KeyDown);
        }
        self.held = self.held.filter(|held| Some(*held) != key);
        key.map(Event::KeyUp)
    }

    fn character(&self, byte: u8, scan_code: u8) -> Option<Event> {
        let character = match byte {
            // Code page 437 has this sign in the place of Ctrl-U.
            0x15 if scan_code != Key::U as u8 => '§',
            ..b' ' | 0x7F => return None,
            // With a scan code, these mark the keys that the first PC's keyboard lacked.
            0xE0 | 0xF0 if scan_code != 0 => return None,
            _ => self.code_page.decode(byte)?,
        };
        Some(Event::Char(character))
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;
    use Event::*;

    fn decoded(records: &[(u8, u16)]) -> Vec<Event> {
        let (mut decoder, mut events) = (Decoder::new(CodePage(437)), Vec::new());
        for &(kind, word) in records {
            events.extend(decoder.decode(Record { kind, shifts: 0, words: [word, 0] }, &|_| None));
            events.extend(decoder.pending.take());
        }
        events
    }

    #[test]
    fn a_dead_key_s_two_characters_are_no_repeat() {
        let dead_key = [(Record::KEY, 0x010D), (Record::KEY, 0x000D), (Record::KEY, 0x012D)];
        let typed =
            [(Record::TYPED, 0x0027), (Record::TYPED_MORE, 0x2D78), (Record::TYPED, 0x2D78)];
        let expected = [Char('\''), Char('x'), KeyRepeat(Key::X), Char('x')];
        assert_eq!(decoded(&[dead_key, typed].concat())[3..], expected);
    }

    #[test]
    fn a_character_from_alt_and_the_number_pad_is_not_taken_for_a_grey_key() {
        let records = [(Record::KEY, 0x0138), (Record::KEY, 0x0038), (Record::TYPED, 0x00E0)];
        assert_eq!(decoded(&records), [KeyDown(Key::LeftAlt), KeyUp(Key::LeftAlt), Char('α')]);
        assert_eq!(decoded(&[(Record::TYPED, 0x4BE0), (Record::TYPED, 0x1C0D)]), []);
    }
}
