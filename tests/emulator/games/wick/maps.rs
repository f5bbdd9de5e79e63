//! The game's levels and art, read and drawn on the host without move2vid.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use image::{RgbaImage, imageops};
use tiled::{Loader, Map, ObjectShape};

use super::super::ROOT;
use super::rules::{Cell, Enemy, Grid, Kind, STRIDE};

/// Left, top, right and bottom, in pixels.
pub type Area = [i32; 4];

fn in_project(path: String) -> PathBuf {
    Path::new(ROOT).join(super::PROJECT).join(path)
}

pub fn art(name: &str, colors: u32) -> Result<RgbaImage> {
    Ok(image::open(in_project(format!("art/{name}{colors}.png")))?.to_rgba8())
}

pub struct Level {
    pub name: &'static str,
    map: Map,
    pub grid: Box<Grid>,
    pub enemies: Vec<Enemy>,
    /// Where the enemies can be.
    pub beats: Vec<Area>,
    /// The pixel between the hero's feet.
    pub start: (i32, i32),
    /// The foot of the beacon's middle.
    pub goal: (i32, i32),
}

impl Level {
    pub fn read(name: &'static str) -> Result<Self> {
        let map = Loader::new().load_tmx_map(in_project(format!("levels/{name}.tmx")))?;
        let mut grid = Box::new([Cell::Air; size_of::<Grid>()]);
        let mut goal = (0, 0);
        for (column, row, tile) in tiles(&map) {
            let class = tile.get_tile().map(|tile| tile.user_type.clone()).unwrap_or_default();
            if let Some(&(_, cell)) = Cell::CLASSES.iter().find(|(name, _)| *name == class) {
                grid[row as usize * STRIDE + column as usize] = cell;
                goal = if cell == Cell::Beacon { (column * 16, row * 16 + 16) } else { goal };
            }
        }
        for row in grid.chunks_mut(STRIDE) {
            (row[map.width as usize], row[STRIDE - 1]) = (Cell::Solid, Cell::Solid);
        }
        let (mut enemies, mut beats, mut start) = (Vec::new(), Vec::new(), None);
        for object in map.layers().filter_map(|it| it.as_object_layer()).flat_map(|it| it.objects())
        {
            let ObjectShape::Rect { width, height } = object.shape else { continue };
            let [left, right, bottom] =
                [object.x, object.x + width, object.y + height].map(|side| side as i32);
            match Kind::CLASSES.iter().find(|(name, _)| *name == object.user_type) {
                Some(&(_, kind)) => {
                    enemies.push(Enemy::new(kind, left as i16, right as i16, bottom as i16));
                    beats.push([left - 2, bottom - 60, right + 2, bottom + 20]);
                }
                None => start = Some(((left + right) / 2, bottom)),
            }
        }
        let start = start.context("the level has no hero")?;
        Ok(Self { name, map, grid, enemies, beats, start, goal })
    }

    /// The whole level. If `is_emptied`, all that can be picked up or lit has been.
    pub fn picture(&self, colors: u32, is_emptied: bool) -> Result<RgbaImage> {
        let sheet = art(self.name, colors)?;
        let mut picture = RgbaImage::new(self.map.width * 16, self.map.height * 16);
        for (column, row, tile) in tiles(&self.map) {
            let is_removable =
                tile.get_tile().is_some_and(|it| it.properties.contains_key("removable"));
            if !(is_emptied && is_removable) {
                let cell =
                    imageops::crop_imm(&sheet, tile.id() % 16 * 16, tile.id() / 16 * 16, 16, 16);
                imageops::overlay(&mut picture, &*cell, (column * 16).into(), (row * 16).into());
            }
        }
        Ok(picture)
    }
}

/// Each tile with its column and row, from the lowest layer up.
fn tiles(map: &Map) -> impl Iterator<Item = (i32, i32, tiled::LayerTile<'_>)> {
    let (columns, rows) = (map.width as i32, map.height as i32);
    map.layers().filter_map(|layer| layer.as_tile_layer()).flat_map(move |layer| {
        let cells = (0..columns * rows).map(move |cell| (cell % columns, cell / columns));
        cells.filter_map(move |(column, row)| Some((column, row, layer.get_tile(column, row)?)))
    })
}
