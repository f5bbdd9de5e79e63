//! The custom properties of a level, an object or a tile.

use alloc::rc::Rc;
use alloc::string::String;
use core::fmt;

use bytemuck::Pod;
use move2vid_far::FarBytes;

use super::{Pack, Problem, far_bytes, words};
use crate::graphics::{Point, Rgb};

/// The most bytes that the build puts in one text.
const LONGEST_TEXT: u16 = 4096;

const NUMBER: u32 = 0;
const TEXT: u32 = 1;
const POINT: u32 = 2;

/// Texts and lists in far memory, which refer to each other by offset. A damaged offset reads as
/// zeros.
#[derive(Clone)]
pub(super) struct Table(Rc<FarBytes>);

impl Table {
    pub fn read(pack: &mut Pack) -> Result<Self, Problem> {
        let [low, high] = words(pack)?;
        let bytes = far_bytes(pack, u32::from(high) << 16 | u32::from(low))?;
        Ok(Self(Rc::new(bytes.into())))
    }

    pub fn value<T: Pod>(&self, offset: u32) -> T {
        let mut value = T::zeroed();
        self.fill(offset, bytemuck::bytes_of_mut(&mut value));
        value
    }

    /// As many of the `count` values at `offset` as fit, and then zeros.
    pub fn values<T: Pod, const N: usize>(&self, offset: u32, count: u16) -> [T; N] {
        let mut values = [T::zeroed(); N];
        self.fill(offset, bytemuck::cast_slice_mut(&mut values[..N.min(count.into())]));
        values
    }

    #[inline(never)]
    fn fill(&self, offset: u32, bytes: &mut [u8]) {
        let _ = self.0.copy_to_slice(offset, bytes);
    }

    pub fn long(&self, offset: u32) -> u32 {
        self.value(offset)
    }

    /// The items of the list at `offset`.
    pub fn list<T: Pod>(&self, offset: u32) -> impl Iterator<Item = T> {
        let mut next = offset.wrapping_add(2);
        (0..self.value::<u16>(offset)).map(move |_| {
            let item = self.value(next);
            next = next.wrapping_add(size_of::<T>() as u32);
            item
        })
    }

    #[inline(never)]
    pub fn text(&self, offset: u32) -> String {
        let mut bytes = alloc::vec![0; self.value::<u16>(offset).min(LONGEST_TEXT).into()];
        self.fill(offset.wrapping_add(2), &mut bytes);
        String::from_utf8(bytes).unwrap_or_default()
    }

    /// Whether the text at `offset` is `text`.
    #[inline(never)]
    pub fn has_text(&self, offset: u32, text: &str) -> bool {
        const PIECE: usize = 16;
        let mut next = offset.wrapping_add(2);
        usize::from(self.value::<u16>(offset)) == text.len()
            && text.as_bytes().chunks(PIECE).all(|wanted| {
                let stored = &mut [0; PIECE][..wanted.len()];
                self.fill(next, stored);
                next = next.wrapping_add(PIECE as u32);
                stored == wanted
            })
    }
}

/// The values that a level, an object or a tile was given in the editor, by name.
///
/// Each call searches far memory, so take the values that every frame needs when the level starts.
/// A name's letter case matters. A property of another type than the one asked for gives `None`.
#[derive(Clone)]
pub struct Properties {
    table: Table,
    offset: u32,
}

impl Properties {
    pub(super) fn at(table: &Table, offset: u32) -> Self {
        Self { table: table.clone(), offset }
    }

    /// Whether the property is true, or any number but 0.
    pub fn is(&self, name: &str) -> bool {
        self.find(name, NUMBER).is_some_and(|number| number != [0, 0])
    }

    /// A number, rounded to the nearest whole one. A reference to an object gives that object's
    /// ID, and a list its length.
    pub fn int(&self, name: &str) -> Option<i32> {
        self.find(name, NUMBER).map(|[whole, _]| whole)
    }

    /// A number times 65,536, as `fixed::types::I16F16::from_bits` takes it.
    pub fn fixed(&self, name: &str) -> Option<i32> {
        self.find(name, NUMBER).map(|[_, fixed]| fixed)
    }

    /// A string, a file's name or an enum's value.
    pub fn text(&self, name: &str) -> Option<String> {
        self.find(name, TEXT).map(|[offset, _]| self.table.text(offset as u32))
    }

    /// A colour, without its alpha.
    pub fn color(&self, name: &str) -> Option<Rgb> {
        self.int(name).map(i32::to_be_bytes).map(|[_, r, g, b]| Rgb::new(r, g, b))
    }

    /// An LDtk point: the top left pixel of its cell.
    pub fn point(&self, name: &str) -> Option<Point> {
        self.find(name, POINT).map(|[x, y]| Point::new(x, y))
    }

    /// The names of all the properties, in the order of their bytes.
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.table.list::<[u32; 4]>(self.offset).map(|[name, ..]| self.table.text(name))
    }

    #[inline(never)]
    fn find(&self, name: &str, kind: u32) -> Option<[i32; 2]> {
        let mut entries = self.table.list::<[u32; 4]>(self.offset);
        let found = entries.find(|entry| entry[1] == kind && self.table.has_text(entry[0], name));
        found.map(|[.., first, second]| [first as i32, second as i32])
    }
}

/// Shows the properties' names.
impl fmt::Debug for Properties {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_set().entries(self.names()).finish()
    }
}
