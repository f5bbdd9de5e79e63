//! The one notice that video gives the other devices: that a mode has been set. The mouse needs the
//! screen's size, and the timer has to know that the BIOS may keep interrupts off.

use super::{Global, Rare};

/// What the last mode set left. Two notices are equal only if no mode was set between them.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct ModeNotice {
    /// The screen's size in pixels, or `None` while the user's own mode is set.
    pub size: Option<(u16, u16)>,
    mode_sets: u16,
}

impl ModeNotice {
    /// The area that a mouse pointer covers. On a text screen, DOS mouse drivers use 640x200.
    #[inline(always)]
    pub fn pointer_size(self) -> (u16, u16) {
        self.size.unwrap_or((640, 200))
    }
}

static NOTICE: Global<ModeNotice> = Global::new(ModeNotice { size: None, mode_sets: 0 });

pub fn current() -> ModeNotice {
    NOTICE.get()
}

/// Records a mode set, and the size of the new screen.
pub fn set_size(size: Option<(u16, u16)>) {
    NOTICE.set(ModeNotice { size, mode_sets: current().mode_sets.wrapping_add(1) });
}

/// Whether the program has set a text mode of its own, whose size is in cells.
pub static SETS_TEXT_MODES: Rare<bool> = Rare::new(false);

/// Records that a text mode of that many cells has been set.
pub fn set_text_size(columns: u16, rows: u16) {
    SETS_TEXT_MODES.set(true);
    set_size(Some((columns, rows)));
}

/// The timer's listener, which is called with `true` before each mode set, and with `false` after it.
pub static ON_MODE_SET: Rare<Option<fn(bool)>> = Rare::new(None);

/// Runs `work`, which may keep interrupts off for longer than a fast timer's period.
#[inline(always)]
pub fn while_setting_mode<T>(work: impl FnOnce() -> T) -> T {
    ON_MODE_SET.get().inspect(|tell| tell(true));
    let result = work();
    ON_MODE_SET.get().inspect(|tell| tell(false));
    result
}
