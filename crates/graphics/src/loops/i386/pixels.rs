//! Loops over pixels of 1 to 4 bytes in flat memory. Const generics make a version of each for
//! every size, with and without a colour key.

use crate::Color;
use crate::loops::Rows;
use crate::loops::blits::Blit;

/// Calls `$function::<SIZE, MASKED>` for the size and masking that `$key` names.
macro_rules! by_key {
    ($key:expr, $function:ident $arguments:tt) => {
        by_key!($key, [1, 2, 3, 4], $function $arguments)
    };
    ($key:expr, [$($size:literal),*], $function:ident $arguments:tt) => {
        match ($key.bits / 8, $key.is_masked) {
            $(
                ($size, false) => $function::<$size, false> $arguments,
                ($size, true) => $function::<$size, true> $arguments,
            )*
            _ => {}
        }
    };
}
pub(super) use by_key;

/// Repeats `$body` with `$index` from 0 to below `$count`, which is a constant of up to 16. A
/// build for size would not unroll a loop.
macro_rules! unroll {
    ($count:expr, |$index:ident| $body:expr) => {
        unroll!($count, $index, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    ($count:expr, $index:ident, $body:expr, $($number:literal)*) => {
        $(if const { $number < $count } {
            let $index: usize = $number;
            $body;
        })*
    };
}
pub(super) use unroll;

/// # Safety
/// `SIZE` bytes must be readable at `from`.
#[inline(always)]
pub unsafe fn load<const SIZE: usize>(from: *const u8) -> Color {
    // SAFETY: each arm reads `SIZE` bytes, at any alignment.
    unsafe {
        match SIZE {
            1 => from.read().into(),
            2 => from.cast::<u16>().read_unaligned().into(),
            3 => Color::from(from.cast::<u16>().read_unaligned()) | Color::from(*from.add(2)) << 16,
            _ => from.cast::<u32>().read_unaligned(),
        }
    }
}

/// # Safety
/// `SIZE` bytes must be writable at `to`.
#[inline(always)]
pub unsafe fn store<const SIZE: usize>(to: *mut u8, color: Color) {
    // SAFETY: each arm writes `SIZE` bytes, at any alignment.
    unsafe {
        match SIZE {
            1 => to.write(color as u8),
            2 => to.cast::<u16>().write_unaligned(color as u16),
            3 => {
                to.cast::<u16>().write_unaligned(color as u16);
                to.add(2).write((color >> 16) as u8);
            }
            _ => to.cast::<u32>().write_unaligned(color),
        }
    }
}

/// Copies one pixel, unless it is masked.
///
/// # Safety
/// `SIZE` bytes must be readable at `from` and writable at `to`.
#[inline(always)]
pub unsafe fn copy<const SIZE: usize, const MASKED: bool>(
    to: *mut u8,
    from: *const u8,
    key: Color,
) {
    // SAFETY: both pixels have `SIZE` bytes.
    unsafe {
        let color = load::<SIZE>(from);
        if !MASKED || color != key {
            store::<SIZE>(to, color);
        }
    }
}

/// A rectangle of pixels and its source, by their addresses. It is not empty.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Rectangles {
    pub to: *mut u8,
    pub to_pitch: usize,
    pub from: *const u8,
    /// It wraps round to go upwards.
    pub from_pitch: usize,
    pub width: usize,
    pub height: usize,
}

impl Rectangles {
    #[inline(always)]
    pub fn new(to: &Rows, from: &Rows, blit: &Blit, size: usize) -> Self {
        Self {
            to: to.address(usize::from(blit.to.x) * size, blit.to.y).as_ptr(),
            to_pitch: to.pitch,
            from: from.address(usize::from(blit.from_x) * size, blit.from_y).as_ptr(),
            from_pitch: from.pitch,
            width: blit.to.width.into(),
            height: blit.to.height.into(),
        }
    }

    /// Calls `pixel(to, from)` for each pixel. `steps` gives the bytes from one to the next on its
    /// right, in the target and in the source. As a closure, it is a constant of each version.
    ///
    /// It goes down strips of `WIDEST`, 4 and 1 pixels, so that a narrow rectangle has one loop
    /// where rows would need three.
    #[inline(always)]
    pub fn for_each<const WIDEST: usize>(
        mut self,
        steps: impl Fn() -> [isize; 2] + Copy,
        pixel: impl Fn(*mut u8, *const u8) + Copy,
    ) {
        if const { WIDEST > 4 } {
            self.strips::<WIDEST>(steps, pixel);
        }
        self.strips::<4>(steps, pixel);
        self.strips::<1>(steps, pixel);
    }

    #[inline(always)]
    fn strips<const WIDTH: usize>(
        &mut self,
        steps: impl Fn() -> [isize; 2] + Copy,
        pixel: impl Fn(*mut u8, *const u8) + Copy,
    ) {
        while self.width >= WIDTH {
            self.strip::<WIDTH>(steps, pixel);
            self.to = self.to.wrapping_offset(WIDTH as isize * steps()[0]);
            self.from = self.from.wrapping_offset(WIDTH as isize * steps()[1]);
            self.width -= WIDTH;
        }
    }

    /// This is not inlined, so that it has all of a 386's few registers to itself.
    #[inline(never)]
    fn strip<const WIDTH: usize>(
        &self,
        steps: impl Fn() -> [isize; 2],
        pixel: impl Fn(*mut u8, *const u8),
    ) {
        let [to_step, from_step] = steps();
        let (mut to, mut from, mut rows) = (self.to, self.from, self.height);
        loop {
            unroll!(WIDTH, |x| pixel(
                to.wrapping_offset(x as isize * to_step),
                from.wrapping_offset(x as isize * from_step)
            ));
            (to, from) = (to.wrapping_add(self.to_pitch), from.wrapping_add(self.from_pitch));
            rows -= 1;
            if rows == 0 {
                return;
            }
        }
    }

    /// Replaces each pixel by `mix(over, under)`, unless `over` is masked. The target is read only
    /// if `mix` uses `under`.
    ///
    /// # Safety
    /// Both rectangles must be valid for pixels of `SIZE` bytes. They may be the same one.
    #[inline(always)]
    pub unsafe fn mix<const SIZE: usize, const MASKED: bool>(
        self,
        key: Color,
        mix: impl Fn(Color, Color) -> Color + Copy,
    ) {
        self.for_each::<4>(
            || [SIZE as isize; 2],
            #[inline(always)]
            // SAFETY: these are the addresses of a pixel of each rectangle.
            move |to, from| unsafe {
                let over = load::<SIZE>(from);
                if !MASKED || over != key {
                    store::<SIZE>(to, mix(over, load::<SIZE>(to)));
                }
            },
        );
    }
}
