//! The frames of a sprite, and what the back ends have made of them.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cell::OnceCell;
use core::fmt;
use core::num::NonZero;

use super::banks::Shape;
use super::planes::Compiled;
use crate::graphics::{
    Canvas, Color, PixelFormat, Point, Rect, Sprite, SpriteSheet, Surface, SurfaceError,
};

/// The frames that an [`Actor`](super::Actor) shows in turn, and how long each lasts.
///
/// `load_animation` makes one from a `SpriteSheet` asset, such as a tag of an Aseprite file. An
/// animation keeps what a stage has prepared of it, so load it once and use it in every level.
///
/// ```
/// # use move2vid::prelude::*;
/// let art = Surface::new(64, 24, PixelFormat::INDEXED8)?;
/// let walk = Animation::new(&art, 16, 24, 0)?.timed(&[120]);
/// assert_eq!((walk.frames(), walk.millis(3)), (4, 120));
/// # Ok::<(), SurfaceError>(())
/// ```
pub struct Animation {
    /// Both surfaces have packed pixels, from which every back end's forms are quickest to make.
    pub(super) format: PixelFormat,
    pictures: Surface,
    /// It is 0 where the pictures are transparent.
    mask: Surface,
    size: [u16; 2],
    millis: Vec<u16>,
    /// The milliseconds that all the frames take, or `u16::MAX` if that is less.
    pub(super) round: u16,
    pub(super) is_preshifted: bool,
    /// Four for each frame.
    poses: Vec<Pose>,
}

/// One frame with one pair of flips. Each back end keeps its own form of it here.
#[derive(Default)]
#[repr(C)]
pub struct Pose {
    /// It is first, for the assembly that reads it.
    pub compiled: Compiled,
    /// Four times the frame, plus 1 for a flip across and 2 for a flip down.
    number: u16,
    pub sprite: OnceCell<Box<Sprite>>,
    pub shape: OnceCell<Box<Shape>>,
}

/// So that a pose's number has 16 bits.
const MOST_FRAMES: i32 = 1 << 12;

impl Animation {
    /// Cuts `source` into frames of `width` by `height` pixels, numbered row by row from 0, and
    /// leaves out the pixels whose colour is `transparent`. What is left over on the right and at
    /// the bottom is ignored. The first frame lasts for ever, until [`timed`](Self::timed) says
    /// otherwise.
    ///
    /// # Errors
    /// If `source` does not hold from 1 to 4,096 frames of that size, or memory is short.
    pub fn new(
        source: &Canvas,
        width: i32,
        height: i32,
        transparent: Color,
    ) -> Result<Self, SurfaceError> {
        let mut pictures = Surface::new(source.width(), source.height(), source.format().packed())?;
        pictures.blit(source, Point::ORIGIN);
        let count = |room: i32, side: i32| room.checked_div(side).unwrap_or(0).max(0);
        let frames = count(source.width(), width) * count(source.height(), height);
        let mask = pictures.mask_without(transparent)?;
        Self::of(source.format(), [pictures, mask], [width, height], frames)
    }

    /// Copies the sprites of `sheet`, as frames of the first one's size. The first frame lasts for
    /// ever, until [`timed`](Self::timed) says otherwise.
    ///
    /// # Errors
    /// If the sheet does not have from 1 to 4,096 sprites, or memory is short.
    pub fn from_sheet(sheet: &SpriteSheet) -> Result<Self, SurfaceError> {
        let first = sheet.first().ok_or(SurfaceError::BadSize { width: 0, height: 0 })?;
        let (width, height, frames) = (first.width(), first.height(), sheet.len() as i32);
        let mut pictures = Surface::for_cells(width, height, frames, first.format().packed())?;
        let mut mask = Surface::for_cells(width, height, frames, first.format().packed())?;
        let mut on_ones = Surface::new(width, height, first.format().packed())?;
        for (sprite, frame) in sheet.iter().zip(0..) {
            let cell = pictures.cell(width, height, frame);
            pictures.clipped(cell).draw_sprite(sprite, cell.top_left());
            mask.blit_part(&pictures, cell, cell.top_left());
            // An opaque pixel may be 0 too, and then shows on ones.
            on_ones.clear(1);
            on_ones.draw_sprite(sprite, Point::ORIGIN);
            let all = on_ones.bounds();
            on_ones.recolor_rect(all, &|color| Color::from(color == 0));
            mask.blit_masked(&on_ones, all, cell.top_left(), 0);
        }
        Self::of(first.format(), [pictures, mask], [width, height], frames)
    }

    /// The surfaces must be alike, have the packed form of `format`, and hold `frames` cells of `size`.
    pub(crate) fn of(
        format: PixelFormat,
        [pictures, mask]: [Surface; 2],
        [width, height]: [i32; 2],
        frames: i32,
    ) -> Result<Self, SurfaceError> {
        if !(1..=MOST_FRAMES).contains(&frames) {
            return Err(SurfaceError::BadSize { width, height });
        }
        let (count, mut poses) = (frames as u16 * 4, Vec::new());
        let bytes = u32::from(count) * size_of::<Pose>() as u32;
        poses.try_reserve_exact(count.into()).or(Err(SurfaceError::OutOfMemory { bytes }))?;
        poses.extend((0..count).map(|number| Pose { number, ..Pose::default() }));
        Ok(Self {
            format,
            pictures,
            mask,
            size: [width as u16, height as u16],
            millis: Vec::new(),
            round: u16::MAX,
            is_preshifted: false,
            poses,
        })
    }

    /// Gives the frames those durations, in milliseconds. The last one also serves all later
    /// frames, so `&[100]` times them all. A frame of 0 lasts for ever.
    #[must_use]
    pub fn timed(mut self, millis: &[u16]) -> Self {
        self.millis = millis.to_vec();
        let add = |sum: u16, frame| sum.checked_add(NonZero::new(self.millis(frame))?.get());
        self.round = (0..self.frames()).try_fold(0, add).unwrap_or(u16::MAX);
        self
    }

    /// Has a stage in a planar mode keep each frame in all eight positions within a byte. It then
    /// draws in two thirds of the time, but takes ten times the memory, and several times as long to
    /// prepare. That suits a sprite with few frames and many actors.
    ///
    /// On a CGA, PCjr or Tandy, an 8086 compiles frames of up to 32x32 pixels while 128 KB of memory
    /// are free. With this, it does so however little is left. Other modes ignore it.
    #[must_use]
    pub fn preshifted(self) -> Self {
        Self { is_preshifted: true, ..self }
    }

    /// The number of frames.
    pub fn frames(&self) -> u16 {
        (self.poses.len() / 4) as u16
    }

    /// How many milliseconds `frame` lasts, or 0 if that is for ever.
    pub fn millis(&self, frame: u16) -> u16 {
        self.millis.get(usize::from(frame)).or(self.millis.last()).copied().unwrap_or(0)
    }

    /// The width of each frame, in pixels.
    pub fn width(&self) -> i32 {
        self.size[0].into()
    }

    /// The height of each frame, in pixels.
    pub fn height(&self) -> i32 {
        self.size[1].into()
    }

    /// The rectangle that a frame covers when its top left corner is at `at`.
    pub fn bounds_at(&self, at: Point) -> Rect {
        Rect::new(at.x, at.y, self.width(), self.height())
    }

    /// The four poses of `frame`.
    pub(super) fn poses(&self, frame: u16) -> &[Pose; 4] {
        &self.poses.as_chunks().0[usize::from(frame)]
    }

    pub(super) fn pose(&self, frame: u16, flip_x: bool, flip_y: bool) -> &Pose {
        Pose::among(self.poses(frame), flip_x, flip_y)
    }

    /// Draws the whole picture of `pose`, or its mask, with its top left corner at `at`.
    pub(super) fn draw(&self, canvas: &mut Canvas, pose: &Pose, is_mask: bool, at: Point) {
        let source = if is_mask { &self.mask } else { &self.pictures };
        let cell = source.cell(self.width(), self.height(), pose.number / 4);
        canvas.blit_flipped(source, cell, at, [1, 2].map(|flip| pose.number & flip != 0));
    }

    /// The picture of `pose`, and a mask that is 0 where that is transparent.
    pub(super) fn render(&self, pose: &Pose) -> Result<[Surface; 2], SurfaceError> {
        let copy = |is_mask| {
            let mut copy = Surface::new(self.width(), self.height(), self.pictures.format())?;
            self.draw(&mut copy, pose, is_mask, Point::ORIGIN);
            Ok(copy)
        };
        Ok([copy(false)?, copy(true)?])
    }

    /// `pose` as a sprite, which is made on first use.
    #[inline]
    pub(super) fn sprite<'a>(&self, pose: &'a Pose) -> Result<&'a Sprite, SurfaceError> {
        if let Some(sprite) = pose.sprite.get() {
            return Ok(sprite);
        }
        let [picture, mask] = self.render(pose)?;
        let sprite = Sprite::run_length_with_mask(&picture, &mask)?.in_format(self.format);
        let sprite = Box::new(sprite.compiled());
        Ok(pose.sprite.get_or_init(|| sprite))
    }
}

impl Pose {
    #[inline(always)]
    pub fn among(poses: &[Self; 4], flip_x: bool, flip_y: bool) -> &Self {
        // Branches are quicker on an 8086 than the multiplication that an index takes.
        let [plain, across, down, both] = poses;
        match flip_y {
            false if flip_x => across,
            false => plain,
            true if flip_x => both,
            true => down,
        }
    }
}

impl fmt::Debug for Animation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = out.debug_struct("Animation");
        fields.field("size", &self.size).field("frames", &self.frames()).finish_non_exhaustive()
    }
}
