//! The mapper for blits that keep their axes, but are flipped or scaled.

use core::mem::MaybeUninit;

use super::compositor::Compositor;
use super::walk::{ScaledAxis, SourceWalk};
use crate::blit::{Block, RELAY_BYTES, Relay};
use crate::loops::blits::Blit;
use crate::loops::effects::{self, ColorKey, ScaledColumn, Stretch};
use crate::loops::{Rows, planar};
use crate::store::{Layout, Planar};
use crate::{Area, ClippedSpan, PixelFormat, Point, Rect};
use move2vid_far::FarPtr;

/// The most rows in one [`Stretch`].
const BAND: u16 = 64;

pub fn draw(compositor: &mut Compositor<'_>, part: &Rect, to: &Point) {
    let [width, height] = compositor.size;
    if width | part.width == 1
        && height | part.height < effects::SHORT_COLUMN
        && !compositor.effects.flips[1]
        && let Some((to, from)) = compositor.claim(part, to)
    {
        // SAFETY: both columns lie on their stores, and are short.
        unsafe {
            effects::short_column(&to, &from, part.height as u16, height as u16, &compositor.key)
        }
    } else {
        clip_and_draw(compositor, part, to);
    }
}

/// Clips the rows, and goes on as a single column or by [`draw_rows`].
#[inline(never)]
fn clip_and_draw(compositor: &mut Compositor<'_>, part: &Rect, to: &Point) {
    let (source, flips) = (compositor.source, compositor.effects.flips);
    let (readable, writable) = (&source.view.readable, &compositor.target.view.writable);
    let down = ScaledAxis {
        part: (part.y, part.height),
        readable: (readable.y, readable.height),
        to: (to.y, compositor.size[1]),
        writable: (writable.y, writable.height),
        is_flipped: flips[1],
    };
    let Some((y, height, mut rows)) = down.clip() else { return };
    rows.place = rows.place.wrapping_add(source.view.origin[1]);
    // A raycaster draws hundreds of single columns in a frame, and those need no second walk.
    let is_on =
        |x: i32, limits: &Area| (x.wrapping_sub(limits.x.into()) as u32) < limits.width.into();
    if compositor.size[0] == 1
        && part.width == 1
        && is_on(to.x, writable)
        && is_on(part.x, readable)
    {
        let area = compositor.target.mark_dirty(Area { x: to.x as u16, y, width: 1, height });
        let x = (part.x as u16).wrapping_add(source.view.origin[0]);
        let reach = part.height.min(readable.height.into()) as u16;
        // SAFETY: the area is clipped, and the walk stays within what is readable for its height.
        if unsafe { draw_column(compositor, area, x, &rows, reach) } {
            return;
        }
    }
    draw_rows(compositor, part, to.x, [y, height], &{ rows });
}

/// Clips the columns, and draws `height` rows from `y` on. `rows` is the walk that clipping gave.
#[inline(never)]
fn draw_rows(
    compositor: &mut Compositor<'_>,
    part: &Rect,
    to_x: i32,
    [y, height]: [u16; 2],
    rows: &SourceWalk,
) {
    let (source, flips) = (compositor.source, compositor.effects.flips);
    let (readable, writable) = (&source.view.readable, &compositor.target.view.writable);
    let across = ScaledAxis {
        part: (part.x, part.width),
        readable: (readable.x, readable.width),
        to: (to_x, compositor.size[0]),
        writable: (writable.x, writable.width),
        is_flipped: flips[0],
    };
    let Some((x, width, mut columns)) = across.clip() else { return };
    columns.place = columns.place.wrapping_add(source.view.origin[0]);
    let area = compositor.target.mark_dirty(Area { x, y, width, height });
    let blit = Blit { to: area, from_x: columns.place, from_y: rows.place };
    // SAFETY: the area is clipped, and the walks stay within what is readable for its size.
    unsafe {
        if let Some(flip) = compositor.effects.flipper
            && compositor.size[0] == part.width
            && compositor.size[1] == part.height
            && flip(compositor, &blit)
        {
            return;
        }
        draw_strips(compositor, &area, &mut columns, rows);
    }
}

/// Draws one column, as a raycaster does, if its loop can be used.
///
/// # Safety
/// The area must lie on the target's store. Column `x` of `rows` must lie on the source's for its
/// height, within `reach` rows.
#[inline(always)]
unsafe fn draw_column(
    compositor: &mut Compositor<'_>,
    area: Area,
    x: u16,
    rows: &SourceWalk,
    reach: u16,
) -> bool {
    let (source, key) = (compositor.source, &compositor.key);
    // SAFETY: the area and the column lie on their stores, and so on each plane of those.
    unsafe {
        match (compositor.direct_rows(), source.layout()) {
            (Some(to), Layout::Packed(from)) => {
                scale_column([to, from], source.format(), key, area, x, rows, reach)
            }
            _ if let (Some(to), Some(from)) = (compositor.target.planar(), source.planar())
                && compositor.effects.painter.is_none()
                && !key.is_masked =>
            {
                let (format, key) = (PixelFormat::INDEXED1, ColorKey::none(1));
                (0..4).all(|at| {
                    scale_column(
                        [&to.plane(at), &from.plane(at)],
                        format,
                        &key,
                        area,
                        x,
                        rows,
                        reach,
                    )
                })
            }
            _ => false,
        }
    }
}

/// Does [`draw_column`] between rows of packed pixels.
#[inline(always)]
unsafe fn scale_column(
    [to, from]: [&Rows; 2],
    format: PixelFormat,
    key: &ColorKey,
    area: Area,
    x: u16,
    rows: &SourceWalk,
    reach: u16,
) -> bool {
    let (Ok(denominator), bits) = (u16::try_from(rows.denominator), key.bits) else { return false };
    // Byte columns have 16 bits, which only the widest surfaces of 32-bit pixels exceed.
    let (Ok(to_x), Ok(from_x)) = (format.column(area.x).try_into(), format.column(x).try_into())
    else {
        return false;
    };
    if !effects::can_roam(from, reach, bits) || !effects::can_roam(to, area.height, bits) {
        return false;
    }
    let above = if rows.direction == 1 { 0 } else { rows.place.min(reach - 1) };
    let bytes = |rows: u16| (rows as i16 as usize).wrapping_mul(from.pitch);
    let (mut shift, mut mask) = (0, 0xFF);
    if bits < 8 {
        let [to_bit, from_bit] = [area.x, x].map(|x| (x as u8).wrapping_mul(bits) % 8);
        (shift, mask) = (from_bit.wrapping_sub(to_bit) % 8, !(0xFF >> bits) >> to_bit);
    }
    let mut column = ScaledColumn {
        blit: Blit { to: Area { x: to_x, ..area }, from_x, from_y: rows.place - above },
        first: bytes(above),
        stride: bytes(rows.stride),
        carry: bytes(rows.direction),
        fraction: rows.fraction as u16,
        lacking: rows.lacking as u16,
        denominator,
        shift,
        mask,
    };
    // SAFETY: the column takes the same steps as the walk, and both sets of rows are in reach.
    unsafe { effects::column(to, from, &mut column, key) };
    true
}

/// Draws upright strips, each with a table of its source columns, a band of rows at a time. Pixels
/// go straight to the target if they can, and otherwise by way of a block.
///
/// # Safety
/// The area must lie on the target's store, and the walks on the source's for its size.
#[inline(never)]
unsafe fn draw_strips(
    compositor: &mut Compositor<'_>,
    area: &Area,
    columns: &mut SourceWalk,
    rows: &SourceWalk,
) {
    let (source, key) = (compositor.source, compositor.key);
    let format = source.format();
    // Without a key, repeated rows are read back, which video memory is too slow for.
    let is_direct = key.bits >= 8
        && if key.is_masked {
            key.bits <= effects::DEEPEST_MASKED_STRETCH
        } else {
            compositor.target.lendable
        };
    let direct = compositor.direct_rows().copied().filter(|_| is_direct);
    let (mut block, mut relay) = (Block::new(), MaybeUninit::<Relay>::uninit());
    let planes = source.planar();
    let (from, longest) = match *source.layout() {
        Layout::Packed(from) => (Some(from), effects::STRIP),
        // All that one row of a strip shows must then fit the relay.
        _ => {
            let step = (columns.stride as i16).unsigned_abs().saturating_add(1);
            let room = format.relay_pixels() - if planes.is_some() { 8 } else { 0 };
            (None, (room / step).clamp(1, effects::STRIP))
        }
    };
    let (mut table, mut band) = ([0; effects::COLUMN_ENTRIES], [0; BAND as usize]);
    for strip in area.row(0).pieces(longest) {
        // Small pixels are padded to whole bytes, and keep the phase that they have on the target.
        let lead = format.phase(strip.x);
        let (first, end) = (usize::from(lead), usize::from(lead + strip.length));
        let count = end + usize::from(format.phase((end as u16).wrapping_neg()));
        columns.fill(&mut table[first..end]);
        let (left, right) = (table[first], table[end - 1]);
        table[..first].fill(left);
        table[end..count].fill(right);
        let shown = ClippedSpan { x: left.min(right), y: 0, length: left.abs_diff(right) + 1 };
        // Bit planes are packed in whole groups.
        let before = if planes.is_some() { shown.x % 8 } else { 0 };
        let joined_pitch = usize::from((before + shown.length).div_ceil(8)) * 4;
        if from.is_none() {
            table[..count].iter_mut().for_each(|column| *column -= shown.x - before);
        }
        let width = effects::prepare_columns(&mut table, count, key.bits);
        let pitch = format.row_bytes(count as u16);
        let most = match (from, direct) {
            _ if planes.is_some() => Block::rows_of(pitch).min((RELAY_BYTES / joined_pitch) as u16),
            (None, _) => 1,
            (_, Some(_)) => BAND,
            _ => Block::rows_of(pitch).min(BAND),
        };
        let (mut rows, mut top) = (*rows, 0);
        while top < area.height {
            let (y, height) = (area.y + top, most.min(area.height - top));
            let band = &mut band[..height.into()];
            rows.fill(band);
            top += height;
            // SAFETY: the tables come from the walks. The band is part of the area, and is cut to
            // fit the block, as what one row shows is to fit the relay.
            unsafe {
                let from = from.unwrap_or_else(|| {
                    if let Some(planes) = planes {
                        return join_rows(
                            planes,
                            shown,
                            band,
                            Rows {
                                start: FarPtr::from_ptr(relay.as_mut_ptr().cast()),
                                pitch: joined_pitch,
                            },
                        );
                    }
                    let relay = relay.write([0; _]);
                    source.fetch(ClippedSpan { y: band[0], ..shown }, relay, 0);
                    Rows::single(FarPtr::from_slice(relay))
                });
                let mut job = Stretch {
                    to: direct.map_or(block.rows(pitch), |to| to.at(format.column(strip.x), y)),
                    from,
                    columns: table.as_ptr(),
                    width,
                    rows: band.as_ptr(),
                    height: height.into(),
                };
                if direct.is_some() {
                    effects::stretch(&mut job, &key);
                    continue;
                }
                effects::stretch(&mut job, &ColorKey::none(key.bits));
                let to = Area { x: strip.x, y, width: strip.length, height };
                compositor.draw(&job.to, &Blit { to, from_x: lead, from_y: 0 });
            }
        }
    }
}

/// Packs the columns `shown` of each row in `band` into `to`, and makes `band` name the rows there.
///
/// # Safety
/// Those pixels must lie on the planes, and `to` must have room for their groups in as many rows.
#[inline(never)]
unsafe fn join_rows(planes: &Planar, shown: ClippedSpan, band: &mut [u16], to: Rows) -> Rows {
    let (mut area, mut count) =
        (Area { x: shown.x, y: u16::MAX, width: shown.length, height: 1 }, 0);
    let mut next = to;
    for row in band {
        if *row != area.y {
            area.y = *row;
            // SAFETY: this row lies on the planes, and `to` has one for each entry of the band.
            unsafe { planar::join_groups(&next, planes, &area) };
            (next.start, count) = (next.start.offset(to.pitch as u32), count + 1);
        }
        *row = count - 1;
    }
    to
}
