//! Opaque tiles, which are copied a row of the map at a time.

use super::{Tiles, draw_singly};
use crate::blit::Block;
use crate::cpu::HAS_FAST_PATHS;
use crate::loops::Rows;
use crate::loops::blits::{self, Blit, TileRun};
use crate::loops::effects::{self, ColorKey};
use crate::sprite::Grid;
use crate::store::Layout;
use crate::{Area, Canvas, PixelFormat, Point, Rect, Surface, SurfaceError};

/// Opaque tiles, cut from a picture and numbered row by row from 0. A tile set only borrows the
/// picture, so it is `Copy`, and copying it needs no memory.
#[derive(Clone, Copy)]
pub struct TileSet<'a> {
    source: &'a Canvas,
    grid: Grid,
}

impl<'a> TileSet<'a> {
    /// Cuts `source` into tiles of `width` by `height` pixels. What is left over on the right and
    /// at the bottom is ignored.
    ///
    /// # Errors
    /// If `width` or `height` is not between 1 and [`Surface::MAX_SIDE`](crate::Surface::MAX_SIDE).
    pub fn new(source: &'a Canvas, width: i32, height: i32) -> Result<Self, SurfaceError> {
        Ok(Self { source, grid: Grid::new(source, width, height)? })
    }
}

impl Tiles for TileSet<'_> {
    fn tile_size(&self) -> (u16, u16) {
        (self.grid.width, self.grid.height)
    }

    fn draw_tile(&self, canvas: &mut Canvas, tile: u16, at: Point) {
        if tile < self.grid.count {
            canvas.blit_part(self.source, self.grid.cell(tile), at);
        }
    }

    fn draw_row(&self, canvas: &mut Canvas, tiles: &[u16], mut at: Point) {
        let (source, Grid { width, height, count, .. }) = (self.source, self.grid);
        let (format, view) = (source.format(), &source.view);
        canvas.format().assert_same(format);
        let is_whole = (view.readable.width, view.readable.height) == (view.width, view.height);
        // The loops need tiles that start at whole bytes, and that are all there.
        let Some(job) = Job::new(source, canvas).filter(|job| {
            is_whole
                && job.format.phase(width | view.origin[0]) == 0
                && effects::can_roam(&job.from, job.lines(height), 8)
        }) else {
            return draw_singly(self, canvas, tiles, at);
        };
        for run in tiles.split(|tile| *tile >= count) {
            let length =
                i32::from(run.len().min(Surface::MAX_SIDE as usize) as u16) * i32::from(width);
            if let Some(seen) =
                Rect::new(at.x, at.y, length, height.into()).clip(&canvas.view.writable)
            {
                let (left, top) =
                    (i32::from(seen.x).abs_diff(at.x), seen.y.wrapping_sub(at.y as u16));
                let (skipped, left) = match u16::try_from(left) {
                    Ok(left) if left < width => (0, left),
                    _ => ((left / u32::from(width)) as usize, (left % u32::from(width)) as u16),
                };
                let area = canvas.mark_dirty(seen);
                // SAFETY: the area is clipped to the canvas and to the run, whose tiles all exist.
                unsafe { self.copy_run(canvas, &job, &run[skipped..], area, left, top) };
            }
            at.x = at.x.saturating_add(length + i32::from(width));
        }
    }
}

/// The two canvases as the loops see them. If both are planar, that is as their lines.
struct Job {
    from: Rows,
    /// The target, if its pixels are arranged as the source's are.
    to: Option<Rows>,
    format: PixelFormat,
    is_planar: bool,
}

impl Job {
    #[inline(always)]
    fn new(source: &Canvas, target: &Canvas) -> Option<Self> {
        if let (Some(from), Some(to)) = (source.planar(), target.planar()) {
            let (from, to) = (from.lines(), Some(to.lines()));
            return Some(Self { from, to, format: PixelFormat::INDEXED1, is_planar: true });
        }
        let Layout::Packed(from) = *source.layout() else { return None };
        let to = if let Layout::Packed(to) = *target.layout() { Some(to) } else { None };
        Some(Self { from, to, format: source.format(), is_planar: false })
    }

    /// How many of the loops' rows make `rows` of a canvas.
    #[inline(always)]
    fn lines(&self, rows: u16) -> u16 {
        if self.is_planar { rows.wrapping_mul(4) } else { rows }
    }
}

impl TileSet<'_> {
    /// Fills `area` with `tiles`, starting at pixel (`left`, `top`) of the first.
    ///
    /// # Safety
    /// The area must lie on the canvas's store, and within the tiles. They must all exist, and start
    /// at whole bytes. The job must be that of the source and the canvas.
    #[inline(always)]
    unsafe fn copy_run(
        &self,
        canvas: &mut Canvas,
        job: &Job,
        mut tiles: &[u16],
        area: Area,
        mut left: u16,
        top: u16,
    ) {
        let (format, Grid { width, height, columns, .. }) = (job.format, self.grid);
        let ([x, y], bytes) = (self.source.view.origin, format.row_bytes(width));
        let (y, height) = (job.lines(y + top), job.lines(height));
        let mut area = Area { y: job.lines(area.y), height: job.lines(area.height), ..area };
        let (key, mut block) = (ColorKey::none(format.storage_bits()), Block::new());
        let (corner, phase) =
            (job.from.at(format.column(x), y), format.phase(area.x.wrapping_sub(left)));
        // The 386 shifts packed tiles faster as one long picture.
        let shifts = job.is_planar || !HAS_FAST_PATHS;
        let direct =
            job.to.filter(|to| (phase == 0 || shifts) && effects::can_roam(to, area.height, 8));
        // Shifted tiles spoil the rest of their last byte, which a further piece must then cover.
        let spoiled = format.phase(phase.wrapping_neg());
        // Other tiles are first put side by side in a block.
        let is_blocked = direct.is_none() && !job.is_planar;
        let in_block = if is_blocked { Block::rows_of(bytes) / area.height } else { 0 };
        while area.width > 0 {
            let count = match direct {
                Some(_) if left == 0 => area.width.saturating_sub(spoiled) / width,
                Some(_) => 0,
                None => in_block.min((left + area.width).div_ceil(width)),
            };
            let to = Area { width: area.width.min(count.max(1) * width - left), ..area };
            // SAFETY: `to` is the next part of the area, which these tiles cover, and `count` is cut
            // to fit the block, or to leave the spoiled pixels in the area.
            unsafe {
                if count == 0 {
                    let (column, row) = (tiles[0] % columns * width, tiles[0] / columns * height);
                    let blit = Blit { to, from_x: x + column + left, from_y: y + row };
                    match &job.to {
                        Some(rows) => blits::copy_area(rows, &job.from, &blit, key.bits),
                        None => canvas.copy_in(&job.from, &blit, &key),
                    }
                } else {
                    let rows = match direct {
                        Some(rows) => rows.at(format.column(to.x), to.y),
                        None => block.rows(bytes * usize::from(count)),
                    };
                    let run = &mut TileRun {
                        to: rows,
                        from: corner,
                        tiles: tiles.as_ptr(),
                        count: count.into(),
                        per_row: columns.into(),
                        tile_height: height.into(),
                        bytes,
                        rows: to.height.into(),
                    };
                    if shifts && direct.is_some() && phase != 0 {
                        blits::shift_tiles(run, phase as u8 * key.bits);
                    } else {
                        blits::copy_tiles(run);
                    }
                    if direct.is_none() {
                        canvas.copy_in(&rows, &Blit { to, from_x: left, from_y: 0 }, &key);
                    }
                }
            }
            tiles = &tiles[count.max(1).into()..];
            (area.x, area.width, left) = (area.x + to.width, area.width - to.width, 0);
        }
    }
}
