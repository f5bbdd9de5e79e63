//! How a pixel is laid out in memory.

use super::color::{Color, Rgb, widen};

/// Where one of red, green and blue lies in a direct-colour pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Channel {
    /// The number of bits in the channel.
    pub bits: u8,
    /// The position of the channel's lowest bit in the pixel, counted from bit 0.
    pub shift: u8,
}

impl Channel {
    const NONE: Self = Self::new(0, 0);

    /// A channel of `bits` bits, starting at bit `shift`.
    pub const fn new(bits: u8, shift: u8) -> Self {
        Self { bits, shift }
    }

    /// The bits of a pixel that it takes, if it fits a pixel of `pixel_bits`.
    const fn mask(self, pixel_bits: u8) -> Option<u32> {
        if self.bits == 0 || self.bits > 16 || self.shift > pixel_bits - self.bits {
            return None;
        }
        Some(((1 << self.bits) - 1) << self.shift)
    }

    /// The value of this channel's bits in a pixel of the given `level`.
    #[inline]
    pub(crate) const fn pack(self, level: u8) -> Color {
        (level as u32 * 0x101) >> (16 - self.bits) << self.shift
    }

    /// This channel's level in `pixel`, from 0 to 255.
    #[inline]
    pub(crate) const fn unpack(self, pixel: Color) -> u8 {
        match self.bits {
            0 => 0,
            bits @ 1..=8 => widen((pixel >> self.shift) as u8, bits),
            bits => (pixel >> (self.shift + bits - 8)) as u8,
        }
    }
}

/// Whether the program has ever had the planar format. In one that cannot, the optimiser finds
/// that this never changes, and leaves out all the code for bit planes.
static mut HAS_PLANAR: bool = cfg!(not(target_os = "dos"));

/// Whether any format or canvas can be planar.
#[inline(always)]
pub(crate) fn has_planar() -> bool {
    // SAFETY: it is written only under DOS, which has one thread.
    unsafe { HAS_PLANAR }
}

/// The size of a pixel and the meaning of its bits. Large pixels are stored lowest byte first,
/// and small ones share a byte, the leftmost in its highest bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct PixelFormat {
    pub(crate) storage_bits: u8,
    channels: [Channel; 3],
}

impl PixelFormat {
    /// One bit: an index into a palette of 2 colours.
    pub const INDEXED1: Self = Self::indexed(1);
    /// Two bits: an index into a palette of 4 colours.
    pub const INDEXED2: Self = Self::indexed(2);
    /// Four bits: an index into a palette of 16 colours.
    pub const INDEXED4: Self = Self::indexed(4);
    /// One byte: an index into a palette of 256 colours.
    pub const INDEXED8: Self = Self::indexed(8);
    /// Two bytes: 5 bits each of red, green and blue.
    pub const RGB555: Self = Self::blue_lowest(2, 5, 5);
    /// Two bytes: 5 bits of red, 6 of green and 5 of blue.
    pub const RGB565: Self = Self::blue_lowest(2, 5, 6);
    /// Three bytes: blue, green, red.
    pub const RGB888: Self = Self::blue_lowest(3, 8, 8);
    /// Four bytes: blue, green, red and one unused.
    pub const XRGB8888: Self = Self::blue_lowest(4, 8, 8);

    /// Four bits, as in [`INDEXED4`](Self::INDEXED4), but surfaces keep them in four bit planes,
    /// as an EGA does. It is the format of the planar route on the 8086.
    ///
    /// The two formats mix freely: wherever a call needs two things of one format, either will do.
    /// Copies between the same two are several times as fast, though.
    ///
    /// ```
    /// # use move2vid::prelude::*;
    /// let mut planes = Surface::new(64, 48, PixelFormat::planar())?;
    /// let packed = Surface::wrap_read_only(&[0x12], 2, 1, 1, PixelFormat::INDEXED4)?;
    /// planes.blit(&packed, Point::new(7, 0));
    /// assert_eq!(planes.pixel(Point::new(8, 0)), Some(2));
    /// # Ok::<(), SurfaceError>(())
    /// ```
    // This is a function so that only the programs that call it link the code for bit planes.
    #[inline]
    pub fn planar() -> Self {
        #[cfg(target_os = "dos")]
        // SAFETY: DOS has one thread, and no reference to the static is ever made.
        unsafe {
            HAS_PLANAR = true
        };
        // A channel with no bits has no other use for its shift.
        Self { storage_bits: 4, channels: [Channel::new(0, 1), Channel::NONE, Channel::NONE] }
    }

    /// Whether this is the [`planar`](Self::planar) format.
    #[inline(always)]
    pub fn is_planar(self) -> bool {
        has_planar() && self.storage_bits == 4 && self.channels[0].shift != 0
    }

    /// The format with the same pixels that is not planar: [`INDEXED4`](Self::INDEXED4) for the
    /// [`planar`](Self::planar) one, and otherwise this one.
    #[must_use]
    #[inline(always)]
    pub fn packed(self) -> Self {
        if self.is_planar() { Self::INDEXED4 } else { self }
    }

    const fn indexed(storage_bits: u8) -> Self {
        Self { storage_bits, channels: [Channel::NONE; 3] }
    }

    const fn blue_lowest(bytes: u8, bits: u8, green_bits: u8) -> Self {
        let red = Channel::new(bits, bits + green_bits);
        let channels = [red, Channel::new(green_bits, bits), Channel::new(bits, 0)];
        Self { storage_bits: bytes * 8, channels }
    }

    /// A direct-colour format of 2 to 4 `bytes`. Gives `None` unless the channels have 1 to 16
    /// bits each, fit the pixel and do not overlap.
    pub fn direct(bytes: u8, red: Channel, green: Channel, blue: Channel) -> Option<Self> {
        if !(2..=4).contains(&bytes) {
            return None;
        }
        let channels = [red, green, blue];
        let mut taken = 0;
        for channel in channels {
            taken |= channel.mask(bytes * 8).filter(|mask| mask & taken == 0)?;
        }
        Some(Self { storage_bits: bytes * 8, channels })
    }

    /// The bytes that one pixel takes in the slices of
    /// [`Canvas::write_row`](super::Canvas::write_row) and [`read_row`](super::Canvas::read_row): 1
    /// for every indexed format, and 2 to 4 for direct colour.
    #[inline]
    pub const fn bytes_per_pixel(self) -> u8 {
        self.storage_bits.div_ceil(8)
    }

    /// The colour depth in bits per pixel, as a video mode names it: 1, 2, 4, 8, 15, 16, 24 or 32.
    pub const fn bits(self) -> u8 {
        let [red, green, blue] = self.channels;
        if self.storage_bits == 16 && red.bits + green.bits + blue.bits == 15 {
            15
        } else {
            self.storage_bits
        }
    }

    /// Whether pixels are palette indices.
    #[inline]
    pub const fn is_indexed(self) -> bool {
        self.storage_bits <= 8
    }

    /// How many palette entries a pixel can name: 2, 4, 16 or 256, and 256 in direct colour too.
    pub const fn palette_size(self) -> usize {
        if self.is_indexed() { 1 << self.storage_bits } else { 256 }
    }

    /// Where red, green and blue lie in a pixel, in that order. In an indexed format they have no
    /// bits.
    pub const fn channels(self) -> [Channel; 3] {
        self.channels
    }

    /// Packs `color` into a direct-colour pixel. An indexed format returns 0: use
    /// [`Palette::nearest`](super::Palette::nearest) to find an index.
    ///
    /// ```
    /// # use move2vid::graphics::{PixelFormat, Rgb};
    /// assert_eq!(PixelFormat::RGB565.pack(Rgb::new(255, 0, 255)), 0xF81F);
    /// ```
    #[inline]
    pub const fn pack(self, color: Rgb) -> Color {
        let [red, green, blue] = self.channels;
        red.pack(color.r) | green.pack(color.g) | blue.pack(color.b)
    }

    /// Unpacks a direct-colour pixel into its colour. An indexed format returns black.
    #[inline]
    pub const fn unpack(self, pixel: Color) -> Rgb {
        let [red, green, blue] = self.channels;
        Rgb::new(red.unpack(pixel), green.unpack(pixel), blue.unpack(pixel))
    }
}
