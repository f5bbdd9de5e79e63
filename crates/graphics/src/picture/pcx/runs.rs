//! PCX run lengths: a byte with its top two bits set counts repeats of the byte after it.

use embedded_io::{Read, Seek};

use crate::loops;
use crate::picture::error::Fault;
use crate::picture::input::Input;

const RUN: u8 = 0xC0;
const LONGEST_RUN: u32 = 63;

/// What is left of the latest run. Some programs let runs go on into the next row.
#[derive(Clone, Copy, Default)]
pub struct PcxRuns {
    left: u8,
    value: u8,
}

impl PcxRuns {
    pub fn read_row<R: Read + Seek>(
        &mut self,
        input: &mut Input<R>,
        mut row: &mut [u8],
    ) -> Result<(), Fault> {
        loop {
            let (repeats, rest) = row.split_at_mut(row.len().min(self.left.into()));
            repeats.fill(self.value);
            self.left -= repeats.len() as u8;
            if rest.is_empty() {
                return Ok(());
            }
            let (read, written) = loops::expand_runs(input.peek()?, rest);
            input.consume(read);
            row = &mut rest[written..];
            if !row.is_empty() {
                *self = Self::read(input)?;
            }
        }
    }

    fn read<R: Read + Seek>(input: &mut Input<R>) -> Result<Self, Fault> {
        Ok(match input.byte()? {
            value @ ..RUN => Self { left: 1, value },
            count => Self { left: count - RUN, value: input.byte()? },
        })
    }
}

/// Moves past the runs that expand to `bytes` bytes.
pub fn skip<R: Read + Seek>(input: &mut Input<R>, mut bytes: u32) -> Result<(), Fault> {
    while bytes > 0 {
        let packed = input.peek()?;
        let mut codes = packed.iter();
        let mut value_is_unread = false;
        while bytes > 0 {
            let Some(&code) = codes.next() else { break };
            if code < RUN {
                bytes -= 1;
            } else {
                bytes = bytes.saturating_sub((code - RUN).into());
                value_is_unread = codes.next().is_none();
            }
        }
        let read = packed.len() - codes.len();
        input.consume(read);
        input.skip(value_is_unread.into())?;
    }
    Ok(())
}

/// No file can hold `bytes` bytes of rows in less than this.
pub fn fewest_bytes(bytes: u32) -> u32 {
    bytes / LONGEST_RUN * 2
}
