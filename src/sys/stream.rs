//! Text on its way to a DOS handle.

use core::convert::Infallible;
use core::fmt;

use super::{charset, dos};

pub const STANDARD_OUTPUT: u16 = 1;
pub const STANDARD_ERROR: u16 = 2;

/// Turns Rust text into DOS text, and saves up the bytes, since each write costs a mode switch.
#[derive(Debug)]
pub struct Stream {
    handle: u16,
    waiting: heapless::Vec<u8, 128>,
    failure: Option<dos::ErrorCode>,
}

impl Stream {
    pub(crate) fn new(handle: u16) -> Self {
        Self { handle, waiting: heapless::Vec::new(), failure: None }
    }

    /// Writes what is waiting, and gives the first failure so far.
    pub(crate) fn flush(&mut self) -> Result<(), dos::ErrorCode> {
        let mut rest = self.waiting.as_slice();
        while !rest.is_empty() && self.failure.is_none() {
            match dos::write(self.handle, rest) {
                Ok(count) => rest = rest.get(count..).unwrap_or_default(),
                Err(code) => self.failure = Some(code),
            }
        }
        self.waiting.clear();
        self.failure.map_or(Ok(()), Err)
    }

    pub(crate) fn put(&mut self, text: &str) {
        text.chars().for_each(|character| self.put_char(character));
    }

    fn put_char(&mut self, character: char) {
        if character == '\n' {
            self.put_byte(b'\r');
        }
        // DOS takes Ctrl-Z for the end of the text, and would write nothing after it.
        if character != '\x1A' {
            self.put_byte(charset::encode(character).unwrap_or(b'?'));
        }
    }

    pub(crate) fn put_byte(&mut self, byte: u8) {
        while self.waiting.push(byte).is_err() {
            // The owner's last flush reports any failure.
            let _ = self.flush();
        }
    }
}

impl ufmt::uWrite for Stream {
    type Error = Infallible;

    fn write_str(&mut self, text: &str) -> Result<(), Infallible> {
        self.put(text);
        Ok(())
    }
}

impl fmt::Write for Stream {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.put(text);
        Ok(())
    }

    // The provided method would link a UTF-8 encoder.
    fn write_char(&mut self, character: char) -> fmt::Result {
        self.put_char(character);
        Ok(())
    }
}
