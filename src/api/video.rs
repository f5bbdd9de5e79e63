//! Opening the display.

use super::Result;
use crate::video::{Mode, Route, Setup, Video, VideoError};

impl Video {
    /// Sets a [`Mode`] by the fastest route that has it, or as a [`Setup`] says. The screen and
    /// the offscreen buffer start as colour 0.
    ///
    /// # Errors
    /// If the card lacks the mode, memory is short, or another `Video` is open.
    #[inline(always)]
    pub fn open(setup: impl Into<Setup>) -> Result<Self> {
        Self::open_setup(&setup.into().noted())
    }

    fn open_setup(setup: &Setup) -> Result<Self> {
        Ok(Self::take_display(setup)?)
    }

    /// Sets the most colourful 320x200 mode that the machine has: 256 colours on a VGA or MCGA, 16
    /// on a PCjr, Tandy or EGA, and 4 on a CGA.
    ///
    /// # Errors
    /// If there is no colour card, memory is short, or another `Video` is open.
    pub fn open_best() -> Result<Self> {
        const BEST_FIRST: &[Setup] = &[
            Setup::via(Mode::new(320, 200, 8), Route::STANDARD),
            Setup::new(Mode::new(320, 200, 4)),
            Setup::via(Mode::new(320, 200, 2), Route::CGA),
        ];
        Self::open_first(BEST_FIRST)
    }

    /// Sets a mode of `width` by `height` pixels with a 256-colour buffer. If the card has that size
    /// only in direct colour, this takes such a mode with [`Setup::indexed_buffer`].
    ///
    /// # Errors
    /// If the card has no mode of that size, memory is short, or another `Video` is open. The error
    /// is about the 8-bit mode.
    pub fn open_indexed(width: u16, height: u16) -> Result<Self> {
        let setup = |bits| Setup::among(Mode::new(width, height, bits), Route::having(8));
        let direct = [32, 24, 16, 15].map(|bits| setup(bits).indexed_buffer());
        Self::open(setup(8)).or_else(|error| Self::open_first(&direct).or(Err(error)))
    }

    /// Sets the first of `choices` that the machine has, and has the memory for.
    ///
    /// # Errors
    /// If none works. The error is about the last choice.
    pub fn open_first(choices: &[Setup]) -> Result<Self> {
        let nothing = VideoError::NoSuchMode { mode: Mode::new(0, 0, 0), route: None };
        let mut result = Err(nothing.into());
        for setup in choices {
            result = result.or_else(|_| Self::take_display(&setup.noted()));
        }
        Ok(result?)
    }

    /// Changes to another mode without passing through the text screen. The old buffer is freed
    /// first, and the palette starts afresh.
    ///
    /// # Errors
    /// If the card lacks the mode, or memory is short. The user's text screen is then back.
    #[inline(always)]
    pub fn set_mode(self, setup: impl Into<Setup>) -> Result<Self> {
        Ok(self.change_mode(&setup.into().noted())?)
    }

    /// Starts the count of [`missed_frames`](Self::missed_frames). The call takes eight refreshes,
    /// in which it measures the monitor's rate.
    ///
    /// # Errors
    /// If the timer's IRQ cannot be hooked.
    pub fn count_missed_frames(&mut self) -> Result<()> {
        #[cfg(feature = "frame-budget")]
        crate::video::mark_budget();
        Ok(self.start_pace()?)
    }

    /// Marks the screen's top left corner on each frame: yellow if the frame was in time, and red
    /// if it was late.
    ///
    /// With one page, in time means that [`present`](Self::present) had moved everything before
    /// the beam drew the first line. With more, it means that the frame before missed no retrace.
    /// The nearest colours are taken from the palette as it is now.
    ///
    /// # Errors
    /// If the timer's IRQ cannot be hooked.
    pub fn show_marker(&mut self) -> Result<()> {
        Ok(self.start_marker()?)
    }
}
