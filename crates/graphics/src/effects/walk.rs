//! Which source pixel each pixel of the target shows, along one axis of a scaled blit.

/// The source's coordinate for each pixel along one axis, in exact fractions.
#[derive(Clone, Copy)]
pub struct SourceWalk {
    /// The next column or row. Sums wrap round.
    pub place: u16,
    /// 1, or -1 in a flip.
    pub direction: u16,
    /// A step's whole part, with the direction.
    pub stride: u16,
    /// A step's fraction, and how much more can be added without making a whole, over
    /// `denominator`.
    pub fraction: u32,
    pub lacking: u32,
    pub denominator: u32,
}

impl SourceWalk {
    /// Fills `places` with the next coordinates.
    #[inline(never)]
    pub fn fill(&mut self, places: &mut [u16]) {
        let Self { mut place, direction, stride, fraction, mut lacking, denominator } = *self;
        if fraction == 0 {
            for entry in places {
                (*entry, place) = (place, place.wrapping_add(stride));
            }
        } else {
            for entry in places {
                (*entry, place) = (place, place.wrapping_add(stride));
                let borrows;
                (lacking, borrows) = lacking.overflowing_sub(fraction);
                if borrows {
                    crate::cpu::keep_jump();
                    (place, lacking) =
                        (place.wrapping_add(direction), lacking.wrapping_add(denominator));
                }
            }
        }
        (self.place, self.lacking) = (place, lacking);
    }
}

/// One axis of a blit, as starts and lengths. Pixel `i` of the target shows pixel
/// (`i` × length + length / 2) / scaled of the flipped part, which is the one under its centre.
pub struct ScaledAxis {
    pub part: (i32, i32),
    pub readable: (u16, u16),
    pub to: (i32, i32),
    pub writable: (u16, u16),
    pub is_flipped: bool,
}

/// The first pixel of the target's view that gets one from the source, how many do, and the walk
/// from there, in the source's view.
pub type Clipped = (u16, u16, SourceWalk);

impl ScaledAxis {
    /// Clips in words, which serve unless the part overhangs the source or the numbers are huge.
    #[inline(always)]
    pub fn clip(self) -> Option<Clipped> {
        let (start, length, scaled) = (self.part.0 as u16, self.part.1 as u16, self.to.1 as u16);
        let is_plain = (self.part.0 | self.part.1 | self.to.1 | self.to.0.wrapping_add(0x4000))
            as u32
            <= 0x7FFF
            && crate::cpu::fits(start.wrapping_sub(self.readable.0), length, self.readable.1);
        if !is_plain {
            return Self { ..self }.clip_anything();
        }
        // With this bias, no coordinate is negative.
        let (to, left) = ((self.to.0 as u16).wrapping_add(0x4000), self.writable.0 + 0x4000);
        let (first, end) = (to.max(left), (to + scaled).min(left + self.writable.1));
        if first >= end {
            return None;
        }
        let (pixel, remainder) = match first - to {
            0 => (length / 2 / scaled, length / 2 % scaled),
            skipped => {
                let numerator = u32::from(skipped) * u32::from(length) + u32::from(length / 2);
                ((numerator / u32::from(scaled)) as u16, (numerator % u32::from(scaled)) as u16)
            }
        };
        let walk = self.walk(pixel, remainder.into(), length / scaled, (length % scaled).into());
        Some((first - 0x4000, end - first, walk))
    }

    #[cold]
    #[inline(never)]
    fn clip_anything(&self) -> Option<Clipped> {
        let (length, scaled) = (i64::from(self.part.1), i64::from(self.to.1));
        let within = |(first, room): (u16, u16), start: i32| {
            let first = i64::from(first) - i64::from(start);
            (first, first + i64::from(room))
        };
        let (low, high) = within(self.readable, self.part.0);
        let (low, high) = if self.is_flipped { (length - high, length - low) } else { (low, high) };
        let first_showing = |pixel: i64| {
            let twice = 2 * scaled * pixel.clamp(0, length) + length - 1;
            (twice as u64 / (2 * length) as u64) as i64
        };
        let (first, end) = within(self.writable, self.to.0);
        let (first, end) = (first.max(first_showing(low)), end.min(first_showing(high)));
        if first >= end {
            return None;
        }
        let numerator = (first * length + length / 2) as u64;
        let (length, scaled) = (self.part.1 as u32, self.to.1 as u32);
        let pixel = (numerator / u64::from(scaled)) as u32;
        let remainder = (numerator as u32).wrapping_sub(pixel.wrapping_mul(scaled));
        let walk = self.walk(pixel as u16, remainder, (length / scaled) as u16, length % scaled);
        Some(((self.to.0 as u16).wrapping_add(first as u16), (end - first) as u16, walk))
    }

    /// The walk from `remainder` into `pixel` of the flipped part, by steps of `whole` and
    /// `fraction`.
    #[inline(always)]
    fn walk(&self, pixel: u16, remainder: u32, whole: u16, fraction: u32) -> SourceWalk {
        let (start, denominator) = (self.part.0 as u16, self.to.1 as u32);
        let (place, direction, stride) = if self.is_flipped {
            let end = start.wrapping_add(self.part.1 as u16);
            (end.wrapping_add(!pixel), u16::MAX, whole.wrapping_neg())
        } else {
            (start.wrapping_add(pixel), 1, whole)
        };
        SourceWalk {
            place,
            direction,
            stride,
            fraction,
            lacking: denominator - 1 - remainder,
            denominator,
        }
    }
}
