// build.rs wraps each block that is not a whole file in this function. Its parameters are the
// variables that the manual takes for granted. A block names its own imports, beyond the prelude.

use move2vid::prelude::*;

use crate::{Game, main};

fn fragment(
    (mut video, keys): (Video, Keyboard),
    canvas: &mut Canvas,
    (art, background, photo, map, tiles): (Surface, Surface, Surface, TileMap, TileSheet),
    (palette, ship, style): (Palette, Sprite, TextStyle),
    (mut x, y, scroll_x, scroll_y, column, row): (i32, i32, i32, i32, i32, i32),
    (old, new): (Point, Point),
    (mut game, score, frame): (Game, u16, usize),
) -> Result<()> {
    {
        // The block goes here.
    }
    Ok(())
}
