//! Text, and whole frames. `move_to_screen` is `present` without its wait.

use alloc::vec::Vec;
use core::hint::black_box as hide;

use move2vid::prelude::*;

use crate::inputs::{Random, at, background, ball, key, map, points};
use crate::watch::Watch;

const LINE: &str = "The quick brown fox jumps over lazy dogs";

/// Each sprite steps a pixel right and down, and is back after this many frames.
const STEPS: u8 = 8;

pub fn run(watch: &mut Watch, video: &mut Video) -> Result<()> {
    let (format, font) = (video.format(), Font::rom_8x8()?);
    let style = TextStyle::new(&font, 3);
    text(watch, video.buffer(), style)?;
    moves(watch, video);
    let sprite = Sprite::new(&*ball(16, format)?, key(format))?;
    let mut scene = Scene { back: background(format)?, sprite, step: 0 };
    crowds(watch, video, &mut scene)?;
    games(watch, video, &mut scene, style);
    scrolling(watch, video, &scene.back)?;
    watch.time("present-nothing", &mut || video.present());
    Ok(())
}

fn text(watch: &mut Watch, c: &mut Canvas, style: TextStyle) -> Result<()> {
    let mut random = Random(9);
    let glyphs: Vec<u8> =
        (0..95 * 32).map(|at| random.below(256) as u8 & [0xFF, 0xF0][at % 2]).collect();
    let own = Font::from_bytes(&glyphs, 12, 16, ' '..='~')?;
    for (case, style, x, text) in [
        ("text-clear", style, 0, LINE),
        ("text-opaque", style.on(1), 0, LINE),
        ("text-one", style, 99, "A"),
        ("text-own", TextStyle::new(&own, 3), 3, &LINE[..25]),
    ] {
        watch.draw(case, c, &mut |c| _ = c.draw_text(at(x, 20), hide(style), hide(text)));
    }
    watch.draw("text-number", c, &mut |c| {
        _ = draw_text!(c, at(8, 8), style, "Score {}", hide(1234567u32))
    });
    Ok(())
}

fn moves(watch: &mut Watch, video: &mut Video) {
    video.move_to_screen();
    watch.time("move-nothing", &mut || hide(&mut *video).move_to_screen());
    watch.time("move-all", &mut || {
        video.buffer().mark_all_changed();
        video.move_to_screen();
    });
    for (case, count) in [("dots-100-move", 100), ("dots-1000-move", 1000)] {
        let dots = points(count, 320, 200);
        watch.time(case, &mut || {
            let c = video.buffer();
            dots.iter().for_each(|at| c.set_pixel(*at, 2));
            video.move_to_screen();
        });
    }
}

/// Balls that move over a detailed background.
struct Scene {
    back: Surface,
    sprite: Sprite,
    step: u8,
}

impl Scene {
    fn animate(&mut self, c: &mut Canvas, homes: &[Point]) {
        let next = (self.step + 1) % STEPS;
        let [old, new] = [self.step, next].map(|by| Point::new(by.into(), by.into()));
        self.step = next;
        let Self { back, sprite, .. } = &*self;
        homes.iter().for_each(|at| c.blit_part(back, sprite.bounds_at(*at + old), *at + old));
        homes.iter().for_each(|at| c.draw_sprite(sprite, *at + new));
    }
}

/// Times a whole frame of sprites, and its drawing alone on a surface that records nothing.
fn crowds(watch: &mut Watch, video: &mut Video, scene: &mut Scene) -> Result<()> {
    let mut plain = Surface::new(320, 200, video.format())?;
    for (frame, drawing, count) in [
        ("sprites-30-frame", "sprites-30-draw", 30),
        ("sprites-60-frame", "sprites-60-draw", 60),
        ("sprites-100-frame", "sprites-100-draw", 100),
        ("sprites-500-frame", "sprites-500-draw", 500),
    ] {
        let homes = points(count, 296, 176);
        watch.time_rounds(frame, STEPS.into(), &mut || {
            scene.animate(video.buffer(), &homes);
            video.move_to_screen();
        });
        watch.time_rounds(drawing, STEPS.into(), &mut || scene.animate(&mut plain, &homes));
    }
    Ok(())
}

fn games(watch: &mut Watch, video: &mut Video, scene: &mut Scene, style: TextStyle) {
    let homes = points(8, 296, 176);
    for (cases, has_score) in [
        (["game-x8", "game-present-x8"], true),
        (["game-no-text-x8", "game-no-text-present-x8"], false),
    ] {
        let mut score = 12000u16;
        eight_frames(watch, video, cases, &mut |c| {
            scene.animate(c, &homes);
            if has_score {
                score = 12000 + (score + 7) % 1000;
                draw_text!(c, Point::new(8, 0), style.on(0), "Score {}", score);
            }
        });
    }
}

fn scrolling(watch: &mut Watch, video: &mut Video, back: &Surface) -> Result<()> {
    let (map, tiles) = (map()?, TileSet::new(back, 16, 16)?);
    for (cases, step) in [
        (["tile-frame-x8", "tile-present-x8"], 1),
        (["tile-frame-by-4-x8", "tile-present-by-4-x8"], 4),
    ] {
        let mut x = 0;
        eight_frames(watch, video, cases, &mut |c| {
            x = (x + step) % 256;
            c.draw_tiles(&map, &tiles, Point::new(x, 21));
        });
    }
    Ok(())
}

/// Times eight frames as one operation, so that every place within a byte counts alike: first
/// without the wait for retrace, and then with it.
fn eight_frames(
    watch: &mut Watch,
    video: &mut Video,
    [moved, presented]: [&'static str; 2],
    draw: &mut dyn FnMut(&mut Canvas),
) {
    watch.time(moved, &mut || {
        for _ in 0..8 {
            draw(video.buffer());
            video.move_to_screen();
        }
    });
    watch.time(presented, &mut || {
        for _ in 0..8 {
            draw(video.buffer());
            video.present();
        }
    });
}
