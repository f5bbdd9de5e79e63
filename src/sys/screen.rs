//! The size of the screen. The video layer leaves it here for the mouse, which may not ask,
//! and here tells the timer of mode sets.

use super::{Global, Rare};

/// The state after one mode set. Two are equal only if no mode was set between them.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Screen {
    /// `None` while the user's own mode is set.
    pub size: Option<(u16, u16)>,
    mode_sets: u16,
}

impl Screen {
    /// The size for a pointer. A text screen has the one that mouse drivers give it.
    #[inline(always)]
    pub fn pointer_size(self) -> (u16, u16) {
        self.size.unwrap_or((640, 200))
    }
}

static SCREEN: Global<Screen> = Global::new(Screen { size: None, mode_sets: 0 });

pub fn current() -> Screen {
    SCREEN.get()
}

/// Call this for every mode set.
pub fn set_size(size: Option<(u16, u16)>) {
    SCREEN.set(Screen { size, mode_sets: current().mode_sets.wrapping_add(1) });
}

/// Is called with `true` before each mode set, and with `false` after it.
pub static ON_MODE_SET: Rare<Option<fn(bool)>> = Rare::new(None);

/// Runs `work`, which may keep interrupts off for longer than a fast timer's period.
#[inline(always)]
pub fn while_setting_mode<T>(work: impl FnOnce() -> T) -> T {
    ON_MODE_SET.get().inspect(|tell| tell(true));
    let result = work();
    ON_MODE_SET.get().inspect(|tell| tell(false));
    result
}
