//! The shapes of a level's objects, which `cargo dos` writes and the library reads.

/// How a level's object was drawn in Tiled. Every LDtk entity is a rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ObjectShape {
    /// A rectangle that fills the object's bounds.
    #[default]
    Rectangle,
    /// A point, whose bounds have no width or height.
    Point,
    /// An ellipse within the object's bounds.
    Ellipse,
    /// A rectangle with two round ends.
    Capsule,
    /// A closed line through the object's points.
    Polygon,
    /// An open line through the object's points.
    Polyline,
    /// A tile, whose class and properties the object inherits.
    Tile,
    /// A text, which is the object's property `text`.
    Text,
}

impl ObjectShape {
    /// The shape for which `as u8` gives `number`. One that is unknown counts as a rectangle.
    #[doc(hidden)]
    pub fn from_number(number: usize) -> Self {
        use ObjectShape::*;
        const ALL: &[ObjectShape] =
            &[Rectangle, Point, Ellipse, Capsule, Polygon, Polyline, Tile, Text];
        ALL.get(number).copied().unwrap_or_default()
    }
}
