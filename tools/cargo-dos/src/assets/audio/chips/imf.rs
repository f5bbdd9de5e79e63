//! Reading id Software's IMF files: a register, a value and a wait in every four bytes.

use anyhow::{Context, Result, ensure};

use super::{Event, take};

/// The file does not say how many of its waits make a second, so `rate` does.
pub fn read(file: &[u8], rate: u32) -> Result<Vec<Event>> {
    ensure!(
        (1..=10_000).contains(&rate),
        "`rate` must be from 1 to 10000, and is often 560 or 700"
    );
    let mut events = Vec::new();
    for step in steps(file)?.chunks(4) {
        // Some files end before their last wait.
        let (&[register, value], wait) = step.split_first_chunk().context("the file is cut off")?;
        let wait = if wait.is_empty() { 0 } else { u16::from_le_bytes(take(&mut &*wait)?) };
        events.extend([
            Event::Write(register.into(), value),
            Event::Wait(f64::from(wait) / f64::from(rate)),
        ]);
    }
    Ok(events)
}

/// A file starts with the length of its steps, after which come tags. If that is 0, the file has
/// only steps. A later kind has two titles first.
fn steps(file: &[u8]) -> Result<&[u8]> {
    let (whole, length, rest) = match file.strip_prefix(b"ADLIB\x01") {
        Some(titled) => {
            let after_titles = titled.splitn(3, |byte| *byte == 0).nth(2).unwrap_or_default();
            let mut rest = after_titles.get(1..).unwrap_or_default();
            (rest, u32::from_le_bytes(take(&mut rest)?) as usize, rest)
        }
        None => {
            let mut rest = file;
            (file, u16::from_le_bytes(take(&mut rest)?).into(), rest)
        }
    };
    ensure!(length % 4 == 0, "it is not an IMF file");
    ensure!(length <= rest.len() + 2, "the file is cut off");
    Ok(if length == 0 { whole } else { &rest[..length.min(rest.len())] })
}
