//! A sprite for canvases in bit planes: its pixels in four planes, and its silhouette in a fifth.
//!
//! Its machine code takes a version for each of the eight places within a byte, which together are
//! several times as large as a packed sprite's. So a version is compiled only when it is first
//! drawn, and only while memory is plentiful.

use alloc::boxed::Box;
use core::cell::OnceCell;

use super::compiler::{self, SLACK};
use super::runs::Runs;
use super::writer::Writer;
use crate::cpu::machine_code::{self, Entry, LONGEST, ROWS_IN_REACH};
use crate::loops::blits::{self, Blit};
use crate::loops::effects::ColorKey;
use crate::loops::{self, Rows, planar};
use crate::memory::{far_bytes, push};
use crate::store::{Layout, Planar};
use crate::{Area, PixelFormat, Point, Surface};
use move2vid_far::{FarBox, FarPtr};

/// No version is compiled unless a block of this many bytes is free.
const SPARE_BYTES: u32 = 128 * 1024;
/// The most words in a line of a compiled sprite.
const WIDEST_WORDS: usize = 8;

pub struct PlanarSprite {
    planes: Planar,
    _block: FarBox,
    /// Whether it gets machine code.
    pub compiles: bool,
    widest_pitch: usize,
    /// Indexed by the low bits of x. A cell holds `None` if memory was short.
    versions: [OnceCell<Option<(Entry, FarBox)>>; 8],
}

impl PlanarSprite {
    /// Gives `None` if memory is short. The runs must have 4-bit pixels.
    #[cold]
    #[inline(never)]
    pub fn new(runs: &Runs, wants_code: bool) -> Option<Box<Self>> {
        let (width, height, line_bytes) = (runs.width, runs.height, Planar::line_bytes(runs.width));
        let block = far_bytes(line_bytes as u32 * 5 * u32::from(height)).ok()?;
        let planes =
            Planar { first: Rows { start: block.start(), pitch: line_bytes * 5 }, line_bytes };
        let mut packed = Surface::new(width.into(), height.into(), PixelFormat::INDEXED4).ok()?;
        let Layout::Packed(rows) = *packed.layout() else { return None };
        let all = Blit { to: Area { x: 0, y: 0, width, height }, from_x: 0, from_y: 0 };
        let silhouette = runs.silhouette();
        // SAFETY: the surface has the sprite's format, and it and the five planes have its size.
        unsafe {
            runs.draw(&mut packed, &Point::ORIGIN);
            planar::split_area(&planes, &rows, &all, &ColorKey::none(4));
            loops::copy_rows(&planes.plane(4), &silhouette, silhouette.pitch, height);
        }
        // A word of each plane takes up to 12 bytes of code, and about half as many on average.
        let words = usize::from((width + 7).div_ceil(16));
        let is_small = words <= WIDEST_WORDS && words as u32 * u32::from(height) * 24 <= LONGEST;
        let compiles = wants_code && is_small && blits::CAN_RUN_COMPILED;
        let widest_pitch = compiler::widest_pitch(height);
        Some(Box::new(Self {
            planes,
            _block: block,
            compiles,
            widest_pitch,
            versions: Default::default(),
        }))
    }

    /// Draws the part of the sprite that `blit` names.
    ///
    /// # Safety
    /// The areas must lie on `to`, which must be a canvas's planes, and within the sprite.
    #[inline(always)]
    pub unsafe fn draw_part(&self, to: &Planar, blit: &Blit) {
        // SAFETY: both areas lie on their planes, of which the sprite has five.
        unsafe { planar::copy_stencilled(to, &self.planes, blit) }
    }

    /// Draws the whole sprite on `area`.
    ///
    /// # Safety
    /// The area must lie on `to`, which must be a canvas's planes, and have the sprite's size.
    #[inline(always)]
    pub unsafe fn draw(&self, to: &Planar, area: &Area) {
        let version = match self.versions[usize::from(area.x % 8)].get() {
            Some(version) => version,
            None => self.add_version(area),
        };
        // SAFETY: the code draws just the area's lines, which are within its reach.
        unsafe {
            match version {
                Some((code, _)) if to.first.pitch <= self.widest_pitch => {
                    blits::run_compiled(&to.lines(), (area.x / 8).into(), area.y * 4, code)
                }
                _ => self.draw_part(to, &Blit { to: *area, from_x: 0, from_y: 0 }),
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn add_version(&self, area: &Area) -> &Option<(Entry, FarBox)> {
        self.versions[usize::from(area.x % 8)].get_or_init(|| {
            if !self.compiles || !FarBox::has_room_for(SPARE_BYTES) {
                return None;
            }
            // SAFETY: the cursor is the writer's, which has the slack.
            let write = &mut |out: &mut _, cursor| Some(unsafe { self.compile(area, out, cursor) });
            let (block, _) = Writer::build(SLACK, write).ok()??;
            Some((machine_code::entry(&block, 0), block))
        })
    }

    /// Writes the code that draws the sprite on the lines of `area`, and gives the cursor after it.
    ///
    /// # Safety
    /// The area must have the sprite's size, and the cursor be that of `out`, which has [`SLACK`].
    #[inline(never)]
    unsafe fn compile(&self, area: &Area, out: &mut Writer, mut cursor: *mut u8) -> *mut u8 {
        let to = Area { x: area.x % 8, y: 0, width: area.width, height: 5 };
        let words = usize::from((to.x + to.width).div_ceil(16)).min(WIDEST_WORDS);
        let (mut lines, mut from) = ([[0_u16; WIDEST_WORDS]; 5], self.planes.lines());
        // `line` counts from the one that is in the register.
        let mut line = 0;
        // SAFETY: the sprite has five lines for each row, which fit the array at any place within a
        // byte. Room is made before every few instructions.
        unsafe {
            cursor = push(out.make_room(cursor), machine_code::PROLOGUE);
            for _ in 0..area.height {
                let start = FarPtr::from_ptr(lines.as_mut_ptr().cast());
                let shifted = Rows { start, pitch: WIDEST_WORDS * 2 };
                blits::copy_area(&shifted, &from, &Blit { to, from_x: 0, from_y: 0 }, 1);
                from.start = from.start.offset(self.planes.first.pitch as u32);
                for plane in &lines[..4] {
                    if line == ROWS_IN_REACH {
                        (cursor, line) = (push(out.make_room(cursor), machine_code::NEXT_ROWS), 0);
                    }
                    for word in 0..words {
                        let (column, room) = (word as u16 * 2, out.make_room(cursor));
                        cursor =
                            compiler::merge_word(room, line, column, plane[word], lines[4][word]);
                    }
                    line += 1;
                }
            }
            push(out.make_room(cursor), machine_code::RETURN)
        }
    }
}
