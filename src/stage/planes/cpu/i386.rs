//! The 386's inner loops and encodings.
//!
//! Generated code runs with a 64 KB segment for video memory in DS, and with 16-bit addresses. Those
//! wrap round as the card's do, and cannot reach any other memory.

use super::job::{Block, Job, MOST_TILES, Piece, Placed};
use crate::graphics::TileMap;
use crate::stage::scene::Showing;
use crate::sys::{FarBox, FarPtr, Global};
use crate::video::vga;

/// The blocks that a page can list before it is restored as a whole.
pub const MOST_BLOCKS: usize = 256;

/// The prefixes for a 16-bit address and a 16-bit operand.
pub const SHORT_ADDRESS: [u8; 1] = [0x67];
pub const WORD_OPERAND: [u8; 1] = [0x66];
/// `ret`
pub const RETURN: u8 = 0xC3;
/// The low bits of a ModRM byte for `[bx + displacement]`.
pub const AT_SOURCE: u8 = 7;
/// The bytes that a table gives each [`jump`].
pub const JUMP_SLOT: usize = 8;

/// A jump over `distance` bytes, which wraps round to go back.
pub fn jump(distance: usize) -> [u8; 5] {
    let [a, b, c, d] = (distance as u32).to_le_bytes();
    [0xE9, a, b, c, d]
}

/// The way to call generated code.
pub type Entry = FarPtr;

pub fn entry(block: &FarBox, offset: usize) -> Entry {
    block.start().offset(offset as u32)
}

/// Where the cells of a map are.
pub struct Cells {
    start: *const u16,
    columns: usize,
}

impl Cells {
    pub fn of(map: &TileMap) -> Self {
        Self { start: map.cells().start().as_ptr().cast(), columns: map.columns() as usize }
    }
}

/// A rectangle of one plane, whose copy `distance` bytes on is to be `pixels` further right.
pub struct Shift {
    pub from: u16,
    pub distance: u16,
    /// Its bytes across and its rows.
    pub size: [u16; 2],
    pub pitch: u16,
    pub pixels: u16,
}

/// The selector of that segment, or 0. DPMI frees it when the program ends.
static SELECTOR: Global<u32> = Global::new(0);

/// Makes that segment, unless DPMI refuses.
pub fn reach_video_memory() -> bool {
    if SELECTOR.get() == 0 {
        SELECTOR.set(machine::new_selector().unwrap_or(0));
    }
    SELECTOR.get() != 0
}

/// Copies the tiles of each block to the job's page or pages.
///
/// # Safety
/// The card must be copying through its latches. There must be a block, and none may be empty or
/// reach beyond the job's cells.
#[inline(never)]
pub unsafe fn fill(job: &mut Job, blocks: &[Block]) {
    let ([across, down], [x_shift, y_shift]) = (job.tile_size.map(u32::from), job.tile_shifts);
    let (pitch, selector) = (u32::from(job.pitch), SELECTOR.get());
    for block in blocks {
        let [left, top, width, height] =
            [block.left, block.top, block.width, block.height].map(u32::from);
        let (skipped_bytes, skipped_rows) = (left & (across - 1), top & (down - 1));
        let first_bytes = (across - skipped_bytes).min(width);
        let first = (top >> y_shift) as usize * job.cells.columns + (left >> x_shift) as usize;
        let (mut cells, mut line) =
            (job.cells.start.wrapping_add(first), u32::from(job.origin) + top * pitch + left);
        let (mut rows, mut rows_left) = ((down - skipped_rows).min(height), height);
        let mut skipped = skipped_rows * u32::from(job.tile_pitch);
        loop {
            let copiers = job.copiers.offset(rows * 256);
            let copy = |cell: *const u16, skipped: u32, to: u32, bytes: u32| {
                // SAFETY: the cell is under the block, and the table has an entry for each size.
                unsafe {
                    let from = u32::from(job.addresses[usize::from(*cell) % MOST_TILES]) + skipped;
                    machine::call_copier(
                        copiers.offset(bytes * JUMP_SLOT as u32),
                        selector,
                        to,
                        from,
                    );
                }
            };
            copy(cells, skipped + skipped_bytes, line, first_bytes);
            let (mut cell, mut done) = (cells, first_bytes);
            while done < width {
                cell = cell.wrapping_add(1);
                copy(cell, skipped, line + done, across.min(width - done));
                done += across;
            }
            rows_left -= rows;
            if rows_left == 0 {
                break;
            }
            (cells, line) = (cells.wrapping_add(job.cells.columns), line + rows * pitch);
            (rows, skipped) = (down.min(rows_left), 0);
        }
    }
}

/// Draws sprites in turn. If one has no code selected for the job's target, this gives that one and
/// those after it.
///
/// # Safety
/// There must be a sprite. The rest is as for [`draw_one`].
#[inline(never)]
pub unsafe fn draw<'a>(job: &mut Job, sprites: &'a [Showing<'a>]) -> Option<&'a [Showing<'a>]> {
    for (index, Showing { at, pose, .. }) in sprites.iter().enumerate() {
        if pose.compiled.target.get() != job.target {
            return Some(&sprites[index..]);
        }
        // SAFETY: the code is for the job's target, and the card and the job are ready.
        unsafe { draw_one(job, &Placed { at: *at, compiled: &pose.compiled }) };
    }
    None
}

/// Draws the pieces of a sprite that touch the window, and records their blocks.
///
/// # Safety
/// The card must be ready for sprites, and the sprite must have code selected for the job's target.
/// The job's `record` must lead to `last` through one list.
#[inline(always)]
pub unsafe fn draw_one(job: &mut Job, Placed { at, compiled }: &Placed) {
    let place = |at: i32, corner| u16::try_from(at.wrapping_sub(corner)).ok();
    let Some((x, y)) = place(at.x, job.corner.x).zip(place(at.y, job.corner.y)) else { return };
    let mut next = compiled.first.get();
    while let Some(pointer) = next {
        // SAFETY: the sprite owns its pieces, and each says whether another follows.
        unsafe {
            let piece = pointer.as_ref();
            let (x, y) = (x.wrapping_add(piece.x) as i16, y.wrapping_add(piece.y) as i16);
            draw_piece(job, piece, x.into(), y.into());
            next = piece.has_next.then(|| pointer.add(1));
        }
    }
}

/// The piece is at (`x`, `y`) from the window's corner.
#[inline(always)]
unsafe fn draw_piece(job: &mut Job, piece: &Piece, x: i32, y: i32) {
    const SEQUENCER: u32 = 0x3C4;
    const GRAPHICS: u32 = 0x3CE;
    let (window, selector) = (job.window, SELECTOR.get());
    let (column, end) = (x >> job.pixel_shift, (x + i32::from(piece.reach)) >> job.pixel_shift);
    let (left, top) = (column.max(0), y.max(0));
    let width = end.min(window.width.into()) - left;
    let height = (y + i32::from(piece.height)).min(window.height.into()) - top;
    if width <= 0 || height <= 0 {
        return;
    }
    let (left, top) = (window.left + left as u16, window.top + top as u16);
    let to = (i32::from(job.start) + y * i32::from(job.pitch) + column) as u32;
    // SAFETY: `record` is in the list. The code gets the registers that it was compiled for.
    unsafe {
        job.record.write(Block { left, top, width: width as u16, height: height as u16 });
        job.record = job.record.add(usize::from(job.record != job.last));
        if job.pixel_shift == 2 {
            let (code, map_mask) = (piece.entries[to as usize & 1], (0x1100 << (x & 3)) | 2);
            return machine::call_sprite(code, selector, to, SEQUENCER, [map_mask, 0, 0]);
        }
        let (version, shift) = if piece.is_preshifted { (x & 7, 0) } else { (0, x & 7) };
        let code = piece.entries[0].offset(version as u32 * JUMP_SLOT as u32);
        let (rotation, kept) = ((shift as u32) << 8 | 3, 0xFF_u8 >> shift);
        for (to, bits) in [(to, kept), (to.wrapping_add(1), !kept)] {
            if bits != 0 {
                super::registers::BIT_MASK.write(bits);
                let functions = [0, rotation | 0x0800, rotation | 0x1000];
                machine::call_sprite(code, selector, to, GRAPHICS, functions);
            }
        }
    }
}

/// Copies `bytes` bytes of video memory, a byte at a time.
///
/// # Safety
/// The card must be copying through its latches.
pub unsafe fn copy_run(to: u16, from: u16, bytes: u16) {
    // SAFETY: the selector is that of video memory.
    unsafe { machine::copy_bytes(SELECTOR.get(), to.into(), from.into(), bytes.into()) }
}

/// Makes the shifted copy, for which it also reads the byte before each row.
///
/// # Safety
/// One plane must be selected, and both rectangles and those bytes must lie in it.
pub unsafe fn shift_right(shift: &Shift) {
    for row in 0..shift.size[1] {
        for column in 0..shift.size[0] {
            let before = vga::MEMORY.offset((shift.from + row * shift.pitch + column - 1).into());
            // SAFETY: these bytes are in the plane.
            unsafe {
                let shifted = before.read::<u16>().swap_bytes() >> shift.pixels;
                before.offset(u32::from(shift.distance) + 1).write(shifted as u8);
            }
        }
    }
}

#[cfg(target_os = "dos")]
mod machine {
    use core::arch::asm;

    use super::Entry;

    pub fn new_selector() -> Option<u32> {
        let call = |function: u32, selector: u32, high: u32, low: u32| {
            let (result, has_failed): (u32, u32);
            // SAFETY: these functions of DPMI only make and change a descriptor of our own.
            unsafe {
                asm!("int 0x31", "sbb ecx, ecx",
                    inout("eax") function => result, in("ebx") selector,
                    inout("ecx") high => has_failed, in("edx") low);
            }
            (has_failed == 0).then_some(result & 0xFFFF)
        };
        let selector = call(0x0000, 0, 1, 0)?;
        call(0x0007, selector, 0x000A, 0x0000)?;
        call(0x0008, selector, 0x0000, 0xFFFF).map(|_| selector)
    }

    #[inline(always)]
    pub unsafe fn call_copier(code: Entry, selector: u32, to: u32, from: u32) {
        // SAFETY: the code changes only AL and video memory, and DS is put back.
        unsafe {
            asm!("push ds", "mov ds, {selector}", "call eax", "pop ds",
                selector = in(reg) selector, inout("eax") code.as_ptr() => _,
                in("edi") to, in("ebx") from);
        }
    }

    /// `values` go in AX, BX and CX.
    #[inline(always)]
    pub unsafe fn call_sprite(code: Entry, selector: u32, to: u32, port: u32, values: [u32; 3]) {
        // Some registers bring two words, since none is spare.
        // SAFETY: the code changes only EAX, EDI, video memory and the card's registers, and DS is
        // put back.
        unsafe {
            asm!("push ds", "push eax", "mov ds, edx", "shr edx, 16", "mov eax, edi", "shr eax, 16",
                "call dword ptr [esp]", "pop eax", "pop ds",
                inout("eax") code.as_ptr() => _, in("ebx") values[1], in("ecx") values[2],
                inout("edx") port << 16 | selector => _,
                inout("edi") values[0] << 16 | to & 0xFFFF => _);
        }
    }

    pub unsafe fn copy_bytes(selector: u32, to: u32, from: u32, bytes: u32) {
        // SAFETY: 16-bit addresses stay in the segment. DS, ES and ESI are put back.
        unsafe {
            asm!("push ds", "push es", "mov ds, edx", "mov es, edx", "xchg esi, eax",
                "rep movsb byte ptr es:[di], byte ptr [si]", "mov esi, eax", "pop es", "pop ds",
                in("edx") selector, inout("eax") from => _, inout("edi") to => _,
                inout("ecx") bytes => _);
        }
    }
}

/// The host has no such segment, so nothing is ever called there.
#[cfg(not(target_os = "dos"))]
mod machine {
    use super::Entry;

    pub fn new_selector() -> Option<u32> {
        None
    }

    pub unsafe fn call_copier(_: Entry, _: u32, _: u32, _: u32) {}

    pub unsafe fn call_sprite(_: Entry, _: u32, _: u32, _: u32, _: [u32; 3]) {}

    pub unsafe fn copy_bytes(_: u32, _: u32, _: u32, _: u32) {}
}
