//! The header, frames and chunks of a file, apart from cels.

use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};

use super::blend::{self, Rgba};
use super::bytes::Bytes;
use super::cel::{Cel, Tileset};
use crate::assets::color::from_six_bits;
use crate::assets::decode::checked_area;
use crate::assets::tag::Tag;

const HEADER_BYTES: usize = 128;
const FRAME_MAGIC: usize = 0xF1FA;
/// Groups are rendered by recursion.
const DEEPEST_LAYER: usize = 100;

// The chunks that change what is exported. The others hold slices, user data and the like.
const OLD_PALETTE: usize = 0x0004;
const SIX_BIT_PALETTE: usize = 0x0011;
const LAYER: usize = 0x2004;
const CEL: usize = 0x2005;
const TAGS: usize = 0x2018;
const PALETTE: usize = 0x2019;
const TILESET: usize = 0x2023;

// The header's flags.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_ARE_COMPOSED: u32 = 2;

// A layer's flags.
const VISIBLE: usize = 1;
const BACKGROUND: usize = 8;
const REFERENCE: usize = 64;

/// The kind of pixels. Its number is the bytes of one.
#[derive(Clone, Copy, PartialEq)]
pub enum ColorMode {
    Indexed = 1,
    Grey = 2,
    Rgba = 4,
}

pub struct Sprite<'a> {
    pub width: usize,
    pub height: usize,
    pub mode: ColorMode,
    pub transparent_index: u8,
    /// Whether a group is rendered by itself, and then blended like a layer.
    pub composes_groups: bool,
    /// From the back to the front, with each group before its members.
    pub layers: Vec<SpriteLayer>,
    pub tilesets: BTreeMap<u32, Tileset>,
    pub tags: Vec<Tag>,
    pub moments: Vec<Moment<'a>>,
    layers_have_opacity: bool,
    has_new_palette: bool,
}

/// One frame, before it is rendered.
#[derive(Default)]
pub struct Moment<'a> {
    pub milliseconds: u16,
    pub palette: Rc<Vec<Rgba>>,
    /// The cels, by the numbers of their layers.
    pub cels: BTreeMap<usize, Cel<'a>>,
}

pub struct SpriteLayer {
    pub name: String,
    pub kind: LayerKind,
    /// The number of the group that it is in.
    pub parent: Option<usize>,
    /// Whether it and its groups are visible, and it is no reference layer.
    pub is_exported: bool,
    pub is_background: bool,
    pub blend_mode: blend::BlendMode,
    pub opacity: u8,
    level: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LayerKind {
    Image,
    Group,
    Tilemap { tileset: u32 },
}

impl<'a> Sprite<'a> {
    pub fn parse(file: &'a [u8]) -> Result<Self> {
        let mut file = Bytes(file);
        let mut header = Bytes(file.take(HEADER_BYTES)?);
        let (count, width, height) = (header.skip(6)?.word()?, header.word()?, header.word()?);
        checked_area(width, height, count)?;
        let mode = match header.word()? {
            8 => ColorMode::Indexed,
            16 => ColorMode::Grey,
            32 => ColorMode::Rgba,
            bits => bail!("it has the unknown colour depth {bits}"),
        };
        let (flags, usual_milliseconds) = (header.dword()?, header.word()?);
        let transparent_index = header.skip(8)?.byte()?;
        let colors = Some(header.skip(3)?.word()?).filter(|colors| (1..256).contains(colors));
        let mut sprite = Self {
            width,
            height,
            mode,
            transparent_index,
            composes_groups: flags & GROUPS_ARE_COMPOSED != 0,
            layers: Vec::new(),
            tilesets: BTreeMap::new(),
            tags: Vec::new(),
            moments: Vec::new(),
            layers_have_opacity: flags & LAYERS_HAVE_OPACITY != 0,
            has_new_palette: false,
        };
        let mut palette = Rc::new(vec![blend::BLACK; colors.unwrap_or(256)]);
        for _ in 0..count {
            let mut frame = file.block()?;
            ensure!(frame.word()? == FRAME_MAGIC, "it is damaged");
            let (few_chunks, milliseconds) = (frame.word()?, frame.word()?);
            let chunks = few_chunks.max(frame.skip(2)?.dword()? as usize);
            let milliseconds = if milliseconds == 0 { usual_milliseconds } else { milliseconds };
            let mut moment =
                Moment { milliseconds: milliseconds as u16, palette, ..Moment::default() };
            for _ in 0..chunks {
                sprite.add_chunk(frame.block()?, &mut moment)?;
            }
            palette = moment.palette.clone();
            sprite.moments.push(moment);
        }
        Ok(sprite)
    }

    fn add_chunk(&mut self, mut chunk: Bytes<'a>, moment: &mut Moment<'a>) -> Result<()> {
        match chunk.word()? {
            OLD_PALETTE | SIX_BIT_PALETTE if self.has_new_palette => {}
            kind @ (OLD_PALETTE | SIX_BIT_PALETTE) => {
                let palette = Rc::make_mut(&mut moment.palette);
                read_old_palette(chunk, kind == SIX_BIT_PALETTE, palette)?;
            }
            PALETTE => {
                self.has_new_palette = true;
                read_palette(chunk, Rc::make_mut(&mut moment.palette))?;
            }
            LAYER => self.layers.push(self.read_layer(chunk)?),
            CEL => {
                let layer = chunk.word()?;
                ensure!(layer < self.layers.len(), "a cel belongs to no layer");
                let earlier = |frame: usize| self.moments.get(frame)?.cels.get(&layer).copied();
                moment.cels.extend(Cel::read(chunk, earlier)?.map(|cel| (layer, cel)));
            }
            TAGS => self.tags.extend(read_tags(chunk)?),
            TILESET => {
                let id = chunk.dword()?;
                self.tilesets.extend(Tileset::read(chunk, self.mode)?.map(|set| (id, set)));
            }
            _ => {}
        }
        Ok(())
    }

    fn read_layer(&self, mut chunk: Bytes) -> Result<SpriteLayer> {
        let (flags, kind, level) = (chunk.word()?, chunk.word()?, chunk.word()?);
        let (blend_mode, opacity) = (chunk.skip(4)?.word()?, chunk.byte()?);
        let name = chunk.skip(3)?.string()?;
        let kind = match kind {
            0 => LayerKind::Image,
            1 => LayerKind::Group,
            2 => LayerKind::Tilemap { tileset: chunk.dword()? },
            _ => bail!("the layer {name:?} has the unknown type {kind}"),
        };
        let blend_mode = (blend::MODES.get(blend_mode)).with_context(|| {
            format!("the layer {name:?} has the unknown blend mode {blend_mode}")
        })?;
        ensure!(level <= DEEPEST_LAYER, "the layer {name:?} is in over {DEEPEST_LAYER} groups");
        let mut parent = self.layers.len().checked_sub(1);
        while let Some(other) = parent.map(|it| &self.layers[it]).filter(|it| it.level >= level) {
            parent = other.parent;
        }
        let is_background = flags & BACKGROUND != 0;
        Ok(SpriteLayer {
            name,
            kind,
            parent,
            is_exported: flags & (VISIBLE | REFERENCE) == VISIBLE
                && parent.is_none_or(|parent| self.layers[parent].is_exported),
            is_background,
            blend_mode: if is_background { blend::BlendMode::Normal } else { *blend_mode },
            opacity: if self.layers_have_opacity && !is_background { opacity } else { u8::MAX },
            level,
        })
    }
}

fn read_palette(mut chunk: Bytes, palette: &mut Vec<Rgba>) -> Result<()> {
    const HAS_NAME: usize = 1;
    let (size, first, last) = (chunk.dword()?, chunk.dword()?, chunk.dword()?);
    if size > 0 {
        palette.resize(size.min(256) as usize, blend::BLACK);
    }
    chunk.skip(8)?;
    for index in first..=last {
        let (flags, color) = (chunk.word()?, chunk.array()?);
        if flags & HAS_NAME != 0 {
            chunk.string()?;
        }
        if let Some(entry) = palette.get_mut(index as usize) {
            *entry = color;
        }
    }
    Ok(())
}

fn read_old_palette(mut chunk: Bytes, has_six_bits: bool, palette: &mut [Rgba]) -> Result<()> {
    let widen = |level| if has_six_bits { from_six_bits(level) } else { level };
    let mut index = 0;
    for _ in 0..chunk.word()? {
        index += usize::from(chunk.byte()?);
        // A count of 0 stands for 256.
        for _ in 0..=chunk.byte()?.wrapping_sub(1) {
            let [r, g, b] = chunk.array()?.map(widen);
            if let Some(entry) = palette.get_mut(index) {
                *entry = [r, g, b, u8::MAX];
            }
            index += 1;
        }
    }
    Ok(())
}

fn read_tags(mut chunk: Bytes) -> Result<Vec<Tag>> {
    const REVERSE: u8 = 1;
    const PING_PONG: u8 = 2;
    const PING_PONG_REVERSE: u8 = 3;
    let (count, mut tags) = (chunk.word()?, Vec::new());
    chunk.skip(8)?;
    for _ in 0..count {
        let (frames, direction) = (chunk.word()?..=chunk.word()?, chunk.byte()?);
        tags.push(Tag {
            frames,
            starts_at_end: matches!(direction, REVERSE | PING_PONG_REVERSE),
            is_ping_pong: matches!(direction, PING_PONG | PING_PONG_REVERSE),
            passes: chunk.word()?,
            name: chunk.skip(10)?.string()?,
        });
    }
    Ok(tags)
}
