//! Blits that flip, scale, turn, recolour and blend.
//!
//! A *mapper* finds the source pixel for each pixel of the target. If colours do not change, its
//! loop draws them there. Otherwise it hands rectangles of them to the [`Compositor`]'s *painter*.
//! Each stage is reached through a pointer that its method of [`Effects`] sets, so a program links
//! only those that it names.

mod angle;
mod compositor;
mod flip;
pub(crate) mod indices;
mod rotate;
mod stretch;
mod walk;

pub use angle::Angle;

use core::fmt;

use super::{BlendTable, Canvas, Color, PixelFormat, Point, Rect, Shade};
use crate::loops::Rows;
use crate::loops::blits::Blit;
use crate::loops::effects::{self, ColorKey};
use crate::store::Layout;
use compositor::Compositor;

/// A change of colour, for [`Effects::recolored`].
///
/// A `[u8; 256]` gives the new index for each index, a [`Shade`] darkens or tints, and a closure
/// from [`Color`] to [`Color`] does anything in any format.
pub trait Recolor {
    /// Changes `pixels` in place. Each takes [`bytes_per_pixel`](PixelFormat::bytes_per_pixel)
    /// bytes of `format`, lowest byte first.
    fn recolor(&self, pixels: &mut [u8], format: PixelFormat);

    /// Draws an area of `from` on `to` in its new colours, if there is a loop for that. Returns
    /// whether there is.
    ///
    /// # Safety
    /// Both areas must lie within their rows, and either be the same or share no byte.
    #[doc(hidden)]
    unsafe fn recolor_area(
        &self,
        _: &Rows,
        _: &Rows,
        _: &Blit,
        _: &ColorKey,
        _: PixelFormat,
    ) -> bool {
        false
    }
}

impl Recolor for [u8; 256] {
    fn recolor(&self, pixels: &mut [u8], format: PixelFormat) {
        assert!(format.is_indexed(), "a table of indices cannot recolour direct colour");
        pixels.iter_mut().for_each(|pixel| *pixel = self[usize::from(*pixel)]);
    }

    unsafe fn recolor_area(
        &self,
        to: &Rows,
        from: &Rows,
        blit: &Blit,
        key: &ColorKey,
        _: PixelFormat,
    ) -> bool {
        // SAFETY: both areas lie within their rows, and the key has the size of their pixels.
        key.bits <= 8 && unsafe { indices::look_up(to, from, blit, key, self) }
    }
}

impl<F: Fn(Color) -> Color> Recolor for F {
    fn recolor(&self, pixels: &mut [u8], format: PixelFormat) {
        #[inline(always)]
        fn each<const SIZE: usize>(pixels: &mut [u8], change: &impl Fn(Color) -> Color) {
            for pixel in pixels.as_chunks_mut::<SIZE>().0 {
                let color = change(load(pixel));
                store(pixel, color);
            }
        }
        match format.bytes_per_pixel() {
            1 => each::<1>(pixels, self),
            2 => each::<2>(pixels, self),
            3 => each::<3>(pixels, self),
            _ => each::<4>(pixels, self),
        }
    }

    unsafe fn recolor_area(
        &self,
        to: &Rows,
        from: &Rows,
        blit: &Blit,
        key: &ColorKey,
        _: PixelFormat,
    ) -> bool {
        // SAFETY: both areas lie within their rows, and the key has the size of their pixels.
        unsafe { effects::recolor(to, from, blit, key, self) }
    }
}

/// The value of one pixel's bytes.
#[inline(always)]
pub(super) fn load(pixel: &[u8]) -> Color {
    match *pixel {
        [a, b, c, d] => Color::from_le_bytes([a, b, c, d]),
        [a, b, c] => Color::from_le_bytes([a, b, c, 0]),
        [a, b] => u16::from_le_bytes([a, b]).into(),
        [a, ..] => a.into(),
        [] => 0,
    }
}

#[inline(always)]
pub(super) fn store(pixel: &mut [u8], color: Color) {
    let [a, b, c, d] = color.to_le_bytes();
    match pixel {
        [w, x, y, z] => (*w, *x, *y, *z) = (a, b, c, d),
        [w, x, y] => (*w, *x, *y) = (a, b, c),
        [w, x] => (*w, *x) = (a, b),
        [w, ..] => *w = a,
        [] => {}
    }
}

/// Draws a part of the source with its corner at a point.
type Mapper = fn(&mut Compositor<'_>, &Rect, &Point);
/// Draws a flipped blit that is not scaled, and returns whether it could.
type Flipper = unsafe fn(&mut Compositor<'_>, &Blit) -> bool;
/// Draws a rectangle of pixels in changed colours.
type EffectWriter = unsafe fn(&mut Compositor<'_>, &Rows, &Blit);

/// The loops of a [`BlendTable`].
struct Blend {
    row: fn(&BlendTable, &mut [u8], &mut [u8]),
    area: unsafe fn(&BlendTable, &Rows, &Rows, &Blit, &ColorKey) -> bool,
}

/// What [`Canvas::blit_with`] does to the pixels. Any of these combine, and in whatever order they
/// are named they apply as: mask, flip, scale, rotate, recolour, shade, blend.
///
/// ```
/// use move2vid::prelude::*;
///
/// let mut ship = Surface::new(8, 4, PixelFormat::INDEXED8)?;
/// ship.set_pixel(Point::new(7, 0), 14);
///
/// let mut sky = Surface::new(64, 48, PixelFormat::INDEXED8)?;
/// let effects = Effects::new().masked(0).flipped_x().scaled(16, 8).recolored(&|_| 12);
/// sky.blit_with(&ship, ship.bounds(), Point::new(10, 10), &effects);
/// assert_eq!(sky.pixel(Point::new(11, 11)), Some(12));
/// # Ok::<(), SurfaceError>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Effects<'a> {
    transparent: Option<Color>,
    flips: [bool; 2],
    size: Option<[i32; 2]>,
    angle: Angle,
    pivot: Option<Point>,
    stretcher: Option<Mapper>,
    flipper: Option<Flipper>,
    /// It also flips and scales.
    rotator: Option<Mapper>,
    painter: Option<EffectWriter>,
    /// Recolouring, and then shading.
    tints: [Option<&'a dyn Recolor>; 2],
    blend: Option<(&'a BlendTable, &'static Blend)>,
}

impl<'a> Effects<'a> {
    /// Effects that change nothing, to which the other methods add.
    #[inline]
    pub const fn new() -> Self {
        Self {
            transparent: None,
            flips: [false; 2],
            size: None,
            angle: Angle(0),
            pivot: None,
            stretcher: None,
            flipper: None,
            rotator: None,
            painter: None,
            tints: [None; 2],
            blend: None,
        }
    }

    /// Leaves out the source's pixels that are `transparent`.
    #[inline]
    pub const fn masked(self, transparent: Color) -> Self {
        Self { transparent: Some(transparent), ..self }
    }

    /// Mirrors the picture, so that left and right swap. A second call undoes the first.
    #[inline]
    pub const fn flipped_x(self) -> Self {
        self.with_flips([!self.flips[0], self.flips[1]])
    }

    /// Mirrors the picture, so that top and bottom swap. A second call undoes the first.
    #[inline]
    pub const fn flipped_y(self) -> Self {
        self.with_flips([self.flips[0], !self.flips[1]])
    }

    #[inline(always)]
    const fn with_flips(self, flips: [bool; 2]) -> Self {
        Self { flips, stretcher: Some(flip::map), flipper: Some(flip::draw), ..self }
    }

    /// Stretches or shrinks the picture to `width` by `height` pixels. Each pixel takes the colour
    /// of the source pixel under its centre (nearest neighbour).
    #[inline]
    pub const fn scaled(self, width: i32, height: i32) -> Self {
        Self { size: Some([width, height]), stretcher: Some(stretch::draw), ..self }
    }

    /// Rotates the picture clockwise by `angle`, about the centre of the rectangle that it would
    /// cover without rotation.
    #[inline]
    pub const fn rotated(self, angle: Angle) -> Self {
        Self { angle, pivot: None, rotator: Some(rotate::draw), ..self }
    }

    /// Rotates the picture clockwise by `angle`, about the pixel `pivot`. That is counted from the
    /// top left corner of the picture after scaling.
    #[inline]
    pub const fn rotated_about(self, angle: Angle, pivot: Point) -> Self {
        Self { pivot: Some(pivot), ..self.rotated(angle) }
    }

    /// Passes each colour that is drawn through `change`: a table of 256 indices, a [`Shade`] or a
    /// closure.
    #[inline]
    pub const fn recolored(self, change: &'a impl Recolor) -> Self {
        Self { tints: [Some(change), self.tints[1]], painter: Some(compositor::paint), ..self }
    }

    /// Darkens or tints the picture by `shade`, which is one level of a
    /// [`ShadeTable`](super::ShadeTable).
    #[inline]
    pub const fn shaded(self, shade: &'a Shade) -> Self {
        Self { tints: [self.tints[0], Some(shade)], painter: Some(compositor::paint), ..self }
    }

    /// Makes the picture translucent: `table` mixes each of its pixels with the one that it covers.
    #[inline]
    pub const fn translucent(self, table: &'a BlendTable) -> Self {
        const BLEND: Blend = Blend { row: BlendTable::blend_row, area: BlendTable::blend_area };
        Self { blend: Some((table, &BLEND)), painter: Some(compositor::paint), ..self }
    }
}

impl fmt::Debug for Effects<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Effects")
            .field("transparent", &self.transparent)
            .field("flips", &self.flips)
            .field("size", &self.size)
            .field("angle", &self.angle)
            .field("pivot", &self.pivot)
            .finish_non_exhaustive()
    }
}

impl Default for Effects<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl Canvas {
    /// Copies the rectangle `part` of `source` with its top left corner at `to`, and applies
    /// `effects` on the way. Whatever of `part` lies beyond the source's edges is transparent.
    ///
    /// # Panics
    /// If the pixel formats of the two canvases and of the tables are not all the same.
    #[track_caller]
    #[inline(always)]
    pub fn blit_with(&mut self, source: &Canvas, part: Rect, to: Point, effects: &Effects<'_>) {
        self.blit_with_by_reference(source, &part, &to, effects);
    }

    #[track_caller]
    #[inline(never)]
    fn blit_with_by_reference(
        &mut self,
        source: &Canvas,
        part: &Rect,
        to: &Point,
        effects: &Effects<'_>,
    ) {
        self.format().assert_same(source.format());
        if let Some((table, _)) = effects.blend {
            self.format().assert_same(table.format());
        }
        let size @ [width, height] = effects.size.unwrap_or([part.width, part.height]);
        if part.width <= 0 || part.height <= 0 || width <= 0 || height <= 0 {
            return;
        }
        let bits = self.format().storage_bits();
        let key = effects.transparent.map_or(ColorKey::none(bits), |it| ColorKey::new(it, bits));
        let mapper = effects.rotator.or(effects.stretcher).unwrap_or(draw_in_place);
        mapper(&mut Compositor { target: self, source, effects, size, key }, part, to);
    }

    /// Passes each pixel that is already in `rect` through `change`, to make a shadow or a
    /// highlight.
    ///
    /// ```
    /// # use move2vid::prelude::*;
    /// let mut menu = Surface::new(64, 48, PixelFormat::INDEXED4)?;
    /// menu.recolor_rect(Rect::new(0, 8, 64, 8), &|color| color ^ 15);
    /// assert_eq!(menu.pixel(Point::new(0, 8)), Some(15));
    /// # Ok::<(), SurfaceError>(())
    /// ```
    ///
    /// # Panics
    /// If `change` is a table for another format.
    pub fn recolor_rect(&mut self, rect: Rect, change: &impl Recolor) {
        let Some(area) = rect.clip(&self.view.writable) else { return };
        let (area, format) = (self.mark_dirty(area), self.format());
        if let Some(planes) = self.planar() {
            // SAFETY: the area is clipped.
            return unsafe {
                planes.edit_packed(&area, &mut |piece, place, _| {
                    piece.recolor_rect(place.into(), change)
                })
            };
        }
        if let Layout::Packed(rows) = self.layout() {
            let blit = Blit { to: area, from_x: area.x, from_y: area.y };
            let key = ColorKey::none(format.storage_bits());
            // SAFETY: the area is clipped, and is its own source.
            if unsafe { change.recolor_area(rows, rows, &blit, &key, format) } {
                return;
            }
        }
        if let Some(planes) = self.split() {
            // SAFETY: the area is clipped, and each piece is its own source.
            let is_drawn = unsafe {
                planes.edit_packed(&Blit { to: area, from_x: 0, from_y: 0 }, &mut |rows, piece| {
                    let blit = Blit { from_x: 0, from_y: 0, ..*piece };
                    change.recolor_area(rows, rows, &blit, &ColorKey::none(8), format)
                })
            };
            if is_drawn {
                return;
            }
        }
        let mut batch: compositor::RowBatch = [0; _];
        for row in 0..area.height {
            for piece in area.row(row).pieces(format.batch_pixels()) {
                let pixels = &mut batch[..format.bytes_in(piece.length)];
                // SAFETY: the piece is clipped, and as long as `pixels`.
                unsafe {
                    self.read_span(piece, pixels);
                    change.recolor(pixels, format);
                    self.write_span(piece, pixels);
                }
            }
        }
    }
}

/// The mapper for blits that move no pixel relative to another.
fn draw_in_place(compositor: &mut Compositor<'_>, part: &Rect, to: &Point) {
    let (source, mut blit) = (compositor.source, Blit::unclipped(part, to));
    if compositor.target.begin_blit(source, part, to, &mut blit) {
        // SAFETY: both areas are clipped, and `&mut` rules out an overlap.
        unsafe {
            match (compositor.target.planar(), source.planar(), compositor.effects.painter) {
                (Some(to), Some(from), None) => to.copy_from(from, blit, &compositor.key),
                _ => source.lend(&blit, &mut |from, blit| compositor.draw(from, blit)),
            }
        }
    }
}
