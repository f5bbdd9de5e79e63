//! The palette, as programs use it.

use super::{DacWidth, Video, vga};
use crate::graphics::{Color, Palette, Rgb};

/// Colours always run from 0 to 255; a 6-bit DAC shows the top six bits of each channel. A
/// direct-colour mode has no palette, but `Video` still keeps one for [`Video::indexed_color`].
/// That one starts black; a 256-colour mode starts with the BIOS's colours.
impl Video {
    /// Sets one palette entry, between two scan lines.
    pub fn set_color(&mut self, index: u8, color: Rgb) {
        let wait: fn() = if self.display.vga_compatible { vga::wait_for_blank } else { || () };
        self.dac.write_after(index, &[color], &wait);
    }

    /// Waits for retrace, and sets the entries from `first` on. Any past entry 255 are dropped.
    pub fn set_colors(&mut self, first: u8, colors: &[Rgb]) {
        self.dac.write_after(first, colors, &|| self.display.wait(self.shown));
    }

    /// Like [`set_colors`](Self::set_colors), but in the retrace that the next
    /// [`present`](Self::present) or [`wait_for_retrace`](Self::wait_for_retrace) waits for
    /// anyway. Fades and cycling then cost no frame, and colours arrive with their picture.
    pub fn queue_colors(&mut self, first: u8, colors: &[Rgb]) {
        self.dac.queue(first, colors);
    }

    /// Reads one palette entry from the card.
    pub fn read_color(&self, index: u8) -> Rgb {
        let mut color = [Rgb::BLACK];
        self.dac.read(index, &mut color);
        color[0]
    }

    /// Reads the entries from `first` on from the card, as far as entry 255.
    pub fn read_colors(&self, first: u8, colors: &mut [Rgb]) {
        self.dac.read(first, colors);
    }

    /// The palette as it was set or queued, at full precision and without asking the card.
    pub fn palette(&self) -> &Palette {
        &self.dac.palette
    }

    /// The precision that the palette has.
    pub fn dac_width(&self) -> DacWidth {
        self.dac.width
    }

    /// The pixel that comes closest to `color` in this mode. In a 256-colour mode that takes a
    /// search of the palette, so keep the answer.
    pub fn color(&self, color: Rgb) -> Color {
        match self.format() {
            format if format.is_indexed() => self.palette().nearest(color).into(),
            format => format.pack(color),
        }
    }

    /// The pixel that shows palette entry `index`, at any depth. With this, drawing code that
    /// thinks in palette entries runs in direct-colour modes too.
    #[inline]
    pub fn indexed_color(&self, index: u8) -> Color {
        match self.format() {
            format if format.is_indexed() => index.into(),
            format => format.pack(self.palette()[usize::from(index)]),
        }
    }
}
