//! Collision with tiles, against a test of every pixel.

use move2vid::prelude::*;

#[test]
fn touching_and_sliding_agree_with_moving_a_pixel_at_a_time() {
    let mut seed = 1_u32;
    let mut next = |least: i32, count: u32| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        least + ((seed >> 8) % count) as i32
    };
    for round in 0..2000 {
        let (width, height) = (next(1, 6), next(1, 6));
        let mut map = TileMap::new(7, 5).unwrap();
        for _ in 0..5 {
            map.set_tile(next(0, 7), next(0, 5), Tile::new(next(8, 2) as u16).flipped_y());
        }
        let map = if round % 4 == 0 { map.wrapping() } else { map };
        let mut walls = TileGroup::new((width as u16, height as u16));
        walls.insert(Tile::new(9));
        let cells = |rect: Rect| {
            let pixels =
                (rect.y..rect.bottom()).flat_map(|y| (rect.x..rect.right()).map(move |x| (x, y)));
            let cells = pixels.map(|(x, y)| (x.div_euclid(width), y.div_euclid(height)));
            cells.filter(|&(column, row)| map.tile(column, row).index() == 9).collect::<Vec<_>>()
        };

        let start = Rect::new(next(-6, 40), next(-6, 30), next(1, 9), next(1, 9));
        let found = walls.find(&map, start).map(|cell| (cell.column, cell.row));
        assert_eq!(found.as_ref(), cells(start).first());

        let (step, mut rect) = (Point::new(next(-20, 41), next(-20, 41)), start);
        for (count, one) in [(step.x, (step.x.signum(), 0)), (step.y, (0, step.y.signum()))] {
            for _ in 0..count.abs() {
                let moved = rect.translated(one.into());
                if cells(moved).iter().all(|cell| cells(rect).contains(cell)) {
                    rect = moved;
                }
            }
        }
        assert_eq!(start.translated(walls.slide(&map, start, step)), rect, "{start:?} {step:?}");
    }
}
