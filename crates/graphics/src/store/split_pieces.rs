//! Working on a split store by way of a block, for the loops that need row-major pixels.

use super::Split;
use crate::Area;
use crate::blit::{Block, pieces};
use crate::loops::blits::{self, Blit};
use crate::loops::{Rows, effects};

/// The widest piece. A block then has room for several of its rows.
const WIDEST: u16 = if Block::BYTES >= 4096 { 1024 } else { 256 };

/// Calls `each` for pieces of `area` that fit a block, until it returns `false`. Returns whether it
/// never did. `backwards` reverses the order of their columns, and that of their rows.
#[inline(never)]
fn for_each_piece(area: &Area, backwards: [bool; 2], each: &mut dyn FnMut(&Area) -> bool) -> bool {
    let widest = area.width.min(WIDEST);
    let rows = Block::rows_of(widest.next_multiple_of(4).into());
    pieces(area.height, rows, backwards[1]).all(|(top, height)| {
        pieces(area.width, widest, backwards[0])
            .all(|(left, width)| each(&Area { x: area.x + left, y: area.y + top, width, height }))
    })
}

impl Split {
    /// Copies an area of other planes to these.
    ///
    /// # Safety
    /// Both areas must lie on their planes, and share no byte.
    #[inline(never)]
    pub(crate) unsafe fn copy_from(&self, from: &Self, blit: &Blit) {
        // SAFETY: the planes share out just the columns of the two areas.
        blit.by_plane(&mut |plane, blit| unsafe {
            let (from, from_x) = (from.plane(blit.from_x as u8 % 4), blit.from_x / 4);
            blits::copy_area(&self.plane(plane), &from, &Blit { from_x, ..*blit }, 8)
        });
    }

    /// Moves an area, which may overlap its new place.
    ///
    /// # Safety
    /// Both areas must lie on the planes.
    #[inline(never)]
    pub(crate) unsafe fn move_within(&self, blit: &Blit) {
        let (area, mut block) = (blit.to, Block::new());
        for_each_piece(&area, [area.x > blit.from_x, area.y > blit.from_y], &mut |&to| {
            let first = block.rows(to.width.div_ceil(4).into());
            let held = Self { first, plane_bytes: first.pitch as u32 * u32::from(to.height) };
            let (from_x, from_y) = (blit.from_x + (to.x - area.x), blit.from_y + (to.y - area.y));
            // SAFETY: the piece is part of both areas, and its four planes fit the block.
            unsafe {
                held.copy_from(self, &Blit { to: Area { x: 0, y: 0, ..to }, from_x, from_y });
                self.copy_from(&held, &Blit { to, from_x: 0, from_y: 0 });
            }
            true
        });
    }

    /// Lets `edit` change each piece of the target of `blit` as row-major pixels. It gets their rows,
    /// and the blit from the piece's source to there. If it returns `false`, this does so at once.
    ///
    /// # Safety
    /// The target must lie on the planes, and the CPU must have fast paths.
    #[inline(never)]
    pub(crate) unsafe fn edit_packed(
        &self,
        blit: &Blit,
        edit: &mut dyn FnMut(&Rows, &Blit) -> bool,
    ) -> bool {
        let (area, mut block) = (blit.to, Block::new());
        for_each_piece(&area, [false; 2], &mut |&piece| {
            let (held, to) = (block.rows(piece.width.into()), Area { x: 0, y: 0, ..piece });
            let (right, down) = (piece.x - area.x, piece.y - area.y);
            // SAFETY: the piece lies on the planes, and fits the block.
            unsafe {
                effects::collect(&held, self, &Blit { to, from_x: piece.x, from_y: piece.y });
                edit(&held, &Blit { to, from_x: blit.from_x + right, from_y: blit.from_y + down })
                    && effects::deal_all(self, &held, &Blit { to: piece, from_x: 0, from_y: 0 })
            }
        })
    }
}
