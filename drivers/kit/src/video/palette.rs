//! The palette that a driver starts with.

/// The quarters of red, green and blue in each of 15 hues.
const HUES: [[u8; 3]; 15] = [
    [4, 0, 0],
    [4, 2, 0],
    [4, 4, 0],
    [2, 4, 0],
    [0, 4, 0],
    [0, 4, 2],
    [0, 4, 4],
    [0, 2, 4],
    [0, 0, 4],
    [2, 0, 4],
    [4, 0, 4],
    [4, 0, 2],
    [4, 3, 2],
    [3, 3, 4],
    [4, 4, 4],
];

/// The CGA's 16 colours, and then 16 shades of each hue, from dark to bright.
pub fn default_color(index: u8, colors: u16) -> [u8; 3] {
    let Some(hue) = HUES.get(usize::from(index >> 4).wrapping_sub(1)) else {
        // With fewer than 16, the last ones are bright cyan, magenta and white.
        let code = if colors >= 16 || index == 0 { index } else { 17 - 2 * (colors as u8 - index) };
        let level = |bit: u8| u8::from(code & bit != 0) * 42 + (code >> 3) * 21;
        return [level(4), if code == 6 { 21 } else { level(2) }, level(1)];
    };
    let level = |quarters: u8| ((index & 15) * 4 + 3) * quarters / 4;
    [level(hue[0]), level(hue[1]), level(hue[2])]
}

/// The grey that is as bright.
pub fn grey([red, green, blue]: [u8; 3]) -> [u8; 3] {
    [((u16::from(red) * 5 + u16::from(green) * 9 + u16::from(blue) * 2) / 16) as u8; 3]
}
