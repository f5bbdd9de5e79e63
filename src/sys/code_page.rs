//! Code page 437, the PC's character set. Names and arguments survive the trip to Rust strings
//! and back under any code page.

/// The characters of bytes 128 to 255.
const UPPER_HALF: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
                          └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{A0}";

/// The character that `byte` stands for.
///
/// ```
/// assert_eq!(move2vid::sys::code_page::decode(0x81), 'ü');
/// ```
pub fn decode(byte: u8) -> char {
    let upper = byte.checked_sub(128).and_then(|index| UPPER_HALF.chars().nth(index.into()));
    upper.unwrap_or(byte.into())
}

/// The byte for `character`, if the code page has it.
///
/// ```
/// # use move2vid::sys::code_page::{decode, encode};
/// assert!((0..=255).all(|byte| encode(decode(byte)) == Some(byte)));
/// assert_eq!(encode('€'), None);
/// ```
pub fn encode(character: char) -> Option<u8> {
    if character.is_ascii() {
        return Some(character as u8);
    }
    UPPER_HALF.chars().position(|found| found == character).map(|index| 128 + index as u8)
}
