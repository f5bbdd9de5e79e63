//! The emulator's log of what a program wrote to the OPL, which is a DRO 2.0 file.

use anyhow::{Context, Result};

/// The offset of the header's last three bytes: two codes for delays, and the count of registers.
const CODES_AT: usize = 23;
const SECOND_BANK: u8 = 0x80;

/// One write to a register of the OPL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OplWrite {
    /// Emulated milliseconds since the first note began.
    pub milliseconds: u32,
    /// The register. Those of an OPL3's second bank start at 100h.
    pub register: u16,
    /// The byte that was written.
    pub value: u8,
}

pub(crate) fn parse(dro: &[u8]) -> Result<Vec<OplWrite>> {
    let codes = dro.get(CODES_AT..).and_then(<[u8]>::split_first_chunk);
    let (&[short_delay, long_delay, count], rest) = codes.context("it has no header")?;
    let (registers, pairs) = rest.split_at_checked(count.into()).context("it is cut off")?;
    let (mut writes, mut milliseconds) = (Vec::new(), 0);
    for &[code, value] in pairs.as_chunks().0 {
        if code == short_delay || code == long_delay {
            milliseconds += (u32::from(value) + 1) * if code == long_delay { 256 } else { 1 };
        } else {
            let low = registers.get(usize::from(code & !SECOND_BANK)).context("it is damaged")?;
            let register = u16::from(code & SECOND_BANK) << 1 | u16::from(*low);
            writes.push(OplWrite { milliseconds, register, value });
        }
    }
    Ok(writes)
}
