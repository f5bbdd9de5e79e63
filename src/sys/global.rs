//! State that mirrors the one machine, and so must outlive any owner.
//!
//! These types rely on DOS having one thread. On the host, where tests have several, each use of
//! one panics.

use core::cell::{RefCell, UnsafeCell};

#[inline(always)]
fn require_dos() {
    if !cfg!(target_os = "dos") {
        panic!("this works only under DOS: use `cargo dos run` or `cargo dos test`");
    }
}

/// A `static` that can be set. Where an IRQ handler shares one that is wider than a word, the
/// other side must use it with interrupts off.
#[repr(transparent)]
pub struct Global<T>(UnsafeCell<T>);

// SAFETY: the value is used only under DOS, which has one thread, and no reference to it ever
// leaves these methods.
unsafe impl<T> Sync for Global<T> {}

impl<T: Copy> Global<T> {
    pub const fn new(value: T) -> Self {
        Self(UnsafeCell::new(value))
    }

    #[inline]
    pub fn get(&self) -> T {
        require_dos();
        // SAFETY: the cell always holds a value, and nobody has a reference to it.
        unsafe { self.0.get().read_volatile() }
    }

    #[inline]
    pub fn set(&self, value: T) {
        require_dos();
        // SAFETY: nobody has a reference to the value.
        unsafe { self.0.get().write_volatile(value) }
    }

    pub const fn as_ptr(&self) -> *const T {
        self.0.get()
    }

    pub fn replace(&self, value: T) -> T {
        let old = self.get();
        self.set(value);
        old
    }
}

/// A `static` that only some programs ever set. It is not volatile, so in the others the compiler
/// knows its value, and leaves out all that depends on another. An IRQ handler may read one, if
/// it is set with interrupts off.
#[repr(transparent)]
pub struct Rare<T>(UnsafeCell<T>);

// SAFETY: the value is used only under DOS, which has one thread, and no reference to it ever
// leaves these methods.
unsafe impl<T> Sync for Rare<T> {}

impl<T: Copy> Rare<T> {
    pub const fn new(value: T) -> Self {
        Self(UnsafeCell::new(value))
    }

    #[inline(always)]
    pub fn get(&self) -> T {
        require_dos();
        // SAFETY: the cell always holds a value, and nobody has a reference to it.
        unsafe { *self.0.get() }
    }

    #[inline(always)]
    pub fn set(&self, value: T) {
        require_dos();
        // SAFETY: nobody has a reference to the value.
        unsafe { *self.0.get() = value }
    }
}

/// A `static` for a value that is not `Copy`. IRQ handlers must leave it alone.
pub struct GlobalCell<T>(RefCell<T>);

// SAFETY: the cell is handed out only under DOS, which has one thread.
unsafe impl<T> Sync for GlobalCell<T> {}

impl<T> GlobalCell<T> {
    pub const fn new(value: T) -> Self {
        Self(RefCell::new(value))
    }

    #[inline(always)]
    pub fn cell(&self) -> &RefCell<T> {
        require_dos();
        &self.0
    }
}
