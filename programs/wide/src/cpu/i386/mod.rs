//! What differs in the 386 build, which has direct colour and memory to spare.

mod others;

pub use others::run as time_others;

use core::hint::black_box as hide;

use move2vid::embedded_io::{self, ErrorKind, Read, Seek, SeekFrom};
use move2vid::graphics::picture::Picture;
use move2vid::prelude::*;

use crate::groups::pictures::photo_path;
use crate::inputs::{background, palette};
use crate::watch::Watch;

/// The heap's blocks have this many sizes.
pub const BLOCK_SIZES: u16 = 256;

/// Conversions that only this build times.
pub const CONVERSIONS: &[(&str, PixelFormat, PixelFormat)] = &[
    ("convert-8-32", PixelFormat::INDEXED8, PixelFormat::XRGB8888),
    ("convert-32-16", PixelFormat::XRGB8888, PixelFormat::RGB565),
];

pub fn open(buffer: Option<&str>) -> Result<Video> {
    let mode = |bits| Mode::new(320, 200, bits);
    match buffer {
        None | Some("8") => Video::open_best(),
        Some("16") => Video::open(mode(16)),
        Some("32") => Video::open(mode(32)),
        Some("split") => Video::open(Setup::via(mode(8), Route::TWEAKED).split_buffer()),
        Some(_) => Err(error!("/BUFFER takes 8, 16, 32 or SPLIT")),
    }
}

/// Drawing cases start from a plain canvas, as Allegro's did.
pub fn prepare(canvas: &mut Canvas) {
    canvas.clear(0x5D);
}

/// Gives the colour that stands for each index of the palette.
pub fn colors_of(format: PixelFormat) -> impl Fn(u8) -> Color {
    let palette = palette();
    move |index| {
        if format.is_indexed() { index.into() } else { format.pack(palette[usize::from(index)]) }
    }
}

/// Times decoding from memory, and showing an 8-bit buffer in direct colour.
pub fn time_pictures(watch: &mut Watch) -> Result<()> {
    let bytes = move2vid::fs::read(&photo_path())?;
    watch.time("load-pcx-memory", &mut || {
        assert!(Picture::load(MemoryFile { bytes: &bytes, place: 0 }).is_ok());
    });
    for (case, bits) in [("indexed-on-16", 16), ("indexed-on-32", 32)] {
        // A card without the mode skips the case.
        let setup = Setup::new(Mode::new(320, 200, bits)).indexed_buffer();
        let Some(Ok(mut video)) = watch.wants(case).then(|| Video::open(setup)) else { continue };
        video.buffer().blit(&*background(PixelFormat::INDEXED8)?, Point::ORIGIN);
        watch.time(case, &mut || {
            video.buffer().mark_all_changed();
            video.move_to_screen();
        });
    }
    Ok(())
}

/// Times double precision.
pub fn time_arithmetic(watch: &mut Watch) {
    watch.time("f64-mul", &mut || _ = hide(hide(123.456f64) * hide(7.89)));
    watch.time("f64-div", &mut || _ = hide(hide(123.456f64) / hide(7.89)));
}

struct MemoryFile<'a> {
    bytes: &'a [u8],
    place: usize,
}

impl embedded_io::ErrorType for MemoryFile<'_> {
    type Error = ErrorKind;
}

impl Read for MemoryFile<'_> {
    fn read(&mut self, to: &mut [u8]) -> core::result::Result<usize, ErrorKind> {
        let count = to.len().min(self.bytes.len() - self.place);
        to[..count].copy_from_slice(&self.bytes[self.place..][..count]);
        self.place += count;
        Ok(count)
    }
}

impl Seek for MemoryFile<'_> {
    fn seek(&mut self, to: SeekFrom) -> core::result::Result<u64, ErrorKind> {
        self.place = match to {
            SeekFrom::Start(place) => place as usize,
            SeekFrom::End(by) => self.bytes.len().wrapping_add_signed(by as isize),
            SeekFrom::Current(by) => self.place.wrapping_add_signed(by as isize),
        };
        Ok(self.place as u64)
    }
}
