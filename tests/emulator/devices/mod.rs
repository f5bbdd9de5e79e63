//! What a game needs: input, time, sound, files, text and the way to other hardware.

pub mod blaster;
mod files;
mod hardware;
mod keyboard;
pub mod old_keyboards;
pub mod pc;
mod pointing;
mod sound;
mod text;
pub mod time;

use dosbox::Outcome;

use crate::support::extra;

/// What a command that succeeded printed.
#[track_caller]
pub fn printed(outcome: &Outcome) -> &str {
    let Outcome { line, stdout, screen, .. } = outcome;
    assert_eq!(outcome.exit_code, 0, "`{line}` printed:\n{stdout}\n{}", screen.text);
    stdout.trim_end()
}

/// The message of a command that ended with an error.
#[track_caller]
fn complaint(outcome: &Outcome) -> &str {
    assert_eq!(outcome.exit_code, 1, "`{}` showed: {}", outcome.line, outcome.screen.text);
    &outcome.screen.text
}

#[track_caller]
pub fn numbers<const COUNT: usize>(text: &str) -> [f64; COUNT] {
    let found: Vec<_> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    found.try_into().unwrap()
}

#[track_caller]
pub fn assert_near(what: &str, actual: f64, expected: f64, margin: f64) {
    assert!((actual - expected).abs() <= margin, "{what}: {actual}, not {expected} ± {margin}");
}
