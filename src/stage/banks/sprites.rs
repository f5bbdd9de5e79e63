//! Where sprites fall on the screen, and the tiles that are in front of them.

use super::job::{Edges, Stamp};
use super::{InBanks, Shape, cpu};
use crate::graphics::SurfaceError;
use crate::stage::animation::{Animation, Pose};
use crate::stage::cast::Showing;
use crate::stage::numbered::NumberedLayer;
use crate::stage::scene::Scene;
use crate::sys::FarBox;

/// No frame of an animation is wider or higher than this, so one that starts further off is unseen.
const MARGIN: i16 = 1 << 14;
/// Frames are compiled without being asked for, as long as this many bytes are free.
const PLENTY_OF_MEMORY: u32 = 128 * 1024;

impl InBanks {
    /// The shape of `pose`, which is made on first use.
    #[cold]
    #[inline(never)]
    pub(super) fn make_shape<'a>(
        &self,
        animation: &Animation,
        pose: &'a Pose,
    ) -> Result<&'a Shape, SurfaceError> {
        assert!(animation.format == self.format, "the animation has another pixel format");
        if let Some(shape) = pose.shape.get() {
            return Ok(shape);
        }
        let is_compiled =
            cpu::COMPILES && (animation.is_preshifted || FarBox::has_room_for(PLENTY_OF_MEMORY));
        let compiled_for = is_compiled.then_some(self.job.pitch);
        let shape = Shape::new(&animation.render(pose)?, 1 << self.pixel_shift, compiled_for)?;
        Ok(pose.shape.get_or_init(|| shape))
    }

    /// Makes the stamps the old ones, and replaces them with those of the scene's sprites.
    #[inline(always)]
    pub(super) fn place_sprites(&mut self, scene: &Scene) -> Result<(), SurfaceError> {
        // SAFETY: each list is moved once, to the other's place. The 8086 has `swap` as a slow loop.
        unsafe {
            let (new, old) = (&raw mut self.stamps, &raw mut self.old_stamps);
            old.write(new.replace(old.read()));
        }
        self.stamps.clear();
        if self.stamps.capacity() < scene.sprites.len() {
            self.stamps.reserve(scene.sprites.len());
        }
        // SAFETY: there is room for a stamp for each sprite.
        while let Some(sprite) = unsafe { self.try_to_place(scene) } {
            self.make_shape(sprite.animation, sprite.pose)?;
        }
        Ok(())
    }

    /// Stops at a sprite that has no shape for this mode, and gives it.
    ///
    /// # Safety
    /// The stamps must have room for all the sprites.
    #[inline(never)]
    unsafe fn try_to_place<'s, 'a>(&mut self, scene: &'s Scene<'a>) -> Option<&'s Showing<'a>> {
        let (mut to, mut count) = (self.stamps.as_mut_ptr(), 0);
        // The camera is never below 0.
        let (left, top) = (scene.camera.x - i32::from(MARGIN), scene.camera.y - i32::from(MARGIN));
        let (width, height) = (scene.size[0] + MARGIN as u16, scene.size[1] + MARGIN as u16);
        let (shift, mask) = (self.pixel_shift & 3, (1 << self.pixel_shift) - 1);
        for sprite in scene.sprites.iter() {
            let Some(x) = within(sprite.at.x, left, width) else { continue };
            let Some(y) = within(sprite.at.y, top, height) else { continue };
            let shape = match sprite.pose.shape.get() {
                Some(shape) if shape.pixel_shift == shift => shape,
                _ => return Some(sprite),
            };
            let stamp = stamp(shape, x >> shift, y, x as usize & mask);
            if stamp.edges.right > 0 && stamp.edges.bottom > 0 {
                // SAFETY: there is room for each sprite's stamp.
                to = unsafe {
                    to.write(stamp);
                    to.add(1)
                };
                count += 1;
            }
        }
        // SAFETY: that many have been written.
        unsafe { self.stamps.set_len(count) };
        None
    }

    /// Draws the tiles that are in front of sprites over each stamp.
    #[inline(never)]
    pub(super) fn draw_fronts(&mut self, layer: &NumberedLayer) {
        let ([x, y], [across, down]) = (self.job.camera, self.job.tile_shifts);
        for index in 0..self.stamps.len() {
            self.job.clip = self.stamps[index].edges.intersection(&self.view);
            let Edges { left, top, right, bottom } = self.job.clip;
            if left < right && top < bottom {
                let (right, bottom) = (x + right as u16 - 1, y + bottom as u16 - 1);
                let (left, top) = ((x + left as u16) >> across, (y + top as u16) >> down);
                let cells = [left, top, (right >> across) + 1, (bottom >> down) + 1];
                layer.front_cells.find(cells, &mut |x, y| self.draw_front(layer, x, y));
            }
        }
        self.job.clip = self.view;
    }

    fn draw_front(&mut self, layer: &NumberedLayer, column: u16, row: u16) {
        if let Some(entry) = layer.entry(column, row).filter(|entry| entry.is_in_front)
            && let Some(Some(shape)) = self.tiles.fronts.get(usize::from(entry.shows))
        {
            let cell = self.cell(column, row);
            // SAFETY: the clip is within the view, and the stamp has the shape's size.
            unsafe { cpu::draw(&mut self.job, &[stamp(shape, cell.left, cell.top, 0)]) };
        }
    }
}

/// A sprite's place on one axis of the screen, if it is within `length` of `start`, which is a margin
/// before the screen.
#[inline(always)]
fn within(place: i32, start: i32, length: u16) -> Option<i16> {
    let biased = u16::try_from(place.wrapping_sub(start) as u32).ok();
    biased.filter(|it| *it < length).map(|it| it as i16 - MARGIN)
}

#[inline(always)]
fn stamp(shape: &Shape, left: i16, top: i16, version: usize) -> Stamp {
    let (left, top) = (left + shape.left, top + shape.top);
    let right = left + shape.pitch as i16 - i16::from(version == 0);
    let edges = Edges::new(left, top, right, top + shape.height);
    Stamp { edges, rows: shape.versions[version & 3], pitch: shape.pitch }
}
