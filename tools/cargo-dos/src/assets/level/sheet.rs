//! The tile sheet that some levels share: one tile for each different cell that they have.

use std::collections::HashMap;
use std::hash::Hash;

use anyhow::{Result, ensure};

use super::paint::{self, Dot, Pictures};
use super::planes::{Piece, Plane};
use super::scene::{Pair, Properties, Scene, Stamp};
use crate::assets::color::Rgb;
use crate::assets::picture::{Frame, Picture, Pixel};

/// A cell's bits, as `Tile` in the library has them.
pub const EMPTY: u16 = u16::MAX;
const FLIPS: [u16; 2] = [1 << 15, 1 << 14];
const MOST_TILES: usize = 8191;

/// The longest side of the sheet's picture, which every CPU can load.
const LONGEST_SIDE: usize = 4096;
/// The most steps before the animations of one cell all start again.
const MOST_STEPS: usize = 256;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Tile {
    /// Its pixels in each version of the sheet.
    looks: Vec<Vec<Dot>>,
    /// Whether it lies on other maps, and so must have a shape that shows them.
    is_overlay: bool,
    pub is_front: bool,
    /// The tile and the milliseconds of each frame. `None` is this tile itself.
    pub frames: Vec<(Option<u16>, u16)>,
    /// The number of its properties.
    pub kind: u16,
    /// The cell without its removable pieces, if it has any.
    pub beneath: Option<u16>,
}

/// Items that are numbered as they first come.
pub struct Numbered<T> {
    pub items: Vec<T>,
    numbers: HashMap<T, usize>,
}

impl<T: Clone + Eq + Hash> Numbered<T> {
    fn new() -> Self {
        Self { items: Vec::new(), numbers: HashMap::new() }
    }

    fn number(&mut self, item: T) -> usize {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}

pub struct Sheet {
    pub cell: Pair,
    /// The bits of each version that has pictures of its own. The first is for all other depths.
    pub versions: Vec<(Option<u8>, Pictures)>,
    pub tiles: Numbered<Tile>,
    pub kinds: Numbered<Properties>,
    /// The tiles that a program can ask for by name.
    pub named: Properties,
}

impl Sheet {
    pub fn new(cell: Pair, versions: Vec<(Option<u8>, Pictures)>) -> Self {
        let (tiles, mut kinds) = (Numbered::new(), Numbered::new());
        kinds.number(Properties::new());
        Self { cell, versions, tiles, kinds, named: Properties::new() }
    }

    /// The cells of `plane`, as tiles of this sheet.
    pub fn add_plane(
        &mut self,
        scene: &Scene,
        plane: &Plane,
        is_overlay: bool,
    ) -> Result<Vec<u16>> {
        let (mut known, mut cells) = (HashMap::new(), Vec::new());
        for stack in &plane.cells {
            if !known.contains_key(stack) {
                let pieces: Vec<_> = stack.iter().map(|it| plane.pieces[*it as usize]).collect();
                known.insert(stack, self.add_cell(scene, &pieces, is_overlay)?);
            }
            cells.push(known[stack]);
        }
        Ok(cells)
    }

    /// Adds each named art that fills a cell, unless an earlier level has taken its name.
    pub fn add_named(&mut self, scene: &Scene, is_overlay: bool) -> Result<()> {
        for (name, &art) in &scene.named {
            if scene.arts[art].frames[0].0.size == self.cell && !self.named.contains_key(name) {
                let mark = Piece::of(scene, art);
                let view = Some(Stamp { art, size: self.cell, ..Stamp::default() });
                let tile = self.add_cell(scene, &[Piece { view, ..mark }, mark], is_overlay)?;
                self.named.insert(name.clone(), super::scene::Value::number(tile));
            }
        }
        Ok(())
    }

    /// The cell takes the flips of its top picture, so that its mirror images share a tile.
    fn add_cell(&mut self, scene: &Scene, pieces: &[Piece], is_overlay: bool) -> Result<u16> {
        let mut properties = Properties::new();
        for piece in pieces.iter().filter(|piece| piece.view.is_none()) {
            properties
                .extend(piece.layer.iter().flat_map(|it| scene.layers[*it].properties.clone()));
            properties.extend(scene.arts[piece.art].properties.clone());
        }
        let top = pieces.iter().rev().find_map(|piece| piece.view);
        if is_overlay && top.is_none() && properties.is_empty() {
            return Ok(EMPTY);
        }
        let flips = top.map_or([false; 2], |stamp| stamp.flips);
        let flip_bits = u16::from(flips[0]) * FLIPS[0] + u16::from(flips[1]) * FLIPS[1];

        let fixed: Vec<_> = pieces.iter().copied().filter(|piece| !piece.is_removable).collect();
        let beneath =
            (fixed.len() < pieces.len()).then(|| self.add_cell(scene, &fixed, is_overlay));
        let beneath = beneath.transpose()?.map(|it| if it == EMPTY { it } else { it ^ flip_bits });

        let paper = Dot { color: scene.background, alpha: u8::MAX, ..Dot::default() };
        let ground = (self.cell, if is_overlay { Dot::default() } else { paper });
        let (mut first, mut frames, mut is_front) = (None, Vec::<(_, u16)>::new(), false);
        for (time, length) in steps(scene, pieces)? {
            let look = |(_, pictures): &(_, _)| {
                let dots = paint::cell(scene, pieces, pictures, ground, time);
                paint::flipped(dots, self.cell[0] as usize, flips)
            };
            let looks: Vec<_> = self.versions.iter().map(look).collect();
            let has_front = looks.iter().flatten().any(|dot| dot.is_front);
            is_front |= has_front;
            let (is_front, kind, beneath) = (has_front, 0, None);
            let still = Tile { looks, is_overlay, is_front, frames: Vec::new(), kind, beneath };
            let is_first = *first.get_or_insert_with(|| still.clone()) == still;
            let tile = if is_first { None } else { Some(self.add_tile(still)?) };
            match frames.last_mut() {
                Some(last) if last.0 == tile && length <= u16::MAX - last.1 => last.1 += length,
                _ => frames.push((tile, length)),
            }
        }
        if frames.iter().all(|frame| frame.0.is_none()) {
            frames.clear();
        }
        let kind = self.kinds.number(properties) as u16;
        let first = first.expect("a cell has at least one step");
        Ok(self.add_tile(Tile { is_front, frames, kind, beneath, ..first })? | flip_bits)
    }

    fn add_tile(&mut self, tile: Tile) -> Result<u16> {
        let [across, down] = self.cell.map(|side| LONGEST_SIDE / side as usize);
        let (number, most) = (self.tiles.number(tile), MOST_TILES.min(across * down));
        ensure!(number < most, "merging its layers takes its sheet past {most} different tiles");
        Ok(number as u16)
    }

    /// Whether any tile has a shape.
    pub fn has_mask(&self) -> bool {
        self.tiles.items.iter().any(|tile| tile.is_overlay || tile.is_front)
    }

    /// The sheet's picture for a depth of `bits`. It keeps its indices if all that it is made of
    /// have one palette, which has every colour of it.
    pub fn picture(&self, bits: u8) -> Picture {
        let mut picture = self.lay_out(bits, |_, dot| dot.alpha);
        let mut palettes = self.versions[self.version(bits)].1.values().map(|it| &it.palette);
        let first = palettes.next().filter(|first| palettes.all(|other| other == *first));
        let Some(Some(palette)) = first else { return picture };
        let mut visible = picture.frames[0].pixels.iter_mut().filter(|pixel| pixel.is_visible);
        if visible.all(|pixel| find_index(pixel, palette)) {
            picture.palette = Some(palette.clone());
        }
        picture
    }

    /// A picture that is visible where the tiles hide what is behind them.
    pub fn shapes(&self, bits: u8) -> Picture {
        self.lay_out(bits, |tile, dot| match tile.is_overlay {
            true => dot.alpha,
            false => u8::MAX * u8::from(dot.is_front),
        })
    }

    fn version(&self, bits: u8) -> usize {
        self.versions.iter().position(|version| version.0 == Some(bits)).unwrap_or(0)
    }

    /// The tiles in reading order, in as few columns as can hold them.
    fn lay_out(&self, bits: u8, alpha: impl Fn(&Tile, &Dot) -> u8) -> Picture {
        let ([width, height], tiles) = (self.cell.map(|side| side as usize), &self.tiles.items);
        let columns = tiles.len().div_ceil(LONGEST_SIDE / height);
        let (pitch, rows) = (columns * width, tiles.len().div_ceil(columns) * height);
        let mut pixels = vec![Pixel::default(); pitch * rows];
        for (number, tile) in tiles.iter().enumerate() {
            let corner = number / columns * height * pitch + number % columns * width;
            for (at, dot) in tile.looks[self.version(bits)].iter().enumerate() {
                let [r, g, b] = dot.color;
                let pixel = Pixel::new([r, g, b, alpha(tile, dot)], dot.index);
                pixels[corner + at / width * pitch + at % width] = pixel;
            }
        }
        Picture::new(pitch, rows, vec![Frame { pixels, milliseconds: 0 }], None)
    }
}

/// Gives `pixel` an index at which `palette` has its colour, if there is one.
fn find_index(pixel: &mut Pixel, palette: &[Rgb]) -> bool {
    let has_it = |index: &usize| palette.get(*index) == Some(&pixel.color);
    let index = [pixel.index.into()].into_iter().chain(0..256).find(has_it);
    index.map(|index| pixel.index = index as u8).is_some()
}

/// The start and the milliseconds of each stretch in which no piece changes its frame.
fn steps(scene: &Scene, pieces: &[Piece]) -> Result<Vec<(u64, u16)>> {
    let shown = pieces.iter().filter(|piece| piece.view.is_some());
    let arts = shown.map(|piece| &scene.arts[piece.art].frames[..]);
    let animations: Vec<_> = arts.filter(|frames| paint::period(frames) > 0).collect();
    let (mut steps, mut time) = (Vec::new(), 0);
    loop {
        let left = animations.iter().filter_map(|frames| paint::frame_at(frames, time).1).min();
        let length = left.map_or(0, |left| left.min(u16::MAX.into()));
        steps.push((time, length as u16));
        time += length;
        if animations.iter().all(|frames| time % paint::period(frames) == 0) {
            return Ok(steps);
        }
        ensure!(
            steps.len() < MOST_STEPS,
            "the animated tiles of one cell take more than {MOST_STEPS} steps to start again \
             together; give them equal lengths"
        );
    }
}
