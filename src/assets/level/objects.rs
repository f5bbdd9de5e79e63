//! The objects of a level.

use alloc::string::String;
use core::fmt;

use super::properties::{Properties, Table};
use crate::graphics::{ObjectShape, Point, Rect};

/// Where the table has the number of objects, and the first of them.
const COUNT: u32 = 4;
const FIRST: u32 = 8;

/// An object as the table has it.
type Fields = [u32; 11];

/// The objects of a level, in far memory.
#[derive(Clone)]
pub struct Objects(pub(super) Table);

impl Objects {
    /// The number of objects.
    pub fn len(&self) -> u32 {
        self.0.long(COUNT)
    }

    /// Whether there are no objects.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Each object, from the back layer to the front one, and within a layer as the file has them.
    pub fn iter(&self) -> impl Iterator<Item = Object> {
        (0..self.len()).map(|index| self.object(index))
    }

    /// The first object that has this name or this class.
    pub fn find(&self, name: &str) -> Option<Object> {
        self.iter().find(|object| self.0.has_text(object.name, name) || object.is(name))
    }

    /// The object with that ID, which is what a property that refers to an object holds.
    pub fn with_id(&self, id: i32) -> Option<Object> {
        self.iter().find(|object| object.id == id)
    }

    #[inline(never)]
    fn object(&self, index: u32) -> Object {
        let offset = index.wrapping_mul(size_of::<Fields>() as u32).wrapping_add(FIRST);
        let fields: Fields = self.0.value(offset);
        let [id, name, class, layer, x, y, width, height, points, properties, rest] = fields;
        let [.., shape, flags] = rest.to_le_bytes();
        Object {
            id: id as i32,
            bounds: Rect::new(x as i32, y as i32, width as i32, height as i32),
            shape: ObjectShape::from_number(shape.into()),
            rotation: rest as u16,
            is_flipped_x: flags & 1 != 0,
            is_flipped_y: flags & 2 != 0,
            is_visible: flags & 4 != 0,
            properties: Properties::at(&self.0, properties),
            table: self.0.clone(),
            name,
            class,
            layer,
            points,
        }
    }
}

impl fmt::Debug for Objects {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Objects").field("len", &self.len()).finish_non_exhaustive()
    }
}

/// An object of Tiled or an entity of LDtk. The library does not draw it: it tells your program
/// where to put a sprite, a door or a trigger.
#[derive(Clone)]
pub struct Object {
    /// Its ID in Tiled. LDtk's entities are numbered from 1 in each level.
    pub id: i32,
    /// The rectangle that it covers before it is rotated, in the level's pixels.
    pub bounds: Rect,
    /// The tool that it was drawn with.
    pub shape: ObjectShape,
    /// Its rotation in degrees clockwise, from 0 to 359.
    pub rotation: u16,
    /// Whether it is a tile that is flipped left to right.
    pub is_flipped_x: bool,
    /// Whether it is a tile that is flipped top to bottom.
    pub is_flipped_y: bool,
    /// Whether the editor shows both it and its layer.
    pub is_visible: bool,
    /// Its properties, with those of its template and its tile.
    pub properties: Properties,
    table: Table,
    name: u32,
    class: u32,
    layer: u32,
    points: u32,
}

impl Object {
    /// Its name in Tiled, which may be empty.
    pub fn name(&self) -> String {
        self.table.text(self.name)
    }

    /// Its class in Tiled, or the kind of entity that it is in LDtk.
    pub fn class(&self) -> String {
        self.table.text(self.class)
    }

    /// Whether it has that [class](Self::class). This needs no memory.
    pub fn is(&self, class: &str) -> bool {
        self.table.has_text(self.class, class)
    }

    /// The name of its layer.
    pub fn layer(&self) -> String {
        self.table.text(self.layer)
    }

    /// The corners of a polygon or a polyline before it is rotated, in the level's pixels. Other
    /// shapes have none.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.table.list(self.points).map(|[x, y]: [i32; 2]| Point::new(x, y))
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut out = out.debug_struct("Object");
        out.field("id", &self.id).field("name", &self.name()).field("class", &self.class());
        out.field("bounds", &self.bounds).finish_non_exhaustive()
    }
}
