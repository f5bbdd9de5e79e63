//! The sprites of a frame, from back to front.

use alloc::vec::Vec;
use core::ops::{Deref, Range};

use super::actor::Actor;
use super::animation::{Animation, Pose};
use crate::graphics::Point;

/// An actor, as it is to be drawn. Assembly reads the first two fields.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Showing<'a> {
    pub at: Point,
    pub pose: &'a Pose,
    pub animation: &'a Animation,
    pub order: i16,
}

/// It keeps pointers where a `Vec` keeps counts, which an 8086 would have to multiply for each sprite.
pub struct Cast<'a> {
    /// The end of the sprites, and of the room for them.
    end: *mut Showing<'a>,
    limit: *mut Showing<'a>,
    highest_order: i16,
    /// The room. Its length is brought up to date only when it has to grow.
    store: Vec<Showing<'a>>,
}

impl<'a> Cast<'a> {
    pub fn new() -> Self {
        let mut store = Vec::with_capacity(8);
        let Range { start, end } = store.spare_capacity_mut().as_mut_ptr_range();
        Self { end: start.cast(), limit: end.cast(), highest_order: i16::MIN, store }
    }

    /// Adds `actor`, if there is room and it belongs in front of all the others.
    #[inline(always)]
    pub fn add_in_front(&mut self, actor: &Actor<'a>) -> bool {
        let sprite = self.end;
        if sprite == self.limit || actor.order < self.highest_order {
            return false;
        }
        self.highest_order = actor.order;
        // SAFETY: there is room for one more, and each of its fields is written. Volatile accesses
        // keep their order, so that the 8086 never holds more fields than it has registers.
        unsafe {
            self.end = sprite.add(1);
            (&raw mut (*sprite).order).write_volatile(actor.order);
            (&raw mut (*sprite).at.x).write_volatile((&raw const actor.at.x).read_volatile());
            (&raw mut (*sprite).at.y).write_volatile((&raw const actor.at.y).read_volatile());
            (&raw mut (*sprite).animation).write_volatile(actor.animation());
            (&raw mut (*sprite).pose).write_volatile(actor.pose());
        }
        true
    }

    /// Adds `actor` in the place that its order gives it.
    #[inline(never)]
    pub fn add(&mut self, actor: &Actor<'a>) {
        let (at, order) = (actor.at, actor.order);
        let place = self.iter().rposition(|other| other.order <= order).map_or(0, |last| last + 1);
        let count = self.len();
        // SAFETY: the store holds that many sprites.
        unsafe { self.store.set_len(count) };
        self.store
            .insert(place, Showing { at, pose: actor.pose(), animation: actor.animation(), order });
        let first = self.store.as_mut_ptr();
        (self.end, self.limit) =
            (first.wrapping_add(count + 1), first.wrapping_add(self.store.capacity()));
        self.highest_order = self.highest_order.max(order);
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        (self.end, self.highest_order) = (self.store.as_mut_ptr(), i16::MIN);
    }

    /// The first sprite and the end of them.
    #[inline(always)]
    pub fn range(&self) -> Range<*const Showing<'a>> {
        self.store.as_ptr()..self.end
    }
}

impl<'a> Deref for Cast<'a> {
    type Target = [Showing<'a>];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        let Range { start, end } = self.range();
        // SAFETY: the store holds sprites up to that end.
        unsafe { core::slice::from_raw_parts(start, end.offset_from_unsigned(start)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graphics::{PixelFormat, Surface};

    #[test]
    fn sprites_are_sorted_by_order_and_then_by_when_they_were_shown() {
        let art = Surface::new(1, 1, PixelFormat::INDEXED8).unwrap();
        let (animation, mut cast) = (Animation::new(&art, 1, 1, 0).unwrap(), Cast::new());
        for count in [30, 5, 0, 70] {
            let mut expected: Vec<_> = (0..count).map(|x| ((x * 7 % 5) as i16 - 2, x)).collect();
            cast.clear();
            for &(order, x) in &expected {
                let mut actor = Actor::new(&animation, Point::new(x, 0));
                actor.order = order;
                if !cast.add_in_front(&actor) {
                    cast.add(&actor);
                }
            }
            expected.sort();
            assert!(cast.iter().map(|sprite| (sprite.order, sprite.at.x)).eq(expected));
        }
    }
}
