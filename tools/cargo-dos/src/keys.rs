//! The language of `--keys`.

use std::str::FromStr;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use dosbox::{Key, Script};

use crate::expected;
use cargo_dos::settings::closest;

pub const HELP: &str = "\
Keys to press, and other steps, divided by spaces or commas

They start once the program has set a graphics mode or asked for a key, or after five seconds.
Times are emulated milliseconds, and go in steps of 55.

  esc  a  7  f1  left   Press and release a key, named as in move2vid's `Key`
  right:500             Hold it for that long
  up+space:300          Hold several at once
  +left  -left          Only press, or only release
  type:Anna             Type that text
  click:123x45          Click the mouse at that pixel, or that cell of a text mode
  click                 Click where it is; rightclick and middleclick are the other buttons
  move:123x45           Move the mouse there
  +click  -click:9x9    Only press, or only release, to drag
  wait:500              Wait
  graphics              Wait until a graphics mode is set
  idle                  Wait until the program waits for a key
  shot  shot:NAME       Take a screenshot
  hear:NAME:500         Wait that long; a test checks the sound meanwhile
  record                Start the GIF here
  stop                  End the run, with success";

/// The names of a row of keys, after the first one's make code.
const ROWS: [(u16, &str); 12] = [
    (0x01, "esc 1 2 3 4 5 6 7 8 9 0 minus equals backspace tab q w e r t y u i o p leftbracket"),
    (0x1B, "rightbracket enter leftctrl a s d f g h j k l semicolon apostrophe backtick leftshift"),
    (0x2B, "backslash z x c v b n m comma period slash rightshift padstar leftalt space capslock"),
    (0x3B, "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 numlock scrolllock pad7 pad8 pad9 padminus pad4 pad5"),
    (0x4D, "pad6 padplus pad1 pad2 pad3 pad0 padperiod"),
    (0x57, "f11 f12"),
    (0xE01C, "padenter rightctrl"),
    (0xE035, "padslash"),
    (0xE038, "rightalt"),
    (0xE047, "home up pageup"),
    (0xE04B, "left"),
    (0xE04D, "right - end down pagedown insert delete"),
];
const BUTTONS: [&str; 3] = ["click", "rightclick", "middleclick"];
const LONGEST_START_MS: u16 = 5000;
/// A program usually opens the keyboard just after the display.
const SETTLE_MS: u32 = 200;

#[derive(Clone, Debug, PartialEq)]
enum KeyStep {
    Hold(Vec<u16>, u16),
    Down(u16),
    Up(u16),
    Type(String),
    /// Goes to the pixel, if there is one, and then presses or releases each button.
    Mouse(Option<(u16, u16)>, Vec<(u8, bool)>),
    Wait(u32),
    Graphics,
    Idle,
    Shot(Option<String>),
    Hear(String, u32),
    Record,
    Stop,
}

#[derive(Clone, Debug, Default)]
pub struct Keys(Vec<KeyStep>);

impl FromStr for Keys {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let words = text.split(|c: char| c == ',' || c.is_whitespace());
        let steps = words.filter(|word| !word.is_empty());
        let steps = steps.map(|word| step(word).map_err(|cause| anyhow!("in `{word}`: {cause}")));
        steps.collect::<Result<_>>().map(Self)
    }
}

impl Keys {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The name of each screenshot, if it has one.
    pub fn shots(&self) -> impl Iterator<Item = Option<&str>> {
        self.0.iter().filter_map(|step| match step {
            KeyStep::Shot(name) => Some(name.as_deref()),
            _ => None,
        })
    }

    /// The name of each recording that a test makes.
    pub fn sounds(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|step| match step {
            KeyStep::Hear(name, _) => Some(name.as_str()),
            _ => None,
        })
    }

    /// The script of a run, which `records` a GIF or not.
    pub fn script(&self, records: bool) -> Script {
        self.script_with(records, Script::wait_ms)
    }

    pub fn test_script(&self) -> Script {
        self.script_with(false, Script::listen)
    }

    fn script_with(&self, records: bool, hear: fn(Script, u32) -> Script) -> Script {
        let (mut script, steps) = match self.0.split_first() {
            Some((KeyStep::Graphics, rest)) => (Script::new().wait_for_mode(), rest),
            _ => (Script::new().wait_for_start(LONGEST_START_MS), &self.0[..]),
        };
        script = script.wait_ms(SETTLE_MS);
        if records && !steps.contains(&KeyStep::Record) {
            script = script.start_video();
        }
        steps.iter().fold(script, |script, step| match step {
            KeyStep::Hold(codes, milliseconds) => {
                let (&last, others) = codes.split_last().unwrap_or((&0, &[]));
                let script = script.scancodes(&scancodes(others, false));
                script.hold(Key::Code(last), *milliseconds).scancodes(&scancodes(others, true))
            }
            KeyStep::Down(code) => script.scancodes(&scancodes(&[*code], false)),
            KeyStep::Up(code) => script.scancodes(&scancodes(&[*code], true)),
            KeyStep::Type(text) => text.chars().map(Key::Char).fold(script, Script::press),
            KeyStep::Mouse(place, buttons) => {
                let script = match *place {
                    Some((x, y)) => script.move_mouse(x, y),
                    None => script,
                };
                let change = |script: Script, &(button, down): &(u8, bool)| {
                    script.mouse_button(button, down).wait_ms(1)
                };
                buttons.iter().fold(script, change)
            }
            KeyStep::Wait(milliseconds) => script.wait_ms(*milliseconds),
            KeyStep::Graphics => script.wait_for_mode(),
            KeyStep::Idle => script.wait_for_idle(),
            KeyStep::Shot(_) => script.screenshot(),
            KeyStep::Hear(_, milliseconds) => hear(script, *milliseconds),
            KeyStep::Record if records => script.start_video(),
            KeyStep::Record => script,
            KeyStep::Stop => script.stop(),
        })
    }
}

fn scancodes(codes: &[u16], release: bool) -> Vec<u8> {
    let bytes = codes.iter().flat_map(|code| (code | u16::from(release) << 7).to_be_bytes());
    bytes.filter(|byte| *byte != 0).collect()
}

fn step(word: &str) -> Result<KeyStep> {
    let (name, value) = word.split_once(':').map_or((word, None), |(a, b)| (a, Some(b)));
    let name = name.to_ascii_lowercase();
    let bare = name.strip_prefix(['+', '-']).unwrap_or(&name);
    if let Some(button) = BUTTONS.iter().position(|known| *known == bare) {
        let changes = [('-', true), ('+', false)].into_iter().filter(|it| !name.starts_with(it.0));
        let changes = changes.map(|(_, down)| (button as u8, down)).collect();
        return Ok(KeyStep::Mouse(value.map(pixel).transpose()?, changes));
    }
    Ok(match (name.as_str(), value) {
        ("move", Some(place)) => KeyStep::Mouse(Some(pixel(place)?), Vec::new()),
        ("wait", Some(time)) => KeyStep::Wait(time.parse().ok().context("expected milliseconds")?),
        ("type", Some(text)) => {
            ensure!(text.chars().all(|c| c.is_ascii_graphic()), "a US keyboard cannot type that");
            KeyStep::Type(text.into())
        }
        ("hear", Some(rest)) => {
            let (name, time) = rest.split_once(':').context("expected hear:NAME:MILLISECONDS")?;
            expected::check_name(name)?;
            KeyStep::Hear(name.into(), time.parse().ok().context("expected milliseconds")?)
        }
        ("wait" | "type" | "hear" | "move", None) => bail!("a colon and a value must follow"),
        ("shot", name) => {
            name.map(expected::check_name).transpose()?;
            KeyStep::Shot(name.map(Into::into))
        }
        ("graphics", None) => KeyStep::Graphics,
        ("idle", None) => KeyStep::Idle,
        ("record", None) => KeyStep::Record,
        ("stop", None) => KeyStep::Stop,
        (_, None) if name.starts_with('+') => KeyStep::Down(code(&name[1..])?),
        (_, None) if name.starts_with('-') => KeyStep::Up(code(&name[1..])?),
        (_, time) => KeyStep::Hold(
            name.split('+').map(code).collect::<Result<_>>()?,
            time.map_or(Ok(1), str::parse).ok().context("expected up to 65535 milliseconds")?,
        ),
    })
}

fn pixel(text: &str) -> Result<(u16, u16)> {
    let number = |text: &str| text.parse().ok().filter(|it| *it <= Script::LAST_PIXEL);
    let place = text.split_once(['x', 'X']).and_then(|(x, y)| number(x).zip(number(y)));
    place.with_context(|| format!("expected a pixel such as 123x45, up to {}", Script::LAST_PIXEL))
}

/// The make code of the key with that name, which is in lower case.
pub fn code(name: &str) -> Result<u16> {
    let wanted = match name {
        "ctrl" | "shift" | "alt" => &format!("left{name}"),
        _ => name.strip_prefix("digit").unwrap_or(name),
    };
    let all = || {
        let keys = ROWS.iter().flat_map(|&(first, names)| (first..).zip(names.split(' ')));
        keys.filter(|(_, name)| *name != "-")
    };
    all().find(|(_, known)| *known == wanted).map(|(code, _)| code).with_context(|| {
        format!("there is no key `{name}`{}", closest(name, all().map(|(_, known)| known)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_are_read() {
        let keys: Keys =
            "Esc, ctrl+right:300\n+f12 -Digit1 type:A:b wait:70000 shot:x".parse().unwrap();
        let expected = [
            KeyStep::Hold(vec![1], 1),
            KeyStep::Hold(vec![0x1D, 0xE04D], 300),
            KeyStep::Down(0x58),
            KeyStep::Up(2),
            KeyStep::Type("A:b".into()),
            KeyStep::Wait(70_000),
            KeyStep::Shot(Some("x".into())),
        ];
        assert_eq!(keys.0, expected);
        assert_eq!(scancodes(&[0x1D, 0xE04D], true), [0x9D, 0xE0, 0xCD]);
    }

    #[test]
    fn mouse_steps_are_read() {
        let keys: Keys = "Click:123X45 move:0x7 +rightclick -middleclick:1x2".parse().unwrap();
        let expected = [
            KeyStep::Mouse(Some((123, 45)), vec![(0, true), (0, false)]),
            KeyStep::Mouse(Some((0, 7)), vec![]),
            KeyStep::Mouse(None, vec![(1, true)]),
            KeyStep::Mouse(Some((1, 2)), vec![(2, false)]),
        ];
        assert_eq!(keys.0, expected);
    }

    #[test]
    fn names_and_codes_are_the_library_s() {
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/../../src/input/key.rs");
        let source = std::fs::read_to_string(source).unwrap();
        let table = source.rsplit("keys! {").next().unwrap().split(',');
        let mut known = 0;
        for (name, value) in table.filter_map(|entry| entry.trim().split_once(" = 0x")) {
            let Ok(found) = code(&name.to_lowercase()) else { continue };
            let value = u16::from_str_radix(value, 16).unwrap();
            assert_eq!(found, if value > 0x7F { 0xE000 + value - 0x80 } else { value }, "{name}");
            known += 1;
        }
        assert_eq!(known, 99);
    }

    #[test]
    fn mistakes_name_their_step() {
        for (text, expected) in [
            ("a rihgt:5", "in `rihgt:5`: there is no key `rihgt`; did you mean `right`?"),
            ("wait:soon", "expected milliseconds"),
            ("wait", "must follow"),
            ("click:123,45", "a pixel such as 123x45"),
            ("move:5000x1", "up to 4095"),
            ("a:70000", "up to 65535"),
            ("hear:500", "hear:NAME:MILLISECONDS"),
            ("shot:../x", "letters"),
            ("type:é", "US keyboard"),
            ("+", "no key ``"),
        ] {
            let error = text.parse::<Keys>().unwrap_err().to_string();
            assert!(error.contains(expected), "{error}");
        }
    }
}
