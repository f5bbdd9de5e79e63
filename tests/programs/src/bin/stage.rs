//! STAGE: the DOS half of tests/emulator/stage. It shows the first frame of a walk, waits for a key,
//! shows the others, and waits again.
//!
//! Besides a mode, it takes `/TILE:SIDE`, `/PANEL`, `/GENTLE`, `/LAYERS`, `/REDRAW`, `/SOUND` and `/MUSIC`.
#![no_std]
#![no_main]

extern crate alloc;

use alloc::vec::Vec;

use move2vid::graphics::TileFrame;
use move2vid::prelude::*;
use move2vid::stage::Scrolling;
use test_programs::stage::*;
use test_programs::video::options::Options;
use test_programs::video::palette_entry;

move2vid::assets! {
    HUM: Sound { from: "sounds/tone.wav" }
    CHORDS: Music { notes: "t255 l32 cdefgfed; l32 efgab>c<ba; l32 gab>cdc<ba; l32 o2 cegecege" }
}

#[move2vid::main]
fn main() -> Result<()> {
    let options = Options::read();
    let _sound = options.has("SOUND").then(keep_mixer_busy).transpose()?;
    let _music = options.has("MUSIC").then(keep_timer_busy).transpose()?;
    let mut video = Video::open(options.setup()?)?;
    if video.format() == PixelFormat::INDEXED8 {
        video.set_colors(0, &Palette::from_fn(|index| palette_entry(0, index)));
    }
    let side = options.value("TILE").unwrap_or("16").parse()?;
    let tiles = tiles(side, video.format(), gait(&options))?;
    let sheets = [animation(0, video.format())?, animation(1, video.format())?];

    let mut stage = Stage::new(&mut video, scenery(&options, &tiles, side)?)?;
    walk(&mut stage, &sheets, side, gait(&options))?;
    let (is_hardware, step) = (stage.scrolling() == Scrolling::Hardware, stage.scroll_step());
    drop(stage);

    // The display must be fit for other work again.
    let all = video.buffer().bounds();
    video.buffer().clear(0);
    video.buffer().fill_rect(all.inflated(-9), 1);
    video.present();
    pause()?;
    drop(video);
    println!("hardware={} across={} down={}", u8::from(is_hardware), step.x, step.y);
    Ok(())
}

#[inline(never)]
fn scenery<'a>(options: &Options, tiles: &'a TileSheet, side: i32) -> Result<Scenery<'a>> {
    let mut scenery = Scenery::new(map(0, WORLD / side)?, tiles);
    if options.has("PANEL") {
        scenery = scenery.panel(gait(options).panel_rows());
    }
    if options.has("LAYERS") {
        let layer = |map, ([across, down], offset): ([u16; 2], Point)| {
            Layer::new(map, tiles).speed(across, down).offset(offset)
        };
        let size = Point::new(LAYER_SIDE, LAYER_SIDE);
        scenery = scenery.behind(layer(map(1, size)?.wrapping(), LAYERS[0]));
        scenery = scenery.in_front(layer(map(2, size)?, LAYERS[1]));
    }
    if options.has("REDRAW") {
        scenery = scenery.redrawn();
    }
    Ok(scenery)
}

/// Each of the mixer's interrupts then outlasts the vertical blank.
#[inline(never)]
fn keep_mixer_busy() -> Result<(Sound, Audio)> {
    let audio = Audio::open()?;
    let hum = HUM.load(&audio)?;
    audio.mixing().ok_or("nothing is being mixed")?;
    for _ in 0..8 {
        audio.play_with(&hum, Playback::LOOPING).set_pitch(300);
    }
    Ok((hum, audio))
}

/// Many of the timer's interrupts then outlast the lines before the retrace.
#[inline(never)]
fn keep_timer_busy() -> Result<(Music, Audio)> {
    let audio = Audio::open()?;
    let chords = CHORDS.load(&audio)?;
    audio.play_music(&chords);
    Ok((chords, audio))
}

fn gait(options: &Options) -> Gait {
    if options.has("GENTLE") { Gait::Gentle } else { Gait::Hard }
}

fn pause() -> Result<()> {
    Keyboard::open()?.wait_for_press();
    Ok(())
}

#[inline(never)]
fn walk<'a>(
    stage: &mut Stage<'a>,
    sheets: &'a [Animation; 2],
    side: i32,
    gait: Gait,
) -> Result<()> {
    let colors = stage.video().format().palette_size() as u16;
    let mut walk = Walk::new(Point::new(stage.view().width, stage.view().height), gait);
    let actor = |index| Actor::new(&sheets[walk.role(index).sheet], Point::ORIGIN);
    let mut actors: Vec<_> = (0..gait.actors()).map(actor).collect();
    while walk.frame < FRAMES {
        stage.set_camera(walk.camera);
        stage.advance(FRAME_MILLIS);
        for (actor, index) in actors.iter_mut().zip(0..) {
            let Role { at, flips, order, .. } = walk.role(index);
            (actor.at, [actor.flip_x, actor.flip_y], actor.order) = (at, flips, order);
            stage.show(actor);
        }
        if let Some((at, tile)) = walk.edit() {
            stage.set_tile(at.x.div_euclid(side), at.y.div_euclid(side), tile);
        }
        if let Some((panel, (rect, color))) = stage.panel().zip(walk.panel_mark(colors)) {
            panel.fill_rect(rect, color);
        }
        stage.present()?;
        // A fade presents through the display, which must leave the stage's picture alone.
        if walk.frame == 333 {
            stage.video().present();
        }
        if walk.frame == 0 {
            pause()?;
        }
        walk.step();
    }
    pause()
}

fn picture(size: Point, format: PixelFormat, pixel: &dyn Fn(i32, i32) -> u8) -> Result<Surface> {
    let mut picture = Surface::new(size.x, size.y, format)?;
    for y in 0..size.y {
        let mut row = [0; 96];
        (0..size.x).for_each(|x| row[x as usize] = pixel(x, y));
        picture.write_row(Point::new(0, y), &row);
    }
    Ok(picture)
}

fn tiles(side: i32, format: PixelFormat, gait: Gait) -> Result<TileSheet> {
    let (size, colors) = (Point::new(2, (TILES / 2).into()) * side, format.palette_size() as u16);
    let index = |x, y| (y / side * 2 + x / side) as u16;
    let pictures =
        picture(size, format, &|x, y| tile_pixel(index(x, y), x % side, y % side, colors))?;
    let mask = picture(size, format, &|x, y| is_in_tile(index(x, y), x % side, y % side).into())?;
    let mut tiles = TileSheet::new(pictures, side, side)?.with_mask(mask);
    for &(index, steps) in gait.animated() {
        let mut frames = [TileFrame { index, millis: 0 }; 3];
        frames.iter_mut().zip(steps).for_each(|(it, step)| (it.index, it.millis) = *step);
        tiles.animate(index, &frames[..steps.len()]);
    }
    IN_FRONT.into_iter().for_each(|index| tiles.put_in_front(index));
    Ok(tiles)
}

fn animation(sheet: usize, format: PixelFormat) -> Result<Animation> {
    let ((width, height, millis), colors) = (SHEETS[sheet], format.palette_size() as u16);
    let art = picture(Point::new(width, height * millis.len() as i32), format, &|x, y| {
        sprite_pixel(sheet, (y / height) as u16, x, y % height, colors).unwrap_or(sheet as u8)
    })?;
    let animation = match sheet {
        0 => Animation::new(&art, width, height, 0)?.preshifted(),
        _ => Animation::from_sheet(&SpriteSheet::run_length(&art, width, height, 1)?)?,
    };
    Ok(animation.timed(millis))
}

#[inline(never)]
fn map(layer: u16, size: Point) -> Result<TileMap> {
    let mut map = TileMap::new(size.x, size.y)?;
    for row in 0..size.y {
        (0..size.x).for_each(|column| map.set_tile(column, row, cell(layer, column, row)));
    }
    Ok(map)
}
