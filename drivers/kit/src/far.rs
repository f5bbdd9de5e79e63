//! Memory outside the driver.

use core::mem::MaybeUninit;

/// An address in video memory or in the host.
///
/// It is a segment and an offset, except in a driver that is linked into a 386 program. So nothing
/// may cross the end of its segment.
///
/// # Safety
/// For each unsafe method, all the bytes that it names must be the driver's to use.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct Far(Bits);

#[cfg(target_pointer_width = "16")]
type Bits = u32;
#[cfg(not(target_pointer_width = "16"))]
type Bits = usize;

#[allow(clippy::missing_safety_doc, reason = "the type says it once")]
impl Far {
    /// The byte at `segment:offset`.
    #[inline(always)]
    pub const fn new(segment: u16, offset: u16) -> Self {
        cfg_select! {
            target_pointer_width = "16" => Self((segment as u32) << 16 | offset as u32),
            _ => Self(segment as usize * 16 + offset as usize),
        }
    }

    /// The address of something of the driver's own.
    #[inline(always)]
    pub fn of<T: ?Sized>(value: *mut T) -> Self {
        let address = value.cast::<u8>().expose_provenance();
        cfg_select! {
            target_pointer_width = "16" => Self::new(target::m2v_kit_data_segment(), address as u16),
            _ => Self(address),
        }
    }

    /// The address `bytes` further on.
    #[must_use]
    #[inline(always)]
    pub const fn offset(self, bytes: u16) -> Self {
        cfg_select! {
            target_pointer_width = "16" => Self::new((self.0 >> 16) as u16, (self.0 as u16).wrapping_add(bytes)),
            _ => Self(self.0 + bytes as usize),
        }
    }

    /// The segment and the offset as two words, or in a 386 program the linear address.
    #[allow(clippy::unnecessary_cast, reason = "the field's type depends on the target")]
    pub const fn to_bits(self) -> u32 {
        self.0 as u32
    }

    /// Reads a byte.
    #[inline(always)]
    pub unsafe fn peek(self) -> u8 {
        // SAFETY: the caller's promise.
        unsafe { target::m2v_kit_peek(self) }
    }

    /// Writes a byte.
    #[inline(always)]
    pub unsafe fn poke(self, value: u8) {
        // SAFETY: the caller's promise.
        unsafe { target::m2v_kit_poke(self, value) }
    }

    /// Reads a value, of which the bytes must be a valid one.
    #[inline]
    pub unsafe fn read<T: Copy>(self) -> T {
        let mut value = MaybeUninit::<T>::uninit();
        // SAFETY: the caller's promise; the copy fills all of `value`.
        unsafe {
            Self::of(&raw mut value).copy_from(self, size_of::<T>() as u16);
            value.assume_init()
        }
    }

    /// Writes a value that has no padding.
    #[inline]
    pub unsafe fn write<T: Copy>(self, mut value: T) {
        // SAFETY: the caller's promise.
        unsafe { self.copy_from(Self::of(&raw mut value), size_of::<T>() as u16) }
    }

    /// Sets `count` bytes to `value`.
    #[inline(always)]
    pub unsafe fn fill(self, value: u8, count: u16) {
        // SAFETY: the caller's promise.
        unsafe { target::m2v_kit_fill(self, value, count) }
    }

    /// Reads each of `count` bytes, and writes `byte & keep ^ flip` back.
    #[inline(always)]
    pub unsafe fn merge(self, keep: u8, flip: u8, count: u16) {
        // SAFETY: the caller's promise.
        unsafe { target::m2v_kit_merge(self, u16::from_le_bytes([keep, flip]), count) }
    }

    /// Copies `count` bytes, which must not overlap.
    #[inline(always)]
    pub unsafe fn copy_from(self, from: Self, count: u16) {
        // SAFETY: the caller's promise.
        unsafe { target::m2v_kit_copy(self, from, count) }
    }

    /// The same a byte at a time, as a copy through an EGA's or VGA's latches needs.
    #[inline(always)]
    pub unsafe fn copy_bytewise_from(self, from: Self, count: u16) {
        // SAFETY: the caller's promise.
        unsafe { target::m2v_kit_copy_bytewise(self, from, count) }
    }

    /// Fills `count` bytes with every fourth byte of `from`.
    #[inline(always)]
    pub unsafe fn gather_from(self, from: Self, count: u16) {
        // SAFETY: the caller's promise.
        unsafe { target::m2v_kit_gather(self, from, count) }
    }
}

#[cfg(target_pointer_width = "16")]
mod target {
    use super::Far;

    unsafe extern "C" {
        pub safe fn m2v_kit_data_segment() -> u16;
        pub fn m2v_kit_peek(at: Far) -> u8;
        pub fn m2v_kit_poke(at: Far, value: u8);
        pub fn m2v_kit_fill(to: Far, value: u8, count: u16);
        pub fn m2v_kit_merge(to: Far, keep_and_flip: u16, count: u16);
        pub fn m2v_kit_copy(to: Far, from: Far, count: u16);
        pub fn m2v_kit_copy_bytewise(to: Far, from: Far, count: u16);
        pub fn m2v_kit_gather(to: Far, from: Far, count: u16);
    }
}

/// The twins of move2vid's asm/i8086/kit.asm.
#[cfg(not(target_pointer_width = "16"))]
#[allow(unsafe_op_in_unsafe_fn, reason = "each only passes its caller's promise on")]
mod target {
    use core::ptr::with_exposed_provenance_mut;

    pub use m2v_kit_copy_bytewise as m2v_kit_copy;

    use super::Far;

    #[inline(always)]
    pub unsafe fn m2v_kit_peek(at: Far) -> u8 {
        with_exposed_provenance_mut::<u8>(at.0).read_volatile()
    }

    #[inline(always)]
    pub unsafe fn m2v_kit_poke(at: Far, value: u8) {
        with_exposed_provenance_mut::<u8>(at.0).write_volatile(value)
    }

    pub unsafe fn m2v_kit_fill(to: Far, value: u8, count: u16) {
        (0..count).for_each(|at| to.offset(at).poke(value))
    }

    pub unsafe fn m2v_kit_merge(to: Far, keep_and_flip: u16, count: u16) {
        let [keep, flip] = keep_and_flip.to_le_bytes();
        (0..count).for_each(|at| to.offset(at).poke(to.offset(at).peek() & keep ^ flip))
    }

    pub unsafe fn m2v_kit_copy_bytewise(to: Far, from: Far, count: u16) {
        (0..count).for_each(|at| to.offset(at).poke(from.offset(at).peek()))
    }

    pub unsafe fn m2v_kit_gather(to: Far, from: Far, count: u16) {
        (0..count).for_each(|at| to.offset(at).poke(from.offset(at * 4).peek()))
    }
}
