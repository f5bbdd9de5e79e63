//! The pictures, and where each thing is on the sheet.

move2vid::assets! {
    pub COLORS: Palette { colors256: "exact", colors16: "ega", colors4: "cga-red" }
    pub TITLE: Surface {
        from: "art/title256.png", from16: "art/title16.png", from4: "art/title4.png", palette: COLORS
    }
    pub FIELD: Surface {
        from: "art/field256.png", from16: "art/field16.png", from4: "art/field4.png", palette: COLORS
    }
    pub SHEET: Surface {
        from: "art/sheet256.png", from16: "art/sheet16.png", from4: "art/sheet4.png", palette: COLORS
    }
}

/// Left, top, width and height. Sixteen bits are all that an 8088 handles in one go.
#[derive(Clone, Copy)]
pub struct Part(pub i16, pub i16, pub i16, pub i16);

pub const BANNER: Part = Part(0, 56, 144, 40);

/// The sprites, whose colour 0 is transparent.
pub const SPRITES: [Part; 7] = [
    Part(0, 40, 6, 6),
    Part(8, 40, 4, 6),
    Part(16, 40, 9, 9),
    Part(32, 40, 9, 9),
    Part(48, 40, 24, 6),
    Part(80, 40, 32, 6),
    Part(128, 40, 48, 6),
];
pub const EMBER: usize = 0;
pub const DROP: usize = 1;
/// It has two frames.
pub const FLAKE: usize = 2;
/// It has three sizes.
pub const BAT: usize = 4;

/// The tiles of the bricks come first, in the order of their letters.
pub const FIRST_GIFT: u8 = 8;

pub fn tile(number: u8) -> Part {
    Part(i16::from(number) * 16, 32, 16, 8)
}

/// The row of the sheet where the letters of that colour start.
#[derive(Clone, Copy)]
pub enum Ink {
    Ice = 0,
    Gold = 16,
}

/// The sheet has ASCII from the space to the underscore.
pub fn glyph(character: u8, ink: Ink) -> Part {
    let number = i16::from(character - b' ');
    Part((number & 31) * 8, ink as i16 + (number >> 5) * 8, 8, 8)
}
