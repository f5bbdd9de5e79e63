//! The size of the screen. The video layer leaves it here for the mouse, which may not ask.

use super::Global;

/// The state after one mode set. Two are equal only if no mode was set between them.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Screen {
    /// `None` while the user's own mode is set.
    pub size: Option<(u16, u16)>,
    mode_sets: u16,
}

static SCREEN: Global<Screen> = Global::new(Screen { size: None, mode_sets: 0 });

pub fn current() -> Screen {
    SCREEN.get()
}

/// Call this for every mode set.
pub fn set_size(size: Option<(u16, u16)>) {
    SCREEN.set(Screen { size, mode_sets: current().mode_sets.wrapping_add(1) });
}
