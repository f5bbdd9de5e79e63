//! Changing pixels from one format to another.

mod finder;
mod fit;
mod histogram;
mod matcher;
mod reducer;
mod repacker;
mod search;
mod survey;

pub use finder::ColorFinder;
pub use fit::PaletteFitter;
pub use reducer::Dither;
pub(super) use repacker::Repacker;

use alloc::boxed::Box;

use super::{Canvas, Palette, PixelFormat, Point, Rect, Rgb, SurfaceError};
use crate::loops::Rows;
use crate::loops::blits::Blit;
use crate::loops::effects::CAN_MIX_CHANNELS;
use crate::store::Layout;
use matcher::Matcher;
use reducer::Reducer;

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
pub struct Converter(Box<Steps>);

/// On the heap, because it is large for an 8086 to move about.
struct Steps {
    from: PixelFormat,
    to: PixelFormat,
    /// Absent if pixels keep their values. For an indexed target, it makes `XRGB8888`.
    repacker: Option<Repacker>,
    matcher: Option<Matcher>,
    reducer: Option<Reducer>,
}

impl Steps {
    /// Whether one loop takes pixels all the way from the source's rows to the target's.
    fn has_loop(&self) -> bool {
        let needs_no_repacking = [PixelFormat::RGB888, PixelFormat::XRGB8888].contains(&self.from);
        CAN_MIX_CHANNELS
            && !self.from.is_small()
            && (!self.to.is_indexed() || self.matcher.is_some() && needs_no_repacking)
    }

    /// # Safety
    /// There must be [a loop](Self::has_loop), and both areas must lie within their rows.
    unsafe fn convert_area(&self, to: &Rows, from: &Rows, blit: &Blit) {
        // SAFETY: both areas lie within their rows, and each step was made for their formats.
        unsafe {
            match (&self.matcher, &self.repacker) {
                (Some(matcher), _) => matcher.match_area(to, from, blit),
                (None, Some(repacker)) => repacker.repack_area(to, from, blit),
                (None, None) => {}
            }
        }
    }
}

impl Converter {
    /// Prepares a conversion. `palette` belongs to whichever formats are indexed.
    ///
    /// Direct colour comes out as [`PixelFormat::unpack`] and [`PixelFormat::pack`] would give it,
    /// and indices stay as they are if the target has at least as many bits. Otherwise a colour
    /// that the target's entries have becomes the first of them that has it. Any other becomes the
    /// nearest entry, judged in general by the top five bits of each channel. Targets of under 8
    /// bits judge all colours by the top six.
    ///
    /// # Errors
    /// If memory is short. Direct colour to `INDEXED8` takes 85 KB, and the others at most 8 KB.
    #[inline(never)]
    pub fn new(
        from: PixelFormat,
        to: PixelFormat,
        palette: &Palette,
    ) -> Result<Self, SurfaceError> {
        let keeps_values =
            from.packed() == to.packed() || (to.is_indexed() && from.bits() < to.bits());
        if to.is_small() && !keeps_values {
            return Self::reducing(from, palette, to, palette, Dither::None);
        }
        let mut converter = Self::plain(from, to);
        if !keeps_values {
            converter.add_repacker(palette)?;
            if to.is_indexed() {
                converter.0.matcher = Some(Matcher::new(from, palette)?);
            }
        }
        Ok(converter)
    }

    /// Prepares a conversion to an indexed format whose first entries show `colors`. At most 16 of
    /// them are used. `palette` is the source's, if that is indexed.
    ///
    /// # Errors
    /// If 8 KB of memory cannot be had.
    ///
    /// # Panics
    /// If `to` is not indexed.
    #[inline(never)]
    pub fn reducing(
        from: PixelFormat,
        palette: &Palette,
        to: PixelFormat,
        colors: &[Rgb],
        dither: Dither,
    ) -> Result<Self, SurfaceError> {
        assert!(to.is_indexed(), "reducing to direct colour");
        let mut converter = Self::plain(from, to);
        converter.add_repacker(palette)?;
        let colors = &colors[..colors.len().min(to.palette_size())];
        converter.0.reducer = Some(Reducer::new(colors, dither)?);
        Ok(converter)
    }

    #[inline(never)]
    fn plain(from: PixelFormat, to: PixelFormat) -> Self {
        let (from, to) = (from.packed(), to.packed());
        Self(Box::new(Steps { from, to, repacker: None, matcher: None, reducer: None }))
    }

    #[inline(never)]
    fn add_repacker(&mut self, palette: &Palette) -> Result<(), SurfaceError> {
        let direct = if self.0.to.is_indexed() { PixelFormat::XRGB8888 } else { self.0.to };
        self.0.repacker = Some(Repacker::between(self.0.from, palette, direct)?);
        Ok(())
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
        let Steps { from: format, to: target, repacker, .. } = &*converter.0;
        let formats_agree =
            *format == source.format().packed() && *target == self.format().packed();
        assert!(formats_agree, "converter made for other pixel formats");
        if format == target && repacker.is_none() {
            return self.blit_part(source, part, to);
        }
        let Some((from, to)) = self.clip_blit(source, part, to) else { return };
        if let (Layout::Packed(from_rows), &Layout::Packed(to_rows)) =
            (source.layout(), self.layout())
            && converter.0.has_loop()
        {
            let corner = source.view.place(from);
            let blit = Blit { to: self.mark_dirty(to), from_x: corner.x, from_y: corner.y };
            // SAFETY: both areas are clipped, and have the converter's formats.
            return unsafe { converter.0.convert_area(&to_rows, from_rows, &blit) };
        }
        let mut batch: Batch = [0; _];
        for row in 0..to.height {
            for done in (0..to.width).step_by(BATCH_PIXELS.into()) {
                let pixels = &mut batch[..format.bytes_in((to.width - done).min(BATCH_PIXELS))];
                source.read_row(Point::new((from.x + done).into(), (from.y + row).into()), pixels);
                let at = Point::new((to.x + done).into(), (to.y + row).into());
                self.write_row_converted(at, pixels, converter);
            }
        }
    }

    /// Converts `pixels` and copies them into one row, from `at` to the right. They are in the
    /// format that `converter` starts from, and each takes
    /// [`bytes_per_pixel`](PixelFormat::bytes_per_pixel) bytes.
    ///
    /// # Panics
    /// If the converter was made for another format than this canvas has.
    #[track_caller]
    pub fn write_row_converted(&mut self, mut at: Point, pixels: &[u8], converter: &Converter) {
        let Steps { from, to, repacker, matcher, reducer } = &*converter.0;
        assert!(*to == self.format().packed(), "converter made for other pixel formats");
        let Some(repacker) = repacker else { return self.write_row(at, pixels) };
        let (mut colors, mut indices): (Batch, _) = ([0; _], [0; BATCH_PIXELS as usize]);
        for pixels in pixels.chunks(from.bytes_in(BATCH_PIXELS)) {
            let count = pixels.len() / from.bytes_in(1);
            let (indices, x, y) = (&mut indices[..count], at.x as u8, at.y as u8);
            match reducer {
                Some(reducer) if from.is_indexed() => {
                    reducer.reduce_indices(pixels, repacker, x, y, indices)
                }
                _ => {
                    repacker.repack(pixels, &mut colors);
                    if let Some(reducer) = reducer {
                        reducer.reduce_colors(&colors, x, y, indices);
                    } else if let Some(matcher) = matcher {
                        matcher.match_all(&colors, indices);
                    }
                }
            }
            self.write_row(
                at,
                if to.is_indexed() { indices } else { &colors[..to.bytes_in(count as u16)] },
            );
            at.x = at.x.saturating_add(BATCH_PIXELS.into());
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
