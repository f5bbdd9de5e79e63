//! The command line and the environment.

use alloc::string::String;
use alloc::vec::Vec;

use ufmt::uwrite;

use crate::sys::{self, FarPtr, Global, charset};
use move2vid_text::display;

const COMMAND_TAIL: u16 = 0x80;
const LONGEST_TAIL: u8 = 126;
const LONGEST_ENVIRONMENT: u16 = 32768;

/// One part of a command line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    /// A file name or other plain word, as it was typed.
    Word(String),
    /// `/NAME`, `-NAME`, `/NAME:VALUE` or `/NAME=VALUE`.
    Switch {
        /// The switch's name, in capitals.
        name: String,
        /// The switch's value as it was typed, or empty.
        value: String,
    },
}

impl Argument {
    /// Whether this asks for help: `/?`, `/H` or `/HELP`.
    pub fn is_help(&self) -> bool {
        matches!(self, Self::Switch { name, .. } if matches!(name.as_str(), "?" | "H" | "HELP"))
    }

    /// The value of the switch `wanted` (in capitals), if this is that switch.
    pub fn value_of(&self, wanted: &str) -> Option<&str> {
        match self {
            Self::Switch { name, value } if name == wanted => Some(value),
            _ => None,
        }
    }
}

display!(Argument, |argument, out| match argument {
    Argument::Word(word) => out.write_str(word),
    Argument::Switch { name, value } => {
        let colon = if value.is_empty() { "" } else { ":" };
        uwrite!(out, "/{}{}{}", name.as_str(), colon, value.as_str())
    }
});

/// All that follows the program's name, as it was typed.
pub fn command_line() -> String {
    let tail = FarPtr::from_real(sys::psp(), COMMAND_TAIL);
    // SAFETY: the program's PSP has a length byte there, and then room for the longest tail.
    let byte = |index: u8| unsafe { tail.offset(index.into()).read::<u8>() };
    (1..=byte(0).min(LONGEST_TAIL)).map(|index| charset::decode(byte(index))).collect()
}

/// The command line, divided by [`parse`].
pub fn arguments() -> Vec<Argument> {
    parse(&command_line())
}

/// Divides a command line by DOS's habits. A `/` starts a switch, even with no blank before it,
/// unless it is part of a path such as `art/title.pcx`. A `-` starts one at the start of a word,
/// unless a digit follows. Double quotes make blanks and those signs plain text.
///
/// ```
/// use move2vid::env::{Argument, parse};
///
/// let mode = Argument::Switch { name: "MODE".into(), value: "320x200x8".into() };
/// assert_eq!(parse("my-pic.pcx/mode=320x200x8"), [Argument::Word("my-pic.pcx".into()), mode]);
/// assert_eq!(parse("art/title.pcx"), [Argument::Word("art/title.pcx".into())]);
/// ```
pub fn parse(line: &str) -> Vec<Argument> {
    let mut arguments = Vec::new();
    let mut rest = line;
    loop {
        rest = rest.trim_ascii_start();
        let switch = match rest.as_bytes() {
            [] => return arguments,
            [b'-', b'0'..=b'9', ..] => false,
            [b'/', after @ ..] => names(after).skip(1).all(|name| !name.contains(&b'.')),
            [first, ..] => *first == b'-',
        };
        if switch {
            rest = rest.strip_prefix("--").or(rest.get(1..)).unwrap_or_default();
            let mut name = take_text(&mut rest, ArgumentPart::Name);
            name.make_ascii_uppercase();
            rest = rest.strip_prefix([':', '=']).unwrap_or(rest);
            arguments
                .push(Argument::Switch { name, value: take_text(&mut rest, ArgumentPart::Value) });
        } else {
            arguments.push(Argument::Word(take_text(&mut rest, ArgumentPart::Word)));
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum ArgumentPart {
    Word,
    Name,
    Value,
}

fn take_text(rest: &mut &str, part: ArgumentPart) -> String {
    let (mut text, mut quoted) = (String::new(), false);
    let mut characters = rest.chars();
    while let Some(character) = characters.next() {
        let is_end = match character {
            '/' => !is_in_path(text.as_bytes(), characters.as_str().as_bytes(), part),
            ':' | '=' => part == ArgumentPart::Name,
            _ => character.is_ascii_whitespace(),
        };
        match character {
            '"' => quoted = !quoted,
            _ if is_end && !quoted => break,
            _ => text.push(character),
        }
        *rest = characters.as_str();
    }
    text
}

/// Whether a `/` between `before` and `after` divides the names of a path.
fn is_in_path(before: &[u8], after: &[u8], part: ArgumentPart) -> bool {
    if part == ArgumentPart::Name || names(after).next().is_none() {
        return false;
    }
    // Without an extension to come, the text before must look like a folder.
    names(after).any(|name| name.contains(&b'.'))
        || match before.iter().rposition(|byte| matches!(byte, b'/' | b'\\' | b'.' | b':')) {
            Some(at) if at + 1 == before.len() => true,
            Some(at) => before.get(at) == Some(&b'/'),
            None => part == ArgumentPart::Word,
        }
}

/// The names between the slashes of `text`, as far as a blank or something that only a switch has.
fn names(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let word = text.split(u8::is_ascii_whitespace).next().unwrap_or_default();
    let is_plain = |name: &&[u8]| *name != b"?" && !name.iter().any(|it| matches!(it, b':' | b'='));
    word.split(|byte| *byte == b'/').take_while(is_plain)
}

/// The value of the environment variable `name`, in any letter case.
pub fn var(name: &str) -> Option<String> {
    environment(0).take_while(|entry| !entry.is_empty()).find_map(|entry| {
        let (found, value) = entry.split_once('=')?;
        found.eq_ignore_ascii_case(name).then(|| value.into())
    })
}

/// The full path of the running EXE, such as `C:\GAMES\PONG.EXE`.
pub fn program_path() -> String {
    /// Where the search ended last time. Every asset that is loaded asks for the path.
    static COUNT_AT: Global<u16> = Global::new(1);
    // After the variables come a zero byte, a count of 1 in two bytes, and the path.
    let block = FarPtr::from_real(sys::environment(), 0);
    // SAFETY: conventional memory is always readable.
    let has = |index: u16, word: u16| unsafe { block.offset(index.into()).read::<u16>() } == word;
    while COUNT_AT.get() < LONGEST_ENVIRONMENT
        && !(has(COUNT_AT.get() - 1, 0x100) && has(COUNT_AT.get(), 1))
    {
        COUNT_AT.set(COUNT_AT.get() + 1);
    }
    environment(COUNT_AT.get() + 2).next().unwrap_or_default()
}

/// The full path of the file `name` in the EXE's folder, whichever folder is the current one.
///
/// ```no_run
/// use move2vid::{env, fs};
///
/// fs::save(&env::beside_program("GAME.SAV"), &[3])?;
/// # Ok::<(), move2vid::Error>(())
/// ```
#[inline(never)]
pub fn beside_program(name: &str) -> String {
    let mut path = program_path();
    while path.as_bytes().last().is_some_and(|byte| !matches!(byte, b'\\' | b'/' | b':')) {
        path.pop();
    }
    path + name
}

/// The zero-terminated strings of the environment block, from its byte `start` on.
fn environment(start: u16) -> impl Iterator<Item = String> {
    let block = FarPtr::from_real(sys::environment(), 0);
    // SAFETY: conventional memory is always readable.
    let mut bytes = (start..LONGEST_ENVIRONMENT)
        .map(move |index| unsafe { block.offset(index.into()).read::<u8>() })
        .peekable();
    core::iter::from_fn(move || {
        bytes.peek()?;
        Some(bytes.by_ref().take_while(|byte| *byte != 0).map(charset::decode).collect())
    })
}

#[cfg(test)]
mod tests {
    use alloc::string::ToString;

    use super::*;

    #[test]
    fn a_slash_in_a_path_starts_no_switch() {
        for (line, parts) in [
            ("art/title.pcx", "art/title.pcx"),
            ("../art/v1.2/title.pcx/q /x", "../art/v1.2/title.pcx|/Q|/X"),
            ("saves/slot1 art/ c:/games", "saves/slot1|art/|c:/games"),
            ("/art/title.pcx/mode=13h", "/art/title.pcx|/MODE:13h"),
            ("art/*.pcx art/title?.pcx", "art/*.pcx|art/title?.pcx"),
            ("/csv:out/run.csv/q", "/CSV:out/run.csv|/Q"),
            ("/dir:../saves/old /log=/tmp/a.txt", "/DIR:../saves/old|/LOG:/tmp/a.txt"),
            ("pic.pcx/via:herc.rvd/q", "pic.pcx|/VIA:herc.rvd|/Q"),
            (r"art\title/q level/? /a/b/c", r"art\title|/Q|level|/?|/A|/B|/C"),
            ("/mode:320x200x8/q /", "/MODE:320x200x8|/Q|/"),
        ] {
            let found: Vec<_> = parse(line).iter().map(ToString::to_string).collect();
            assert_eq!(found.join("|"), parts, "{line}");
        }
        assert_eq!(parse("/a/b.c"), [Argument::Word("/a/b.c".into())]);
    }
}
