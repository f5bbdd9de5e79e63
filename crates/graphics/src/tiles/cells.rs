//! Pictures that hold many cells of one size, as tile sheets and a stage's animations do. This is
//! part of the [`backend`](crate::backend) interface.

use crate::surface::sides;
use crate::{Canvas, Color, Effects, PixelFormat, Point, Rect, Surface, SurfaceError};

#[doc(hidden)]
impl Surface {
    /// A surface with room for `count` cells of `width` by `height` pixels.
    pub fn for_cells(
        width: i32,
        height: i32,
        count: i32,
        format: PixelFormat,
    ) -> Result<Self, SurfaceError> {
        sides(width, height)?;
        // A narrow surface leaves few cells unused.
        let columns = (count - 1) / (Self::MAX_SIDE / 8 / height).max(1) + 1;
        Self::new(
            width.saturating_mul(columns),
            height * ((count - 1) / columns.max(1) + 1),
            format,
        )
    }
}

#[doc(hidden)]
impl Canvas {
    /// Cell number `index`, counted row by row, if cells are `width` by `height` pixels.
    ///
    /// # Panics
    /// If a cell is wider than the canvas.
    pub fn cell(&self, width: i32, height: i32, index: u16) -> Rect {
        let columns = self.view.width / width as u16;
        let (x, y) = (index % columns * width as u16, index / columns * height as u16);
        Rect::new(x.into(), y.into(), width, height)
    }

    /// Copies `part` of `source` to `to`, mirrored left to right and top to bottom as `flips` say.
    #[inline(never)]
    pub fn blit_flipped(&mut self, source: &Canvas, part: Rect, to: Point, flips: [bool; 2]) {
        let effects = match flips {
            [false, false] => return self.blit_part(source, part, to),
            [true, false] => Effects::new().flipped_x(),
            [false, true] => Effects::new().flipped_y(),
            [true, true] => Effects::new().flipped_x().flipped_y(),
        };
        self.blit_with(source, part, to, &effects);
    }

    /// A picture that is 0 just where this one is `transparent`.
    pub fn mask_without(&self, transparent: Color) -> Result<Surface, SurfaceError> {
        let mut mask = Surface::new(self.width(), self.height(), self.format())?;
        mask.blit(self, Point::ORIGIN);
        if transparent != 0 {
            mask.recolor_rect(self.bounds(), &|color| Color::from(color != transparent));
        }
        Ok(mask)
    }
}
