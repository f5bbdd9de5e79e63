//! Flips of indexed pixels, which are mirrored into a block and then drawn as they are.

use super::compositor::Compositor;
use crate::blit::Block;
use crate::cpu::HAS_FAST_PATHS;
use crate::loops::Rows;
use crate::loops::blits::{self, Blit, Mirror};
use crate::loops::effects;
use crate::store::{Layout, Planar};
use crate::{Area, PixelFormat, Point, Rect};

/// The mapper for flipped blits. It has a fast path for those that are neither scaled nor clipped.
pub fn map(compositor: &mut Compositor<'_>, part: &Rect, to: &Point) {
    if compositor.size[0] == part.width
        && compositor.size[1] == part.height
        && let Some((to, from)) = compositor.claim(part, to)
    {
        let (width, height, flips) =
            (part.width as u16, part.height as u16, compositor.effects.flips);
        let last = |is_flipped: bool, length: u16| if is_flipped { length - 1 } else { 0 };
        let (from_x, from_y) = (last(flips[0], width), last(flips[1], height));
        let blit = Blit { to: Area { x: 0, y: 0, width, height }, from_x, from_y };
        // SAFETY: both rectangles lie on their stores, and have pixels of whole bytes.
        unsafe { effects::flip(&to, &from, &blit, &compositor.key, flips) };
    } else {
        super::stretch::draw(compositor, part, to);
    }
}

/// Draws a flipped blit that is not scaled, if there is a loop for it. Returns whether there is.
/// `blit` names the source pixel that goes to the target's corner.
///
/// # Safety
/// Both areas must lie on their stores.
pub unsafe fn draw(compositor: &mut Compositor<'_>, blit: &Blit) -> bool {
    let (source, flips) = (compositor.source, compositor.effects.flips);
    // SAFETY: both areas lie on their stores, and each arm names the source's layout.
    unsafe {
        match source.layout() {
            Layout::Packed(from) => {
                compositor
                    .direct_rows()
                    .is_some_and(|to| effects::flip(to, from, blit, &compositor.key, flips))
                    || !HAS_FAST_PATHS
                        && source.format().is_indexed()
                        && by_block(compositor, blit, from, None)
            }
            _ if let (Some(&to), Some(from)) = (compositor.target.planar(), source.planar()) => {
                compositor.effects.painter.is_none()
                    && by_block(compositor, blit, &from.first, Some((&to, from.line_bytes)))
            }
            _ => false,
        }
    }
}

/// Does [`draw`] unless a row is too long for the block. `from` is the source's rows. If both
/// canvases are planar it is the first plane, and `planar` has the target and the source's
/// [`line_bytes`](Planar::line_bytes).
#[inline(never)]
unsafe fn by_block(
    compositor: &mut Compositor<'_>,
    blit: &Blit,
    from: &Rows,
    planar: Option<(&Planar, usize)>,
) -> bool {
    let planar = planar.filter(|_| crate::format::has_planar());
    let (format, planes) = match planar {
        Some(_) => (PixelFormat::INDEXED1, 4),
        None => (compositor.source.format(), 1),
    };
    let (area, [flips_x, flips_y]) = (blit.to, compositor.effects.flips);
    let left = if flips_x { blit.from_x - (area.width - 1) } else { blit.from_x };
    let lead = format.phase(if flips_x { !blit.from_x } else { blit.from_x });
    let column = format.column(left);
    let bytes = format.column(left + area.width - 1) + 1 - column;
    let (mut block, pitch, mut top) = (Block::new(), bytes * planes, 0);
    let (held, most) = (block.rows(pitch), Block::rows_of(pitch));
    while most > 0 && top < area.height {
        let height = most.min(area.height - top);
        let (first_row, last, step) = match flips_y {
            true => (blit.from_y - top - (height - 1), usize::from(height - 1), -(pitch as isize)),
            false => (blit.from_y + top, 0, pitch as isize),
        };
        let mut job = Mirror {
            from: from.at(column, first_row),
            to: block.start().wrapping_add(last * pitch),
            step,
            bytes,
            rows: height.into(),
            bits: if flips_x { format.storage_bits() } else { 0 },
        };
        let back = Blit { to: Area { y: area.y + top, height, ..area }, from_x: lead, from_y: 0 };
        // SAFETY: these are the bytes under a band of the source's area, which is cut to fit the
        // block.
        unsafe {
            if let Some((to, line_bytes)) = planar {
                for _ in 0..planes {
                    blits::mirror(&job);
                    job.from.start = job.from.start.offset(line_bytes as u32);
                    job.to = job.to.wrapping_add(bytes);
                }
                to.copy_from(&Planar { first: held, line_bytes: bytes }, back, &compositor.key);
            } else {
                blits::mirror(&job);
                compositor.draw(&held, &back);
            }
        }
        top += height;
    }
    most > 0
}
