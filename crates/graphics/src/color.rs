//! Colours, as the eye sees them and as a surface stores them.

/// A pixel's value: a palette index, or channels packed by
/// [`PixelFormat::pack`](super::PixelFormat::pack). Bits that a pixel has no room for are ignored.
pub type Color = u32;

/// A colour with channels from 0 to 255, whatever the hardware's precision.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rgb {
    /// The level of red, from 0 to 255.
    pub r: u8,
    /// The level of green, from 0 to 255.
    pub g: u8,
    /// The level of blue, from 0 to 255.
    pub b: u8,
}

impl Rgb {
    /// Black: every channel is 0.
    pub const BLACK: Self = Self::new(0, 0, 0);
    /// White: every channel is 255.
    pub const WHITE: Self = Self::new(255, 255, 255);

    /// A colour from channels of 0 to 255.
    pub const fn new(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b }
    }

    /// A colour from the VGA's channels of 0 to 63. Higher bits are ignored, as the VGA does.
    ///
    /// ```
    /// # use move2vid::graphics::Rgb;
    /// assert_eq!(Rgb::from_vga(63, 0, 32), Rgb::new(255, 0, 130));
    /// ```
    pub const fn from_vga(r: u8, g: u8, b: u8) -> Self {
        Self::new(widen(r, 6), widen(g, 6), widen(b, 6))
    }

    /// Red, green and blue as the VGA's palette takes them, from 0 to 63.
    pub const fn to_vga(self) -> [u8; 3] {
        [self.r >> 2, self.g >> 2, self.b >> 2]
    }

    /// Mixes this colour with `other`. An `amount` of 0 gives this colour, and 255 gives `other`.
    ///
    /// ```
    /// # use move2vid::graphics::Rgb;
    /// assert_eq!(Rgb::new(200, 0, 0).blend(Rgb::new(0, 0, 100), 51), Rgb::new(160, 0, 20));
    /// ```
    #[inline]
    #[must_use]
    pub const fn blend(self, other: Self, amount: u8) -> Self {
        let Self { r, g, b } = self;
        Self::new(mix(r, other.r, amount), mix(g, other.g, amount), mix(b, other.b, amount))
    }

    /// This colour at a `brightness` from 0, which is black, to 255, which leaves it as it is.
    ///
    /// ```
    /// # use move2vid::graphics::Rgb;
    /// assert_eq!(Rgb::new(255, 100, 0).scale(128), Rgb::new(128, 50, 0));
    /// ```
    #[must_use]
    pub const fn scale(self, brightness: u8) -> Self {
        Self::BLACK.blend(self, brightness)
    }

    /// Finds the nearest of up to 256 `colors`, comparing at the VGA's six bits a channel. Returns
    /// its index, which is the lowest in a tie, and the squared distance in six-bit levels.
    #[inline(never)]
    pub fn nearest_on_vga(self, colors: &[Self]) -> (u8, u16) {
        let squared = |a: u8, b: u8| u16::from((a >> 2).abs_diff(b >> 2)).pow(2);
        let mut best = (0, u16::MAX);
        for (index, color) in colors.iter().enumerate() {
            let distance =
                squared(color.r, self.r) + squared(color.g, self.g) + squared(color.b, self.b);
            if distance < best.1 {
                best = (index as u8, distance);
            }
        }
        best
    }
}

/// The level nearest to `amount` 255ths of the way.
#[inline]
pub(crate) const fn mix(from: u8, to: u8, amount: u8) -> u8 {
    let sum = from as u16 * (255 - amount) as u16 + to as u16 * amount as u16 + 128;
    // This divides by 255 exactly.
    ((sum + (sum >> 8)) >> 8) as u8
}

/// [`mix`] for three channels, and for many colours with the same `to` and `amount`.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Mix {
    weight: u32,
    sums: [u32; 3],
}

impl Mix {
    #[inline]
    pub fn new([a, b, c]: [u8; 3], amount: u8) -> Self {
        // Multiplying by 257 and dropping 16 bits divides by 255 as `mix` does.
        let sum = |to: u8| (u32::from(to) * u32::from(amount) + 128) * 257;
        Self { weight: u32::from(255 - amount) * 257, sums: [sum(a), sum(b), sum(c)] }
    }

    /// The mixed levels in bits 16 to 23, above fractions that mean nothing.
    #[inline(always)]
    pub fn scaled(&self, from: [u8; 3]) -> [u32; 3] {
        let level = |at: usize| u32::from(from[at]) * self.weight + self.sums[at];
        [level(0), level(1), level(2)]
    }
}

/// Stretches the low `bits` bits (1 to 8) of `value` over 0 to 255 by repeating them.
pub(crate) const fn widen(value: u8, bits: u8) -> u8 {
    let mut wide = value << (8 - bits);
    let mut filled = bits;
    while filled < 8 {
        wide |= wide >> filled;
        filled *= 2;
    }
    wide
}
