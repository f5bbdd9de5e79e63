//! Sorting a scene's layers into the maps that a stage scrolls, and their stamps into cells.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use super::scene::{Layer, Pair, Properties, Scene, Stamp, Value, difference, product};
use crate::assets::record::Options;

/// The most maps in a level, and the most pieces of stamps in the cells of one.
const MOST_PLANES: usize = 8;
const MOST_PIECES: usize = 1 << 24;

/// The speed of a layer that scrolls with the camera.
pub const FULL_SPEED: [u16; 2] = [256; 2];

/// What one stamp gives one cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece {
    pub art: usize,
    /// The number of its layer, unless it is a named tile.
    pub layer: Option<usize>,
    pub is_front: bool,
    pub is_removable: bool,
    /// The stamp, with its corner counted from the cell's. A piece without one shows nothing, and
    /// gives the cell its properties.
    pub view: Option<Stamp>,
}

/// Layers that scroll together, and so become one map.
pub struct Plane {
    /// In 256ths of the camera's speed.
    pub speed: [u16; 2],
    is_front: bool,
    /// Each piece, once.
    pub pieces: Vec<Piece>,
    numbers: HashMap<Piece, u32>,
    /// The numbers of each cell's pieces, back to front.
    pub cells: Vec<Vec<u32>>,
    total: usize,
}

/// The planes of a level, back to front, and the number of the one that has its properties.
pub fn of(scene: &Scene, cell: Pair, options: &Options) -> Result<(Vec<Plane>, usize)> {
    let grid = scene.grid(cell)?;
    let fronts = options.front.as_ref().map_or(&[][..], |names| &names.0);
    for name in fronts {
        let is_known = scene.layers.iter().any(|layer| layer.names.contains(name));
        ensure!(is_known, "`front` names {name:?}, but it has no such layer of tiles");
    }
    let is_front = |layer: &Layer| {
        has(&layer.properties, "front") || layer.names.iter().any(|name| fronts.contains(name))
    };
    let speed = |layer: &Layer| match options.parallax {
        Some(false) => FULL_SPEED,
        _ => layer.parallax.map(|factor| (factor * 256.0).round() as u16),
    };
    let pieces = |number: usize| {
        let layer = &scene.layers[number];
        let (is_front, is_removable) = (is_front(layer), has(&layer.properties, "removable"));
        layer.stamps.iter().map(move |stamp| {
            let own = Piece::of(scene, stamp.art);
            let is_front = is_front || own.is_front;
            let is_removable = is_removable || own.is_removable;
            (stamp, Piece { layer: Some(number), is_front, is_removable, ..own })
        })
    };

    let mut planes: Vec<Plane> = Vec::new();
    for (number, layer) in scene.layers.iter().enumerate() {
        if !layer.is_visible || layer.stamps.iter().all(|stamp| stamp.size.contains(&0)) {
            continue;
        }
        let is_forwards =
            options.parallax == Some(false) || layer.parallax.iter().all(|it| *it >= 0.0);
        ensure!(is_forwards, "layer {:?}: it cannot scroll backwards", layer.names.join("/"));
        // Only in the hindmost plane can a part of a tile be in front of sprites.
        let (speed, is_front, count) = (speed(layer), is_front(layer), planes.len());
        let suits = |it: &Plane| it.speed == speed && (count == 1 || it.is_front == is_front);
        if !planes.last().is_some_and(suits) {
            ensure!(count < MOST_PLANES, "its layers scroll as more than {MOST_PLANES} maps");
            planes.push(Plane::new(speed, is_front, grid));
        }
        let last = planes.len() - 1;
        pieces(number).try_for_each(|(stamp, it)| planes[last].paint(stamp, it, cell, grid))?;
    }
    let main = planes.iter().position(|plane| plane.speed == FULL_SPEED).unwrap_or(planes.len());
    if main == planes.len() {
        planes.push(Plane::new(FULL_SPEED, false, grid));
    }
    for (number, layer) in scene.layers.iter().enumerate() {
        if layer.parallax == [1.0; 2] {
            pieces(number).try_for_each(|(stamp, it)| planes[main].mark(stamp, it, cell, grid))?;
        }
    }
    Ok((planes, main))
}

/// Whether a property is true, in whatever case. LDtk puts names in capitals.
fn has(properties: &Properties, name: &str) -> bool {
    properties.iter().any(|(key, value)| key.eq_ignore_ascii_case(name) && *value == Value::TRUE)
}

impl Piece {
    /// The properties of an art that is in no layer.
    pub fn of(scene: &Scene, art: usize) -> Self {
        let [is_front, is_removable] =
            ["front", "removable"].map(|name| has(&scene.arts[art].properties, name));
        Self { art, layer: None, is_front, is_removable, view: None }
    }
}

impl Plane {
    fn new(speed: [u16; 2], is_front: bool, [columns, rows]: Pair) -> Self {
        let cells = vec![Vec::new(); (columns * rows) as usize];
        Self { speed, is_front, pieces: Vec::new(), numbers: HashMap::new(), cells, total: 0 }
    }

    /// Gives a view of `stamp` to each cell that its picture touches.
    fn paint(&mut self, stamp: &Stamp, piece: Piece, cell: Pair, grid: Pair) -> Result<()> {
        if stamp.size.iter().any(|side| *side <= 0) {
            return Ok(());
        }
        let [columns, rows] = [0, 1].map(|axis| {
            let (start, side) = (stamp.corner[axis], cell[axis]);
            let end = (start + stamp.size[axis] - 1).div_euclid(side) + 1;
            if stamp.repeats[axis] {
                0..grid[axis]
            } else {
                (start / side).max(0)..end.min(grid[axis])
            }
        });
        for place in rows.flat_map(|row| columns.clone().map(move |column| [column, row])) {
            let mut corner = difference(stamp.corner, product(place, cell));
            for axis in [0, 1].into_iter().filter(|axis| stamp.repeats[*axis]) {
                corner[axis] = corner[axis].rem_euclid(stamp.size[axis]);
            }
            let view = Some(Stamp { corner, marks: Default::default(), ..*stamp });
            self.add(place[1] * grid[0] + place[0], Piece { view, ..piece })?;
        }
        Ok(())
    }

    /// Gives the properties of `stamp` to each cell whose middle it marks.
    fn mark(&mut self, stamp: &Stamp, piece: Piece, cell: Pair, grid: Pair) -> Result<()> {
        let [corner, size] = stamp.marks;
        let [columns, rows] = [0, 1].map(|axis| {
            let side = cell[axis];
            let next = |pixel: i64| (pixel - side / 2 + side - 1).div_euclid(side);
            next(corner[axis]).max(0)..next(corner[axis] + size[axis]).min(grid[axis])
        });
        let mut cells = rows.flat_map(|row| columns.clone().map(move |it| row * grid[0] + it));
        cells.try_for_each(|cell| self.add(cell, piece))
    }

    fn add(&mut self, cell: i64, piece: Piece) -> Result<()> {
        self.total += 1;
        ensure!(self.total <= MOST_PIECES, "its layers have more than {MOST_PIECES} tiles");
        let number = *self.numbers.entry(piece).or_insert_with(|| {
            self.pieces.push(piece);
            self.pieces.len() as u32 - 1
        });
        self.cells[cell as usize].push(number);
        Ok(())
    }
}
