//! Where programs print.

use core::{convert::Infallible, fmt};

/// Standard output on DOS, and a string on the host.
pub struct Output<'a>(&'a mut dyn FnMut(&str));

impl<'a> Output<'a> {
    /// Hands everything that is printed to `sink`.
    pub fn new(sink: &'a mut dyn FnMut(&str)) -> Self {
        Self(sink)
    }

    /// Prints text.
    pub fn text(&mut self, text: &str) {
        (self.0)(text);
    }

    /// Prints four hexadecimal digits and a line end, with very little code.
    pub fn hex_line(&mut self, number: u16) {
        for shift in [12, 8, 4, 0] {
            let digit = usize::from(number >> shift & 15);
            self.text("0123456789abcdef".get(digit..digit + 1).unwrap_or_default());
        }
        self.text("\n");
    }
}

impl fmt::Write for Output<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.text(text);
        Ok(())
    }
}

impl ufmt::uWrite for Output<'_> {
    type Error = Infallible;

    fn write_str(&mut self, text: &str) -> Result<(), Infallible> {
        self.text(text);
        Ok(())
    }
}

/// Prints a line with `core::fmt`.
#[macro_export]
macro_rules! say {
    ($out:expr, $($arguments:tt)*) => {{
        use core::fmt::Write;
        writeln!($out, $($arguments)*).unwrap()
    }};
}
