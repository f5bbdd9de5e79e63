//! Converting small maps that the tests write themselves, and reading the results back by the
//! format in docs/levels.md.

mod ldtk;
mod sheets;
mod tiled;

use std::fs;
use std::path::Path;

use anyhow::Result;
use image::{Rgba, RgbaImage};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::files::Files;
use super::scene::Scene;
use crate::Cpu;
use crate::assets::color::Rgb;
use crate::assets::pack::Version;
use crate::assets::record::Record;
use crate::assets::{Inputs, convert, read_inputs};

/// A project's folder, which starts with `tiles.png`.
struct Folder(TempDir);

/// The colour of pixel `x`, `y` of `tiles.png`, which is four tiles of 2x2 in a row. No two pixels
/// are alike, and the last tile has only its top left one.
fn color(x: u32, y: u32) -> Rgb {
    [20 * x as u8 + 20, 100 * y as u8 + 40, 0]
}

/// A pixel of one of those tiles.
fn dot(tile: u32, x: u32, y: u32) -> Rgb {
    color(2 * tile + x, y)
}

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.draw("tiles.png", [8, 2], |x, y| (x < 6 || (x, y) == (6, 0)).then(|| color(x, y)));
        folder
    }

    fn write(&self, name: &str, text: impl ToString) -> &Self {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text.to_string()).unwrap();
        self
    }

    fn draw(&self, name: &str, [width, height]: [u32; 2], pixel: impl Fn(u32, u32) -> Option<Rgb>) {
        let rgba = |x, y| Rgba(pixel(x, y).map_or([0; 4], |[r, g, b]| [r, g, b, 255]));
        self.write(name, "");
        RgbaImage::from_fn(width, height, rgba).save(self.0.path().join(name)).unwrap();
    }

    fn records(&self, sheet: &Value, levels: &[Value]) -> Result<Vec<Record>> {
        let record = |id, tiles, kind, options| {
            let folder = self.0.path().display();
            Record::parse(id, tiles, &format!("{folder}\0a.rs:{id}\0A{id}\0{kind}\0{options}"))
        };
        let levels = levels.iter().zip(2..).map(|(it, id)| record(id, Some(1), "Level", it));
        [record(1, None, "TileSheet", sheet)].into_iter().chain(levels).collect()
    }

    /// The versions of a sheet with these options, and then those of its levels.
    fn convert(&self, sheet: Value, levels: &[Value]) -> Result<Vec<Version>> {
        let records = self.records(&sheet, levels)?;
        let versions = convert::versions(&records, &read_inputs(&records)?, Cpu::I8086)?;
        Ok(versions.into_iter().map(|it| it.1).collect())
    }

    /// Converts the file `map`, which gets `text`.
    fn level(&self, text: impl ToString) -> Result<Loaded> {
        let versions = self.write("map", text).convert(json!({}), &[json!({ "from": "map" })])?;
        Ok(Loaded::new(&versions[0], &versions[1]))
    }

    fn scene(&self, text: impl ToString) -> Scene {
        let records = self.write("map", text).records(&json!({}), &[json!({ "from": "map" })]);
        super::read_scene(&records.unwrap()[1], &mut Files::new(&Inputs::new())).unwrap()
    }

    fn path(&self) -> &Path {
        self.0.path()
    }
}

/// A TMX file of `columns` by `rows` cells, whose tile set has these `tiles` elements.
fn tmx([columns, rows]: [u32; 2], tiles: &str, body: &str) -> String {
    format!(
        r##"<?xml version="1.0"?>
        <map orientation="orthogonal" width="{columns}" height="{rows}" tilewidth="2" tileheight="2"
             backgroundcolor="#000009">
          <tileset firstgid="1" name="set" tilewidth="2" tileheight="2">
            <image source="tiles.png"/>{tiles}
          </tileset>{body}
        </map>"##
    )
}

const PAPER: Rgb = [0, 0, 9];

/// A layer of one row.
fn layer(attributes: &str, gids: &[u32]) -> String {
    let (width, csv) = (gids.len(), gids.iter().map(u32::to_string).collect::<Vec<_>>().join(","));
    format!(
        r#"<layer {attributes} width="{width}" height="1"><data encoding="csv">{csv}</data></layer>"#
    )
}

/// A level and the 256-colour version of its sheet.
struct Loaded {
    sheet: Version,
    level: Vec<u8>,
}

fn word(bytes: &[u8], at: usize) -> usize {
    u16::from_le_bytes([bytes[at], bytes[at + 1]]).into()
}

fn long(bytes: &[u8], at: usize) -> usize {
    word(bytes, at) | word(bytes, at + 2) << 16
}

impl Loaded {
    fn new(sheet: &Version, level: &Version) -> Self {
        Self { sheet: sheet.clone(), level: level.pixels.clone() }
    }

    /// Columns, rows, the tiles' width and height, the number of maps and that of the main one.
    fn header(&self) -> [usize; 6] {
        [0, 2, 4, 6, 8, 10].map(|at| word(&self.level, at))
    }

    /// A map's two speeds, and then its cells.
    fn map(&self, number: usize) -> Vec<usize> {
        let words = 2 + self.header()[0] * self.header()[1];
        (0..words).map(|at| word(&self.level, 12 + 2 * (number * words + at))).collect()
    }

    fn tile_count(&self) -> usize {
        word(&self.sheet.notes, 14)
    }

    /// Whether a tile is in front, and its frames.
    fn behavior(&self, index: usize) -> (bool, Vec<[usize; 2]>) {
        let (notes, mut at) = (&self.sheet.notes, 10 + long(&self.sheet.notes, 6));
        while ![index, 0xFFFF].contains(&word(notes, at)) {
            at += 6 + 4 * word(notes, at + 4);
        }
        let count = if word(notes, at) == index { word(notes, at + 4) } else { 0 };
        let frame = |number: usize| [6, 8].map(|field| word(notes, at + field + 4 * number));
        (word(notes, at + 2) == 1, (0..count).map(frame).collect())
    }

    /// The names of the properties of each cell of the main map.
    fn properties(&self) -> Vec<String> {
        let table = &self.sheet.notes[10..];
        let text = |at: usize| str::from_utf8(&table[at + 2..][..word(table, at)]).unwrap();
        let names = |cell: &usize| {
            let kind = word(table, 8 + 4 * (cell & 0x1FFF));
            let list = long(table, 8 + 4 * (self.tile_count() + kind));
            let names = (0..word(table, list)).map(|at| text(long(table, list + 2 + 16 * at)));
            names.collect::<Vec<_>>().join(" ")
        };
        self.map(self.header()[5])[2..].iter().map(names).collect()
    }

    /// A pixel of a cell at `time`: its colour, and whether it is in the tile's shape.
    fn pixel(&self, cell: usize, [x, y]: [usize; 2], time: usize) -> Option<(Rgb, bool)> {
        let (mut index, [_, _, width, height, ..]) = (cell & 0x1FFF, self.header());
        let frames = self.behavior(Some(index).filter(|_| cell != 0xFFFF)?).1;
        let mut left = time % frames.iter().map(|frame| frame[1]).sum::<usize>().max(1);
        for [frame, millis] in frames {
            index = frame;
            let Some(later) = left.checked_sub(millis) else { break };
            left = later;
        }
        let x = if cell & 0x8000 == 0 { x } else { width - 1 - x };
        let y = if cell & 0x4000 == 0 { y } else { height - 1 - y };
        let Version { pixels, colors, first_color, .. } = &self.sheet;
        let [pitch, rows] = [self.sheet.width, self.sheet.height].map(usize::from);
        let at =
            (index / (pitch / width) * height + y) * pitch + index % (pitch / width) * width + x;
        let color = colors[usize::from(pixels[at]).saturating_sub((*first_color).into())];
        Some((color, pixels.get(pitch * rows + at).is_some_and(|mask| *mask != 0)))
    }

    /// The rows of the whole level at `time`.
    fn shown(&self, time: usize) -> Vec<Vec<Rgb>> {
        let [columns, rows, width, height, count, _] = self.header();
        let maps: Vec<_> = (0..count).map(|number| self.map(number)).collect();
        let pixel = |x: usize, y: usize| {
            let cell = 2 + y / height * columns + x / width;
            let mut all =
                maps.iter().filter_map(|it| self.pixel(it[cell], [x % width, y % height], time));
            let back = all.next().unwrap();
            all.rfind(|pixel| pixel.1).unwrap_or(back).0
        };
        (0..rows * height).map(|y| (0..columns * width).map(|x| pixel(x, y)).collect()).collect()
    }
}

/// The rows of these tiles of `tiles.png`, side by side.
fn row_of(tiles: &[u32]) -> Vec<Vec<Rgb>> {
    let row = |y| tiles.iter().flat_map(|tile| [0, 1].map(|x| dot(*tile, x, y))).collect();
    vec![row(0), row(1)]
}

#[track_caller]
fn assert_refused<T>(result: Result<T>, cause: &str) {
    let error = format!("{:#}", result.err().expect(cause));
    assert!(
        error.contains(cause) && error.starts_with("asset A") && !error.contains('\n'),
        "{error}"
    );
}
