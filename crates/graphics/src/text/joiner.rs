//! Joining the pieces of formatted text. Starting to draw one costs as much as three characters do.

use core::convert::Infallible;

use ufmt::uWrite;

/// A row of the smallest screen.
const MOST_BYTES: usize = 40;

/// Holds short pieces of text back, and passes them to a writer together.
#[derive(Debug)]
pub struct Joiner<'w, W> {
    writer: &'w mut W,
    held: heapless::String<MOST_BYTES>,
}

impl<'w, W: uWrite<Error = Infallible>> Joiner<'w, W> {
    /// Makes what `draw_text!` writes to. It must be flushed at the end.
    #[inline(always)]
    pub fn new(writer: &'w mut W) -> Self {
        Self { writer, held: heapless::String::new() }
    }

    /// Writes what has been held back.
    #[inline(never)]
    pub fn flush(&mut self) {
        let Ok(()) = self.writer.write_str(&self.held);
        self.held.clear();
    }
}

impl<W: uWrite<Error = Infallible>> uWrite for Joiner<'_, W> {
    type Error = Infallible;

    #[inline(never)]
    fn write_str(&mut self, text: &str) -> Result<(), Infallible> {
        if self.held.push_str(text).is_err() {
            self.flush();
            return self.writer.write_str(text);
        }
        Ok(())
    }
}
