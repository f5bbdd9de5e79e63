//! The container format of LLVM's bitcode: nested blocks of records, which are lists of numbers.

use std::collections::HashMap;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};

pub const MAGIC: &[u8] = b"BC\xC0\xDE";

const END_BLOCK: u64 = 0;
const ENTER_BLOCK: u64 = 1;
const DEFINE_ABBREVIATION: u64 = 2;
const PLAIN_RECORD: u64 = 3;
const FIRST_ABBREVIATION: u64 = 4;
/// The bits in an abbreviation's number outside every block.
const TOP_WIDTH: u32 = 2;

/// The block that defines abbreviations for others, and its record that says for which.
const BLOCK_INFO: u64 = 0;
const SET_BLOCK: u64 = 1;

const FIXED: u64 = 1;
const VARIABLE: u64 = 2;
const ARRAY: u64 = 3;
const CHARACTER: u64 = 4;
const BLOB: u64 = 5;
const CHARACTERS: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

pub enum Item {
    Record(Record),
    Block(u64, Vec<Item>),
}

pub struct Record {
    pub code: u64,
    pub fields: Vec<u64>,
    pub blob: Option<Vec<u8>>,
}

impl Record {
    pub fn new(code: u64, fields: &[u64]) -> Self {
        Self { code, fields: fields.into(), blob: None }
    }
}

/// The records that are directly among `items`.
pub fn records(items: &mut [Item]) -> impl Iterator<Item = &mut Record> {
    items.iter_mut().filter_map(|item| if let Item::Record(it) = item { Some(it) } else { None })
}

/// The contents of the blocks of one kind that are directly among `items`.
pub fn blocks(items: &mut [Item], kind: u64) -> impl Iterator<Item = &mut Vec<Item>> {
    items.iter_mut().filter_map(move |item| match item {
        Item::Block(own, items) if *own == kind => Some(items),
        _ => None,
    })
}

/// The blocks of a file. Nothing is left of its abbreviations.
pub fn read(file: &[u8]) -> Result<Vec<Item>> {
    let mut reader = Reader { file, at: MAGIC.len() * 8, shared: HashMap::new() };
    let mut items = Vec::new();
    while reader.at / 8 + 8 < file.len() && reader.fixed(TOP_WIDTH)? == ENTER_BLOCK {
        items.extend(reader.block()?);
    }
    Ok(items)
}

#[derive(Clone, Copy)]
enum Encoding {
    Literal(u64),
    Fixed(u32),
    Variable(u32),
    Character,
    /// An array whose elements have the encoding that follows.
    Array,
    Blob,
}

type Abbreviation = Rc<[Encoding]>;

struct Reader<'a> {
    file: &'a [u8],
    /// The position in the file, in bits.
    at: usize,
    /// The abbreviations that each kind of block starts with.
    shared: HashMap<u64, Vec<Abbreviation>>,
}

impl Reader<'_> {
    /// Reads a number of `width` bits, at most 32.
    fn fixed(&mut self, width: u32) -> Result<u64> {
        let (start, end) = (self.at, self.at + width as usize);
        let bytes = self.file.get(start / 8..end.div_ceil(8)).context("it is cut off")?;
        self.at = end;
        let bits = bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte));
        Ok(bits >> (start % 8) & ((1 << width) - 1))
    }

    /// Reads a number in pieces of `width` bits, whose top bit says that another follows.
    fn variable(&mut self, width: u32) -> Result<u64> {
        let (more, mut number) = (1 << (width - 1), 0);
        for shift in (0..u64::BITS).step_by(width as usize - 1) {
            let piece = self.fixed(width)?;
            number |= (piece & !more) << shift;
            if piece & more == 0 {
                return Ok(number);
            }
        }
        bail!("a number is too long")
    }

    fn align(&mut self) {
        self.at = self.at.next_multiple_of(32);
    }

    fn block(&mut self) -> Result<Option<Item>> {
        let (kind, width) = (self.variable(8)?, self.variable(4)? as u32);
        self.align();
        let _length = self.fixed(32)?;
        let mut abbreviations = self.shared.get(&kind).cloned().unwrap_or_default();
        let (mut items, mut described) = (Vec::new(), 0);
        loop {
            let record = match self.fixed(width)? {
                END_BLOCK => break,
                ENTER_BLOCK => {
                    items.extend(self.block()?);
                    continue;
                }
                DEFINE_ABBREVIATION => {
                    let abbreviation = self.abbreviation()?;
                    match kind {
                        BLOCK_INFO => self.shared.entry(described).or_default().push(abbreviation),
                        _ => abbreviations.push(abbreviation),
                    }
                    continue;
                }
                PLAIN_RECORD => {
                    let (code, count) = (self.variable(6)?, self.variable(6)?);
                    let fields = (0..count).map(|_| self.variable(6)).collect::<Result<_>>()?;
                    Record { code, fields, blob: None }
                }
                id => {
                    let found = abbreviations.get((id - FIRST_ABBREVIATION) as usize);
                    self.record(found.context("an abbreviation is not defined")?)?
                }
            };
            if let (BLOCK_INFO, SET_BLOCK, &[block]) = (kind, record.code, &record.fields[..]) {
                described = block;
            }
            items.push(Item::Record(record));
        }
        self.align();
        Ok((kind != BLOCK_INFO).then_some(Item::Block(kind, items)))
    }

    fn abbreviation(&mut self) -> Result<Abbreviation> {
        (0..self.variable(5)?).map(|_| self.encoding()).collect()
    }

    fn encoding(&mut self) -> Result<Encoding> {
        if self.fixed(1)? == 1 {
            return self.variable(8).map(Encoding::Literal);
        }
        Ok(match self.fixed(3)? {
            kind @ (FIXED | VARIABLE) => match (kind, self.variable(5)?) {
                (_, 0) => Encoding::Literal(0),
                (FIXED, width @ ..=32) => Encoding::Fixed(width as u32),
                (_, width @ 2..=32) => Encoding::Variable(width as u32),
                (_, width) => bail!("a field is {width} bits wide"),
            },
            ARRAY => Encoding::Array,
            CHARACTER => Encoding::Character,
            BLOB => Encoding::Blob,
            other => bail!("encoding {other} is unknown"),
        })
    }

    fn record(&mut self, encodings: &[Encoding]) -> Result<Record> {
        let (mut fields, mut blob, mut encodings) = (Vec::new(), None, encodings.iter());
        while let Some(&encoding) = encodings.next() {
            match encoding {
                Encoding::Array => {
                    let &element = encodings.next().context("an array has no element")?;
                    for _ in 0..self.variable(6)? {
                        fields.push(self.number(element)?);
                    }
                }
                Encoding::Blob => {
                    let length = self.variable(6)? as usize;
                    self.align();
                    let bytes = self.file.get(self.at / 8..).and_then(|rest| rest.get(..length));
                    blob = Some(bytes.context("it is cut off")?.to_vec());
                    self.at += length * 8;
                    self.align();
                }
                _ => fields.push(self.number(encoding)?),
            }
        }
        ensure!(!fields.is_empty(), "a record has no code");
        Ok(Record { code: fields.remove(0), fields, blob })
    }

    fn number(&mut self, encoding: Encoding) -> Result<u64> {
        match encoding {
            Encoding::Literal(number) => Ok(number),
            Encoding::Fixed(width) => self.fixed(width),
            Encoding::Variable(width) => self.variable(width),
            Encoding::Character => Ok(CHARACTERS[self.fixed(6)? as usize].into()),
            Encoding::Array | Encoding::Blob => bail!("an array holds no numbers"),
        }
    }
}

/// A file with these blocks. It has an abbreviation only for each blob, which needs one.
pub fn write(items: &[Item]) -> Vec<u8> {
    let mut writer = BitWriter { file: MAGIC.into(), pending: 0, pending_bits: 0 };
    writer.items(items, TOP_WIDTH);
    writer.file
}

struct BitWriter {
    file: Vec<u8>,
    pending: u64,
    pending_bits: u32,
}

impl BitWriter {
    /// The bits in an abbreviation's number, which leave room for a dozen blobs in a block.
    const WIDTH: u32 = 4;

    fn fixed(&mut self, width: u32, number: u64) {
        self.pending |= number << self.pending_bits;
        self.pending_bits += width;
        if self.pending_bits >= 32 {
            self.file.extend((self.pending as u32).to_le_bytes());
            (self.pending, self.pending_bits) = (self.pending >> 32, self.pending_bits - 32);
        }
    }

    fn variable(&mut self, width: u32, mut number: u64) {
        let more = 1 << (width - 1);
        while number >= more {
            self.fixed(width, number & (more - 1) | more);
            number >>= width - 1;
        }
        self.fixed(width, number);
    }

    fn align(&mut self) {
        self.fixed((32 - self.pending_bits) % 32, 0);
    }

    fn items(&mut self, items: &[Item], width: u32) {
        let mut abbreviation = FIRST_ABBREVIATION;
        for item in items {
            match item {
                Item::Block(kind, items) => {
                    self.fixed(width, ENTER_BLOCK);
                    self.block(*kind, items);
                }
                Item::Record(Record { code, fields, blob: None }) => {
                    self.fixed(width, PLAIN_RECORD);
                    let numbers = [*code, fields.len() as u64].into_iter();
                    numbers.chain(fields.iter().copied()).for_each(|it| self.variable(6, it));
                }
                Item::Record(Record { code, fields, blob: Some(blob) }) => {
                    self.fixed(width, DEFINE_ABBREVIATION);
                    self.blob_abbreviation(&[&[*code], &fields[..]].concat());
                    self.fixed(width, abbreviation);
                    abbreviation += 1;
                    self.variable(6, blob.len() as u64);
                    self.align();
                    self.file.extend(blob);
                    self.file.resize(self.file.len().next_multiple_of(4), 0);
                }
            }
        }
    }

    fn block(&mut self, kind: u64, items: &[Item]) {
        self.variable(8, kind);
        self.variable(4, Self::WIDTH.into());
        self.align();
        self.fixed(32, 0);
        let start = self.file.len();
        self.items(items, Self::WIDTH);
        self.fixed(Self::WIDTH, END_BLOCK);
        self.align();
        let words = (self.file.len() - start) as u32 / 4;
        self.file[start - 4..start].copy_from_slice(&words.to_le_bytes());
    }

    fn blob_abbreviation(&mut self, literals: &[u64]) {
        self.variable(5, literals.len() as u64 + 1);
        for &literal in literals {
            self.fixed(1, 1);
            self.variable(8, literal);
        }
        self.fixed(1, 0);
        self.fixed(3, BLOB);
    }
}
