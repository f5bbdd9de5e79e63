//! Pictures with transparent parts, prepared so that they are quick to draw.

mod collision;
mod compiler;
mod encoder;
mod layers;
mod planar;
mod planes;
mod row;
mod runs;
mod sheet;
mod writer;

pub(super) use compiler::Code;
pub(super) use runs::Runs;
pub(super) use sheet::Grid;
pub use sheet::SpriteSheet;

use alloc::boxed::Box;
use core::cell::OnceCell;
use core::mem::ManuallyDrop;
use core::panic::RefUnwindSafe;

use super::blit::{holds, is_short};
use super::store::{Layout, Planar, Split};
use super::{Area, Canvas, Color, PixelFormat, Point, Rect, SurfaceError};
use crate::cpu::{self, HAS_FAST_PATHS, inline_by_cpu};
use crate::format::has_planar;
use crate::loops::blits::{self, Blit};
use crate::memory::clone_or_panic;
use planar::PlanarSprite;

/// A picture with transparent parts, prepared for [`Canvas::draw_sprite`]. It keeps its own copy of
/// the pixels, in far memory.
///
/// ```
/// use move2vid::prelude::*;
///
/// let mut art = Surface::new(9, 9, PixelFormat::INDEXED4)?;
/// art.fill_circle(Point::new(4, 4), 4, 14);
/// let ball = Sprite::new(&art, 0)?;
///
/// let mut sky = Surface::new(64, 48, PixelFormat::INDEXED4)?;
/// sky.clear(1);
/// sky.draw_sprite(&ball, Point::new(11, 11));
/// assert_eq!([11, 15].map(|at| sky.pixel(Point::new(at, at))), [Some(1), Some(14)]);
/// # Ok::<(), SurfaceError>(())
/// ```
pub struct Sprite {
    runs: Runs,
    code: Option<Code>,
    extras: OnceCell<Box<Extras>>,
}

/// Other forms of a sprite, each of which is made when it is first drawn.
#[derive(Default)]
struct Extras {
    layers: OnceCell<layers::Layers>,
    /// Each of these two holds `None` if memory was short.
    planes: OnceCell<Option<Box<planes::Planes>>>,
    planar: ManuallyDrop<OnceCell<Option<Box<PlanarSprite>>>>,
}

// Dropping the planar form by hand keeps the code for that out of programs that cannot have one.
impl Drop for Extras {
    fn drop(&mut self) {
        if has_planar() {
            self.planar.take();
        }
    }
}

// A panic leaves each cell either empty or complete.
impl RefUnwindSafe for Sprite {}

// SAFETY: its pointers lead only into the blocks that it owns.
unsafe impl Send for Sprite {}

clone_or_panic!(Sprite);

impl Sprite {
    /// Makes a sprite of all of `source`, leaving out the pixels whose colour is `transparent`. It
    /// is run-length encoded, and also compiled to machine code if it is small enough for that to
    /// be quicker.
    ///
    /// # Errors
    /// If a side of the sprite is not between 1 and
    /// [`Surface::MAX_SIDE`](crate::Surface::MAX_SIDE), one of its rows takes 64 KB, or memory is
    /// short.
    pub fn new(source: &Canvas, transparent: Color) -> Result<Self, SurfaceError> {
        Self::from_part(source, source.bounds(), transparent)
    }

    /// Makes a sprite of the rectangle `part` of `source`, leaving out the pixels whose colour is
    /// `transparent` and any that lie off the source. It is run-length encoded, and also compiled
    /// to machine code if it is small enough for that to be quicker.
    ///
    /// # Errors
    /// If a side of the sprite is not between 1 and
    /// [`Surface::MAX_SIDE`](crate::Surface::MAX_SIDE), one of its rows takes 64 KB, or memory is
    /// short.
    pub fn from_part(
        source: &Canvas,
        part: Rect,
        transparent: Color,
    ) -> Result<Self, SurfaceError> {
        Self::run_length(source, part, transparent).map(Self::compiled)
    }

    /// Makes a run-length encoded sprite of the rectangle `part` of `source`, leaving out the
    /// pixels whose colour is `transparent`. It is never compiled, so it takes a fraction of the
    /// memory that [`from_part`](Self::from_part) needs.
    ///
    /// # Errors
    /// If a side of the sprite is not between 1 and
    /// [`Surface::MAX_SIDE`](crate::Surface::MAX_SIDE), one of its rows takes 64 KB, or memory is
    /// short.
    pub fn run_length(
        source: &Canvas,
        part: Rect,
        transparent: Color,
    ) -> Result<Self, SurfaceError> {
        Runs::new(source, source, part, transparent).map(Self::of)
    }

    /// Makes a sprite of all of `source`, leaving out the pixels where `mask` is 0. Use it for a
    /// picture that has no colour to spare for transparency.
    ///
    /// # Errors
    /// If a side of the sprite is not between 1 and
    /// [`Surface::MAX_SIDE`](crate::Surface::MAX_SIDE), one of its rows takes 64 KB, or memory is
    /// short.
    ///
    /// # Panics
    /// If `source` and `mask` have different pixel formats.
    pub fn with_mask(source: &Canvas, mask: &Canvas) -> Result<Self, SurfaceError> {
        Self::run_length_with_mask(source, mask).map(Self::compiled)
    }

    /// Prepares `source` as runs only, leaving out the pixels where `mask` is 0. It is part of the
    /// [`backend`](crate::backend) interface.
    #[doc(hidden)]
    pub fn run_length_with_mask(source: &Canvas, mask: &Canvas) -> Result<Self, SurfaceError> {
        Runs::new(source, mask, source.bounds(), 0).map(Self::of)
    }

    /// Adds machine code, if that would be quicker and memory allows. It is part of the
    /// [`backend`](crate::backend) interface.
    #[doc(hidden)]
    #[must_use]
    pub fn compiled(mut self) -> Self {
        if self.format().is_planar() {
            self.planar(true);
        } else {
            self.code = Code::compile(&self.runs);
        }
        self
    }

    /// Gives a sprite that has not been compiled `format`, if that differs from its own only in
    /// being planar. It is part of the [`backend`](crate::backend) interface.
    #[doc(hidden)]
    #[must_use]
    #[inline(always)]
    pub fn in_format(mut self, format: PixelFormat) -> Self {
        if format.is_planar() && self.format() == PixelFormat::INDEXED4 {
            self.runs.format = format;
        }
        self
    }

    /// Makes a copy in memory of its own. If there is room for its runs but not for its machine
    /// code, the copy has only runs, and draws the same pixels more slowly.
    ///
    /// # Errors
    /// If memory is short.
    pub fn try_clone(&self) -> Result<Self, SurfaceError> {
        let copy = Self::of(self.runs.try_clone()?);
        Ok(if self.is_compiled() { copy.compiled() } else { copy })
    }

    /// The width in pixels.
    #[inline]
    pub fn width(&self) -> i32 {
        self.runs.width.into()
    }

    /// The height in pixels.
    #[inline]
    pub fn height(&self) -> i32 {
        self.runs.height.into()
    }

    /// The rectangle that the sprite covers when its top left corner is at `at`.
    #[inline]
    pub fn bounds_at(&self, at: Point) -> Rect {
        Rect::new(at.x, at.y, self.width(), self.height())
    }

    /// The pixel format of the canvases that the sprite can be drawn on.
    pub fn format(&self) -> PixelFormat {
        self.runs.format
    }

    /// Whether the sprite has been compiled to machine code. On the host it never is. A sprite in
    /// the [planar](PixelFormat::planar) format counts if it is compiled as it is drawn.
    pub fn is_compiled(&self) -> bool {
        self.code.is_some() || has_planar() && self.made_planar().is_some_and(|it| it.compiles)
    }

    #[inline(always)]
    fn of(runs: Runs) -> Self {
        Self { runs, code: None, extras: OnceCell::new() }
    }

    #[inline(always)]
    fn extras(&self) -> &Extras {
        self.extras.get_or_init(Box::default)
    }

    #[inline(always)]
    fn made_planar(&self) -> Option<&PlanarSprite> {
        self.extras.get()?.planar.get()?.as_deref()
    }

    /// The form for bit planes, unless memory is short. The sprite must have 4-bit pixels.
    #[cold]
    #[inline(never)]
    fn planar(&self, wants_code: bool) -> Option<&PlanarSprite> {
        self.extras().planar.get_or_init(|| PlanarSprite::new(&self.runs, wants_code)).as_deref()
    }

    /// Draws the part that is in view on a canvas that is in bit planes. Returns `false` if memory
    /// is too short for that.
    ///
    /// # Safety
    /// `to` must be the canvas's planes, and the sprite must have 4-bit pixels.
    #[inline(never)]
    unsafe fn draw_planar(&self, canvas: &mut Canvas, to: &Planar, at: &Point) -> bool {
        let Some(sprite) = self.planar(self.code.is_some()) else { return false };
        if let Some(seen) = self.bounds_at(*at).clip(&canvas.view.writable) {
            let (from_x, from_y) =
                (seen.x.wrapping_sub(at.x as u16), seen.y.wrapping_sub(at.y as u16));
            // SAFETY: the area is clipped to the canvas and to the sprite.
            unsafe { sprite.draw_part(to, &Blit { to: canvas.mark_dirty(seen), from_x, from_y }) };
        }
        true
    }

    /// Draws on a canvas that is split by plane. Returns `false` if memory is too short for that.
    ///
    /// # Safety
    /// `split` must be the canvas's layout, and the sprite must have one-byte pixels.
    #[inline(never)]
    unsafe fn draw_split(&self, canvas: &mut Canvas, split: &Split, at: &Point) -> bool {
        let made =
            self.extras().planes.get_or_init(|| planes::Planes::new(self).ok().map(Box::new));
        let Some(planes) = made else { return false };
        if let Some(seen) = self.bounds_at(*at).clip(&canvas.view.writable) {
            let (left, top) = (seen.x.wrapping_sub(at.x as u16), seen.y.wrapping_sub(at.y as u16));
            // SAFETY: the area is clipped to the canvas and to the sprite.
            unsafe { planes.draw(split, canvas.mark_dirty(seen), left, top) };
        }
        true
    }
}

impl Canvas {
    /// Draws `sprite` with its top left corner at `at`.
    ///
    /// # Panics
    /// If the sprite has a different pixel format from this canvas.
    #[track_caller]
    #[inline(always)]
    pub fn draw_sprite(&mut self, sprite: &Sprite, at: Point) {
        self.draw_sprite_quickly(sprite, &at);
    }

    inline_by_cpu! {
        (i386: inline(never), i8086: inline(always))
        #[track_caller]
        fn draw_sprite_quickly(&mut self, sprite: &Sprite, at: &Point) {
            let is_drawn = |code| cpu::draw_whole_sprite(self, code, &sprite.runs, at);
            if !sprite.code.as_ref().is_some_and(is_drawn) {
                self.draw_sprite_by_reference(sprite, at);
            }
        }
    }

    #[track_caller]
    #[inline(never)]
    fn draw_sprite_by_reference(&mut self, sprite: &Sprite, at: &Point) {
        let Sprite { runs, code, .. } = sprite;
        self.format().assert_same(runs.format);
        let area = Area { x: at.x as u16, y: at.y as u16, width: runs.width, height: runs.height };
        if HAS_FAST_PATHS
            && let (Some(code), &Layout::Packed(rows)) = (code, self.layout())
            && is_short(at.x | at.y)
            && holds(&self.view.writable, area)
        {
            let Area { x, y, .. } = self.mark_dirty(area);
            // SAFETY: the whole sprite is on the canvas, in its format, and memory is flat.
            unsafe { blits::run_compiled(&rows, runs.format.column(x), y, code.version_at(x)) }
        } else if let Some(&planes) = self.planar() {
            // SAFETY: the formats are equal, and the sprite is drawn whole only if it is all in view.
            unsafe {
                if let Some(sprite) = sprite.made_planar()
                    && is_short(at.x | at.y)
                    && holds(&self.view.writable, area)
                {
                    sprite.draw(&planes, &self.mark_dirty(area))
                } else if !sprite.draw_planar(self, &planes, at) {
                    runs.draw(self, at)
                }
            }
        } else {
            // SAFETY: the formats are equal, and only one-byte pixels are split by plane.
            unsafe {
                if let Some(&split) = self.split()
                    && sprite.draw_split(self, &split, at)
                {
                    return;
                }
                runs.draw(self, at)
            }
        }
    }
}
