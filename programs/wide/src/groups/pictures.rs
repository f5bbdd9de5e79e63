//! Loading and converting.

use alloc::string::String;
use core::hint::black_box as hide;

use move2vid::embedded_io::Read;
use move2vid::fs::File;
use move2vid::graphics::picture::Picture;
use move2vid::prelude::*;

use crate::cpu;
use crate::inputs::{at, palette};
use crate::watch::Watch;

move2vid::assets! {
    PHOTO: Surface { from: "art/photo.png" }
    RAW: Surface { from: "art/photo.png", compress: false }
    TITLE: Surface { from: "../../games/thaw/art/title256.png" }
    TITLE4: Surface { from: "../../games/thaw/art/title4.png" }
}

const INDEXED: PixelFormat = PixelFormat::INDEXED8;

const CONVERSIONS: &[(&str, PixelFormat, PixelFormat)] = &[
    ("convert-8-16", INDEXED, PixelFormat::RGB565),
    ("convert-24-8", PixelFormat::RGB888, INDEXED),
    ("convert-8-4", INDEXED, PixelFormat::INDEXED4),
];

pub fn run(watch: &mut Watch) -> Result<()> {
    loading(watch)?;
    for &(case, from, to) in CONVERSIONS.iter().chain(cpu::CONVERSIONS) {
        if watch.wants(case) {
            conversion(watch, case, from, to)?;
        }
    }
    cpu::time_pictures(watch)
}

/// The photo is a picture of 320x200 in 256 colours, with smooth shades and few long runs.
pub fn photo_path() -> String {
    move2vid::env::beside_program("PHOTO.PCX")
}

fn loading(watch: &mut Watch) -> Result<()> {
    let path = photo_path();
    // A missing file is an error here, and not a panic below.
    File::open(&path)?;
    watch.time("read-pcx-bytes", &mut || {
        let (mut file, mut piece) = (File::open(&path).ok().unwrap(), [0; 2048]);
        while file.read(&mut piece).ok().unwrap() > 0 {}
    });
    watch.time("load-pcx", &mut || assert!(Picture::load(File::open(&path).ok().unwrap()).is_ok()));
    watch.time("asset-photo", &mut || assert!(PHOTO.load(INDEXED).is_ok()));
    watch.time("asset-raw", &mut || assert!(RAW.load(INDEXED).is_ok()));
    watch.time("asset-title", &mut || assert!(TITLE.load(INDEXED).is_ok()));
    watch.time("asset-title-2-bits", &mut || assert!(TITLE4.load(PixelFormat::INDEXED2).is_ok()));
    watch.time("new-surface", &mut || assert!(hide(Surface::new(320, 200, INDEXED)).is_ok()));
    Ok(())
}

/// Converts the photo, most of whose colours are not in the target's palette.
fn conversion(
    watch: &mut Watch,
    case: &'static str,
    from: PixelFormat,
    to: PixelFormat,
) -> Result<()> {
    let source = photo_in(from)?;
    let mut target = Surface::new(320, 200, to)?;
    let (converter, all) = (Converter::new(from, to, &palette())?, source.bounds());
    watch.time(case, &mut || target.blit_converted(&source, hide(all), at(0, 0), &converter));
    Ok(())
}

fn photo_in(format: PixelFormat) -> Result<Surface> {
    let mut copy = Surface::new(320, 200, format)?;
    let photo = Picture::load(File::open(&photo_path())?)?;
    let converter = Converter::new(INDEXED, format, &photo.palette)?;
    copy.blit_converted(&photo.surface, photo.surface.bounds(), Point::ORIGIN, &converter);
    Ok(copy)
}
