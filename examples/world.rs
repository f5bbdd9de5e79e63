//! A scrolling world with a status panel, on any colour card. The arrow keys fly the ship, which
//! clears the cells that it passes over, and Esc leaves.
#![no_std]
#![no_main]

use move2vid::prelude::*;

#[move2vid::main]
fn main() -> Result<()> {
    // A VGA scrolls by hardware in a tweaked mode, and an EGA in a planar one.
    let modes = [Mode::new(320, 240, 8), Mode::new(320, 200, 4), Mode::new(320, 200, 2)];
    let tweaked = Setup::via(modes[0], Route::TWEAKED);
    let mut video = Video::open_first(&[tweaked, modes[1].into(), modes[2].into()])?;
    let [cyan, white] = [Rgb::new(85, 255, 255), Rgb::WHITE].map(|color| video.color(color));

    let mut art = Surface::new(32, 16, video.format())?;
    art.fill_rect(Rect::new(17, 1, 14, 14), cyan);
    let tiles = TileSheet::new(art, 16, 16)?;
    let mut map = TileMap::new(100, 20)?;
    (0..400).for_each(|step| map.set_tile(step * 37 % 100, step * step % 19, Tile::new(1)));

    let mut frames = Surface::new(32, 16, video.format())?;
    frames.fill_circle(Point::new(8, 8), 7, white);
    frames.fill_circle(Point::new(24, 8), 5, white);
    let pulse = Animation::new(&frames, 16, 16, 0)?.timed(&[250]);

    let keys = Keyboard::open()?;
    let mut stage = Stage::new(&mut video, Scenery::new(map, &tiles).panel(8))?;
    let mut ship = Actor::new(&pulse, Point::new(150, 100));
    let mut cleared = 0;
    while !keys.is_down(Key::Esc) {
        let axis = |less, more| i32::from(keys.is_down(more)) - i32::from(keys.is_down(less));
        ship.at += Point::new(axis(Key::Left, Key::Right), axis(Key::Up, Key::Down)) * 2;
        let hit = stage.map().tiles_under(ship.bounds(), (16, 16)).find(|it| it.tile.index() == 1);
        if let Some(cell) = hit {
            stage.set_tile(cell.column, cell.row, Tile::new(0));
            if let Some(panel) = stage.panel() {
                panel.fill_rect(Rect::new(cleared * 3, 2, 2, 5), white);
            }
            cleared += 1;
        }
        stage.center_on(ship.at);
        stage.advance(17);
        stage.show(&mut ship);
        stage.present()?;
    }
    Ok(())
}
