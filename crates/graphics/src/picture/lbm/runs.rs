//! ByteRun1: a code below 128 counts the bytes that follow it, and one above 128 counts repeats.

use embedded_io::{Read, Seek};

use crate::picture::error::Fault;
use crate::picture::input::Input;

const NO_OPERATION: u8 = 128;
const LONGEST_RUN: u32 = 128;

/// What is left of the latest run. Some programs let runs go on into the next row.
#[derive(Clone, Copy, Default)]
pub struct LbmRuns {
    left: u8,
    /// The byte to repeat, or `None` while bytes are copied from the file.
    value: Option<u8>,
}

impl LbmRuns {
    pub fn read_row<R: Read + Seek>(
        &mut self,
        input: &mut Input<R>,
        mut row: &mut [u8],
    ) -> Result<(), Fault> {
        while !row.is_empty() {
            if self.left == 0 {
                (self.left, self.value) = match input.byte()? {
                    NO_OPERATION => continue,
                    code @ ..NO_OPERATION => (code + 1, None),
                    code => (code.wrapping_neg() + 1, Some(input.byte()?)),
                };
            }
            let run;
            (run, row) = row.split_at_mut(row.len().min(self.left.into()));
            self.left -= run.len() as u8;
            match self.value {
                Some(value) => run.fill(value),
                None => input.read(run)?,
            }
        }
        Ok(())
    }
}

/// No file can hold `bytes` bytes of rows in less than this.
pub fn fewest_bytes(bytes: u32) -> u32 {
    bytes / LONGEST_RUN * 2
}
