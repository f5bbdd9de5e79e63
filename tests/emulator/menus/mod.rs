//! Text modes, 160x100, the event queue and the menu example, on both CPUs.

mod events;
mod form;
mod text_modes;

use std::sync::LazyLock;

use dosbox::{Machine, assemble};
use image::Rgb;

use crate::support::{folder, machine, machine_8086};

/// The 386 build of `program` on `adapter`, or the 8086 build at a speed that suits the card.
fn machine_with(test: &str, is_386: bool, adapter: &str, program: &str) -> Machine {
    let test = format!("menus-{test}-{adapter}-{is_386}");
    let is_old = matches!(adapter, "cga" | "pcjr");
    match is_386 {
        true => machine(&test, &[program]).adapter(adapter).cycles(5000),
        false => machine_8086(&test, adapter, &[program]).cycles(if is_old { 315 } else { 2000 }),
    }
}

/// The rows of a glyph of 8, 14 or 16 lines, as the emulator's VGA BIOS hands them out.
fn rom_glyph(height: usize, code: u8) -> &'static [u8] {
    static FONTS: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let dump = assemble(include_str!("../drawing/fonts.asm")).unwrap();
        let machine = Machine::new(folder("menus-fonts")).file("FONTS.COM", dump);
        machine.command("FONTS").run().unwrap().file("FONTS.BIN").unwrap()
    });
    let table = 256 * [0, 8, 8 + 14][[8, 14, 16].binary_search(&height).unwrap()];
    &FONTS[table + usize::from(code) * height..][..height]
}

/// One of the PC's 16 colours.
fn color(number: u8) -> Rgb<u8> {
    let level = |bit: u8| (number >> bit & 1) * 170 + (number >> 3) * 85;
    Rgb([level(2), if number == 6 { 85 } else { level(1) }, level(0)])
}
