//! The keys that a browser's keyboard, touch buttons and gamepad press.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use cargo_dos::settings::WebSettings;
use serde::Serialize;

use crate::keys;

/// A standard gamepad has no more beside its sticks and its direction pad.
const MOST_BUTTONS: usize = 10;

/// Our name for a key, the browser's `KeyboardEvent.code`, and the emulator's number.
const NAMED_KEYS: &str = "\
    esc Escape 256, enter Enter 257, tab Tab 258, backspace Backspace 259, insert Insert 260, \
    delete Delete 261, right ArrowRight 262, left ArrowLeft 263, down ArrowDown 264, \
    up ArrowUp 265, pageup PageUp 266, pagedown PageDown 267, home Home 268, end End 269, \
    capslock CapsLock 280, scrolllock ScrollLock 281, numlock NumLock 282, \
    padperiod NumpadDecimal 330, padslash NumpadDivide 331, padstar NumpadMultiply 332, \
    padminus NumpadSubtract 333, padplus NumpadAdd 334, padenter NumpadEnter 335, \
    leftshift ShiftLeft 340, leftctrl ControlLeft 341, leftalt AltLeft 342, \
    rightshift ShiftRight 344, rightctrl ControlRight 345, rightalt AltRight 346, \
    space Space 32, apostrophe Quote 39, comma Comma 44, minus Minus 45, period Period 46, \
    slash Slash 47, semicolon Semicolon 59, equals Equal 61, leftbracket BracketLeft 91, \
    backslash Backslash 92, rightbracket BracketRight 93, backtick Backquote 96";

struct BrowserKey {
    name: String,
    code: String,
    number: u32,
}

/// Keys are the emulator's numbers. `Controls` in web/player/player.js has the same fields.
#[derive(Debug, Serialize)]
pub struct Controls {
    keyboard: BTreeMap<String, u32>,
    pad: Vec<u32>,
    buttons: Vec<Button>,
}

#[derive(Debug, PartialEq, Serialize)]
struct Button {
    key: u32,
    label: String,
}

impl Controls {
    pub fn of(settings: &WebSettings) -> Result<Self> {
        let WebSettings { pad, buttons, .. } = settings;
        ensure!(
            matches!(pad.len(), 0 | 4),
            "the setting `web.pad` must name four keys (left, right, up and down), or none"
        );
        ensure!(
            buttons.len() <= MOST_BUTTONS,
            "`web.buttons` can name {MOST_BUTTONS} keys at most"
        );
        let button = |entry: &String| {
            let (name, label) = entry.split_once(':').unwrap_or((entry, entry));
            Ok(Button { key: number(name)?, label: label.trim().into() })
        };
        Ok(Self {
            keyboard: all_keys().map(|key| (key.code, key.number)).collect(),
            pad: pad
                .iter()
                .map(|name| number(name))
                .collect::<Result<_>>()
                .context("in `web.pad`")?,
            buttons: buttons
                .iter()
                .map(button)
                .collect::<Result<_>>()
                .context("in `web.buttons`")?,
        })
    }
}

fn number(name: &str) -> Result<u32> {
    let wanted = keys::code(&name.trim().to_ascii_lowercase())?;
    let key = all_keys().find(|key| keys::code(&key.name).is_ok_and(|code| code == wanted));
    key.map(|key| key.number).with_context(|| format!("a browser has no key `{name}`"))
}

fn all_keys() -> impl Iterator<Item = BrowserKey> {
    let key = |name: String, code: String, number| BrowserKey { name, code, number };
    let named = NAMED_KEYS.split(", ").filter_map(move |row| {
        let mut words = row.split(' ');
        Some(key(words.next()?.into(), words.next()?.into(), words.next()?.parse().ok()?))
    });
    let letters = ('A'..='Z')
        .map(move |it| key(it.to_ascii_lowercase().into(), format!("Key{it}"), it.into()));
    let digits = (0..10).map(move |it| key(it.to_string(), format!("Digit{it}"), 48 + it));
    let keypad = (0..10).map(move |it| key(format!("pad{it}"), format!("Numpad{it}"), 320 + it));
    let functions = (1..=12).map(move |it| key(format!("f{it}"), format!("F{it}"), 289 + it));
    named.chain(letters).chain(digits).chain(keypad).chain(functions)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use serde_json::{Value, json};

    use super::*;

    fn controls(settings: Value) -> Result<Controls> {
        Controls::of(&serde_json::from_value(settings).unwrap())
    }

    #[test]
    fn the_99_keys_are_all_different_keys_of_ours() {
        let codes: BTreeSet<_> = all_keys().map(|key| keys::code(&key.name).unwrap()).collect();
        let numbers: BTreeSet<_> = all_keys().map(|key| key.number).collect();
        assert_eq!([codes.len(), numbers.len()], [99; 2]);
    }

    #[test]
    fn buttons_take_any_letter_case_and_a_label() {
        let found = controls(json!({ "buttons": ["Ctrl: Fire: now", "z"] })).unwrap();
        let expected = [(341, "Fire: now"), (90, "z")];
        assert_eq!(found.buttons, expected.map(|(key, label)| Button { key, label: label.into() }));
        assert_eq!(found.pad, [263, 262, 265, 264]);
    }

    #[test]
    fn mistakes_name_their_setting() {
        for (settings, expected) in [
            (json!({ "pad": ["a", "d"] }), "`web.pad` must name four keys"),
            (json!({ "buttons": ["spce"] }), "in `web.buttons`: there is no key `spce`; did you"),
            (json!({ "buttons": vec!["a"; 11] }), "10 keys at most"),
        ] {
            let error = format!("{:#}", controls(settings).unwrap_err());
            assert!(error.contains(expected), "{error}");
        }
    }
}
