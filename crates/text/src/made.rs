//! Which of the rarer kinds of error a program can make.
//!
//! The calls that can make an error note its kind, and `move2vid::Error` prints only the kinds that
//! were noted. In a program that has none of those calls, the compiler knows the answer and leaves
//! out that kind's words, which together would add a tenth to the smallest EXE.

use core::cell::UnsafeCell;

const ON_THE_HOST: bool = !cfg!(target_os = "dos");

#[derive(Debug)]
pub struct Kind(UnsafeCell<bool>);

// SAFETY: the cell is used only under DOS, which has one thread, and no reference to it is made.
unsafe impl Sync for Kind {}

pub static ASSET: Kind = Kind::new();
pub static DRIVER: Kind = Kind::new();
pub static ENCODE: Kind = Kind::new();
pub static FAR: Kind = Kind::new();
pub static FONT: Kind = Kind::new();
pub static PICTURE: Kind = Kind::new();
pub static TEXTURE: Kind = Kind::new();

impl Kind {
    const fn new() -> Self {
        Self(UnsafeCell::new(false))
    }

    #[inline(always)]
    pub fn is_noted(&self) -> bool {
        // SAFETY: the cell always holds a value, and nobody has a reference to it.
        ON_THE_HOST || unsafe { *self.0.get() }
    }

    #[inline(always)]
    pub fn note(&self) {
        if !ON_THE_HOST {
            // SAFETY: nobody has a reference to the value.
            unsafe { *self.0.get() = true }
        }
    }
}
