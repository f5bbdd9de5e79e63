//! A level as either editor describes it, before it is cut into tiles.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Result, ensure};
use move2vid_graphics::ObjectShape;

use crate::assets::color::Rgb;

/// The most cells along a side of a level, and in all.
const LONGEST_SIDE: i64 = 4096;
const MOST_CELLS: i64 = 1 << 20;

/// The longest side of a cell, in pixels.
const LARGEST_CELL: i64 = 256;

/// Positions and sizes in pixels, across and then down. They are wide enough that no number in a
/// file can overflow them.
pub type Pair = [i64; 2];

pub type Properties = BTreeMap<String, Value>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// Also a truth value, a colour or an object's ID. `fixed` has 16 bits of fraction.
    Number {
        whole: i32,
        fixed: i32,
    },
    Text(String),
    Point(Pair),
}

impl Value {
    pub const TRUE: Self = Self::Number { whole: 1, fixed: 1 << 16 };

    pub fn number(number: impl Into<f64>) -> Self {
        let number = number.into();
        Self::Number { whole: number.round() as i32, fixed: (number * 65536.0).round() as i32 }
    }

    pub fn color([r, g, b]: Rgb) -> Self {
        Self::number(u32::from_be_bytes([0, r, g, b]))
    }
}

/// The nearest whole pixel.
pub fn pixel(place: impl Into<f64>) -> i64 {
    (place.into().round() as i32).into()
}

#[derive(Default)]
pub struct Scene {
    /// The size of the editor's grid.
    pub cell: Pair,
    pub size: Pair,
    pub background: Rgb,
    /// Back to front.
    pub layers: Vec<Layer>,
    pub arts: Vec<Art>,
    /// The arts that a program can ask for by name, even if no layer has them.
    pub named: BTreeMap<String, usize>,
    pub objects: Vec<Object>,
    pub properties: Properties,
}

pub struct Layer {
    /// The names of its groups, and then its own.
    pub names: Vec<String>,
    pub is_visible: bool,
    /// How far it scrolls for each pixel of the camera.
    pub parallax: [f32; 2],
    /// What its colours and alpha are multiplied by.
    pub tint: [f32; 4],
    /// What it gives each of its tiles.
    pub properties: Properties,
    pub stamps: Vec<Stamp>,
}

/// One of the editor's tiles, or the picture of an image layer.
#[derive(Default)]
pub struct Art {
    /// Each has its milliseconds. An art that only marks cells has none.
    pub frames: Vec<(Cutout, u32)>,
    pub properties: Properties,
}

/// A rectangle of a picture file.
#[derive(Clone)]
pub struct Cutout {
    pub path: Rc<Path>,
    /// The colour that stands for transparency.
    pub key: Option<Rgb>,
    pub corner: Pair,
    pub size: Pair,
}

/// An art at one place.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Stamp {
    pub art: usize,
    /// The rectangle that its picture fills, once it is turned and flipped.
    pub corner: Pair,
    pub size: Pair,
    /// The corner and size of the rectangle whose cells get its properties.
    pub marks: [Pair; 2],
    /// Whether x and y are swapped, which comes before the flips.
    pub is_transposed: bool,
    pub flips: [bool; 2],
    pub repeats: [bool; 2],
    /// How much of its alpha it loses, up to 255.
    pub fade: u8,
}

#[derive(Debug, Default, PartialEq)]
pub struct Object {
    pub id: u32,
    pub name: String,
    pub class: String,
    pub layer: String,
    pub shape: ObjectShape,
    pub corner: Pair,
    pub size: Pair,
    /// Degrees clockwise.
    pub rotation: i16,
    pub flips: [bool; 2],
    pub is_visible: bool,
    pub points: Vec<Pair>,
    pub properties: Properties,
}

impl Layer {
    /// An empty layer that is shown as it is.
    pub fn new(names: Vec<String>) -> Self {
        let (properties, stamps) = Default::default();
        Self { names, is_visible: true, parallax: [1.0; 2], tint: [1.0; 4], properties, stamps }
    }
}

impl Scene {
    /// The columns and rows of `cell`s that cover the scene.
    pub fn grid(&self, cell: Pair) -> Result<Pair> {
        let [width, height] = cell;
        ensure!(
            cell.iter().all(|side| (1..=LARGEST_CELL).contains(side)),
            "its tiles are {width}x{height}, and a side must be from 1 to {LARGEST_CELL} pixels"
        );
        let [columns, rows] = [0, 1].map(|axis| (self.size[axis] + cell[axis] - 1) / cell[axis]);
        ensure!(columns > 0 && rows > 0, "it has no cells");
        ensure!(
            columns.max(rows) <= LONGEST_SIDE && columns * rows <= MOST_CELLS,
            "its {columns}x{rows} cells are more than {LONGEST_SIDE} a side or {MOST_CELLS} in all"
        );
        Ok([columns, rows])
    }

    pub fn add_art(&mut self, art: Art) -> usize {
        self.arts.push(art);
        self.arts.len() - 1
    }
}

pub fn sum(a: Pair, b: Pair) -> Pair {
    [a[0] + b[0], a[1] + b[1]]
}

pub fn difference(a: Pair, b: Pair) -> Pair {
    [a[0] - b[0], a[1] - b[1]]
}

pub fn product(a: Pair, b: Pair) -> Pair {
    [a[0].saturating_mul(b[0]), a[1].saturating_mul(b[1])]
}
