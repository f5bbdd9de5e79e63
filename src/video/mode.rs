//! The name of a graphics mode.

use core::str::FromStr;

use ufmt::uwrite;

use super::VideoError;
use move2vid_text::display;

/// A size and a depth, written as in `640x480x8`.
///
/// ```
/// # use move2vid::video::Mode;
/// assert_eq!("640X480x8".parse(), Ok(Mode::new(640, 480, 8)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Mode {
    /// The width in pixels.
    pub width: u16,
    /// The height in pixels.
    pub height: u16,
    /// Bits per pixel: 1, 2, 4 or 8 with a palette, or 15, 16, 24 or 32 for direct colour.
    pub bits: u8,
}

impl Mode {
    /// The mode of that size and depth.
    #[inline]
    pub const fn new(width: u16, height: u16, bits: u8) -> Self {
        Self { width, height, bits }
    }
}

display!(Mode, |mode, out| uwrite!(out, "{}x{}x{}", mode.width, mode.height, mode.bits));

impl FromStr for Mode {
    type Err = VideoError;

    fn from_str(text: &str) -> Result<Self, VideoError> {
        let mut numbers = text.split(['x', 'X']).map(|number| number.parse::<u16>().ok());
        match [numbers.next(), numbers.next(), numbers.next(), numbers.next()] {
            [Some(Some(width)), Some(Some(height)), Some(Some(bits @ ..=255)), None] => {
                Ok(Self::new(width, height, bits as u8))
            }
            _ => Err(VideoError::BadModeName),
        }
    }
}
