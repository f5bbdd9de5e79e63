//! Copying pixels from one canvas to another, or within one.

use core::mem::MaybeUninit;

use super::store::Layout;
use super::{Area, Canvas, ClippedSpan, PixelFormat, Point, Rect};
use crate::cpu::{self, inline_by_cpu};
use crate::loops::blits::{self, Blit};
use crate::loops::effects::{self, ColorKey};
use crate::loops::{Rows, planar};
use move2vid_far::FarPtr;

/// Bytes carried at a time to or from a canvas that is out of direct reach.
pub(super) const RELAY_BYTES: usize = 256;
pub(super) type Relay = [u8; RELAY_BYTES];

/// Room on the stack for a rectangle of pixels that is between two loops.
#[repr(C, align(2))]
pub(crate) struct Block(MaybeUninit<[u8; Self::BYTES]>);

impl Block {
    pub const BYTES: usize = effects::BLOCK_BYTES;

    #[inline(always)]
    pub const fn new() -> Self {
        Self(MaybeUninit::uninit())
    }

    /// How many rows of `pitch` bytes fit.
    #[inline(always)]
    pub const fn rows_of(pitch: usize) -> u16 {
        (Self::BYTES / pitch) as u16
    }

    /// The block as rows of `pitch` bytes, for as long as it stays where it is.
    #[inline(always)]
    pub fn rows(&mut self, pitch: usize) -> Rows {
        Rows { start: FarPtr::from_ptr(self.0.as_mut_ptr().cast()), pitch }
    }

    /// The block's first byte, for as long as it stays where it is.
    #[inline(always)]
    pub fn start(&mut self) -> *mut u8 {
        self.0.as_mut_ptr().cast()
    }

    /// Zeroes the first `bytes` bytes, as is needed before a loop merges small pixels into them.
    #[inline(always)]
    pub fn clear(&mut self, bytes: usize) {
        // SAFETY: the length is cut to the block's.
        unsafe { self.0.as_mut_ptr().cast::<u8>().write_bytes(0, bytes.min(Self::BYTES)) };
    }
}

impl Canvas {
    /// Copies all of `source` onto this canvas, with its top left corner at `to`. The copy is
    /// clipped.
    ///
    /// # Panics
    /// If `source` has a different pixel format from this canvas.
    #[track_caller]
    pub fn blit(&mut self, source: &Canvas, to: Point) {
        self.blit_part(source, source.bounds(), to);
    }

    /// Copies the rectangle `part` of `source` onto this canvas, with the part's top left corner at
    /// `to`. The copy is clipped to both canvases.
    ///
    /// # Panics
    /// If `source` has a different pixel format from this canvas.
    #[track_caller]
    #[inline(always)]
    pub fn blit_part(&mut self, source: &Canvas, part: Rect, to: Point) {
        self.blit_quickly(source, &part, &to);
    }

    inline_by_cpu! {
        (i386: inline(never), i8086: inline(always))
        #[track_caller]
        fn blit_quickly(&mut self, source: &Canvas, part: &Rect, to: &Point) {
            if !cpu::blit_whole(self, source, part, to) {
                self.blit_by_reference(source, part, to);
            }
        }
    }

    /// Records a blit that needs no clipping, if both canvases have packed pixels of the same whole
    /// bytes. Returns the rows from each corner on, and the bytes of each row.
    #[inline(always)]
    pub(super) fn claim_blit(
        &mut self,
        source: &Canvas,
        part: &Rect,
        to: &Point,
    ) -> Option<(Rows, Rows, usize)> {
        let Rect { width, height, .. } = *part;
        if !self.format.is_same(&source.format) || !cpu::is_positive(width, height) {
            return None;
        }
        let (from, size) = cpu::readable_rows(source, part.top_left(), width, height)?;
        let to = cpu::claim_rows(self, *to, width, height)?;
        Some((to, from, width as usize * size))
    }

    /// Takes its arguments by reference, which saves an 8086 from copying them.
    #[track_caller]
    #[inline(never)]
    fn blit_by_reference(&mut self, source: &Canvas, part: &Rect, to: &Point) {
        let mut blit = Blit::unclipped(part, to);
        if !self.begin_blit(source, part, to, &mut blit) {
            return;
        }
        // SAFETY: both areas are clipped, the formats are equal, and `&mut` rules out an overlap.
        unsafe {
            match (self.layout(), source.layout()) {
                (Layout::Packed(to), Layout::Packed(from)) => {
                    blits::copy_area(to, from, &blit, self.format().storage_bits())
                }
                _ if let (Some(to), Some(from)) = (self.planar(), source.planar()) => {
                    blit.count_lines();
                    blits::copy_area(&to.lines(), &from.lines(), &blit, 1)
                }
                _ => self.relay(source, &blit),
            }
        }
    }

    /// Copies `part` of this canvas so that its top left corner is at `to`. The two places may
    /// overlap, as they do in scrolling.
    ///
    /// ```
    /// # use move2vid::prelude::*;
    /// let mut log = Surface::new(80, 40, PixelFormat::INDEXED4)?;
    /// log.set_pixel(Point::new(3, 20), 9);
    /// log.blit_within(Rect::new(0, 8, 80, 32), Point::ORIGIN);
    /// assert_eq!(log.pixel(Point::new(3, 12)), Some(9));
    /// # Ok::<(), SurfaceError>(())
    /// ```
    pub fn blit_within(&mut self, part: Rect, to: Point) {
        let Some((from, to)) = self.clip_blit(self, part, to) else { return };
        let (from, to) = (self.view.place(from), self.mark_dirty(to));
        let mut blit = Blit { to, from_x: from.x, from_y: from.y };
        let direct = match self.layout() {
            Layout::Packed(rows) => Some((*rows, self.format())),
            _ => self.planar().map(|planes| {
                blit.count_lines();
                (planes.lines(), PixelFormat::INDEXED1)
            }),
        };
        if let Some((rows, format)) = direct {
            // SAFETY: both areas are clipped.
            return unsafe { move_within(&rows, &blit, format) };
        }
        if let Some(planes) = self.split() {
            // SAFETY: both areas are clipped.
            return unsafe { planes.move_within(&blit) };
        }
        // Rows that go by way of a buffer do not overlap.
        let mut relay: Relay = [0; _];
        for (top, _) in pieces(to.height, 1, to.y > from.y) {
            for (left, length) in pieces(to.width, self.format().relay_pixels(), to.x > from.x) {
                let piece = ClippedSpan { x: to.x + left, y: to.y + top, length };
                let lead = self.format().phase(piece.x);
                // SAFETY: both spans are clipped, and fit the relay.
                unsafe {
                    self.fetch(blit.origin_of(piece), &mut relay, lead);
                    self.put(piece, &mut relay);
                }
            }
        }
    }

    /// Checks the formats, clips `blit`, moves it to the stores' coordinates and records its dirty
    /// rectangle. Returns whether any pixel remains.
    #[track_caller]
    #[inline(always)]
    pub(super) fn begin_blit(
        &mut self,
        source: &Canvas,
        part: &Rect,
        to: &Point,
        blit: &mut Blit,
    ) -> bool {
        self.format().assert_same(source.format());
        let from = Area { x: blit.from_x, y: blit.from_y, ..blit.to };
        // Most blits need no clipping, which is far cheaper to find out than to do.
        let is_whole = is_short(part.x | part.y | part.width | part.height | to.x | to.y)
            && from.width != 0
            && from.height != 0
            && holds(&source.view.readable, from)
            && holds(&self.view.writable, blit.to);
        if !is_whole && !self.clip_in_place(source, part, to, blit) {
            return false;
        }
        blit.from_x = blit.from_x.wrapping_add(source.view.origin[0]);
        blit.from_y = blit.from_y.wrapping_add(source.view.origin[1]);
        self.mark_dirty_in_place(&mut blit.to);
        true
    }

    #[inline(never)]
    fn clip_in_place(&self, source: &Canvas, part: &Rect, to: &Point, blit: &mut Blit) -> bool {
        let Some((from, to)) = self.clip_blit(source, *part, *to) else { return false };
        *blit = Blit { to, from_x: from.x, from_y: from.y };
        true
    }

    /// The areas of `source`'s view and of this one that remain of a blit, which have the same
    /// size.
    #[inline(never)]
    pub(super) fn clip_blit(&self, source: &Canvas, part: Rect, to: Point) -> Option<(Area, Area)> {
        let from = part.clip(&source.view.readable)?;
        let x = to.x.checked_add_unsigned(u32::from(from.x).wrapping_sub(part.x as u32))?;
        let y = to.y.checked_add_unsigned(u32::from(from.y).wrapping_sub(part.y as u32))?;
        let to =
            Rect::new(x, y, from.width.into(), from.height.into()).clip(&self.view.writable)?;
        let x = from.x + to.x.wrapping_sub(x as u16);
        let y = from.y + to.y.wrapping_sub(y as u16);
        Some((Area { x, y, ..to }, to))
    }

    /// A blit for canvases that are not both packed.
    ///
    /// # Safety
    /// Both areas must lie on their stores, and the formats must be equal.
    #[inline(never)]
    unsafe fn relay(&mut self, source: &Canvas, blit: &Blit) {
        // SAFETY: the planes share out just the columns of the two areas, which lie on the stores.
        unsafe {
            match (self.layout(), source.layout()) {
                _ if let (Some(to), Some(from)) = (self.split(), source.split()) => {
                    return to.copy_from(from, blit);
                }
                (_, Layout::Packed(from)) if let Some(to) = self.split() => {
                    effects::deal_all(to, from, blit);
                    return;
                }
                (Layout::Packed(to), _) if let Some(from) = source.split() => {
                    return effects::collect(to, from, blit);
                }
                (_, Layout::Packed(from)) if let Some(to) = self.planar() => {
                    return planar::split_area(to, from, blit, &ColorKey::none(4));
                }
                _ => {}
            }
        }
        let format = self.format();
        let mut relay: Relay = [0; _];
        for row in 0..blit.to.height {
            let span = blit.to.row(row);
            // SAFETY: both areas lie on their stores, every span is within them, and each piece
            // fits the relay.
            unsafe {
                if let (Layout::Packed(rows), false) = (source.layout(), format.is_small()) {
                    let from = rows.address(format.bytes_in(blit.from_x), blit.from_y + row);
                    self.store.write(&self.run(span), from);
                    continue;
                }
                for piece in span.pieces(format.relay_pixels()) {
                    source.fetch(blit.origin_of(piece), &mut relay, format.phase(piece.x));
                    self.put(piece, &mut relay);
                }
            }
        }
    }

    /// Copies a span as it is stored, to pixel `lead` of `to`. The other bits of `to` stay.
    ///
    /// # Safety
    /// The span must lie on the store and have at most `relay_pixels`, and `to` must have room.
    #[inline(always)]
    pub(super) unsafe fn fetch(&self, span: ClippedSpan, to: &mut [u8], lead: u16) {
        // SAFETY: the span lies on the store, and `to` has room for it.
        unsafe { self.fetch_to(span, &Rows::single(FarPtr::from_mut_slice(to)), lead) }
    }

    /// Calls `draw` with rows that hold the source's pixels of `blit`, and the blit from them. A
    /// store that is not packed takes a call for each piece.
    ///
    /// # Safety
    /// The source's area must lie on this canvas's store.
    #[inline(never)]
    pub(super) unsafe fn lend(&self, blit: &Blit, draw: &mut dyn FnMut(&Rows, &Blit)) {
        if let Layout::Packed(rows) = self.layout() {
            return draw(rows, blit);
        }
        if let Some(planes) = self.planar() {
            let area = Area { x: blit.from_x, y: blit.from_y, ..blit.to };
            let each = &mut |rows: &Rows, piece: &Blit| {
                let (x, y) = (blit.to.x + (piece.to.x - area.x), blit.to.y + (piece.to.y - area.y));
                draw(rows, &Blit { to: Area { x, y, ..piece.to }, ..*piece })
            };
            // SAFETY: the source's area lies on the planes.
            return unsafe { planes.in_packed_pieces(&area, each) };
        }
        let (format, mut relay): (_, Relay) = (self.format(), [0; _]);
        let line = Rows::single(FarPtr::from_mut_slice(&mut relay));
        for row in 0..blit.to.height {
            for piece in blit.to.row(row).pieces(format.relay_pixels()) {
                // SAFETY: the piece is part of the area, and fits the relay.
                unsafe { self.fetch_to(blit.origin_of(piece), &line, 0) };
                let to = Area { x: piece.x, y: piece.y, width: piece.length, height: 1 };
                draw(&line, &Blit { to, from_x: 0, from_y: 0 });
            }
        }
    }

    /// Copies a span as it is stored, to pixel `lead` of the first row of `to`.
    ///
    /// # Safety
    /// The span must lie on the store and have at most `relay_pixels`, and `to` must have room.
    #[inline(never)]
    pub(super) unsafe fn fetch_to(&self, span: ClippedSpan, to: &Rows, lead: u16) {
        let format = self.format();
        let area = Area { x: lead, y: 0, width: span.length, height: 1 };
        let mut blit = Blit { to: area, from_x: span.x, from_y: span.y };
        let mut relay: Relay;
        // SAFETY: `span` lies on the store, `to` has room for it, and at most `relay_pixels` fit
        // the relay.
        unsafe {
            let from = match *self.layout() {
                Layout::Packed(rows) => rows,
                _ if !format.is_small() => {
                    return self.store.read(&self.run(span), to.address(format.bytes_in(lead), 0));
                }
                _ => {
                    relay = [0; _];
                    let relay = FarPtr::from_mut_slice(&mut relay);
                    self.store.read(&self.bytes_under(span), relay);
                    (blit.from_x, blit.from_y) = (format.phase(span.x), 0);
                    Rows::single(relay)
                }
            };
            blits::copy_area(to, &from, &blit, format.storage_bits());
        }
    }
}

/// Moves an area within one set of rows, where it may overlap its new place.
///
/// # Safety
/// Both areas must lie within the rows.
#[inline(always)]
unsafe fn move_within(rows: &Rows, blit: &Blit, format: PixelFormat) {
    let (area, from_y) = (blit.to, blit.from_y);
    // SAFETY: both areas lie within the rows. Bands no taller than the move have no row in common.
    unsafe {
        if effects::move_area(rows, blit, format.storage_bits()) {
            return;
        }
        if area.y == from_y {
            return slide(rows, blit, format);
        }
        for (top, height) in pieces(area.height, area.y.abs_diff(from_y), area.y > from_y) {
            let to = Area { y: area.y + top, height, ..area };
            let band = Blit { to, from_y: from_y + top, ..*blit };
            blits::copy_area(rows, rows, &band, format.storage_bits());
        }
    }
}

/// Moves an area sideways within its own rows.
///
/// # Safety
/// Both areas must lie within the rows.
#[inline(never)]
unsafe fn slide(rows: &Rows, blit: &Blit, format: PixelFormat) {
    let (area, bits, mut block) = (blit.to, format.storage_bits(), Block::new());
    if format.is_small() {
        block.clear(Block::BYTES);
    }
    let longest = (Block::BYTES as u16 - 1) * 8 / u16::from(bits);
    for (left, width) in pieces(area.width, longest, area.x > blit.from_x) {
        let (from_x, lead) = (blit.from_x + left, format.phase(blit.from_x + left));
        let pitch = format.row_bytes(lead + width);
        let held = block.rows(pitch);
        for (top, height) in pieces(area.height, Block::rows_of(pitch), false) {
            let to = Area { x: area.x + left, y: area.y + top, width, height };
            let out = Blit { to: Area { x: lead, y: 0, ..to }, from_x, from_y: to.y };
            // SAFETY: these are parts of the two areas, which are cut to fit the block.
            unsafe {
                blits::copy_area(&held, rows, &out, bits);
                blits::copy_area(rows, &held, &Blit { to, from_x: lead, from_y: 0 }, bits);
            }
        }
    }
}

impl Blit {
    /// Calls `each` with every plane of a split target that this blit touches, and the blit within
    /// that plane. Its source pixels are then four apart.
    #[inline(always)]
    pub(super) fn by_plane(&self, each: &mut impl FnMut(u8, &Blit)) {
        for skipped in 0..self.to.width.min(4) {
            let (x, width) = (self.to.x + skipped, (self.to.width - skipped).div_ceil(4));
            let to = Area { x: x / 4, width, ..self.to };
            each(x as u8 % 4, &Blit { to, from_x: self.from_x + skipped, ..*self });
        }
    }

    /// A blit from the low 16 bits of each coordinate, which is right only if it needs no clipping.
    #[inline(always)]
    pub(super) const fn unclipped(part: &Rect, to: &Point) -> Self {
        let (width, height) = (part.width as u16, part.height as u16);
        let to = Area { x: to.x as u16, y: to.y as u16, width, height };
        Self { to, from_x: part.x as u16, from_y: part.y as u16 }
    }
}

impl PixelFormat {
    /// The most pixels that fit a [`Relay`] at any phase.
    pub(super) const fn relay_pixels(self) -> u16 {
        (RELAY_BYTES as u16 - 1) * 8 / self.storage_bits() as u16
    }

    #[track_caller]
    #[inline(always)]
    pub(super) fn assert_same(self, other: Self) {
        assert!(self.is_same(&other), "blit between different pixel formats");
    }

    /// Whether pixels of the two formats mean the same.
    #[inline(always)]
    pub(super) fn is_same(&self, other: &Self) -> bool {
        // Comparing the channels as arrays would take a loop.
        let words = |format: &Self| {
            let [r, g, b] = format.channels();
            (
                u32::from_le_bytes([r.bits, r.shift, g.bits, g.shift]),
                u16::from_le_bytes([b.bits, b.shift]),
            )
        };
        self.storage_bits() == other.storage_bits()
            && (self.is_indexed() || words(self) == words(other))
    }
}

/// Whether `value` is from 0 to 65,535.
#[inline(always)]
pub(super) const fn is_short(value: i32) -> bool {
    value >> 16 == 0
}

/// Whether all of `area` lies within `limits`.
#[inline(always)]
pub(super) fn holds(limits: &Area, area: Area) -> bool {
    let fits = |start: u16, length: u16, first: u16, room: u16| {
        crate::cpu::fits(start.wrapping_sub(first), length, room)
    };
    fits(area.x, area.width, limits.x, limits.width)
        && fits(area.y, area.height, limits.y, limits.height)
}

/// The starts and lengths of the pieces of at most `longest` that make up `0..length`.
pub(crate) fn pieces(
    length: u16,
    longest: u16,
    backwards: bool,
) -> impl Iterator<Item = (u16, u16)> {
    ClippedSpan { x: 0, y: 0, length }.pieces(longest).map(move |piece| {
        (if backwards { length - piece.x - piece.length } else { piece.x }, piece.length)
    })
}
