//! The mode that the user had, with its font, text and cursor.

use super::palette::dac;
use super::{Adapter, VideoError, adapter, bios, vbe};
use crate::graphics::loops;
use crate::sys::real::{bios_byte, bios_word};
use crate::sys::{FarBox, FarPtr, Global, at_exit, mode_notice};

const COLUMNS: u8 = 0x4A;
const PAGE_START: u8 = 0x4E;
const MODE_CONTROL: u8 = 0x65;
const BLINK: u8 = 0x20;
pub const LAST_ROW: u8 = 0x84;
pub const FONT_HEIGHT: u8 = 0x85;
const MODE_SET_CONTROL: u8 = 0x89;
const MONOCHROME_TEXT: u8 = 7;
/// The size of the window on text memory.
const TEXT_BYTES: u16 = 0x8000;
// With BL=30h, these calls choose the scan lines of a VGA's next text mode.
pub const LINES_200: u16 = 0x1200;
pub const LINES_350: u16 = 0x1201;
pub const LINES_400: u16 = 0x1202;

#[derive(Clone, Copy)]
struct Saved {
    number: u8,
    vesa_number: Option<u16>,
    rows: u16,
    /// `None` on cards with one font, whose BIOS has other uses for the fields that tell.
    font_height: Option<u8>,
    blinks: bool,
    page: u8,
    cursor_shape: u16,
    cursor_place: u16,
    text: Option<(FarPtr, u16)>,
    /// Whether the mode has been changed since.
    left: bool,
}

static SAVED: Global<Option<Saved>> = Global::new(None);

/// The right to change the mode. Dropping it changes the mode back.
pub struct UserMode {
    _text: Option<FarBox>,
}

impl UserMode {
    pub fn save() -> Result<Self, VideoError> {
        if SAVED.get().is_some() {
            return Err(VideoError::AlreadyOpen);
        }
        let state = bios::call(0x0F00, 0, 0, 0);
        let (number, page) = (state.ax as u8 & 0x7F, (state.bx >> 8) as u8);
        let cursor = bios::call(0x0300, u16::from(page) << 8, 0, 0);
        let has_fonts = matches!(adapter(), Adapter::Ega | Adapter::Mcga | Adapter::Vga);
        let rows = if has_fonts { u16::from(bios_byte(LAST_ROW)) + 1 } else { 25 };
        let bytes = u16::from(bios_byte(COLUMNS)).saturating_mul(rows * 2);
        // Some BIOSes go on reporting the last VESA mode after an ordinary one has been set.
        let is_ordinary =
            number <= MONOCHROME_TEXT && bytes <= 80 * 50 * 2 && bios_byte(COLUMNS) <= 80;
        let fits = bios_word(PAGE_START).saturating_add(bytes) <= TEXT_BYTES;
        // Without the memory for it, the user gets an empty screen back.
        let text = (is_text(number) && fits).then(|| FarBox::zeroed(bytes.into())).flatten();
        if let Some(text) = &text {
            // SAFETY: the page lies within text memory, and the box is as long.
            unsafe { loops::copy(text.start(), text_page(number), bytes.into()) };
        }
        SAVED.set(Some(Saved {
            number,
            vesa_number: vbe::current_mode().filter(|number| *number >= 0x100 && !is_ordinary),
            rows,
            font_height: has_fonts.then(|| bios_byte(FONT_HEIGHT)),
            blinks: bios_byte(MODE_CONTROL) & BLINK != 0,
            page,
            cursor_shape: cursor.cx,
            cursor_place: cursor.dx,
            text: text.as_ref().map(|text| (text.start(), bytes)),
            left: false,
        }));
        at_exit(restore);
        Ok(Self { _text: text })
    }

    /// Call this before each mode set.
    pub fn leave(&self) {
        dac::narrow();
        SAVED.set(SAVED.get().map(|saved| Saved { left: true, ..saved }));
    }
}

impl Drop for UserMode {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    let Some(saved) = SAVED.replace(None).filter(|saved| saved.left) else { return };
    mode_notice::set_size(None);
    dac::narrow();
    mode_notice::while_setting_mode(|| {
        if !saved.vesa_number.is_some_and(vbe::set_mode) {
            set_bios_mode(&saved);
        }
    });
    let Some((text, bytes)) = saved.text else { return };
    // The font's height decides between 25, 28, 43 and 50 rows.
    if let Some(height) = saved.font_height.filter(|height| *height != bios_byte(FONT_HEIGHT)) {
        let load_font = match height {
            ..=8 => 0x1112,
            9..=14 => 0x1111,
            _ => 0x1114,
        };
        bios::call(load_font, 0, 0, 0);
    }
    bios::call(0x1003, saved.blinks.into(), 0, 0);
    bios::call(0x0500 | u16::from(saved.page), 0, 0, 0);
    let bytes = bytes.min(TEXT_BYTES.saturating_sub(bios_word(PAGE_START)));
    // SAFETY: the copy stays within text memory. Its source belongs to the `UserMode`, which
    // empties `SAVED` before it lets go.
    unsafe { loops::copy(text_page(saved.number), text, bytes.into()) };
    bios::call(0x0100, 0, saved.cursor_shape, 0);
    bios::call(0x0200, u16::from(saved.page) << 8, 0, saved.cursor_place);
}

/// A VGA's text modes get the scan lines that were last asked for. Tools that set 43 rows ask for
/// 350 and then for 400 again, so the user's screen may have others.
fn set_bios_mode(saved: &Saved) {
    let asked = asked_lines();
    let had = match saved.rows.saturating_mul(saved.font_height.unwrap_or(8).into()) {
        // Some BIOSes would apply the request to modes of their own.
        _ if saved.number > MONOCHROME_TEXT => asked,
        ..=200 => LINES_200,
        201..=350 => LINES_350,
        _ => LINES_400,
    };
    bios::call(had, 0x30, 0, 0);
    bios::set_mode(saved.number);
    bios::call(asked, 0x30, 0, 0);
}

/// The call that asks for the scan lines which a VGA's next text mode is to get.
#[inline]
pub fn asked_lines() -> u16 {
    match bios_byte(MODE_SET_CONTROL) {
        flags if flags & 0x10 != 0 => LINES_400,
        0x80.. => LINES_200,
        _ => LINES_350,
    }
}

/// Numbers above 13h are the card's own, and hardly any prompt runs in a graphics one.
fn is_text(number: u8) -> bool {
    matches!(number, 0..=3 | MONOCHROME_TEXT | 0x14..)
}

fn text_page(number: u8) -> FarPtr {
    let segment = if number == MONOCHROME_TEXT { 0xB000 } else { 0xB800 };
    FarPtr::from_real(segment, bios_word(PAGE_START))
}
