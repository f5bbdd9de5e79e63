//! Points and rectangles, and clipping them.

/// A position in pixels: `x` grows to the right and `y` downwards. It may lie off the canvas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Point {
    /// The top left pixel.
    pub const ORIGIN: Self = Self::new(0, 0);

    /// The point at column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

/// A rectangle of pixels. One whose width or height is not positive is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Rect {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// The number of columns.
    pub width: i32,
    /// The number of rows.
    pub height: i32,
}

impl Rect {
    /// The rectangle whose top left pixel is at (`x`, `y`).
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// The part that lies within `limits`.
    #[inline]
    pub(crate) fn clip(self, limits: &Area) -> Option<Area> {
        cfg_select! {
            target_pointer_width = "16" => crate::sys::loops::blits::clip(&self, limits),
            _ => {
                let (x, width) = clip_run(self.x, self.width, limits.x, limits.width)?;
                let (y, height) = clip_run(self.y, self.height, limits.y, limits.height)?;
                Some(Area { x, y, width, height })
            }
        }
    }
}

impl From<Area> for Rect {
    #[inline]
    fn from(area: Area) -> Self {
        Self::new(area.x.into(), area.y.into(), area.width.into(), area.height.into())
    }
}

/// The start and length of the part of a run that lies in the `room` places from `first` on.
#[cfg(not(target_pointer_width = "16"))]
#[inline]
fn clip_run(start: i32, length: i32, first: u16, room: u16) -> Option<(u16, u16)> {
    let end = start.saturating_add(length).min((first + room).into());
    let start = start.max(first.into());
    (start < end).then(|| (start as u16, (end - start) as u16))
}

/// A rectangle after clipping: wholly on its canvas and, unless it is a limit, not empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Area {
    pub x: u16,
    pub y: u16,
    pub width: u16,
    pub height: u16,
}

impl Area {
    pub const EMPTY: Self = Self { x: 0, y: 0, width: 0, height: 0 };

    /// The area of just the pixel `at`, if that lies within this one.
    #[inline]
    pub fn pixel(&self, at: Point) -> Option<Self> {
        let is_within = |place: i32, first: u16, room: u16| {
            (place.wrapping_sub(first.into()) as u32) < room.into()
        };
        (is_within(at.x, self.x, self.width) && is_within(at.y, self.y, self.height))
            .then_some(Self { x: at.x as u16, y: at.y as u16, width: 1, height: 1 })
    }

    /// Row `index` of this area.
    pub fn row(self, index: u16) -> Span {
        let (x, y, length) = (self.x, self.y + index, self.width);
        Span { x, y, length }
    }
}

/// Part of one row after clipping.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub x: u16,
    pub y: u16,
    pub length: u16,
}

impl Span {
    /// Cuts it into spans of at most `longest` pixels.
    pub fn pieces(mut self, longest: u16) -> impl Iterator<Item = Self> {
        core::iter::from_fn(move || {
            let piece = Self { length: self.length.min(longest), ..self };
            (self.x, self.length) = (self.x + piece.length, self.length - piece.length);
            (piece.length > 0).then_some(piece)
        })
    }
}
