//! One cell of a tile map.

/// What a cell of a [`TileMap`](crate::TileMap) holds: the index of a picture in a
/// [`TileSheet`](crate::TileSheet), and how that is flipped.
///
/// It has 16 bits. The low 13 are the index. Bit 15 flips the picture left to right, bit 14 top to
/// bottom, and bit 13 diagonally. As in Tiled, the diagonal flip comes first.
///
/// ```
/// # use move2vid::graphics::Tile;
/// let slope = Tile::new(7).flipped_x();
/// assert_eq!((slope.index(), slope.is_flipped_x(), slope.to_bits()), (7, true, 0x8007));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Tile(u16);

const FLIP_X: u16 = 1 << 15;
const FLIP_Y: u16 = 1 << 14;
const FLIP_DIAGONAL: u16 = 1 << 13;
const INDEX: u16 = FLIP_DIAGONAL - 1;

impl Tile {
    /// The tile of a cell in which nothing is drawn. All its bits are set.
    pub const EMPTY: Self = Self(u16::MAX);
    /// The greatest index of a picture, 8,190.
    pub const MAX_INDEX: u16 = INDEX - 1;

    /// Picture number `index`, not flipped. Beyond [`MAX_INDEX`](Self::MAX_INDEX) it is
    /// [`EMPTY`](Self::EMPTY).
    pub const fn new(index: u16) -> Self {
        if index > Self::MAX_INDEX { Self::EMPTY } else { Self(index) }
    }

    /// The tile that has these 16 bits.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// The tile's 16 bits, which are its number in [`TileMap::get`](crate::TileMap::get).
    pub const fn to_bits(self) -> u16 {
        self.0
    }

    /// The number of the tile's picture. That of an empty tile is beyond
    /// [`MAX_INDEX`](Self::MAX_INDEX).
    pub const fn index(self) -> u16 {
        self.0 & INDEX
    }

    /// Picture number `index`, with this tile's flips.
    #[must_use]
    pub const fn with_index(self, index: u16) -> Self {
        Self(Self::new(index).0 | self.0 & !INDEX)
    }

    /// Whether the tile has no picture.
    pub const fn is_empty(self) -> bool {
        self.index() > Self::MAX_INDEX
    }

    /// This tile with its left-to-right flip reversed.
    #[must_use]
    pub const fn flipped_x(self) -> Self {
        self.toggled(FLIP_X)
    }

    /// This tile with its top-to-bottom flip reversed.
    #[must_use]
    pub const fn flipped_y(self) -> Self {
        self.toggled(FLIP_Y)
    }

    /// This tile with its diagonal flip reversed. That flip swaps the picture's rows and columns,
    /// and with one of the others makes a quarter turn. Tiles that are not square ignore it.
    #[must_use]
    pub const fn flipped_diagonally(self) -> Self {
        self.toggled(FLIP_DIAGONAL)
    }

    /// Whether the picture is flipped left to right.
    pub const fn is_flipped_x(self) -> bool {
        self.0 & FLIP_X != 0
    }

    /// Whether the picture is flipped top to bottom.
    pub const fn is_flipped_y(self) -> bool {
        self.0 & FLIP_Y != 0
    }

    /// Whether the picture's rows and columns are swapped.
    pub const fn is_flipped_diagonally(self) -> bool {
        self.0 & FLIP_DIAGONAL != 0
    }

    const fn toggled(self, flip: u16) -> Self {
        if self.is_empty() { self } else { Self(self.0 ^ flip) }
    }
}
