//! Lets a long interrupt handler look at the beam for the code that it has interrupted. A page flip
//! must set the panning just after the picture's end, which the mixer alone can outlast.

use super::Global;

/// It does nothing unless a flip is waiting.
pub static WATCHER: Global<Option<fn()>> = Global::new(None);

/// Call it every millisecond.
pub fn look() {
    if let Some(watch) = WATCHER.get() {
        watch();
    }
}
