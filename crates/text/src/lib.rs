//! Compact formatting and the PC's character set. Programs reach both through the `move2vid` crate.
//!
//! The macros take the syntax of `core::fmt`. They print integers and text with `ufmt`, which is a
//! fraction of the size, and link `core::fmt` only for a placeholder that needs it.
#![no_std]
#![warn(missing_debug_implementations)]

extern crate alloc;

pub mod code_page;
#[doc(hidden)]
pub mod for_macros;
#[doc(hidden)]
pub mod made;
mod padding;

use alloc::string::String;
use core::{convert::Infallible, fmt};

/// Formats into a new `String`, with the syntax of `core::fmt`.
///
/// Integers and text need little code, also with a width. A float, a precision or a type that has
/// only `core::fmt`'s traits links `core::fmt`.
///
/// ```
/// # use move2vid::format;
/// let (name, score) = ("ADA", 120);
/// assert_eq!(format!("{name:>5} {score:05}"), "  ADA 00120");
/// assert_eq!(format!("{}.PCX", String::from("SKY")), "SKY.PCX");
/// ```
///
/// A type that no formatting trait covers is an error at compile time.
///
/// ```compile_fail,E0277
/// move2vid::format!("{:5}", ());
/// ```
#[macro_export]
macro_rules! format {
    ($($arguments:tt)*) => {{
        let mut text = $crate::Text::default();
        let Ok(()) = $crate::write_formatted!(&mut text, "", $($arguments)*);
        text.0
    }};
}

/// Writes formatted text and then `$ending` to a `ufmt::uWrite`, and returns the writer's `Result`.
#[doc(hidden)]
#[macro_export]
macro_rules! write_formatted {
    ($writer:expr, $ending:literal, $($arguments:tt)*) => {
        $crate::for_macros::expand_format!($crate $writer $ending $($arguments)*)
    };
}

/// Formats with `core::fmt` alone, and makes a value that `{}` prints in any of the formatting
/// macros and in `ufmt::uwrite!`. Only programs that use it link `core::fmt`.
///
/// ```
/// # use move2vid::{fmt, format};
/// assert_eq!(format!("{} fps", fmt!(concat!("{:5", ".1}"), 59.94)), " 59.9 fps");
/// ```
#[macro_export]
macro_rules! fmt {
    ($($arguments:tt)*) => {
        $crate::CoreFormat(::core::format_args!($($arguments)*))
    };
}

/// What [`fmt!`] returns: `core::fmt`'s arguments, as a value that `ufmt` can print.
#[derive(Debug)]
pub struct CoreFormat<'a>(pub fmt::Arguments<'a>);

impl ufmt::uDisplay for CoreFormat<'_> {
    fn fmt<W: ufmt::uWrite + ?Sized>(
        &self,
        out: &mut ufmt::Formatter<'_, W>,
    ) -> Result<(), W::Error> {
        struct Relay<F>(F);
        impl<F: FnMut(&str) -> fmt::Result> fmt::Write for Relay<F> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                self.0(text)
            }
        }
        let mut result = Ok(());
        let relay = |text: &str| {
            out.write_str(text).map_err(|error| result = Err(error)).or(Err(fmt::Error))
        };
        // The writer's own error is the one worth having.
        let _ = fmt::write(&mut Relay(relay), self.0);
        result
    }
}

/// A `String` that `ufmt` can write to.
#[derive(Debug, Default)]
pub struct Text(pub String);

impl ufmt::uWrite for Text {
    type Error = Infallible;

    fn write_str(&mut self, text: &str) -> Result<(), Infallible> {
        self.0.push_str(text);
        Ok(())
    }
}

/// Lets `ufmt` write to a `core::fmt` formatter.
pub struct ToFormatter<'a, 'b>(pub &'a mut fmt::Formatter<'b>);

impl fmt::Debug for ToFormatter<'_, '_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("ToFormatter").finish_non_exhaustive()
    }
}

impl ufmt::uWrite for ToFormatter<'_, '_> {
    type Error = fmt::Error;

    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.write_str(text)
    }
}

/// Implements `uDisplay` with the given body, and `core::fmt::Display` with the same words.
#[macro_export]
macro_rules! display {
    ($type:ty, |$value:ident, $out:ident| $body:expr) => {
        impl ufmt::uDisplay for $type {
            fn fmt<W>(
                &self,
                $out: &mut ufmt::Formatter<'_, W>,
            ) -> core::result::Result<(), W::Error>
            where
                W: ufmt::uWrite + ?Sized,
            {
                let $value = self;
                $body
            }
        }

        impl core::fmt::Display for $type {
            fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                ufmt::uwrite!(&mut $crate::ToFormatter(out), "{}", self)
            }
        }
    };
}
