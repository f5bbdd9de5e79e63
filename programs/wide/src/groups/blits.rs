//! Blits, sprites and tiles.

use core::hint::black_box as hide;

use move2vid::prelude::*;

use crate::inputs::{at, background, ball, key, lace, map};
use crate::watch::Watch;

pub fn run(watch: &mut Watch, video: &mut Video) -> Result<()> {
    let back = background(video.format())?;
    copies(watch, video.buffer(), &back);
    sprites(watch, video.buffer())?;
    tiles(watch, video.buffer(), &back)
}

fn copies(watch: &mut Watch, c: &mut Canvas, back: &Surface) {
    for (case, part, to) in [
        ("blit-8", Rect::new(64, 32, 8, 8), Point::new(96, 48)),
        ("blit-8-odd", Rect::new(64, 32, 8, 8), Point::new(99, 48)),
        ("blit-16", Rect::new(64, 32, 16, 16), Point::new(96, 48)),
        ("blit-16-odd", Rect::new(64, 32, 16, 16), Point::new(99, 48)),
        ("blit-32", Rect::new(64, 32, 32, 32), Point::new(96, 48)),
        ("blit-32-odd", Rect::new(64, 32, 32, 32), Point::new(99, 48)),
        ("blit-full", Rect::new(0, 0, 320, 200), Point::ORIGIN),
        ("blit-full-odd", Rect::new(0, 0, 320, 200), Point::new(3, 0)),
        ("blit-column", Rect::new(64, 32, 1, 100), Point::new(99, 48)),
    ] {
        watch.draw(case, c, &mut |c| c.blit_part(back, hide(part), hide(to)));
    }
    for (case, x, y) in [("scroll-left", 1, 0), ("scroll-up", 0, 1)] {
        let part = Rect::new(x, y, 320 - x, 200 - y);
        watch.draw(case, c, &mut |c| c.blit_within(hide(part), at(0, 0)));
    }
}

/// Each picture is drawn by a masked blit, as an RLE sprite, and as `Sprite::new` prepares it.
fn sprites(watch: &mut Watch, c: &mut Canvas) -> Result<()> {
    let (format, key) = (c.format(), key(c.format()));
    let (small, middle, large) = (ball(16, format)?, ball(32, format)?, ball(64, format)?);
    let lace = lace(format)?;
    for ([masked, runs, sprite], art, to) in [
        (["masked-ball", "rle-ball", "sprite-ball"], &middle, Point::new(33, 20)),
        (["masked-left", "rle-left", "sprite-left"], &middle, Point::new(-16, 20)),
        (["masked-bottom", "rle-bottom", "sprite-bottom"], &middle, Point::new(33, 184)),
        (["masked-lace", "rle-lace", "sprite-lace"], &lace, Point::new(33, 20)),
        (["masked-16", "rle-16", "sprite-16"], &small, Point::new(33, 20)),
        (["masked-64", "rle-64", "sprite-64"], &large, Point::new(33, 20)),
    ] {
        let part = art.bounds();
        watch.draw(masked, c, &mut |c| c.blit_masked(art, hide(part), hide(to), hide(key)));
        let prepared = Sprite::run_length(art, part, key)?;
        watch.draw(runs, c, &mut |c| c.draw_sprite(&prepared, hide(to)));
        let prepared = Sprite::new(art, key)?;
        watch.draw(sprite, c, &mut |c| c.draw_sprite(&prepared, hide(to)));
    }
    watch.time("new-sprite", &mut || _ = hide(Sprite::new(&middle, key)));
    watch.time("new-rle", &mut || _ = hide(Sprite::run_length(&middle, middle.bounds(), key)));
    Ok(())
}

fn tiles(watch: &mut Watch, c: &mut Canvas, back: &Surface) -> Result<()> {
    let map = map()?;
    for (case, side, x) in [("tiles-16", 16, 37), ("tiles-8", 8, 37), ("tiles-16-even", 16, 40)] {
        let tiles = TileSet::new(back, side, side)?;
        watch.draw(case, c, &mut |c| c.draw_tiles(&map, &tiles, at(x, 21)));
    }
    Ok(())
}
