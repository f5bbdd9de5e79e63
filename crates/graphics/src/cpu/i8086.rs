//! The 8086's side of the [`cpu`](super) interface.

pub mod machine_code;
mod whole;

pub use whole::{blit_whole, draw_whole_sprite};

use core::mem::{MaybeUninit, offset_of};

use crate::dirty::DirtyRects;
use crate::loops::{Rows, blits, planar};
use crate::store::{Layout, Planar};
use crate::view::View;
use crate::{Area, Canvas, Color, PixelFormat, Point, Rect};

/// The greatest width and height of a surface, in pixels.
pub const MAX_SIDE: i32 = 4096;
/// With more dirty rectangles than this, moving all that lies between them is about as quick.
pub const MOST_DIRTY_RECTS: usize = 32;
/// How many rows a shape works out before it has them filled.
pub const BATCH_ROWS: usize = 64;
/// Whether common cases get code of their own, which makes a program faster but larger.
pub const HAS_FAST_PATHS: bool = false;
/// Whether a `usize` can count the bits of the longest row.
pub const CAN_COUNT_ROW_BITS: bool = false;

/// The word in which a row of bits is quickest to search.
pub type BitWord = u8;
/// A type with the alignment that the fill loops want of a pattern.
pub type PatternAlignment = u8;

/// Gives a function the inlining attribute that is named for this CPU, if there is one.
macro_rules! inline_by_cpu {
    (($(i386: $i386:meta)? $(,)? $(i8086: $i8086:meta)?) $function:item) => {
        $(#[$i8086])?
        $function
    };
}
pub(crate) use inline_by_cpu;

/// Does nothing, since only the 386's code generator turns jumps into conditional moves.
#[inline(always)]
pub fn keep_jump() {}

/// Whether `skipped + length` is at most `room`, without overflow.
#[inline(always)]
pub fn fits(skipped: u16, length: u16, room: u16) -> bool {
    room.checked_sub(skipped).is_some_and(|left| length <= left)
}

/// Whether `at` lies within `limits`.
#[inline(always)]
pub fn contains(limits: &Area, at: Point) -> bool {
    (at.x | at.y) >> 16 == 0
        && (at.x as u16).wrapping_sub(limits.x) < limits.width
        && (at.y as u16).wrapping_sub(limits.y) < limits.height
}

/// The part of `rect` that lies within `limits`.
#[inline(always)]
pub fn clip(rect: &Rect, limits: &Area) -> Option<Area> {
    clip_into(rect, limits, &mut MaybeUninit::uninit()).copied()
}

/// Clips in assembly, which takes a third of the code and the time that Rust does.
#[inline(always)]
fn clip_into<'a>(
    rect: &Rect,
    limits: &Area,
    inside: &'a mut MaybeUninit<Area>,
) -> Option<&'a mut Area> {
    unsafe extern "C" {
        safe fn m2v_clip(rect: &Rect, limits: &Area, inside: &mut MaybeUninit<Area>) -> bool;
    }
    // SAFETY: the routine fills the area before it returns `true`.
    m2v_clip(rect, limits, inside).then(|| unsafe { inside.assume_init_mut() })
}

/// The body of [`Canvas::fill_rect`]. The area stays in one place, since copying it about would
/// cost as much as filling it.
#[inline(always)]
pub fn fill_rect(canvas: &mut Canvas, rect: &Rect, color: Color) {
    #[inline(never)]
    unsafe fn fill_any(canvas: &mut Canvas, area: &Area, color: Color) {
        // SAFETY: the only call, below, passes a clipped area.
        unsafe { canvas.fill_area(*area, color) }
    }
    let mut area = MaybeUninit::uninit();
    let Some(area) = clip_into(rect, &canvas.view.writable, &mut area) else { return };
    canvas.mark_dirty_in_place(area);
    // SAFETY: `area` was clipped to the store, and a clipped area is never empty.
    unsafe {
        match (canvas.layout(), canvas.format().storage_bits()) {
            (Layout::Packed(rows), bits @ ..=8) => {
                blits::fill_indexed(rows, area, bits, color as u8)
            }
            _ if let Some(planes) = canvas.planar() => planar::fill_area(planes, area, color as u8),
            _ => fill_any(canvas, area, color),
        }
    }
}

// These take pixels of up to 8 bits. Their tests compare whole drawings with the host's.
unsafe extern "C" {
    fn m2v_read_pixel(x: u16, y: u16, rows: &Rows, bits: u8) -> u8;
    fn m2v_read_planar_pixel(x: u16, y: u16, planes: &Planar) -> u8;
    fn m2v_plot_planar_pixel(x: u16, y: u16, planes: &Planar, index: u8);
}

/// The body of [`Canvas::pixel`].
#[inline(always)]
pub fn pixel(canvas: &Canvas, at: Point) -> Option<Color> {
    let Area { x, y, .. } = canvas.view.place(canvas.view.readable.pixel(at)?);
    // SAFETY: the pixel was clipped to the store.
    Some(unsafe {
        match (canvas.layout(), canvas.format().storage_bits()) {
            (Layout::Packed(rows), bits @ ..=8) => m2v_read_pixel(x, y, rows, bits).into(),
            _ if let Some(planes) = canvas.planar() => m2v_read_planar_pixel(x, y, planes).into(),
            _ => canvas.stored_pixel(x, y),
        }
    })
}

/// The body of [`Canvas::set_pixel`]. Only a position that fits 16 bits is passed on.
#[inline(always)]
pub fn set_pixel(canvas: &mut Canvas, at: Point, color: Color) {
    let (x, y) = (at.x as u16, at.y as u16);
    if (at.x | at.y) >> 16 == 0 && !whole::set_index(x, y, canvas, color as u8) {
        set_near_pixel(x, y, canvas, color);
    }
}

#[inline(never)]
fn set_near_pixel(x: u16, y: u16, canvas: &mut Canvas, color: Color) {
    let Some(pixel) = canvas.view.writable.pixel(Point::new(x.into(), y.into())) else { return };
    let Area { x, y, .. } = canvas.view.place(pixel);
    if let Some(dirty) = &mut canvas.dirty
        && !dirty.latest.has_pixel(x.into(), y.into())
    {
        record_pixel(dirty, x, y);
    }
    // SAFETY: the pixel was clipped to the store.
    unsafe {
        match canvas.planar() {
            Some(planes) => m2v_plot_planar_pixel(x, y, planes, color as u8),
            None => canvas.fill_area(Area { x, y, width: 1, height: 1 }, color),
        }
    }
}

#[inline(never)]
fn record_pixel(list: &mut DirtyRects, x: u16, y: u16) {
    list.add(&Area { x, y, width: 1, height: 1 });
}

/// The 8086 has no room for fast paths, so no claim succeeds.
#[inline(always)]
pub fn claim(_: &mut Canvas, _: Point, _: i32, _: i32) -> bool {
    false
}

#[inline(always)]
pub fn draw_frame(_: &mut Canvas, _: &Rect, _: Color) -> bool {
    false
}

#[inline(always)]
pub fn draw_whole_line(_: &mut Canvas, _: &Point, _: &Point, _: Color) -> bool {
    false
}

#[inline(always)]
pub fn is_positive(width: i32, height: i32) -> bool {
    width > 0 && height > 0
}

#[inline(always)]
pub fn claim_rows(_: &mut Canvas, _: Point, _: i32, _: i32) -> Option<Rows> {
    None
}

#[inline(always)]
pub fn readable_rows(_: &Canvas, _: Point, _: i32, _: i32) -> Option<(Rows, usize)> {
    None
}

/// The 8086 keeps no hot area: it clips and records each pixel that is set.
pub struct HotArea;

impl HotArea {
    #[inline(always)]
    pub fn new(_: &View, _: &Layout, _: PixelFormat) -> Self {
        Self
    }

    #[inline(always)]
    pub fn forget(&mut self) {}
}

/// Adds areas to a list of dirty rectangles. It does so through a pointer, so that a program which
/// never presents a frame does not link the code that joins them.
#[repr(transparent)]
pub struct Recorder(extern "C" fn(&mut DirtyRects, &Area));

impl Recorder {
    pub const NEW: Self = Self(Self::add);

    /// asm/i8086/whole.asm calls this too.
    extern "C" fn add(list: &mut DirtyRects, area: &Area) {
        // The assembly's structure must agree with this.
        const _: () = assert!(
            offset_of!(DirtyRects, costs) == 42
                && size_of::<DirtyRects>() == 48 + 8 * MOST_DIRTY_RECTS
        );
        #[allow(improper_ctypes, reason = "the layout is checked above")]
        unsafe extern "C" {
            safe fn m2v_list_area(list: &mut DirtyRects, area: &Area) -> bool;
        }
        if list.patches().is_empty() {
            list.start_frame();
        }
        if !m2v_list_area(list, area) {
            list.enclose();
        }
    }

    #[inline(always)]
    pub fn record(list: &mut DirtyRects, area: &Area) {
        (list.recorder.0)(list, area);
    }
}
