//! Bitmap fonts, and text in them.

mod color_font;
mod error;
mod font;
mod joiner;
mod layout;
mod spacing;
mod writer;

pub use color_font::ColorFont;
pub use error::FontError;
pub use font::Font;
pub use joiner::Joiner;
pub use layout::{Align, TextBox, TextLines, TextMetrics};
pub use writer::{TextStyle, TextWriter};
