//! What raycasters draw: strips of pixels that are all at one distance from the eye.

use super::gradient::Gradient;
use super::light::Light;
use super::shaders::Affine;
use super::target::{Scratch, Shader, Target};
use super::texture::stretch;
use super::{Texture, with_pixel_size};
use crate::loops::raster::{self, Ramp, TexelColumn};
use crate::loops::{self, Rows};
use crate::store::Layout;
use crate::{Area, Canvas, Point, Rect, ShadeTable};
use move2vid_far::FarPtr;

/// A column of a wall, for [`Canvas::draw_textured_column`].
#[derive(Clone, Copy, Debug)]
pub struct TexturedColumn<'a> {
    texture: &'a Texture,
    u: i32,
    /// `None` fits the texture's height to the column's.
    v: Option<Ramp>,
    shade: Option<(&'a ShadeTable, u8)>,
}

impl<'a> TexturedColumn<'a> {
    /// Column `u` of `texture`, stretched to fit the height that it is drawn at.
    #[inline]
    pub const fn new(texture: &'a Texture, u: i32) -> Self {
        Self { texture, u, v: None, shade: None }
    }

    /// Gives the top pixel the texture's row `v`, and goes on by `step` rows for each pixel. Both
    /// are in 16.16 fixed point. This is for walls on which the texture repeats or slides.
    #[inline]
    #[must_use]
    pub const fn rows(self, v: i32, step: i32) -> Self {
        Self { v: Some(Ramp { value: v, step }), ..self }
    }

    /// Passes each pixel through `level` of `table`. A number beyond the last level gives the last.
    #[inline]
    #[must_use]
    pub const fn shaded(self, table: &'a ShadeTable, level: u8) -> Self {
        Self { shade: Some((table, level)), ..self }
    }
}

/// A row of a floor or a ceiling, for [`Canvas::draw_textured_span`].
#[derive(Clone, Copy, Debug)]
pub struct TexturedSpan<'a> {
    texture: &'a Texture,
    start: [i32; 2],
    step: [i32; 2],
    shade: Option<(&'a ShadeTable, u8)>,
}

impl<'a> TexturedSpan<'a> {
    /// A straight line through `texture`. The leftmost pixel has the texel at `start`, and each
    /// pixel is `step` further on. Both are `[u, v]` in 16.16 fixed point.
    #[inline]
    pub const fn new(texture: &'a Texture, start: [i32; 2], step: [i32; 2]) -> Self {
        Self { texture, start, step, shade: None }
    }

    /// Passes each pixel through `level` of `table`. A number beyond the last level gives the last.
    #[inline]
    #[must_use]
    pub const fn shaded(self, table: &'a ShadeTable, level: u8) -> Self {
        Self { shade: Some((table, level)), ..self }
    }
}

impl Canvas {
    /// Draws `column` on the `height` pixels from `top` down.
    ///
    /// ```
    /// # use move2vid::prelude::*;
    /// let mut picture = Surface::new(2, 2, PixelFormat::INDEXED8)?;
    /// picture.set_pixel(Point::new(1, 1), 9);
    /// let texture = Texture::new(&picture)?;
    /// let mut view = Surface::new(8, 8, picture.format())?;
    /// view.draw_textured_column(Point::new(5, -2), 12, &TexturedColumn::new(&texture, 1));
    /// assert_eq!([3, 4].map(|y| view.pixel(Point::new(5, y))), [Some(0), Some(9)]);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Panics
    /// If the texture or the shade table is for another pixel format.
    #[track_caller]
    pub fn draw_textured_column(&mut self, top: Point, height: i32, column: &TexturedColumn) {
        let TexturedColumn { texture, u, v, shade } = *column;
        self.assert_suits(Some(texture), shade.map(|(table, _)| table));
        let Some(area) = Rect::new(top.x, top.y, 1, height).clip(&self.view.writable) else {
            return;
        };
        let mut v = v.unwrap_or_else(|| {
            let step = ((texture.height() as u32) << 16) / height as u32;
            Ramp { value: step as i32 / 2, step: step as i32 }
        });
        v.skip(i32::from(area.y).wrapping_sub(top.y));
        let (from, area, format) = (texture.column(u, v), self.mark_dirty(area), self.format());
        let to = match self.layout() {
            Layout::Packed(rows) if !format.is_small() => {
                Some(rows.at(format.bytes_in(area.x), area.y))
            }
            Layout::Split(planes) => {
                Some(planes.plane(area.x as u8 % 4).at(usize::from(area.x / 4), area.y))
            }
            _ => None,
        };
        // SAFETY: the area is clipped to the store, and the texture and the table are for its format.
        unsafe {
            match (&to, shade.map(|(table, level)| table.index_row(level))) {
                (Some(to), None) => stretch(to, area.height, &from, format),
                (Some(to), Some(Some(shade))) => {
                    raster::shaded_column(to, area.height, &from, shade)
                }
                _ => self.draw_column_in_pieces(area, to, from, shade),
            }
        }
    }

    /// Draws a column by way of scratch memory. `to` is its bytes, if addresses reach them.
    ///
    /// # Safety
    /// `area` must lie on the store, and the texels and the table must be for its format.
    #[inline(never)]
    unsafe fn draw_column_in_pieces(
        &mut self,
        area: Area,
        to: Option<Rows>,
        mut from: TexelColumn,
        shade: Option<(&ShadeTable, u8)>,
    ) {
        let (format, mut scratch, mut done) = (self.format(), Scratch::new(), 0);
        let pitch = format.bytes_in(1);
        while done < area.height {
            let count = (area.height - done).min(Scratch::room(format) as u16);
            // SAFETY: the piece fits the scratch memory, and is a part of the area.
            unsafe {
                let pixels = scratch.fill(format.bytes_in(count), |start| {
                    stretch(&Rows { start, pitch }, count, &from, format);
                    if let Some((table, level)) = shade {
                        Light::even(table, level).apply(start, start, 0, 0, count.into());
                    }
                });
                if let Some(to) = to {
                    let from = Rows { start: FarPtr::from_slice(pixels), pitch };
                    loops::copy_rows(&to.at(0, done), &from, pitch, count);
                } else {
                    for (row, pixel) in (done..).zip(pixels.chunks(pitch)) {
                        self.write_span(area.row(row), pixel);
                    }
                }
            }
            from.v.skip(count.into());
            done += count;
        }
    }

    /// Draws `span` on the `length` pixels from `left` to the right.
    ///
    /// # Panics
    /// If the texture or the shade table is for another pixel format.
    #[track_caller]
    pub fn draw_textured_span(&mut self, left: Point, length: i32, span: &TexturedSpan) {
        let TexturedSpan { texture, start, step, shade } = *span;
        self.assert_suits(Some(texture), shade.map(|(table, _)| table));
        let Some(area) = Rect::new(left.x, left.y, length, 1).clip(&self.view.writable) else {
            return;
        };
        self.mark_dirty(area);
        let skipped = i32::from(area.x).wrapping_sub(left.x);
        let (u, v) = (
            Gradient::along(start[0], step[0], skipped),
            Gradient::along(start[1], step[1], skipped),
        );
        let light = shade.map(|(table, level)| Light::even(table, level));
        let mut target = Target::new(self, area);
        let mut draw = |shader: &dyn Shader| {
            // SAFETY: the span is the whole area, and the shader and the light are for its format.
            unsafe { target.draw_span(0, 0, area.width.into(), shader, light.as_ref()) }
        };
        match texture.format().bytes_per_pixel() {
            1 => draw(&Affine::<1>::new(texture, u, v)),
            size => with_pixel_size!(size, N => draw(&Affine::<N>::new(texture, u, v))),
        }
    }
}
