//! From Tiled's maps to what the rules and the stage need.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use move2vid::assets::{Asset, AudioAsset, Level};
use move2vid::prelude::*;

use crate::assets::*;
use crate::rules::{COLUMNS, Cell, Enemy, Grid, Kind, MOST_ENEMIES, ROWS, STRIDE};

pub struct Plan {
    pub name: &'static str,
    map: Asset<Level>,
    tiles: Asset<TileSheet>,
    tune: AudioAsset<Music>,
}

pub const COUNT: usize = 4;
pub static LEVELS: [Plan; COUNT] = [
    Plan { name: "DUSK MEADOW", map: MEADOW, tiles: MEADOW_TILES, tune: MEADOW_TUNE },
    Plan { name: "GLIMMER CAVES", map: CAVES, tiles: CAVES_TILES, tune: CAVES_TUNE },
    Plan { name: "FROST PEAKS", map: PEAKS, tiles: PEAKS_TILES, tune: PEAKS_TUNE },
    Plan { name: "THE OLD LIGHT", map: TOWER, tiles: TOWER_TILES, tune: TOWER_TUNE },
];

/// A level that is ready to play.
pub struct Course {
    pub map: TileMap,
    pub tiles: TileSheet,
    pub tune: &'static AudioAsset<Music>,
    /// For each tile's index, what takes its place once it is picked up or lit.
    pub beneath: Vec<Tile>,
    /// Those of them that can appear during play. The beacon's fire is left out, since an animated
    /// tile costs the stage time even before it shows.
    pub expected: Vec<Tile>,
    pub grid: Box<Grid>,
    pub enemies: Vec<Enemy>,
    /// The pixel between the hero's feet.
    pub start: (i16, i16),
    /// The columns and rows of the beacon's cells.
    pub beacon: Vec<(u8, u8)>,
    pub gems: u8,
}

impl Course {
    #[inline(never)]
    pub fn load(plan: &'static Plan, format: PixelFormat) -> Result<Box<Self>> {
        let Level { map, objects, .. } = plan.map.load()?;
        let grid = vec![Cell::Air; size_of::<Grid>()].into_boxed_slice();
        let mut course = Box::new(Self {
            map,
            tiles: plan.tiles.load(format)?,
            tune: &plan.tune,
            beneath: Vec::new(),
            expected: Vec::new(),
            grid: grid.try_into().or(Err("the grid has the wrong size"))?,
            enemies: Vec::new(),
            start: (0, 0),
            beacon: Vec::new(),
            gems: 0,
        });
        for object in objects.iter() {
            let Rect { x, y, width, height } = object.bounds;
            let [left, right, bottom] = [x, x + width, y + height].map(|side| side as i16);
            match Kind::CLASSES.iter().find(|(class, _)| object.is(class)) {
                Some(&(_, kind)) => course.enemies.push(Enemy::new(kind, left, right, bottom)),
                None if object.is("hero") => course.start = ((left + right) / 2, bottom),
                None => {}
            }
        }
        let (columns, rows) = (course.map.columns() as usize, course.map.rows() as usize);
        if columns > COLUMNS || rows > ROWS || course.enemies.len() > MOST_ENEMIES {
            return Err(error!("{} is too large, or has too many enemies", plan.name));
        }
        let cells = course.classify_tiles(plan)?;
        course.fill_grid(&cells, columns, rows)?;
        Ok(course)
    }

    /// Gives what each tile does, by its index.
    #[inline(never)]
    fn classify_tiles(&mut self, plan: &Plan) -> Result<Vec<Cell>> {
        let properties = plan.tiles.properties()?;
        let classes = properties.classify(|properties| {
            let found = Cell::CLASSES.iter().find(|(class, _)| properties.is(class));
            found.map(|&(_, cell)| cell)
        });
        let mut cells = Vec::new();
        for (cell, tile) in classes.into_iter().zip((0..).map(Tile::new)) {
            let is_found = matches!(cell, Some(Cell::Gem | Cell::Jar | Cell::Lantern));
            let is_removable = is_found || cell == Some(Cell::Beacon);
            let beneath = if is_removable { properties.beneath(tile) } else { tile };
            if is_found {
                self.expected.push(beneath);
            }
            cells.push(cell.unwrap_or(Cell::Air));
            self.beneath.push(beneath);
        }
        Ok(cells)
    }

    #[inline(never)]
    fn fill_grid(&mut self, cells: &[Cell], columns: usize, rows: usize) -> Result<()> {
        let mut tiles = vec![0; columns];
        for (row, line) in self.grid.as_chunks_mut::<STRIDE>().0[..rows].iter_mut().enumerate() {
            self.map.cells().copy_to_slice((row * columns) as u32, &mut tiles)?;
            for (column, (place, &bits)) in line.iter_mut().zip(&tiles).enumerate() {
                let index = usize::from(Tile::from_bits(bits).index());
                *place = cells.get(index).copied().unwrap_or(Cell::Air);
                match place {
                    Cell::Gem => self.gems = self.gems.saturating_add(1),
                    Cell::Beacon => self.beacon.push((column as u8, row as u8)),
                    _ => {}
                }
            }
            (line[columns], line[STRIDE - 1]) = (Cell::Solid, Cell::Solid);
        }
        Ok(())
    }
}
