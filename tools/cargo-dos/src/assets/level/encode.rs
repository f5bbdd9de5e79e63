//! The bytes of levels and sheets, as src/assets/level of the library reads them. docs/levels.md
//! has the format.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use super::scene::{Object, Pair, Properties, Scene, Value};
use super::sheet::Sheet;

/// The most bytes in a name or a text, which a program copies to its heap.
const LONGEST_TEXT: usize = 4096;
const OBJECT_BYTES: usize = 44;

/// A map's speed and cells.
pub type Map = ([u16; 2], Vec<u16>);

pub fn level(scene: &Scene, cell: Pair, maps: &[Map], main: usize) -> Result<Vec<u8>> {
    let mut table = TableWriter::new(8 + scene.objects.len() * OBJECT_BYTES);
    let mut head = longs([table.properties(&scene.properties)?, scene.objects.len() as u32]);
    for object in &scene.objects {
        head.extend(table.object(object)?);
    }
    let sizes = [scene.grid(cell)?, cell].concat().into_iter().map(|size| size as u16);
    let mut bytes = words(sizes.chain([maps.len() as u16, main as u16]));
    for (speed, cells) in maps {
        bytes.extend(words(speed.iter().chain(cells).copied()));
    }
    bytes.extend(table.finish(&head));
    Ok(bytes)
}

/// All of a sheet but its pixels.
pub fn sheet(sheet: &Sheet) -> Result<Vec<u8>> {
    let (tiles, kinds) = (&sheet.tiles.items, &sheet.kinds.items);
    let mut script = Vec::new();
    for (tile, index) in tiles.iter().zip(0..).filter(|it| it.0.is_front || !it.0.frames.is_empty())
    {
        script.extend([index, tile.is_front.into(), tile.frames.len() as u16]);
        script.extend(tile.frames.iter().flat_map(|frame| [frame.0.unwrap_or(index), frame.1]));
    }
    let [width, height] = sheet.cell.map(|side| side as u16);
    let mut bytes = words([width, height, sheet.has_mask().into()]);

    let mut table = TableWriter::new(8 + tiles.len() * 4 + kinds.len() * 4);
    let mut head = longs([table.properties(&sheet.named)?]);
    head.extend(words([tiles.len() as u16, kinds.len() as u16]));
    // A tile with nothing to remove is beneath itself.
    head.extend(words(
        tiles.iter().zip(0..).flat_map(|(it, own)| [it.kind, it.beneath.unwrap_or(own)]),
    ));
    for kind in kinds {
        head.extend(longs([table.properties(kind)?]));
    }
    bytes.extend(table.finish(&head));
    bytes.extend(words(script.into_iter().chain([u16::MAX; 3])));
    Ok(bytes)
}

fn words(words: impl IntoIterator<Item = u16>) -> Vec<u8> {
    words.into_iter().flat_map(u16::to_le_bytes).collect()
}

fn longs(longs: impl IntoIterator<Item = u32>) -> Vec<u8> {
    longs.into_iter().flat_map(u32::to_le_bytes).collect()
}

fn signed(number: i64) -> u32 {
    number.clamp(i32::MIN.into(), i32::MAX.into()) as u32
}

/// A head of fixed size, and after it the texts and lists that it refers to by their offsets.
struct TableWriter {
    bytes: Vec<u8>,
    offsets: HashMap<Vec<u8>, u32>,
}

impl TableWriter {
    fn new(head_bytes: usize) -> Self {
        Self { bytes: vec![0; head_bytes], offsets: HashMap::new() }
    }

    /// The table's length, and then its bytes.
    fn finish(mut self, head: &[u8]) -> Vec<u8> {
        self.bytes[..head.len()].copy_from_slice(head);
        [longs([self.bytes.len() as u32]), self.bytes].concat()
    }

    /// Stores a list of `count` items, unless an equal one is there, and gives its offset.
    fn list(&mut self, count: usize, items: &[u8]) -> Result<u32> {
        ensure!(count <= u16::MAX.into(), "it has a list of more than 65535 points or properties");
        let list = [&words([count as u16]), items].concat();
        Ok(*self.offsets.entry(list).or_insert_with_key(|list| {
            self.bytes.extend(list);
            (self.bytes.len() - list.len()) as u32
        }))
    }

    fn text(&mut self, text: &str) -> Result<u32> {
        ensure!(
            text.len() <= LONGEST_TEXT,
            "the text \"{text:.20}\" has over {LONGEST_TEXT} bytes"
        );
        self.list(text.len(), text.as_bytes())
    }

    fn properties(&mut self, properties: &Properties) -> Result<u32> {
        let mut entries = Vec::new();
        for (name, value) in properties {
            let [kind, first, second] = match value {
                Value::Number { whole, fixed } => [0, *whole as u32, *fixed as u32],
                Value::Text(text) => [1, self.text(text)?, 0],
                Value::Point([x, y]) => [2, signed(*x), signed(*y)],
            };
            entries.extend(longs([self.text(name)?, kind, first, second]));
        }
        self.list(properties.len(), &entries)
    }

    fn object(&mut self, object: &Object) -> Result<Vec<u8>> {
        let Object { id, name, class, layer, points, flips, .. } = object;
        let mut fields = vec![*id, self.text(name)?, self.text(class)?, self.text(layer)?];
        fields.extend([object.corner, object.size].concat().into_iter().map(signed));
        fields.push(self.list(points.len(), &longs(points.concat().into_iter().map(signed)))?);
        fields.push(self.properties(&object.properties)?);
        let flags = u8::from(flips[0]) | u8::from(flips[1]) << 1 | u8::from(object.is_visible) << 2;
        Ok([&longs(fields)[..], &object.rotation.to_le_bytes(), &[object.shape as u8, flags]]
            .concat())
    }
}
