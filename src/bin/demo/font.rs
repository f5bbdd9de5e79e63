//! A small font of capitals, drawn with rectangles.

use move2vid::prelude::*;

use crate::pen;

pub const HEIGHT: i16 = 6;
/// From one character to the next.
pub const ADVANCE: i16 = 6;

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

/// Draws a character with dots of `dot` pixels. `*` is a times sign, and `<` and `>` are arrows.
pub fn draw(canvas: &mut Canvas, character: u8, [x, mut y]: [i16; 2], dot: [i16; 2], color: Color) {
    let index = CHARACTERS.iter().position(|known| *known == character.to_ascii_uppercase());
    let Some(mut rows) = index.map(|index| GLYPHS[index]) else { return };
    // Each rectangle takes a whole stroke, because a call costs far more than a pixel.
    for row in 0..rows.len() {
        while rows[row] != 0 {
            let (mut column, mut stroke) = (0, 1);
            while rows[row] & stroke == 0 {
                (column, stroke) = (column + 1, stroke << 1);
            }
            let (mut width, mut height) = (1, 0);
            while rows[row] & stroke << 1 == stroke << 1 {
                (width, stroke) = (width + 1, stroke | stroke << 1);
            }
            for bits in rows[row..].iter_mut().take_while(|bits| **bits & stroke == stroke) {
                (*bits, height) = (*bits & !stroke, height + 1);
            }
            pen::fill(canvas, [x + column * dot[0], y, width * dot[0], height * dot[1]], color);
        }
        y += dot[1];
    }
}
