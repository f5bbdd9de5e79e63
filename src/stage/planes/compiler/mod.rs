//! Sprites as machine code that writes straight to a page, at any pixel. This part cuts a sprite
//! into pieces, and each kind of mode has its own way to compile those.

mod planar;
mod tweaked;

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::cell::{Cell, OnceCell};
use core::ptr::NonNull;

use super::code::Code;
use super::cpu;
use super::job::{BIAS, PIECE_SIDE, Piece};
use crate::graphics::{Canvas, PixelFormat, Point, Surface, SurfaceError, loops};
use crate::sys::{FarBox, FarPtr};

const SIDE: usize = PIECE_SIDE as usize;

/// What compiled code depends on. It is a page's pitch, and two flags above that.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct Target(u16);

impl Target {
    const PLANAR: u16 = 0x100;
    const ALIGNED: u16 = 0x200;

    /// Where pages wrap, a word at the last address would fault. So there is then a version for
    /// even addresses and one for odd ones, which both store only aligned words.
    pub fn new(pitch: u16, is_planar: bool, wraps: bool) -> Self {
        let flags = if is_planar { Self::PLANAR } else { Self::ALIGNED * u16::from(wraps) };
        Self(pitch | flags)
    }

    fn pitch(self) -> u16 {
        self.0 & 0xFF
    }

    fn has(self, flag: u16) -> bool {
        self.0 & flag != 0
    }
}

/// Draws a picture, or with `true` its mask, with its top left corner at the point.
pub type Source<'a> = &'a dyn Fn(&mut Canvas, bool, Point);

/// A picture's code, for each target that it has been drawn on.
#[derive(Default)]
#[repr(C)]
pub struct Compiled {
    /// The target that was last asked for, which is 0 at first, and its first piece.
    pub target: Cell<Target>,
    pub first: Cell<Option<NonNull<Piece>>>,
    versions: OnceCell<Box<TargetCode>>,
}

// SAFETY: its pointer leads only to a piece that it owns.
unsafe impl Send for Compiled {}

struct TargetCode {
    target: Target,
    /// There is at least one.
    pieces: Vec<Piece>,
    next: OnceCell<Box<TargetCode>>,
}

impl Compiled {
    /// Selects the code for `target`. If there is none, it compiles what `source` draws, which is
    /// `size` pixels wide and high.
    #[inline(never)]
    pub fn select(
        &self,
        target: Target,
        source: Source,
        size: [u16; 2],
        is_preshifted: bool,
    ) -> Result<(), SurfaceError> {
        let mut slot = &self.versions;
        while let Some(other) = slot.get().filter(|version| version.target != target) {
            slot = &other.next;
        }
        if slot.get().is_none() {
            let _ = slot.set(TargetCode::new(source, size, target, is_preshifted)?);
        }
        self.first.set(slot.get().map(|version| NonNull::from(&version.pieces[..]).cast()));
        self.target.set(target);
        Ok(())
    }
}

impl TargetCode {
    fn new(
        source: Source,
        size: [u16; 2],
        target: Target,
        is_preshifted: bool,
    ) -> Result<Box<Self>, SurfaceError> {
        let is_planar = target.has(Target::PLANAR);
        let mut reader = Reader { source, target, bytes: [0; _] };
        let [mut left, mut top, mut right, mut bottom] = [0, 0, size[0], size[1]];
        // Frames often have blank borders, without which they need fewer pieces.
        if right.max(bottom) > PIECE_SIDE {
            [left, top, right, bottom] = [right, bottom, 0, 0];
            for (x, y) in corners([0, 0, size[0], size[1]]) {
                if let Some(Outline { edges, .. }) = reader.shape(x, y)? {
                    (left, top) = (left.min(x + edges[0]), top.min(y + edges[1]));
                    (right, bottom) = (right.max(x + edges[2]), bottom.max(y + edges[3]));
                }
            }
        }
        let longest = if is_planar { planar::LONGEST_CODE } else { tweaked::LONGEST_CODE };
        let (mut pieces, mut buffer) = (Vec::<Piece>::new(), vec![0; longest]);
        let mut add = |[x, y]: [u16; 2], [reach, height]: [u16; 2], code: FarBox, odd: usize| {
            if let Some(last) = pieces.last_mut() {
                last.has_next = true;
            }
            let entries = [cpu::entry(&code, 0), cpu::entry(&code, odd)];
            let (x, y, has_next) = (x.wrapping_sub(BIAS), y.wrapping_sub(BIAS), false);
            pieces.reserve_exact(1);
            pieces.push(Piece { x, y, reach, height, entries, has_next, is_preshifted, code });
        };
        let mut is_blank = true;
        for (x, y) in corners([left, top, right, bottom]) {
            let Some(shape) = reader.shape(x, y)? else { continue };
            reader.read(false, x, y)?;
            let code = &mut Code::new(&mut buffer);
            let (block, odd) = match is_planar {
                true => (
                    planar::compile(code, &reader.planes(), &shape, target.pitch(), is_preshifted)?,
                    0,
                ),
                false => tweaked::compile(
                    code,
                    &reader.bytes,
                    &shape,
                    target.pitch(),
                    target.has(Target::ALIGNED),
                )?,
            };
            let ([left, top, right, bottom], spill) = (shape.edges, if is_planar { 7 } else { 3 });
            add([x + left, y + top], [right - left + spill, bottom - top], block, odd);
            is_blank = false;
        }
        // A piece that draws nothing spares the inner loop a test.
        if is_blank {
            let code = &mut Code::new(&mut buffer);
            code.put_all(&[cpu::RETURN; 8 * cpu::JUMP_SLOT]);
            add([0, 0], [8, 1], code.move_to_block()?, 0);
        }
        Ok(Box::new(Self { target, pieces, next: OnceCell::new() }))
    }
}

/// The top left corner of each piece of a rectangle, which is given by its edges.
fn corners([left, top, right, bottom]: [u16; 4]) -> impl Iterator<Item = (u16, u16)> {
    let (mut x, mut y) = (left, top);
    core::iter::from_fn(move || {
        let corner = (y < bottom).then_some((x, y));
        (x, y) = if x + PIECE_SIDE < right { (x + PIECE_SIDE, y) } else { (left, y + PIECE_SIDE) };
        corner
    })
}

/// The opaque pixels of a piece.
struct Outline {
    /// The leftmost pixel is the highest bit.
    rows: [u16; SIDE],
    /// The left, top, right and bottom of the rectangle round them.
    edges: [u16; 4],
}

/// Fetches pieces of a picture, whatever its layout in memory.
struct Reader<'a> {
    source: Source<'a>,
    target: Target,
    /// The last piece that was read, in packed pixels.
    bytes: [u8; SIDE * SIDE],
}

impl Reader<'_> {
    fn read(&mut self, is_mask: bool, x: u16, y: u16) -> Result<(), SurfaceError> {
        let (format, pitch) = match self.target.has(Target::PLANAR) {
            true => (PixelFormat::INDEXED4, SIDE / 2),
            false => (PixelFormat::INDEXED8, SIDE),
        };
        self.bytes.fill(0);
        let mut canvas = Surface::wrap(&mut self.bytes, SIDE as i32, SIDE as i32, pitch, format)?;
        (self.source)(&mut canvas, is_mask, -Point::new(x.into(), y.into()));
        Ok(())
    }

    /// The bit planes of the last piece.
    fn planes(&self) -> [planar::Plane; 4] {
        let mut planes = [[[0; 2]; SIDE]; 4];
        let bytes = planes.as_flattened_mut().as_flattened_mut();
        // SAFETY: the piece has as many bytes as its planes.
        unsafe { loops::split_bits(bytes, FarPtr::from_slice(&self.bytes), 4) };
        planes
    }

    /// The shape of the piece at (`x`, `y`), unless that is all transparent.
    fn shape(&mut self, x: u16, y: u16) -> Result<Option<Outline>, SurfaceError> {
        self.read(true, x, y)?;
        let mut rows = [0_u16; SIDE];
        if self.target.has(Target::PLANAR) {
            for (bytes, index) in self.planes().as_flattened().iter().zip(0..) {
                rows[index % SIDE] |= u16::from_be_bytes(*bytes);
            }
        } else {
            for (row, pixels) in rows.iter_mut().zip(self.bytes.as_chunks::<SIDE>().0) {
                let [high, low] = [0, 1].map(|half| opaque_bits(&pixels.as_chunks().0[half]));
                *row = u16::from_be_bytes([high, low]);
            }
        }
        let (mut columns, mut top, mut bottom) = (0, PIECE_SIDE, 0);
        for (row, y) in rows.iter().zip(0..).filter(|(row, _)| **row != 0) {
            (columns, top, bottom) = (columns | row, top.min(y), y + 1);
        }
        let (left, right) = (columns.leading_zeros(), 16 - columns.trailing_zeros());
        Ok((columns != 0)
            .then_some(Outline { rows, edges: [left as u16, top, right as u16, bottom] }))
    }
}

/// A bit for each pixel that is not 0, from the highest down. A loop would take three times as long.
#[inline(never)]
fn opaque_bits(pixels: &[u8; 8]) -> u8 {
    let mut bits = 0;
    let mut note = |at: usize| {
        if pixels[at] != 0 {
            bits |= 0x80 >> at;
        }
    };
    let _ = [note(0), note(1), note(2), note(3), note(4), note(5), note(6), note(7)];
    bits
}
