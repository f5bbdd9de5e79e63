//! The program of these tests' project. It is built for DOS, and is no module of theirs.
#![no_std]
#![no_main]

use move2vid::graphics::ObjectShape;
use move2vid::fs::{File, Write};
use move2vid::graphics::TileFrame;
use move2vid::prelude::*;

move2vid::assets! {
    TILES: TileSheet { colors256: "fit", colors4: "cga-magenta" }
    LEVEL: Level { from: "map.tmx", tiles: TILES }
}

#[move2vid::main]
fn main() -> Result<()> {
    let (level, tiles) = (LEVEL.load()?, TILES.load(PixelFormat::INDEXED2)?);
    let (map, properties) = (&level.map, TILES.properties()?);
    assert!(level.bounds == Rect::new(0, 0, 9, 4) && level.backgrounds.is_empty());
    let [mist] = &level.foregrounds[..] else { panic!("there is not one foreground") };
    assert!(mist.speed == (384, 256) && mist.map.tile(0, 0).is_empty());
    let title = level.properties.text("a title that is longer than sixteen bytes");
    assert!(title.as_deref() == Some("Café") && level.properties.int("ski").is_none());
    assert!(level.properties.color("sky") == Some(Rgb::new(0x10, 0x20, 0x30)));

    let hero = level.objects.find("hero").ok_or("no hero")?;
    assert!(hero.name() == "Ada" && hero.layer() == "things" && hero.is_visible);
    assert!((hero.id, hero.bounds, hero.rotation) == (4, Rect::new(1, -70_000, 2, 2), 270));
    assert!(hero.properties.fixed("speed") == Some(0x4000) && hero.properties.is("speed"));
    let path = hero.properties.int("path").and_then(|id| level.objects.with_id(id));
    let path = path.ok_or("no path")?;
    assert!(path.shape == ObjectShape::Polygon && !path.is_visible && level.objects.len() == 2);
    assert!(path.points().eq([(2, 1), (6, -2), (3, 2)].map(Point::from)));

    let (coin, wall) = (map.tile(0, 0), map.tile(1, 1));
    assert!(properties.of(coin).int("worth") == Some(-5) && properties.beneath(wall) == wall);
    assert!(tiles.is_in_front(coin.index()) && !tiles.is_in_front(wall.index()));
    let frames = tiles.animation(wall.index());
    assert!(matches!(frames, [TileFrame { millis: 70, .. }, TileFrame { millis: 30, .. }]));
    let walls = properties.group("solid");
    assert!(walls.slide(map, Rect::new(0, 2, 2, 2), Point::new(9, 0)) == Point::new(1, 0));
    assert!(walls.slide(map, Rect::new(7, -4, 1, 1), Point::new(0, 9)) == Point::new(0, 5));
    // These cells are more than 64 KB apart.
    let mut tall = TileMap::new(300, 200)?;
    tall.set_tile(299, 199, wall.flipped_x());
    let found = walls.find(&tall, Rect::new(890, 1, 50, 500)).map(|cell| (cell.column, cell.row));
    assert!(found == Some((299, 199)) && !walls.touches(&tall, Rect::new(0, 0, 897, 400)));

    let mut picture = Surface::new(9, 6, PixelFormat::INDEXED2)?;
    picture.draw_tiles(map, &tiles, Point::ORIGIN);
    tiles.draw_picture(&mut picture, properties.beneath(coin), Point::new(0, 4));
    tiles.draw_picture(&mut picture, properties.named("door").ok_or("no door")?, Point::new(3, 4));
    tiles.draw_shape(&mut picture, coin, Point::new(6, 4));
    let (mut file, mut row) = (File::create("PICTURE")?, [0; 9]);
    for y in 0..6 {
        picture.read_row(Point::new(0, y), &mut row);
        file.write_all(&row)?;
    }
    Ok(file.close()?)
}
