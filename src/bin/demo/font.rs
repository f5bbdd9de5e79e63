//! A small font of capitals, drawn with rectangles.

use move2vid::prelude::*;

pub const HEIGHT: i32 = 6;
/// From one character to the next.
pub const ADVANCE: i32 = 6;

const CHARACTERS: &[u8; 40] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789*/<>";
const GLYPHS_ACROSS: usize = 14;
const ART: [&str; 18] = [
    "####. ####. .#### ####. ##### ##### .#### #...# .###. ..### #...# #.... ##.#. ####.",
    "#...# #...# #.... #...# #.... #.... #.... #...# ..#.. ....# #..#. #.... #.#.# #...#",
    "#...# ####. #.... #...# ####. #.... #..## #...# ..#.. ....# ###.. #.... #.#.# #...#",
    "##### #...# #.... #...# #.... ####. #...# ##### ..#.. ....# #..#. #.... #.#.# #...#",
    "#...# #...# #.... #...# #.... #.... #...# #...# ..#.. #...# #...# #.... #.#.# #...#",
    "#...# ##### .#### ####. ##### #.... .#### #...# .###. .###. #...# ##### #.#.# #...#",
    ".###. ####. .###. ####. .#### ##### #...# #...# #.#.# #...# #...# ##### .###. .##..",
    "#...# #...# #...# #...# #.... ..#.. #...# #...# #.#.# .#.#. #...# ...#. #...# ..#..",
    "#...# #...# #...# #...# .###. ..#.. #...# #...# #.#.# ..#.. #...# ..#.. #..## ..#..",
    "#...# ####. #...# ####. ....# ..#.. #...# #...# #.#.# .#.#. .###. .#... ##..# ..#..",
    "#...# #.... #..#. #...# ....# ..#.. #...# .#.#. #.#.# #...# ..#.. #.... #...# ..#..",
    ".###. #.... .##.# #...# ####. ..#.. .#### ..#.. .#.## #...# ..#.. ##### .###. .###.",
    "####. ####. #..#. ##### .###. ##### .###. .###. ..... ....# ..... .....",
    "....# ....# #..#. #.... #.... ....# #...# #...# ..... ...#. ..#.. ..#..",
    ".###. .###. #..#. ####. ####. ...#. .###. #...# .#.#. ..#.. .#... ...#.",
    "#.... ....# ##### ....# #...# ..#.. #...# .#### ..#.. ..#.. ##### #####",
    "#.... ....# ...#. ....# #...# ..#.. #...# ....# .#.#. .#... .#... ...#.",
    "##### ####. ...#. ####. .###. ..#.. .###. .###. ..... #.... ..#.. ..#..",
];

/// A byte for each row, with the leftmost dot in bit 0. Only this reaches the EXE.
static GLYPHS: [[u8; HEIGHT as usize]; CHARACTERS.len()] = {
    let mut glyphs = [[0; HEIGHT as usize]; CHARACTERS.len()];
    let mut dot = 0;
    while dot < CHARACTERS.len() * 30 {
        let (glyph, row, column) = (dot / 30, dot / 5 % 6, dot % 5);
        let line = ART[glyph / GLYPHS_ACROSS * 6 + row].as_bytes();
        glyphs[glyph][row] |= ((line[glyph % GLYPHS_ACROSS * 6 + column] == b'#') as u8) << column;
        dot += 1;
    }
    glyphs
};

/// Draws `text` with dots of `dot` pixels. `*` is a times sign, and `<` and `>` are arrows.
pub fn draw(canvas: &mut Canvas, mut at: Point, dot: Point, text: &str, color: Color) {
    for character in text.bytes() {
        let index = CHARACTERS.iter().position(|known| *known == character.to_ascii_uppercase());
        for (row, bits) in (0..).zip(index.map_or([0; HEIGHT as usize], |index| GLYPHS[index])) {
            for column in (0..5).filter(|column| bits >> column & 1 != 0) {
                let (x, y) = (at.x + column * dot.x, at.y + row * dot.y);
                canvas.fill_rect(Rect::new(x, y, dot.x, dot.y), color);
            }
        }
        at.x += ADVANCE * dot.x;
    }
}
