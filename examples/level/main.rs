//! A scrolling level from a Tiled map, on any colour card. The arrows walk, the space bar jumps, and
//! Esc leaves. docs/levels.md explains it.
#![no_std]
#![no_main]

use move2vid::prelude::*;

move2vid::assets! {
    COLORS: Palette { colors256: "fit", colors16: "ega", colors4: "cga-magenta" }
    TILES: TileSheet { palette: COLORS, from4: "examples/level/tiles-cga.png" }
    MEADOW: Level { from: "examples/level/meadow.tmx", tiles: TILES }
    HERO: SpriteSheet { from: "examples/level/hero.png", palette: COLORS }
}

#[move2vid::main]
fn main() -> Result<()> {
    let (mut video, keys) = (Video::open_best()?, Keyboard::open()?);
    COLORS.set_palette(&mut video)?;
    let (tiles, ball) = (TILES.load(video.format())?, HERO.load_animation(video.format())?);
    let properties = TILES.properties()?;
    let (walls, coins) = (properties.group("solid"), properties.group("coin"));

    let level = MEADOW.load()?;
    let start = level.objects.find("hero").ok_or("the level has no hero")?;
    let (mut hero, mut fall) = (Actor::new(&ball, start.bounds.top_left()), 0);
    let mut stage = Stage::new(&mut video, level.into_scenery(&tiles))?;

    while !keys.is_down(Key::Esc) {
        let walk = 2 * (i32::from(keys.is_down(Key::Right)) - i32::from(keys.is_down(Key::Left)));
        // `fall` counts quarters of a pixel.
        let wanted = Point::new(walk, fall / 4);
        let step = walls.slide(stage.map(), hero.bounds(), wanted);
        let jumps = step.y < wanted.y && keys.is_down(Key::Space);
        fall = match (jumps, step.y == wanted.y) {
            (true, _) => -24,
            (_, true) => fall + 1,
            (_, false) => 4,
        };
        hero.at += step;
        if let Some(cell) = coins.find(stage.map(), hero.bounds()) {
            stage.set_tile(cell.column, cell.row, properties.beneath(cell.tile));
        }

        stage.center_on(hero.at);
        stage.advance(17);
        stage.show(&mut hero);
        stage.present()?;
    }
    Ok(())
}
