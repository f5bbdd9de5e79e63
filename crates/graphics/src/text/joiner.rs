//! Joining the pieces of formatted text. Starting to draw one costs as much as three characters do.

use core::convert::Infallible;

use super::TextWriter;

/// A row of the smallest screen.
const MOST_BYTES: usize = 40;

/// Holds short pieces of text back, and passes them to a writer together.
#[derive(Debug)]
pub struct Joiner<'w, 'a> {
    writer: &'w mut TextWriter<'a>,
    held: heapless::String<MOST_BYTES>,
}

impl<'a> TextWriter<'a> {
    /// What `draw_text!` writes to. It must be flushed at the end.
    #[doc(hidden)]
    #[inline(always)]
    pub fn joining_pieces(&mut self) -> Joiner<'_, 'a> {
        Joiner { writer: self, held: heapless::String::new() }
    }
}

impl Joiner<'_, '_> {
    /// Writes what has been held back.
    #[inline(never)]
    pub fn flush(&mut self) {
        self.writer.write(&self.held);
        self.held.clear();
    }
}

impl ufmt::uWrite for Joiner<'_, '_> {
    type Error = Infallible;

    #[inline(never)]
    fn write_str(&mut self, text: &str) -> Result<(), Infallible> {
        if self.held.push_str(text).is_err() {
            self.flush();
            self.writer.write(text);
        }
        Ok(())
    }
}
