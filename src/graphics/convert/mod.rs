//! Changing pixels from one format to another.

mod fit;
mod histogram;
mod matcher;
mod repacker;
mod search;

pub(super) use repacker::Repacker;

use super::{Canvas, Palette, PixelFormat, Point, Rect, Rgb, SurfaceError};
use matcher::Matcher;

/// Pixels converted at a time, on the stack.
const BATCH_PIXELS: u16 = 128;

/// Room for a batch in any format.
type Batch = [u8; BATCH_PIXELS as usize * 4];

/// The tables with which [`Canvas::blit_converted`] turns one pixel format into another.
///
/// ```
/// use move2vid::prelude::*;
///
/// let mut photo = Surface::new(8, 8, PixelFormat::RGB888)?;
/// photo.clear(0xFF8000);
///
/// let palette = Palette::fit(&photo)?;
/// let mut screen = Surface::new(320, 200, PixelFormat::INDEXED8)?;
/// let converter = Converter::new(photo.format(), screen.format(), &palette)?;
/// screen.blit_converted(&photo, photo.bounds(), Point::ORIGIN, &converter);
///
/// let index = screen.pixel(Point::ORIGIN).unwrap();
/// assert_eq!(palette[index as usize], Rgb::new(255, 128, 0));
/// # Ok::<(), SurfaceError>(())
/// ```
pub struct Converter {
    from: PixelFormat,
    to: PixelFormat,
    /// Absent if the formats are equal. Before a matcher, it makes `XRGB8888`.
    repacker: Option<Repacker>,
    matcher: Option<Matcher>,
}

impl Converter {
    /// Prepares a conversion. `palette` belongs to whichever format is indexed, if only one is.
    ///
    /// Direct colour comes out as [`PixelFormat::unpack`] and [`PixelFormat::pack`] would give it.
    /// A colour that is in the palette becomes the first index that has it. Any other becomes the
    /// nearest entry, judged in general by the top five bits of each channel.
    ///
    /// # Errors
    /// If memory is short. Direct colour to indexed takes 85 KB, and the others at most 4 KB.
    pub fn new(
        from: PixelFormat,
        to: PixelFormat,
        palette: &Palette,
    ) -> Result<Self, SurfaceError> {
        let mut converter = Self { from, to, repacker: None, matcher: None };
        if from != to {
            let color = |pixel| {
                if from.is_indexed() {
                    palette[usize::from(pixel as u8)]
                } else {
                    from.unpack(pixel)
                }
            };
            let direct = if to.is_indexed() { PixelFormat::XRGB8888 } else { to };
            converter.repacker = Some(Repacker::new(from.bytes_per_pixel(), direct, &color)?);
            if to.is_indexed() {
                converter.matcher = Some(Matcher::new(from, palette)?);
            }
        }
        Ok(converter)
    }
}

impl Canvas {
    /// Copies `part` of `source` through `converter`, with the part's top left corner at `to`.
    ///
    /// # Panics
    /// If the converter was made for other formats than those of `source` and this canvas.
    #[track_caller]
    pub fn blit_converted(
        &mut self,
        source: &Canvas,
        part: Rect,
        to: Point,
        converter: &Converter,
    ) {
        let formats_agree = converter.from == source.format() && converter.to == self.format();
        assert!(formats_agree, "converter made for other pixel formats");
        let Some(repacker) = &converter.repacker else { return self.blit_part(source, part, to) };
        let Some((from, to)) = self.clip_blit(source, part, to) else { return };
        let (mut before, mut after): (Batch, Batch) = ([0; _], [0; _]);
        for row in 0..to.height {
            for done in (0..to.width).step_by(BATCH_PIXELS.into()) {
                let count = (to.width - done).min(BATCH_PIXELS);
                let pixels = &mut before[..converter.from.bytes_in(count)];
                source.read_row(Point::new((from.x + done).into(), (from.y + row).into()), pixels);
                repacker.repack(pixels, &mut after);
                let pixels = match &converter.matcher {
                    Some(matcher) => matcher.match_all(&after, &mut before[..count.into()]),
                    None => &after[..converter.to.bytes_in(count)],
                };
                self.write_row(Point::new((to.x + done).into(), (to.y + row).into()), pixels);
            }
        }
    }
}

/// The colour of an `XRGB8888` pixel, without the general shifts of `PixelFormat::unpack`.
#[inline(always)]
fn rgb_of(pixel: u32) -> Rgb {
    Rgb::new((pixel >> 16) as u8, (pixel >> 8) as u8, pixel as u8)
}

/// Scatters `XRGB8888` pixels over `0..1 << bits`.
#[inline(always)]
fn hash(pixel: u32, bits: u8) -> u16 {
    // 2³² divided by the golden ratio.
    (pixel.wrapping_mul(0x9E37_79B1) >> (32 - bits)) as u16
}
