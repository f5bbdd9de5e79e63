//! How often the mock was called.

use anyhow::{Context, Result};

/// Calls of INT 10h since the mock was installed or last printed them, failed ones included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// 4F01h.
    pub mode_info: u32,
    /// 4F02h.
    pub set_mode: u32,
    /// 4F05h, and the far function that does the same.
    pub window: u32,
    /// 4F07h.
    pub display_start: u32,
    /// 4F08h.
    pub dac_width: u32,
    /// 4F09h.
    pub palette: u32,
    /// 1012h.
    pub write_dac_block: u32,
    /// 1017h.
    pub read_dac_block: u32,
}

impl Counters {
    /// Reads the output of the mock's second or later run: lines such as `4F05=0000001A`.
    pub fn parse(output: &str) -> Result<Self> {
        let count = |function: &str| {
            output
                .lines()
                .find_map(|line| line.strip_prefix(function)?.strip_prefix('='))
                .and_then(|digits| u32::from_str_radix(digits, 16).ok())
                .with_context(|| format!("no count of {function}h in {output:?}"))
        };
        Ok(Self {
            mode_info: count("4F01")?,
            set_mode: count("4F02")?,
            window: count("4F05")?,
            display_start: count("4F07")?,
            dac_width: count("4F08")?,
            palette: count("4F09")?,
            write_dac_block: count("1012")?,
            read_dac_block: count("1017")?,
        })
    }
}
