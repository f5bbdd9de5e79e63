//! Cels, which are what one layer has in one frame, and the tilesets that some are made of.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};
use flate2::bufread::ZlibDecoder;

use super::bytes::Bytes;
use super::sprite::ColorMode;
use crate::assets::decode::checked_area;

// The types of cel.
const RAW: usize = 0;
const LINKED: usize = 1;
const COMPRESSED: usize = 2;
const TILEMAP: usize = 3;

// A tileset's flags.
const NAMES_A_FILE: u32 = 1;
const HAS_TILES: u32 = 2;
const ZERO_IS_EMPTY: u32 = 4;

const TILE_BYTES: usize = 4;

#[derive(Clone, Copy)]
pub struct Cel<'a> {
    pub left: isize,
    pub top: isize,
    pub opacity: u8,
    /// How many layers further to the front the cel is drawn.
    pub z_index: isize,
    content: Content<'a>,
}

/// Pixels, or tiles if there are masks. They stay compressed until they are drawn.
#[derive(Clone, Copy)]
struct Content<'a> {
    width: usize,
    height: usize,
    masks: Option<TileMasks>,
    is_compressed: bool,
    stored: &'a [u8],
}

/// The bits of a tilemap's entries.
#[derive(Clone, Copy)]
struct TileMasks {
    id: u32,
    flip_x: u32,
    flip_y: u32,
    flip_diagonally: u32,
}

impl<'a> Cel<'a> {
    /// Reads a cel from after its layer's number, unless it is empty. `earlier` gives the cel that
    /// the layer has in a frame.
    pub fn read(
        mut chunk: Bytes<'a>,
        earlier: impl Fn(usize) -> Option<Self>,
    ) -> Result<Option<Self>> {
        let (left, top, opacity) = (chunk.short()?, chunk.short()?, chunk.byte()?);
        let (kind, z_index) = (chunk.word()?, chunk.short()?);
        chunk.skip(5)?;
        let content = match kind {
            LINKED => earlier(chunk.word()?).map(|cel| cel.content),
            RAW | COMPRESSED | TILEMAP => {
                let (width, height) = (chunk.word()?, chunk.word()?);
                let masks = (kind == TILEMAP).then(|| TileMasks::read(&mut chunk)).transpose()?;
                let (is_compressed, stored) = (kind != RAW, chunk.0);
                (width * height > 0).then_some(Content {
                    width,
                    height,
                    masks,
                    is_compressed,
                    stored,
                })
            }
            _ => bail!("a cel has the unknown type {kind}"),
        };
        Ok(content.map(|content| Self { left, top, opacity, z_index, content }))
    }

    /// Decompresses the cel. A tilemap needs its layer's `tileset`.
    pub fn image<'s>(&self, mode: ColorMode, tileset: Option<&'s Tileset>) -> Result<Image<'s>> {
        let Content { width, height, masks, is_compressed, stored } = self.content;
        let tiles = masks.map(|masks| Some((masks, tileset?)));
        let tiles = tiles.map(|it| it.context("its tileset is not in this file")).transpose()?;
        let size = if tiles.is_some() { TILE_BYTES } else { mode as usize };
        let length = checked_area(width, height, 1)? * size;
        let bytes = if is_compressed {
            inflate(stored, length)?
        } else {
            Bytes(stored).take(length)?.into()
        };
        Ok(Image { columns: width, rows: height, pixel_bytes: mode as usize, bytes, tiles })
    }
}

impl TileMasks {
    fn read(chunk: &mut Bytes) -> Result<Self> {
        let bits = chunk.word()?;
        ensure!(bits == 8 * TILE_BYTES, "a tilemap has {bits} bits for each tile instead of 32");
        let [id, flip_x, flip_y, flip_diagonally] = [(); 4].map(|()| chunk.dword());
        chunk.skip(10)?;
        Ok(Self { id: id?, flip_x: flip_x?, flip_y: flip_y?, flip_diagonally: flip_diagonally? })
    }
}

pub struct Tileset {
    width: usize,
    height: usize,
    /// The entry of a tilemap that stands for no tile.
    empty: u32,
    /// One tile after another.
    pixels: Vec<u8>,
}

impl Tileset {
    /// Reads a tileset from after its ID, unless its tiles are in another file.
    pub fn read(mut chunk: Bytes, mode: ColorMode) -> Result<Option<Self>> {
        let (flags, count) = (chunk.dword()?, chunk.dword()? as usize);
        let (width, height) = (chunk.word()?, chunk.word()?);
        chunk.skip(16)?.string()?;
        if flags & HAS_TILES == 0 {
            return Ok(None);
        } else if flags & NAMES_A_FILE != 0 {
            chunk.skip(8)?;
        }
        let length = checked_area(width, height, count.max(1))? * count * mode as usize;
        let pixels = if count == 0 { Vec::new() } else { inflate(chunk.skip(4)?.0, length)? };
        let empty = if flags & ZERO_IS_EMPTY == 0 { u32::MAX } else { 0 };
        Ok(Some(Self { width, height, empty, pixels }))
    }
}

/// The pixels of a cel.
pub struct Image<'a> {
    /// These count tiles if there are any, and otherwise pixels.
    columns: usize,
    rows: usize,
    pixel_bytes: usize,
    bytes: Vec<u8>,
    tiles: Option<(TileMasks, &'a Tileset)>,
}

impl Image<'_> {
    /// The width and height in pixels.
    pub fn size(&self) -> (usize, usize) {
        let (width, height) = self.tiles.map_or((1, 1), |(_, set)| (set.width, set.height));
        (self.columns * width, self.rows * height)
    }

    /// The bytes of a pixel, unless it lies where a tilemap has no tile.
    pub fn pixel(&self, x: usize, y: usize) -> Option<&[u8]> {
        let Some((masks, set)) = self.tiles else {
            return self.bytes.chunks(self.pixel_bytes).nth(y * self.columns + x);
        };
        let entry = self.bytes.as_chunks().0[y / set.height * self.columns + x / set.width];
        let entry = Some(u32::from_le_bytes(entry)).filter(|entry| *entry != set.empty)?;
        let flipped = |at: usize, side: usize, mask: u32| {
            if entry & mask == 0 { at % side } else { side - 1 - at % side }
        };
        let (x, y) = (flipped(x, set.width, masks.flip_x), flipped(y, set.height, masks.flip_y));
        let (x, y) = if entry & masks.flip_diagonally == 0 { (x, y) } else { (y, x) };
        let id = (entry & masks.id).unbounded_shr(masks.id.trailing_zeros()) as usize;
        let at =
            (x < set.width && y < set.height).then(|| (id * set.height + y) * set.width + x)?;
        set.pixels.chunks(self.pixel_bytes).nth(at)
    }
}

fn inflate(stored: &[u8], length: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // Asking for a byte more has the decoder go on to the checksum.
    let read = ZlibDecoder::new(stored).take(length as u64 + 1).read_to_end(&mut bytes);
    ensure!(read.is_ok() && bytes.len() >= length, "its pixels are damaged");
    Ok(bytes)
}
