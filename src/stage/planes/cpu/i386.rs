//! The 386's inner loops and encodings.
//!
//! Generated code runs with a 64 KB segment for video memory in DS, and with 16-bit addresses. Those
//! wrap round as the card's do, and cannot reach any other memory.

use super::job::{Block, Job, MOST_TILES, Piece, Placed};
use crate::graphics::TileMap;
use crate::stage::cast::Showing;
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

/// Copies the tiles of a block to the job's page or pages.
///
/// # Safety
/// The card must be copying through its latches. The block must not be empty, or reach beyond the
/// job's cells.
#[inline(never)]
pub unsafe fn fill(job: &mut Job, block: &Block) {
    let (across, down) = (u32::from(job.tile_size[0]), u32::from(job.tile_size[1]));
    let (mut start, width, mut rows_left) =
        (Corner::of(job, block), block.width.into(), block.height.into());
    let first_bytes = (across - start.skipped_bytes).min(width);
    while rows_left > 0 {
        let rows = (down - start.skipped_rows).min(rows_left);
        let skipped = start.skipped_rows * u32::from(job.tile_pitch);
        // SAFETY: these cells are under the block, and each part is within its tile.
        unsafe {
            copy(job, start.cell, skipped + start.skipped_bytes, start.to, [first_bytes, rows]);
            let (mut cell, mut done) = (start.cell, first_bytes);
            while done < width {
                cell = cell.add(1);
                copy(job, cell, skipped, start.to + done, [across.min(width - done), rows]);
                done += across;
            }
        }
        start.go_down(job, rows);
        rows_left -= rows;
    }
}

/// Does [`fill`] for the blocks from `first` to just before `end`.
///
/// # Safety
/// There must be a block, and each must lie within two tiles by two. The rest is as for [`fill`].
#[inline(never)]
pub unsafe fn fill_small(job: &mut Job, mut first: *const Block, end: *const Block) {
    while first != end {
        // SAFETY: the block is in the list, its cells are the job's, and each part is within its tile.
        unsafe {
            let mut start = Corner::of(job, &*first);
            let (width, height) = (u32::from((*first).width), u32::from((*first).height));
            let bytes = (u32::from(job.tile_size[0]) - start.skipped_bytes).min(width);
            let rows = (u32::from(job.tile_size[1]) - start.skipped_rows).min(height);
            let skipped = start.skipped_rows * u32::from(job.tile_pitch);
            copy_pair(job, &start, skipped, [bytes, width - bytes], rows);
            if rows < height {
                start.go_down(job, rows);
                copy_pair(job, &start, 0, [bytes, width - bytes], height - rows);
            }
            first = first.add(1);
        }
    }
}

/// The top left corner of what is left of a block.
struct Corner {
    cell: *const u16,
    /// Its address on the page.
    to: u32,
    /// Its place in the cell's tile.
    skipped_bytes: u32,
    skipped_rows: u32,
}

impl Corner {
    #[inline(always)]
    fn of(job: &Job, block: &Block) -> Self {
        let (left, top, [x_shift, y_shift]) =
            (u32::from(block.left), u32::from(block.top), job.tile_shifts);
        let cell = (top >> y_shift) as usize * job.cells.columns + (left >> x_shift) as usize;
        Self {
            cell: job.cells.start.wrapping_add(cell),
            to: u32::from(job.origin) + top * u32::from(job.pitch) + left,
            skipped_bytes: left & u32::from(job.tile_masks[0]),
            skipped_rows: top & u32::from(job.tile_masks[1]),
        }
    }

    /// Passes the `rows` that are left of this tile.
    #[inline(always)]
    fn go_down(&mut self, job: &Job, rows: u32) {
        self.cell = self.cell.wrapping_add(job.cells.columns);
        (self.to, self.skipped_rows) = (self.to + rows * u32::from(job.pitch), 0);
    }
}

/// Copies parts of two tiles that lie side by side. The second may have no bytes.
#[inline(always)]
unsafe fn copy_pair(job: &Job, start: &Corner, skipped: u32, bytes: [u32; 2], rows: u32) {
    // SAFETY: a cell that has bytes to copy is under the block.
    unsafe {
        copy(job, start.cell, skipped + start.skipped_bytes, start.to, [bytes[0], rows]);
        if bytes[1] > 0 {
            copy(job, start.cell.add(1), skipped, start.to + bytes[0], [bytes[1], rows]);
        }
    }
}

/// Copies a part of the tile in `cell`, which starts `skipped` bytes into it.
#[inline(always)]
unsafe fn copy(job: &Job, cell: *const u16, skipped: u32, to: u32, [bytes, rows]: [u32; 2]) {
    let code = job.copiers.offset(rows * 256 + bytes * JUMP_SLOT as u32);
    // SAFETY: the cell is one of the job's, and the table has an entry for each size within a tile.
    unsafe {
        let from = u32::from(job.addresses[usize::from(*cell) % MOST_TILES]) + skipped;
        machine::call_copier(code, SELECTOR.get(), to, from);
    }
}

/// Copies the tiles of some `rows` of a column that is one byte wide.
///
/// # Safety
/// The card must be copying through its latches. There must be a row, and all must lie on the job's cells.
pub unsafe fn fill_column(job: &mut Job, left: u16, top: u16, rows: u16) {
    // SAFETY: the card is copying through its latches, and the block lies on the cells.
    unsafe { fill(job, &Block { left, top, width: 1, height: rows }) }
}

/// Draws the sprites from `next` to just before `end`. It stops at the first that has no code selected
/// for the job's target, and gives that one or `end`.
///
/// # Safety
/// Those must be one or more sprites of a list. The rest is as for [`draw_one`].
#[inline(never)]
pub unsafe fn draw<'a>(
    job: &mut Job,
    mut next: *const Showing<'a>,
    end: *const Showing<'a>,
) -> *const Showing<'a> {
    // SAFETY: the sprite is in the list, its code is for the job's target, and the card is ready.
    unsafe {
        while next != end && (*next).pose.compiled.target.get() == job.target {
            draw_one(job, &Placed { at: (*next).at, compiled: &(*next).pose.compiled });
            next = next.add(1);
        }
    }
    next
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
            return machine::call_sprite(code, selector, to, SEQUENCER, [map_mask, 0, 1]);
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
