//! The `level` example's screens, against its map file as the host draws it.

use anyhow::Result;
use dosbox::{Key, Precision, Script, compare};
use image::{Pixel, Rgb, RgbImage, RgbaImage};

use crate::support::machine_8086;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/level");
const COLUMNS: u32 = 40;
/// The map's numbers for the coin, whose second frame follows it, and for the reeds.
const COIN: u32 = 4;
const REEDS: u32 = 6;
/// The row of cells in which the hero walks, and the map's first row of pixels on the screen.
const PATH: u32 = 11;
const TOP: u32 = 8;

fn picture(name: &str) -> Result<RgbaImage> {
    Ok(image::open(format!("{FOLDER}/{name}"))?.into_rgba8())
}

/// The screen when the hero has walked to `hero_x`, and the coins show that frame.
fn expected(tiles: &str, camera_x: u32, hero_x: u32, coin_frame: u32) -> Result<RgbImage> {
    let (tiles, hero) = (picture(tiles)?, picture("hero.png")?);
    let map = std::fs::read_to_string(format!("{FOLDER}/meadow.tmx"))?;
    let cells = |rest: &str| -> Vec<u32> {
        rest.split('<').next().unwrap().split(',').map(|it| it.trim().parse().unwrap()).collect()
    };
    let layers: Vec<_> = map.split("\"csv\">").skip(1).map(cells).collect();
    Ok(RgbImage::from_fn(320, 200, |x, y| {
        let (x, y) = (x + camera_x, y + TOP);
        let tile = |layer: &Vec<u32>| {
            let cell = layer[(y / 16 * COLUMNS + x / 16) as usize];
            let (number, within) =
                (cell & 0xFFFF, if cell >> 31 == 1 { 15 - x % 16 } else { x % 16 });
            let is_taken = number == COIN && y / 16 == PATH && x < hero_x;
            let frame = number.checked_sub(1).filter(|_| !is_taken)?;
            let frame = frame + if number == COIN { coin_frame } else { 0 };
            Some((number == REEDS, tiles[(frame * 16 + within, y % 16)]))
        };
        let (front, back): (Vec<_>, Vec<_>) = layers.iter().filter_map(tile).partition(|it| it.0);
        let hero = hero.get_pixel_checked(x.wrapping_sub(hero_x), y.wrapping_sub(PATH * 16));
        let pixels = back.iter().map(|it| &it.1).chain(hero).chain(front.iter().map(|it| &it.1));
        pixels.rev().find(|pixel| pixel[3] > 0).map_or(Rgb([0; 3]), Pixel::to_rgb)
    }))
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn the_level_example_shows_its_tiled_map_and_walks_to_the_far_wall() -> Result<()> {
    for (adapter, tiles) in
        [("cga", "tiles-cga.png"), ("ega", "tiles.png"), ("vgaonly", "tiles.png")]
    {
        let script = Script::new().wait_ms(2000).screenshot().hold(Key::Right, 8000).screenshot();
        let machine = machine_8086(&format!("8086-level-{adapter}"), adapter, &["level"]);
        let run = machine.cycles(10_000).command_with("LEVEL", script.hold(Key::Esc, 200)).run()?;
        assert_eq!((run[0].exit_code, &*run[0].screen.text), (0, ""));
        for (number, (camera_x, hero_x)) in [(0, 24), (320, 608)].into_iter().enumerate() {
            let shown = run[0].screenshot(number)?.reduced(320, 200)?;
            let path = run.dir().join(format!("level-{number}"));
            let check = |frame| {
                let expected = expected(tiles, camera_x, hero_x, frame)?;
                compare(&expected, &shown, Precision::VGA_DAC, &path)
            };
            check(1).or_else(|_| check(0))?;
        }
    }
    Ok(())
}
