//! A record of the pixels that drawing has changed.

use super::Area;

/// The changed part of one canvas.
#[derive(Default)]
pub struct Damage {
    changed: bool,
}

impl Damage {
    #[inline]
    pub fn add(&mut self, _area: &Area) {
        self.changed = true;
    }
}
