//! Keys and their scancodes.

use anyhow::{Context, Result};

const EXTENDED: u16 = 0xE000;
const LEFT_CTRL: u16 = 0x1D;
const LEFT_SHIFT: u16 = 0x2A;

/// A key of a US keyboard. The arrows and their neighbours are the grey ones, with an E0 prefix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "a key's name is its description")]
pub enum Key {
    Esc,
    Enter,
    Space,
    Tab,
    Backspace,
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    Home,
    End,
    Insert,
    Delete,
    /// Ctrl held with Pause.
    CtrlBreak,
    /// The key that types this character, with Shift if it needs it.
    Char(char),
    /// Ctrl held with the key of this character.
    Ctrl(char),
    /// Any key, by its make code in set 1, with any prefix in the high byte.
    Code(u16),
}

impl Key {
    /// Make codes of set 1 in the order of pressing, with any prefix in the high byte.
    pub(crate) fn scancodes(self) -> Result<Vec<u16>> {
        Ok(match self {
            Self::Esc => vec![0x01],
            Self::Enter => vec![0x1C],
            Self::Space | Self::Char(' ') => vec![0x39],
            Self::Tab => vec![0x0F],
            Self::Backspace => vec![0x0E],
            Self::Up => vec![EXTENDED | 0x48],
            Self::Down => vec![EXTENDED | 0x50],
            Self::Left => vec![EXTENDED | 0x4B],
            Self::Right => vec![EXTENDED | 0x4D],
            Self::PageUp => vec![EXTENDED | 0x49],
            Self::PageDown => vec![EXTENDED | 0x51],
            Self::Home => vec![EXTENDED | 0x47],
            Self::End => vec![EXTENDED | 0x4F],
            Self::Insert => vec![EXTENDED | 0x52],
            Self::Delete => vec![EXTENDED | 0x53],
            Self::CtrlBreak => vec![LEFT_CTRL, EXTENDED | 0x46],
            Self::Char(character) => match locate(character)? {
                (code, true) => vec![LEFT_SHIFT, code],
                (code, false) => vec![code],
            },
            Self::Ctrl(character) => vec![LEFT_CTRL, locate(character)?.0],
            Self::Code(code) => vec![code],
        })
    }
}

/// A character's scancode, and whether it needs Shift.
fn locate(character: char) -> Result<(u16, bool)> {
    const ROWS: [(u16, &str, &str); 4] = [
        (0x02, "1234567890-=", "!@#$%^&*()_+"),
        (0x10, "qwertyuiop[]", "QWERTYUIOP{}"),
        (0x1E, "asdfghjkl;'`", "ASDFGHJKL:\"~"),
        (0x2B, "\\zxcvbnm,./", "|ZXCVBNM<>?"),
    ];
    ROWS.iter()
        .flat_map(|&(first, plain, shifted)| [(first, plain, false), (first, shifted, true)])
        .find_map(|(first, row, shift)| Some((first + row.find(character)? as u16, shift)))
        .with_context(|| format!("no key types {character:?}"))
}
