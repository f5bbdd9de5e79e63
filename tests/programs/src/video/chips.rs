//! Palettes that the chips of the modes with up to 16 colours can show exactly.

use move2vid::graphics::Rgb;

/// A chip's palettes, one for each step.
pub struct Tour {
    /// What VIDTEST calls it.
    pub name: &'static str,
    /// How many palettes it has.
    pub steps: u8,
    /// The colour of an entry, from the step and the index.
    pub color: fn(u8, u8) -> Rgb,
}

/// Every chip's.
pub static TOURS: [Tour; 5] = [
    Tour { name: "ink", steps: 3, color: |step, index| rgbi(index % 2 * (step * 4 + 6)) },
    Tour { name: "sets", steps: 6, color: cga_set },
    Tour { name: "rgbi", steps: 3, color: |step, index| rgbi((index * 7 + step * 5 + 3) % 16) },
    Tour {
        name: "ega",
        steps: 4,
        color: |step, index| of_64((step * 16 + index).wrapping_mul(27)),
    },
    Tour { name: "dac", steps: 3, color: |step, index| super::palette_entry(step, index * 15) },
];

/// One of the CGA's 16 colours.
pub fn rgbi(code: u8) -> Rgb {
    let level = |bit: u8| (code >> bit & 1) * 0xAA + (code >> 3) * 0x55;
    if code == 6 { Rgb::new(0xAA, 0x55, 0) } else { Rgb::new(level(2), level(1), level(0)) }
}

fn cga_set(step: u8, index: u8) -> Rgb {
    const SETS: [[u8; 4]; 6] = [
        [1, 2, 4, 6],
        [8, 10, 12, 14],
        [6, 3, 5, 7],
        [0, 11, 13, 15],
        [15, 3, 4, 7],
        [9, 11, 12, 15],
    ];
    rgbi(SETS[usize::from(step)][usize::from(index % 4)])
}

fn of_64(number: u8) -> Rgb {
    let level = |shift: u8| (number >> shift & 3) * 0x55;
    Rgb::new(level(4), level(2), level(0))
}
