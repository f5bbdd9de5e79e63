//! Reading DOSBox's captures of an OPL, in both versions of the format.

use anyhow::{Context, Result, bail, ensure};

use super::opl::SECOND_BANK;
use super::{Event, take};

pub fn read(file: &[u8]) -> Result<Vec<Event>> {
    let mut rest = file.strip_prefix(b"DBRAWOPL").context("it is not a DRO file")?;
    match take(&mut rest)? {
        [0, 0, 1, 0] => first_version(rest),
        [2, 0, 0, 0] => second_version(rest),
        _ => bail!("only versions 0.1 and 2.0 of the DRO format can be read"),
    }
}

/// A file gives one less than the milliseconds.
fn wait(count: u16) -> Event {
    Event::Wait((f64::from(count) + 1.0) / 1000.0)
}

fn first_version(mut rest: &[u8]) -> Result<Vec<Event>> {
    let (_milliseconds, length) = (take::<4>(&mut rest)?, u32::from_le_bytes(take(&mut rest)?));
    // The kind of chip has four bytes, or in the earliest files one.
    let [_chip] = take(&mut rest)?;
    rest = rest.strip_prefix(&[0; 3]).unwrap_or(rest);
    rest = rest.get(..length as usize).context("the file is cut off")?;
    let (mut events, mut bank) = (Vec::new(), 0);
    while let Ok([code]) = take(&mut rest) {
        match code {
            0 => events.push(wait(u8::from_le_bytes(take(&mut rest)?).into())),
            1 => events.push(wait(u16::from_le_bytes(take(&mut rest)?))),
            2 => bank = 0,
            3 => bank = SECOND_BANK,
            _ => {
                // Code 4 lets a register have the number of a code.
                let [register] = if code == 4 { take(&mut rest)? } else { [code] };
                let [value] = take(&mut rest)?;
                events.push(Event::Write(bank + u16::from(register), value));
            }
        }
    }
    Ok(events)
}

fn second_version(mut rest: &[u8]) -> Result<Vec<Event>> {
    let (count, _milliseconds) = (u32::from_le_bytes(take(&mut rest)?), take::<4>(&mut rest)?);
    let [_chip, layout, compression, short_wait, long_wait, registers] = take(&mut rest)?;
    ensure!((layout, compression) == (0, 0), "it is laid out as no DOSBox writes it");
    let (registers, rest) =
        rest.split_at_checked(registers.into()).context("the file is cut off")?;
    let pairs = rest.as_chunks().0.get(..count as usize).context("the file is cut off")?;
    let event = |&[code, value]: &[u8; 2]| {
        Ok(match code {
            _ if code == short_wait => wait(value.into()),
            _ if code == long_wait => wait(u16::from_le_bytes([0xFF, value])),
            _ => {
                let register =
                    registers.get(usize::from(code & 0x7F)).context("the file is damaged")?;
                Event::Write(u16::from_le_bytes([*register, code >> 7]), value)
            }
        })
    };
    pairs.iter().map(event).collect()
}
