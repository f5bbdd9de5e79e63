//! `tiles` and `churn`: many virtual screens.

use alloc::vec::Vec;

use move2vid::prelude::*;
use test_programs::video::options::Options;
use test_programs::video::tile_size;

/// Fills a virtual screen for each 16x8 cell of the mode, and only then shows them all.
pub fn tiles(options: &Options) -> Result<()> {
    let mut video = crate::open(options)?;
    let across = video.width() / 16;
    let mut tiles = Vec::new();
    for number in 0..across * (video.height() / 8) {
        let (width, height) = tile_size(number);
        let mut tile = Surface::new(width, height, video.format())?;
        tile.clear(1 + number as Color % 255);
        tiles.push(tile);
    }
    for (tile, number) in tiles.iter().zip(0..) {
        video.buffer().blit(tile, Point::new(number % across * 16, number / across * 8));
    }
    video.present();
    crate::pause();
    Ok(())
}

/// Counts the screens that fit before and after much coming and going, and ends by running out.
pub fn churn() -> Result<()> {
    let mut screens = Vec::with_capacity(256);
    fill_memory(&mut screens);
    let before = screens.len();
    screens.clear();

    let mut slots = [const { None }; 13];
    let mut dirty = 0;
    for step in 0..1500 {
        let (width, height) = (1 + step * 37 % 211, 1 + step * 11 % 97);
        let mut screen = match step % 3 {
            0 => Surface::split_by_plane(width, height)?,
            1 => Surface::new(width, height, PixelFormat::INDEXED8)?,
            _ => Surface::new(width, height, PixelFormat::RGB888)?,
        };
        dirty += u32::from(screen.pixel(Point::new(width - 1, height - 1)) != Some(0));
        screen.clear(0xFF_FFFF);
        slots[(step * step + step / 7) as usize % slots.len()] = Some(screen);
    }
    drop(slots);
    for _ in 0..20 {
        Video::open(Mode::new(320, 240, 8))?.set_mode(Mode::new(640, 480, 8))?;
    }

    let error = fill_memory(&mut screens);
    println!("before={} after={} dirty={}", before, screens.len(), dirty);
    Err(error.into())
}

fn fill_memory(screens: &mut Vec<Surface>) -> SurfaceError {
    loop {
        match Surface::new(320, 200, PixelFormat::INDEXED8) {
            Ok(screen) => screens.push(screen),
            Err(error) => return error,
        }
    }
}
