//! The smallest examples: their sizes, and circle on other cards than the usual.

use std::fs;

use dosbox::{Key, Script};
use image::{Rgb, RgbImage};
use mock_vbe::Quirks;
use object::{Object, ObjectSymbol};

use super::gallery::{Gallery, machine};
use super::mode::Mode;
use crate::support::program;

#[test]
fn the_smallest_example_is_under_36_300_bytes() {
    let bytes = fs::metadata(&program("smallest").exe).unwrap().len();
    assert!(bytes < 36_300, "it has {bytes} bytes");
}

#[test]
fn a_256_colour_program_links_nothing_of_the_16_colour_routes() {
    let elf = fs::read(&program("circle").elf).unwrap();
    let elf = object::File::parse(&*elf).unwrap();
    // Mangled names have each part after its length.
    let links = |part: &str| elf.symbols().any(|symbol| symbol.name().unwrap().contains(part));
    assert!(links("6routes7tweaked") && links("7palette3dac"));
    for part in ["7palette5small", "6routes3cga", "6routes6junior", "6routes6planar", "interleaved"]
    {
        assert!(!links(part), "circle links {part}");
    }
}

#[test]
fn circle_shows_its_disc_by_whichever_route_the_card_has() {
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
