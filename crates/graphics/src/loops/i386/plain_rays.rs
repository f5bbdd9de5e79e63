//! The loops that step through a source in flat memory, to scale it, rotate it or deal it out.
//! These are the reference implementations of the 386's assembly, and what the host runs.
#![cfg_attr(target_os = "dos", allow(dead_code, reason = "DOS runs the assembly"))]

use crate::loops::Rows;
use crate::loops::drawing::Extent;
use crate::loops::effects::Stretch;
use move2vid_far::FarPtr;

/// A column of at least one pixel, and the way to each one's source. Sums of addresses wrap round.
#[repr(C)]
pub struct Ray {
    pub to: *mut u8,
    pub to_pitch: usize,
    pub from: *const u8,
    pub count: usize,
    pub key: u32,
    /// The bytes from each source pixel to the next, if the fraction carries and if it does not.
    pub strides: [usize; 2],
    /// A fraction of 32 bits, and its step.
    pub fraction: u32,
    pub step: u32,
}

impl Ray {
    /// Calls `pixel(to, from)` for each pixel.
    #[inline(always)]
    pub fn for_each(&self, pixel: impl Fn(*mut u8, *const u8)) {
        let (mut to, mut from, mut fraction) = (self.to, self.from, self.fraction);
        for _ in 0..self.count {
            pixel(to, from);
            let carries;
            (fraction, carries) = fraction.overflowing_add(self.step);
            from = from.wrapping_add(self.strides[usize::from(!carries)]);
            to = to.wrapping_add(self.to_pitch);
        }
    }
}

/// The rows of a rotated picture, as [`Slants`](crate::loops::effects::Slants) has them.
#[repr(C)]
pub struct Fan {
    pub to: Rows,
    pub from: Rows,
    pub extents: *const Extent,
    pub rows: usize,
    pub key: u32,
    pub place: [i32; 2],
    pub right: [i32; 2],
    pub down: [i32; 2],
    /// The fractions of `right`, in 32 bits.
    pub fractions: [u32; 2],
    /// The bytes of a step to the right: if the column's fraction carries, if both do, if neither
    /// does, and if the row's does.
    pub strides: [usize; 4],
}

/// Copies a pixel of `size` bytes, unless it is the key.
///
/// # Safety
/// Both pixels must have that many bytes, which is at most 4.
#[inline(always)]
unsafe fn copy_pixel(to: *mut u8, from: *const u8, size: usize, key: Option<u32>) {
    let mut pixel = [0; 4];
    // SAFETY: both addresses are those of a pixel, which fits the array.
    unsafe {
        from.copy_to_nonoverlapping(pixel.as_mut_ptr(), size);
        if Some(u32::from_le_bytes(pixel)) != key {
            to.copy_from_nonoverlapping(pixel.as_ptr(), size);
        }
    }
}

/// Copies a ray's pixels of `size` bytes, and may change the ray. If `is_masked`, those that are
/// the key are left out.
///
/// # Safety
/// Every pixel of the ray must be readable, and its place writable.
pub unsafe fn column(ray: &mut Ray, size: u8, is_masked: bool) {
    let key = is_masked.then_some(ray.key);
    // SAFETY: both addresses are those of a pixel.
    ray.for_each(|to, from| unsafe { copy_pixel(to, from, size.into(), key) });
}

/// Copies a fan's pixels of `size` bytes, and may change the fan. If `is_masked`, those that are
/// the key are left out.
///
/// # Safety
/// The fan must have `rows` extents, and at least one. Their pixels must be writable, and the place
/// of each readable.
pub unsafe fn slants(fan: &mut Fan, size: u8, is_masked: bool) {
    let (size, key) = (usize::from(size), is_masked.then_some(fan.key));
    for row in 0..fan.rows {
        // SAFETY: this is one of the extents, and each address is that of one of its pixels.
        unsafe {
            let [first, end] = *fan.extents.add(row);
            for column in first..end {
                let [x, y] = [0, 1].map(|axis| {
                    let across = i32::from(column) * fan.right[axis];
                    (fan.place[axis] + row as i32 * fan.down[axis] + across) >> 16
                });
                let to = fan.to.address(usize::from(column) * size, row as u16);
                let from = fan.from.address(x as usize * size, y as u16);
                copy_pixel(to.as_ptr(), from.as_ptr(), size, key);
            }
        }
    }
}

/// Draws a stretch of pixels of `size` bytes, except those that are the key.
///
/// # Safety
/// The tables must have their stated lengths, which are not 0, and name only pixels within the
/// source. The rectangle must be writable, and without a key also readable.
#[inline(always)]
pub unsafe fn stretch(job: &Stretch, size: u8, key: Option<u32>) {
    let size = usize::from(size);
    // SAFETY: each address is that of a pixel of the rectangle, or of the one that it shows.
    unsafe {
        let columns = core::slice::from_raw_parts(job.columns, job.width);
        job.for_each_row(key.is_none().then_some(job.width * size), |mut to, from| {
            for &column in columns {
                copy_pixel(to, from.add(usize::from(column) * size), size, key);
                to = to.add(size);
            }
        });
    }
}

impl Stretch {
    /// Calls `draw(to, from)` for each row, or copies the `bytes` of the one above if it is the same.
    ///
    /// # Safety
    /// The table of rows must have `height` entries, and each row of the target those bytes.
    #[inline(always)]
    pub unsafe fn for_each_row(&self, bytes: Option<usize>, draw: impl Fn(*mut u8, *const u8)) {
        let (mut to, mut above) = (self.to.start, u16::MAX);
        // SAFETY: the table of rows has `height` entries.
        for &row in unsafe { core::slice::from_raw_parts(self.rows, self.height) } {
            match bytes {
                // SAFETY: the row above is part of the rectangle, and has just been drawn.
                Some(bytes) if row == above => unsafe {
                    to.as_ptr().copy_from_nonoverlapping(to.as_ptr().sub(self.to.pitch), bytes)
                },
                _ => draw(to.as_ptr(), self.from.address(0, row).as_ptr()),
            }
            (to, above) = (to.offset(self.to.pitch as u32), row);
        }
    }
}

/// Copies byte `n` of each of `groups` groups of four to `to[n]`, for `count` rows.
///
/// # Safety
/// Those bytes must be valid, neither number may be 0, and the four must have one pitch.
pub unsafe fn deal_groups(to: &[Rows; 4], from: &Rows, groups: usize, count: u16) {
    for row in 0..count {
        for column in 0..groups * 4 {
            let to = to[column % 4].address(column / 4, row);
            // SAFETY: the byte is in one of the groups of one of the rows.
            unsafe { to.write(from.address(column, row).read::<u8>()) }
        }
    }
}

/// Copies `bytes` bytes of each of `count` rows that start at `from` and have the pitch of `to`. The
/// two may overlap.
///
/// # Safety
/// Those bytes must be valid, and no more than the pitch. There must be at least one row.
pub unsafe fn move_rows(to: &Rows, from: FarPtr, bytes: usize, count: u16) {
    let (from, is_backwards) = (Rows { start: from, ..*to }, to.start.as_ptr() > from.as_ptr());
    for row in 0..count {
        let row = if is_backwards { count - 1 - row } else { row };
        // SAFETY: these are the bytes of one of the rows.
        unsafe { to.address(0, row).as_ptr().copy_from(from.address(0, row).as_ptr(), bytes) }
    }
}
