//! The status panel, which a split screen shows from address 0.
//!
//! The panel has only one visible page. So changes go to a hidden copy first, and the latches bring
//! them into view after the flip, well ahead of the beam.
//!
//! An EGA pans the panel along with the rest of the screen. There it has eight hidden copies, each
//! shifted to undo one value of the panning, and a change of panning brings another into view.

use alloc::vec;
use alloc::vec::Vec;

use super::cpu;
use super::registers;
use crate::graphics::loops::Patch;
use crate::graphics::{Canvas, Point};
use crate::video::{Planes, Video, vga};

/// The number of hidden copies.
pub fn copies(card: &Planes) -> u16 {
    if card.is_vga { 1 } else { 8 }
}

/// Bytes across and rows down, by their edges.
#[derive(Clone, Copy)]
struct ByteArea(Patch);

impl ByteArea {
    const NONE: Self = Self(Patch { left: u16::MAX, top: u16::MAX, right: 0, bottom: 0 });

    fn is_empty(&self) -> bool {
        self.0.bottom == 0
    }

    fn add(&mut self, Self(other): &Self) {
        let own = &mut self.0;
        (own.left, own.top) = (own.left.min(other.left), own.top.min(other.top));
        (own.right, own.bottom) = (own.right.max(other.right), own.bottom.max(other.bottom));
    }
}

pub struct Panel {
    pitch: u16,
    /// The bytes of one copy.
    bytes: u16,
    pixel_shift: u8,
    /// What the visible page lacks.
    unseen: ByteArea,
    /// The copy that it shows.
    shown: u8,
    /// For an EGA only: what each copy lacks, and whether each row has more than one colour. Only
    /// such rows differ between the copies, and `detailed` encloses them.
    unshifted: Vec<ByteArea>,
    is_detailed: Vec<bool>,
    detailed: ByteArea,
    /// Whether no frame has been shown yet.
    is_new: bool,
}

impl Panel {
    pub fn new(card: &Planes, pitch: u16, rows: u16) -> Self {
        let shifted = usize::from(!card.is_vga);
        Self {
            pitch,
            bytes: pitch * rows,
            pixel_shift: card.pixel_shift,
            unseen: ByteArea::NONE,
            shown: 0,
            unshifted: vec![ByteArea::NONE; 8 * shifted],
            is_detailed: vec![false; usize::from(rows) * shifted],
            detailed: ByteArea::NONE,
            is_new: true,
        }
    }

    /// Readies the hidden copy for a frame that is panned by `pan` pixels.
    ///
    /// # Safety
    /// The planes must be lent, with the card's registers as the mode left them. `canvas` must be the
    /// panel that this was made for.
    #[inline(always)]
    pub unsafe fn prepare(&mut self, video: &mut Video, canvas: &mut Canvas, pan: u8) {
        if !canvas.dirty_rects().is_empty() {
            // SAFETY: the planes are lent, and the canvas is the panel.
            unsafe { self.take_changes(video, canvas) };
        }
        if let Some(lacking) = self.unshifted.get(usize::from(pan)) {
            if !lacking.is_empty() {
                // SAFETY: the planes are lent, and the copy lacks something.
                unsafe { self.shift(pan) };
            }
            if core::mem::replace(&mut self.shown, pan) != pan {
                self.unseen.add(&self.detailed);
            }
        }
    }

    /// Brings what [`prepare`](Self::prepare) has readied into view.
    ///
    /// # Safety
    /// The planes must be lent.
    #[inline(always)]
    pub unsafe fn show(&mut self) {
        if !self.unseen.is_empty() {
            // SAFETY: the planes are lent.
            unsafe { self.copy_unseen() }
        }
    }

    #[inline(never)]
    unsafe fn copy_unseen(&mut self) {
        let ByteArea(part) = core::mem::replace(&mut self.unseen, ByteArea::NONE);
        let (mut to, mut rows) = (part.top * self.pitch + part.left, part.rows());
        let (mut width, copy) = (part.right - part.left, self.bytes * (1 + u16::from(self.shown)));
        // A call costs as much as copying 12 bytes.
        if width + 12 > self.pitch {
            (width, rows) = (width + (rows - 1) * self.pitch, 1);
        }
        registers::use_latches(self.pixel_shift);
        for _ in 0..rows {
            // SAFETY: the card is copying through its latches.
            unsafe { cpu::copy_run(to, to + copy, width) };
            to += self.pitch;
        }
        registers::use_plain_writes(self.pixel_shift);
    }

    #[inline(never)]
    unsafe fn take_changes(&mut self, video: &mut Video, canvas: &mut Canvas) {
        let (canvas, patches) = canvas.take_dirty_rects();
        // SAFETY: the panel has the mode's format and width, and the plan has room for its copy.
        unsafe { video.move_to_planes(canvas, patches, self.bytes, self.pitch) };
        for patch in patches {
            // A shifted copy reaches one byte further.
            let (left, right) =
                (patch.left >> self.pixel_shift, (patch.right - 1) >> self.pixel_shift);
            let edges = ByteArea(Patch { left, right: right + 2, ..*patch });
            self.unseen.add(&edges);
            self.unshifted.iter_mut().skip(1).for_each(|lacking| lacking.add(&edges));
            if !self.is_detailed.is_empty() {
                // SAFETY: the planes are lent.
                unsafe { self.judge_rows(canvas, patch) };
            }
        }
        // Shifting a whole panel takes several refreshes, which are better spent before play.
        if core::mem::take(&mut self.is_new) {
            // SAFETY: the planes are lent.
            (1..self.unshifted.len()).for_each(|pan| unsafe { self.shift(pan as u8) });
        }
    }

    /// Reading a row is slow, so one that has changed only in part counts as detailed.
    unsafe fn judge_rows(&mut self, canvas: &Canvas, patch: &Patch) {
        let (width, mut has_changed) = (canvas.size().0, false);
        for row in patch.top..patch.bottom {
            let is_detailed = patch.right - patch.left < width || {
                let mut pixels = vec![0; width.into()];
                canvas.read_row(Point::new(0, row.into()), &mut pixels);
                pixels[1..] != pixels[..pixels.len() - 1]
            };
            if !is_detailed {
                // With its colour just beyond both ends too, the row is alike in every copy.
                let (first, bytes) = (self.bytes + row * self.pitch, width / 8);
                registers::use_latches(self.pixel_shift);
                for to in [first - 1, first + bytes] {
                    // SAFETY: the card is copying through its latches.
                    unsafe { cpu::copy_run(to, first, 1) };
                }
                registers::use_plain_writes(self.pixel_shift);
            }
            let old = core::mem::replace(&mut self.is_detailed[usize::from(row)], is_detailed);
            has_changed |= old != is_detailed;
        }
        if has_changed {
            self.detailed = ByteArea::NONE;
            for (_, top) in self.is_detailed.iter().zip(0..).filter(|(is, _)| **is) {
                self.detailed.add(&ByteArea(Patch {
                    left: 0,
                    top,
                    right: width / 8 + 1,
                    bottom: top + 1,
                }));
            }
        }
    }

    /// Makes what the copy for `pan` lacks, which must be something, from the first copy.
    #[inline(never)]
    unsafe fn shift(&mut self, pan: u8) {
        let ByteArea(part) =
            core::mem::replace(&mut self.unshifted[usize::from(pan)], ByteArea::NONE);
        let from = self.bytes + part.top * self.pitch + part.left;
        let (distance, size) = (self.bytes * u16::from(pan), [part.right - part.left, part.rows()]);
        let job = cpu::Shift { from, distance, size, pitch: self.pitch, pixels: pan.into() };
        for plane in 0..4 {
            vga::MAP_MASK.write(1 << plane);
            vga::READ_MAP.write(plane);
            // SAFETY: both copies have these bytes, and the visible page comes before them.
            unsafe { cpu::shift_right(&job) };
        }
    }
}
