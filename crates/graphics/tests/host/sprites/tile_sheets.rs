//! Tiles with flips, and the cells under a rectangle.

use move2vid::prelude::*;

#[test]
fn flips_apply_diagonal_first_as_in_tiled() {
    let mut art = Surface::new(4, 2, PixelFormat::INDEXED4).unwrap();
    art.write_row(Point::new(2, 0), &[1, 2]);
    art.write_row(Point::new(2, 1), &[3, 4]);
    let sheet = TileSheet::new(art, 2, 2).unwrap();
    let drawn = |tile: Tile| {
        let mut canvas = Surface::new(2, 2, PixelFormat::INDEXED4).unwrap();
        sheet.draw_picture(&mut canvas, tile, Point::ORIGIN);
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|at| canvas.pixel(at.into()).unwrap())
    };
    let tile = Tile::new(1);
    assert_eq!(drawn(tile), [1, 2, 3, 4]);
    assert_eq!(drawn(tile.flipped_x()), [2, 1, 4, 3]);
    assert_eq!(drawn(tile.flipped_y()), [3, 4, 1, 2]);
    assert_eq!(drawn(tile.flipped_diagonally()), [1, 3, 2, 4]);
    // Tiled stores a quarter turn clockwise as these two flips.
    assert_eq!(drawn(tile.flipped_diagonally().flipped_x()), [3, 1, 4, 2]);
    assert_eq!(drawn(Tile::EMPTY.flipped_x()), [0; 4]);
}

#[test]
fn a_map_takes_little_endian_words_and_refuses_too_few() {
    let cells =
        || FarBytes::from_slice(&[1, 0, 2, 0x80, 0xFF, 0xFF]).unwrap().into_array().unwrap();
    let map = TileMap::from_cells(3, 1, cells()).unwrap();
    let tiles = [0, 1, 2, 3].map(|column| map.tile(column, 0));
    assert_eq!(tiles, [Tile::new(1), Tile::new(2).flipped_x(), Tile::EMPTY, Tile::EMPTY]);
    assert_eq!(TileMap::from_cells(2, 2, cells()).err(), Some(SurfaceError::TooFewBytes));
}

#[test]
fn the_tiles_under_a_rectangle_are_those_that_it_intersects() {
    for map in [TileMap::new(4, 3).unwrap(), TileMap::new(4, 3).unwrap().wrapping()] {
        for step in 0..500 {
            let rect = Rect::new(step * 7 % 61 - 20, step * 5 % 43 - 15, step % 19, step % 13);
            let all = (-9..19).flat_map(|row| (-9..19).map(move |column| (column, row)));
            let expected = all.filter(|&(column, row)| {
                map.get(column, row).is_some()
                    && Rect::new(column * 8, row * 6, 8, 6).intersects(rect)
            });
            let found = map.tiles_under(rect, (8, 6)).map(|cell| (cell.column, cell.row));
            assert!(found.eq(expected), "{rect:?}");
        }
    }
}
