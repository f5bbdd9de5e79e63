//! The smallest example: its size and its picture.

use std::fs;

use dosbox::{Key, Script};
use image::{Rgb, RgbImage};
use mock_vbe::Quirks;

use super::gallery::{Gallery, machine};
use super::mode::Mode;
use crate::support::program;

/// That bounds the smallest example too, whichever it is.
#[test]
fn circle_is_under_40_000_bytes() {
    let bytes = fs::metadata(&program("circle").exe).unwrap().len();
    assert!(bytes < 40_000, "CIRCLE.EXE has {bytes} bytes");
}

#[test]
fn circle_shows_a_yellow_disc() {
    let expected = RgbImage::from_fn(320, 240, |x, y| {
        let distance = (f64::from(x) - 160.0).hypot(f64::from(y) - 120.0);
        Rgb(if distance < 40.5 { [255, 255, 85] } else { [0; 3] })
    });
    let junk = Quirks { junk_in_memory: true, ..Quirks::default() };
    for machine in [
        machine("circle-vgaonly").adapter("vgaonly"),
        machine("circle-nolfb").adapter("vesa_nolfb"),
        junk.install(machine("circle-junk")).unwrap(),
    ] {
        let mut gallery = Gallery::on(machine.copy(&program("circle").exe));
        let script = Script::new().wait_for_mode().wait_ms(300).screenshot().press(Key::Esc);
        gallery.visit("CIRCLE", script, Mode::new(320, 240, 8), vec![expected.clone()]);
        gallery.check();
    }
}
