//! The mapper for rotated blits.
//!
//! The centre of each pixel of the target is turned back, which gives a *place* in the scaled
//! rectangle, and that is scaled back to the source. This takes 64 bits, so it is done only for the
//! corner of each *cell* of the target. Within a cell, which is usually the whole picture, steps of
//! 16.16 fixed point are exact enough.

use core::mem::MaybeUninit;
use core::num::NonZero;

use super::compositor::Compositor;
use crate::blit::Block;
use crate::cpu::HAS_FAST_PATHS;
use crate::loops::blits::Blit;
use crate::loops::drawing::Extent;
use crate::loops::effects::{self, ColorKey, Slant, Slants};
use crate::loops::{self, Pattern, Rows, planar};
use crate::store::{Layout, Planar};
use crate::{Area, ClippedSpan, Point, Rect};
use move2vid_far::FarBox;

/// Places count in 2⁻¹⁷ pixels: half pixels, times a sine.
const PLACE_BITS: u32 = 17;
/// The longest side of a cell, in pixels. One row of it fits a [`Block`].
const CELL_SIDE: i64 = if Block::BYTES >= 1024 { 256 } else { 128 };
/// The most source pixels that a side of a cell may cross, so that 16.16 never overflows.
const CELL_REACH: i64 = 2048;

/// The most rows that are trimmed and drawn together.
const BAND: u16 = 64;

/// One axis of the scaled rectangle, and of the source.
struct TurnedAxis {
    /// The place of the area's first pixel, and the steps to the right and down.
    place: i64,
    right: i32,
    down: i32,
    /// The length of the part, before and after scaling.
    length: i32,
    scaled: i32,
    /// Source pixels for each pixel of the rectangle, times 2³².
    scale: i64,
    is_flipped: bool,
    /// The pixels of the part that come before those that can be read.
    skipped: u32,
    /// How many those are.
    count: u16,
}

impl TurnedAxis {
    /// `part` is a start and a length in the source's view, of which `count` pixels from `seen` on
    /// can be read.
    #[inline(never)]
    fn new(part: (i32, i32), [seen, count]: [u16; 2], scaled: i32, is_flipped: bool) -> Self {
        let (length, skipped) = (part.1, u32::from(seen).wrapping_sub(part.0 as u32));
        let scale = match length == scaled {
            true => 1 << 32,
            false => ((length as u64) << 32).div_ceil(scaled as u64) as i64,
        };
        Self { place: 0, right: 0, down: 0, length, scaled, scale, is_flipped, skipped, count }
    }

    /// A place or a step in source pixels, times 2³². It wraps, but not for a place with a source.
    #[inline(never)]
    fn scale(&self, place: i64) -> i64 {
        if self.length == self.scaled {
            return place << (32 - PLACE_BITS);
        }
        let split = |value: i64| (value >> PLACE_BITS, value & ((1 << PLACE_BITS) - 1));
        let ((whole, fraction), (high, low)) = (split(place), split(self.scale));
        whole
            .wrapping_mul(self.scale)
            .wrapping_add(fraction * high + ((fraction * low) >> PLACE_BITS))
    }

    /// The track of the cell at (`x`, `y`) of the area, unless it is far from any source pixel.
    #[inline(never)]
    fn track(&self, x: u16, y: u16, side: u16) -> Option<Track> {
        let moved = |count: u16, step: i32| i64::from(count) * i64::from(step);
        let place = self.place + moved(x, self.right) + moved(y, self.down);
        let (pixel, margin) = (place >> PLACE_BITS, i64::from(2 * (side - 1)));
        if pixel < -margin || pixel >= i64::from(self.scaled) + margin {
            return None;
        }
        let mut place = self.scale(place);
        if self.is_flipped {
            place = (i64::from(self.length) << 32).wrapping_add(!place);
        }
        let place = place.wrapping_sub(i64::from(self.skipped) << 32) >> 16;
        let (limit, margin) = (i32::from(self.count) << 16, (2 * CELL_REACH as i32) << 16);
        let place =
            i32::try_from(place).ok().filter(|at| (-margin..limit + margin).contains(at))?;
        let step = |step: i32| match side {
            1 => 0,
            _ if self.is_flipped => -(((self.scale(step.into()) + 0x8000) >> 16) as i32),
            _ => ((self.scale(step.into()) + 0x8000) >> 16) as i32,
        };
        Some(Track { place, right: step(self.right), down: step(self.down), limit })
    }
}

/// A source column or row across one cell, in 16.16 fixed point. From 0 to below `limit`, it can be
/// read.
struct Track {
    place: i32,
    right: i32,
    down: i32,
    limit: i32,
}

impl Track {
    /// Narrows the extents of the next rows, which are `width` pixels wide, to just the pixels that
    /// have a source. Returns the place of the first row, and moves on past the last.
    #[inline(never)]
    fn trim(&mut self, extents: &mut [Extent], width: u16) -> i32 {
        let Self { place: start, right, down, limit } = *self;
        // Seen from the other side, a falling place rises.
        let (mut place, down) = if right < 0 { (limit - 1 - start, -down) } else { (start, down) };
        let across = right.abs() * i32::from(width - 1);
        // With no step, a row is either whole or empty, and nothing is divided.
        let step = NonZero::new(right.unsigned_abs()).unwrap_or(NonZero::<u32>::MIN);
        // How many pixels are less than `distance` on.
        let within = |distance: i32| ((distance - 1) as u32 / step) as u16 + 1;
        for [first, end] in &mut *extents {
            if place >= limit || place + across < 0 {
                *end = 0;
            } else {
                if place < 0 {
                    *first = within(-place).max(*first);
                }
                if place + across >= limit {
                    *end = within(limit - place).min(*end);
                }
            }
            place += down;
        }
        self.place = if right < 0 { limit - 1 - place } else { place };
        start
    }
}

/// The start and length of what a turned rectangle may cover along one of the target's axes, within
/// `first` and `room`. `center` is the pivot in half pixels, and each of `sides` has the distances
/// from it to two opposite edges in rising order, and how far each half pixel along them moves on this axis.
#[inline(never)]
fn extent(center: i64, sides: &[([i64; 2], i64); 2], first: u16, room: u16) -> Option<(u16, u16)> {
    let (mut low, mut high) = (center << 16, center << 16);
    for &([near, far], factor) in sides {
        // The sines are not exact, so turning back is not quite the reverse of turning.
        let slack = 3 * far.max(-near);
        let (least, most) = if factor < 0 { (far, near) } else { (near, far) };
        (low, high) = (low + least * factor - slack, high + most * factor + slack);
    }
    let start = (low >> PLACE_BITS).max(first.into());
    let end = ((high >> PLACE_BITS) + 1).min((first + room).into());
    (start < end).then(|| (start as u16, (end - start) as u16))
}

pub fn draw(compositor: &mut Compositor<'_>, part: &Rect, to: &Point) {
    let (source, effects, size) = (compositor.source, compositor.effects, compositor.size);
    let Some(seen) = part.clip(&source.view.readable) else { return };
    let (sin, cos) = (i64::from(effects.angle.sin()), i64::from(effects.angle.cos()));
    let pivot = effects
        .pivot
        .map_or(size.map(i64::from), |at| [at.x, at.y].map(|at| 2 * i64::from(at) + 1));
    let center = [2 * i64::from(to.x) + pivot[0], 2 * i64::from(to.y) + pivot[1]];
    let [across, down] = [0, 1].map(|axis| [-pivot[axis], 2 * i64::from(size[axis]) - pivot[axis]]);
    let limits = compositor.target.view.writable;
    let Some((x, width)) =
        extent(center[0], &[(across, cos), (down, -sin)], limits.x, limits.width)
    else {
        return;
    };
    let Some((y, height)) =
        extent(center[1], &[(across, sin), (down, cos)], limits.y, limits.height)
    else {
        return;
    };
    let area = compositor.target.mark_dirty(Area { x, y, width, height });

    let (mut stored, flips) = (source.view.place(seen), effects.flips);
    // SAFETY: what is seen was clipped to the source.
    let copy = source.planar().and_then(|planes| unsafe { packed_copy(planes, &stored) });
    let from = match (source.layout(), &copy) {
        (Layout::Packed(from), _)
            if effects::can_roam(from, stored.height, compositor.key.bits) =>
        {
            Some(from.at(0, stored.y))
        }
        (_, Some((_, from))) => {
            stored.x %= 8;
            Some(*from)
        }
        _ => None,
    };
    let mut axes = [
        TurnedAxis::new((part.x, part.width), [seen.x, seen.width], size[0], flips[0]),
        TurnedAxis::new((part.y, part.height), [seen.y, seen.height], size[1], flips[1]),
    ];
    let (x, y) = (2 * i64::from(x) + 1 - center[0], 2 * i64::from(y) + 1 - center[1]);
    for ((axis, [right, down]), pivot) in axes.iter_mut().zip([[cos, sin], [-sin, cos]]).zip(pivot)
    {
        (axis.place, axis.right, axis.down) =
            ((pivot << 16) + x * right + y * down, 2 * right as i32, 2 * down as i32);
    }
    // A track drifts by up to 2⁻¹⁷ source pixels a step. This keeps that to a 32nd of the target's.
    let [across, down] = &axes;
    let exact_side = (across.scale.min(down.scale) >> 21).min(CELL_SIDE) as u16;
    let ratio = (across.scale.max(down.scale) >> 32).min(CELL_REACH) as u16 + 1;
    let side = exact_side.min(CELL_REACH as u16 / ratio).max(1);
    for top in (0..height).step_by(side.into()) {
        for span in area.row(top).pieces(side) {
            let left = span.x - area.x;
            let Some(mut columns) = across.track(left, top, side) else { continue };
            let Some(mut rows) = down.track(left, top, side) else { continue };
            let height = side.min(height - top);
            let cell = Area { x: span.x, y: span.y, width: span.length, height };
            // SAFETY: the cell is part of the clipped area, and the tracks have the source's size.
            unsafe { draw_cell(compositor, &cell, &stored, &from, [&mut columns, &mut rows]) };
        }
    }
}

/// The groups under an area of bit planes as packed pixels, if memory allows and the loops can roam
/// over them.
///
/// # Safety
/// The area must lie on the planes.
#[inline(never)]
unsafe fn packed_copy(planes: &Planar, area: &Area) -> Option<(FarBox, Rows)> {
    let pitch = usize::from((area.x % 8 + area.width).div_ceil(8)) * 4;
    let rows = Rows { pitch, ..planes.first };
    if !effects::can_roam(&rows, area.height, 4) {
        return None;
    }
    let block = FarBox::zeroed(pitch as u32 * u32::from(area.height))?;
    let rows = Rows { start: block.start(), pitch };
    // SAFETY: the area lies on the planes, and the block has four bytes for each of its groups.
    unsafe { planar::join_groups(&rows, planes, area) };
    Some((block, rows))
}

/// # Safety
/// `cell` must lie on the target's store. `readable` must lie on the source's, or else within
/// `from`, which then starts at its top row. The tracks' limits must be the sides of `readable`.
#[inline(never)]
unsafe fn draw_cell(
    compositor: &mut Compositor<'_>,
    cell: &Area,
    readable: &Area,
    from: &Option<Rows>,
    [columns, rows]: [&mut Track; 2],
) {
    let (from, key, mut block) = (*from, compositor.key, Block::new());
    if key.bits < 8 {
        block.clear(CELL_SIDE as usize / 2);
    }
    let (direct, line) = (compositor.direct_rows().copied(), block.rows(0));
    let (right, down) = ([columns.right, rows.right], [columns.down, rows.down]);
    // With a key to stand for what is not drawn, whole bands can go through the block.
    let in_bands = HAS_FAST_PATHS && direct.is_none() && key.is_masked && key.bits >= 8;
    let pitch = usize::from(cell.width) * usize::from(key.bits / 8);
    let most = if in_bands { Block::rows_of(pitch).min(BAND) } else { BAND };
    let (mut extents, mut top) = ([const { MaybeUninit::uninit() }; BAND as usize], 0);
    while top < cell.height {
        let extents = &mut extents[..most.min(cell.height - top).into()];
        extents.iter_mut().for_each(|extent| _ = extent.write([0, cell.width]));
        // SAFETY: each has just been written.
        let extents = unsafe { extents.assume_init_mut() };
        let x = columns.trim(extents, cell.width) + (i32::from(readable.x) << 16);
        let place = [x, rows.trim(extents, cell.width)];
        let band = Slants { corner: [cell.x, cell.y + top], extents, place, right, down };
        // SAFETY: trimming has left only places that are readable, by the arithmetic that the loops
        // use. Each row is part of the cell, so it fits the block, and so does a band that is cut to.
        unsafe {
            match (&direct, &from) {
                (Some(to), Some(from)) => effects::slants(to, from, &band, &key),
                (_, Some(from)) if in_bands => {
                    let (held, height) = (Rows { pitch, ..line }, band.extents.len() as u16);
                    loops::fill_rows(&held, &Pattern::of(key.color, key.bits), pitch, height);
                    let (whole, to) = (
                        Slants { corner: [0, 0], ..band },
                        Area { y: cell.y + top, height, ..*cell },
                    );
                    effects::slants(&held, from, &whole, &ColorKey::none(key.bits));
                    compositor.draw(&held, &Blit { to, from_x: 0, from_y: 0 });
                }
                _ => band.for_each(|slant| {
                    let to = slant.to;
                    slant.to.x = 0;
                    gather(compositor, &line, from.as_ref(), readable.y, slant);
                    compositor.draw(&line, &Blit { to, from_x: 0, from_y: 0 });
                }),
            }
        }
        top += most;
    }
}

/// Copies the pixels of `slant`, whose rows count from `top`, to the start of `line`. Without
/// `from`, it has to fetch them one by one.
///
/// # Safety
/// They must lie on the source's store, and `line` must be a [`Block`] with room for them.
#[inline(never)]
unsafe fn gather(
    compositor: &Compositor<'_>,
    line: &Rows,
    from: Option<&Rows>,
    top: u16,
    slant: &Slant,
) {
    // SAFETY: every place is readable, and every pixel fits the line.
    unsafe {
        if let Some(from) = from {
            return effects::slant(line, from, slant, &ColorKey::none(compositor.key.bits));
        }
        let [mut x, mut y] = slant.place;
        for index in 0..slant.to.width {
            let pixel = ClippedSpan { x: (x >> 16) as u16, y: top + (y >> 16) as u16, length: 1 };
            compositor.source.fetch_to(pixel, line, index);
            (x, y) = (x + slant.step[0], y + slant.step[1]);
        }
    }
}
