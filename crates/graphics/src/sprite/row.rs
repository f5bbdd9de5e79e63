//! Sprites side by side, as the tiles of a parallax layer are. This is part of the
//! [`backend`](crate::backend) interface.

use super::Sprite;
use crate::cpu::HAS_FAST_PATHS;
use crate::loops::blits;
use crate::store::Layout;
use crate::{Canvas, Point, Rect};

#[doc(hidden)]
impl Canvas {
    /// Whether [`draw_sprite_row`](Self::draw_sprite_row) is the quickest way to draw even opaque
    /// tiles here.
    pub fn favors_sprite_rows(&self) -> bool {
        HAS_FAST_PATHS && !self.format().is_small() && matches!(self.layout(), Layout::Packed(_))
    }

    /// Draws the sprite for each of `keys`, if it has one, in cells of `size` from `at` to the right.
    /// A row that needs no clipping is checked and recorded only once.
    #[inline(always)]
    pub fn draw_sprite_row<'a>(
        &mut self,
        keys: &[u16],
        sprite: impl Fn(u16) -> Option<&'a Sprite>,
        size: (u16, u16),
        mut at: Point,
    ) {
        let length = i32::from(size.0).saturating_mul(keys.len().min(0x7FFF) as i32);
        let (all, format) = (Rect::new(at.x, at.y, length, size.1.into()), self.format());
        let whole = all.clip(&self.view.writable).filter(|area| Rect::from(*area) == all);
        if let (true, Some(area), &Layout::Packed(rows)) = (HAS_FAST_PATHS, whole, self.layout())
            && keys.len() < 0x7FFF
            && !format.is_small()
        {
            let area = self.mark_dirty(area);
            let (mut x, bits) = (area.x, format.storage_bits());
            let (mut rows, step) =
                (rows.at(format.column(area.x), area.y), format.row_bytes(size.0));
            for key in keys {
                match sprite(*key) {
                    Some(Sprite { runs, code: Some(code), .. })
                        if (runs.width, runs.height) == size
                            && runs.format.storage_bits() == bits =>
                    // SAFETY: the sprite fills its cell, which is on the canvas and starts at a whole
                    // byte. It has pixels of the canvas's size, and memory is flat.
                    unsafe { blits::run_compiled(&rows, 0, 0, code.version_at(x)) },
                    Some(other) => self.draw_sprite(other, at + Point::new((x - area.x).into(), 0)),
                    None => {}
                }
                (x, rows.start) = (x + size.0, rows.start.offset(step as u32));
            }
            return;
        }
        for key in keys {
            if let Some(sprite) = sprite(*key) {
                self.draw_sprite(sprite, at);
            }
            at.x = at.x.saturating_add(size.0.into());
        }
    }
}
