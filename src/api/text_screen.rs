//! Opening the display in a text mode.

use super::Result;
use crate::video::TextScreen;

impl TextScreen {
    /// Sets the text mode of that many columns and rows. The screen starts blank, with no cursor.
    ///
    /// | Size | Cards |
    /// |---|---|
    /// | 80x25, 40x25 | Any colour card |
    /// | 80x43 | A VGA, or an EGA with its enhanced monitor |
    /// | 80x50 | A VGA |
    ///
    /// # Errors
    /// If the card lacks the mode, memory is short, or a `Video` or another `TextScreen` is open.
    pub fn open(columns: u8, rows: u8) -> Result<Self> {
        Ok(Self::take_display(columns, rows)?)
    }
}
