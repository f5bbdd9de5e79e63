//! Where sprites fall on the screen, and the tiles that are in front of them.

use super::job::{Edges, Stamp};
use super::{InBanks, Shape, cpu};
use crate::graphics::SurfaceError;
use crate::stage::animation::{Animation, Pose};
use crate::stage::numbered::NumberedLayer;
use crate::stage::scene::Scene;

/// No frame of an animation is wider or higher than this.
const LONGEST_SIDE: i16 = 1 << 14;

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
        let compiled_for = animation.is_preshifted.then_some(self.job.pitch);
        let shape = Shape::new(&animation.render(pose)?, 1 << self.pixel_shift, compiled_for)?;
        Ok(pose.shape.get_or_init(|| shape))
    }

    /// Replaces the stamps with those of the scene's sprites, and adds blocks that cover both the old
    /// and the new. The camera has moved `across` and `down` since the old.
    #[inline(never)]
    pub(super) fn place_sprites(
        &mut self,
        scene: &Scene,
        across: i16,
        down: i16,
    ) -> Result<(), SurfaceError> {
        let mut count = 0;
        for sprite in &scene.sprites {
            let Some(x) = on_screen(sprite.at.x, scene.camera.x, scene.size[0]) else { continue };
            let Some(y) = on_screen(sprite.at.y, scene.camera.y, scene.size[1]) else { continue };
            let shape = match sprite.pose.shape.get() {
                Some(shape) if shape.pixel_shift == self.pixel_shift => shape,
                _ => self.make_shape(sprite.animation, sprite.pose)?,
            };
            let (left, version) =
                if self.pixel_shift == 2 { (x >> 2, x & 3) } else { (x >> 1, x & 1) };
            let stamp = stamp(shape, left, y, version as usize);
            let mut new = stamp.edges;
            if new.right <= 0 || new.bottom <= 0 {
                continue;
            }
            if let Some(slot) = self.stamps.get_mut(count) {
                let old = moved(&slot.edges, across, down);
                *slot = stamp;
                // One block round both costs less than two while they mostly overlap.
                if old.left.abs_diff(new.left) <= 4 && old.top.abs_diff(new.top) <= 10 {
                    (new.left, new.top) = (new.left.min(old.left), new.top.min(old.top));
                    (new.right, new.bottom) =
                        (new.right.max(old.right), new.bottom.max(old.bottom));
                } else {
                    self.add_block(old.left, old.top, old.right, old.bottom);
                }
            } else {
                self.stamps.push(stamp);
            }
            self.add_block(new.left, new.top, new.right, new.bottom);
            count += 1;
        }
        while self.stamps.len() > count
            && let Some(gone) = self.stamps.pop()
        {
            self.blocks.push(moved(&gone.edges, across, down));
        }
        Ok(())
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

/// A sprite's place on one axis of the screen, unless it is too far off for any of it to show.
#[inline(always)]
fn on_screen(place: i32, camera: i32, side: u16) -> Option<i16> {
    let biased = u16::try_from(place.wrapping_sub(camera).wrapping_add(LONGEST_SIDE.into()) as u32);
    biased.ok().filter(|it| *it < side + LONGEST_SIDE as u16).map(|it| it as i16 - LONGEST_SIDE)
}

#[inline(always)]
fn stamp(shape: &Shape, left: i16, top: i16, version: usize) -> Stamp {
    let (left, top) = (left + shape.left, top + shape.top);
    let right = left + shape.pitch as i16 - i16::from(version == 0);
    let edges = Edges::new(left, top, right, top + shape.height);
    Stamp { edges, rows: shape.versions[version & 3], pitch: shape.pitch }
}

#[inline(always)]
fn moved(old: &Edges, across: i16, down: i16) -> Edges {
    Edges::new(old.left - across, old.top - down, old.right - across, old.bottom - down)
}
