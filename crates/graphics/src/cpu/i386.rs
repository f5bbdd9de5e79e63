//! The 386's side of the [`cpu`](super) interface.

mod claim;
mod hot_area;
pub mod machine_code;
mod shapes;
mod slices;

pub use claim::{blit_whole, claim, claim_rows, draw_whole_sprite, readable_rows};
pub use hot_area::{HotArea, pixel, set_pixel};
pub use shapes::{draw_frame, draw_whole_line, fill_rect, is_positive};

use crate::dirty::{DirtyRects, Edges};
use crate::{Area, Point, Rect};

/// The greatest width and height of a surface, in pixels.
pub const MAX_SIDE: i32 = 16384;
/// With more dirty rectangles than this, moving all that lies between them is about as quick.
pub const MOST_DIRTY_RECTS: usize = 128;
/// How many rows a shape works out before it has them filled.
pub const BATCH_ROWS: usize = 256;
/// Whether common cases get code of their own, which makes a program faster but larger.
pub const HAS_FAST_PATHS: bool = true;
/// Whether a `usize` can count the bits of the longest row.
pub const CAN_COUNT_ROW_BITS: bool = true;

/// The word in which a row of bits is quickest to search.
pub type BitWord = u32;
/// A type with the alignment that the fill loops want of a pattern.
pub type PatternAlignment = u32;

/// Gives a function the inlining attribute that is named for this CPU, if there is one.
macro_rules! inline_by_cpu {
    (($(i386: $i386:meta)? $(,)? $(i8086: $i8086:meta)?) $function:item) => {
        $(#[$i386])?
        $function
    };
}
pub(crate) use inline_by_cpu;

/// Stops the compiler from turning the block that calls it into conditional moves. A 386 has
/// none, and mimics each with a jump of its own.
#[inline(always)]
pub fn keep_jump() {
    core::hint::black_box(());
}

/// Marks the branch that calls it as rare. `core::hint::cold_path` has no effect when the compiler
/// optimises for size.
#[cold]
#[inline(always)]
fn rarely() {}

/// Whether `skipped + length` is at most `room`, without overflow.
#[inline(always)]
pub fn fits(skipped: u16, length: u16, room: u16) -> bool {
    u32::from(skipped) + u32::from(length) <= room.into()
}

/// Whether `at` lies within `limits`.
#[inline(always)]
pub fn contains(limits: &Area, at: Point) -> bool {
    let is_within =
        |place: i32, first: u16, room: u16| (place.wrapping_sub(first.into()) as u32) < room.into();
    is_within(at.x, limits.x, limits.width) && is_within(at.y, limits.y, limits.height)
}

/// The part of `rect` that lies within `limits`.
#[inline(always)]
pub fn clip(rect: &Rect, limits: &Area) -> Option<Area> {
    // Most rectangles need no clipping, which is far cheaper to find out than to do.
    if holds(rect.x, rect.width, limits.x, limits.width)
        && holds(rect.y, rect.height, limits.y, limits.height)
    {
        let (width, height) = (rect.width as u16, rect.height as u16);
        return Some(Area { x: rect.x as u16, y: rect.y as u16, width, height });
    }
    rarely();
    clip_edges(rect, limits)
}

/// The part of `rect` that lies within `limits`, for one that probably needs clipping.
#[inline(always)]
fn clip_edges(rect: &Rect, limits: &Area) -> Option<Area> {
    let (x, width) = clip_run(rect.x, rect.width, limits.x, limits.width)?;
    let (y, height) = clip_run(rect.y, rect.height, limits.y, limits.height)?;
    Some(Area { x, y, width, height })
}

/// Whether a run is not empty, and lies wholly in the `room` places from `first` on.
#[inline(always)]
fn holds(start: i32, length: i32, first: u16, room: u16) -> bool {
    let left = u32::from(room).checked_sub(start.wrapping_sub(first.into()) as u32);
    left.is_some_and(|left| (length.wrapping_sub(1) as u32) < left)
}

/// The start and length of the part of a run that lies in the `room` places from `first` on.
#[inline]
fn clip_run(start: i32, length: i32, first: u16, room: u16) -> Option<(u16, u16)> {
    let end = start.saturating_add(length).min((first + room).into());
    let start = start.max(first.into());
    (start < end).then(|| (start as u16, (end - start) as u16))
}

/// Adds areas to a list of dirty rectangles. It lists them through a pointer, so that a program
/// which never presents a frame does not link the code for that.
pub struct Recorder(fn(&mut DirtyRects));

impl Recorder {
    pub const NEW: Self = Self(DirtyRects::list_latest);

    #[inline(always)]
    pub fn record(list: &mut DirtyRects, area: &Area) {
        list.add_edges_by(Edges::of_area(area), |list| (list.recorder.0)(list));
    }
}
