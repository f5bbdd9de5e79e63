//! Pictures whose colours are not ready for the mode.

use dosbox::{Key, Script};
use image::{Rgb, RgbImage};
use test_pictures::{Bmp, Indexed, ega_colors};

use super::{add_pcx, machine, with_256_kb};
use crate::programs::gallery::Gallery;
use crate::programs::mode::Mode;

#[test]
fn cga_colors_are_found_in_any_order_and_at_any_depth() {
    let mut gallery = Gallery::on(machine("orders", "cga"));
    let (four, two) = (Mode::new(320, 200, 2), Mode::new(640, 200, 1));
    for (mode, bits, numbers) in [
        (four, 2, &[15, 13, 11, 0][..]),
        (four, 4, &[6, 0, 2, 4]),
        (four, 8, &[7, 4, 0, 3]),
        (four, 24, &[11, 12, 15, 0]),
        (four, 4, &[7, 5, 3]),
        (four, 1, &[14, 12]),
        (two, 1, &[15, 0]),
        (two, 8, &[9, 0]),
    ] {
        let picture = add_pcx(&mut gallery, (75, 31), bits, &ega_colors(numbers.iter().copied()));
        gallery.show(&picture, &format!("/MODE:{mode}"), mode);
    }
    gallery.check();
}

/// Each 4 × 4 block of the screen should average to the picture's colour there.
#[test]
fn many_colors_are_dithered_even_in_256_kb() {
    let (width, height) = (256, 16);
    let indices = (0..width * height).map(|at| at as u8).collect();
    let greys = Indexed { width, height, indices, palette: (0..=255).map(|n| [n; 3]).collect() };
    let colors =
        RgbImage::from_fn(width, height, |x, y| Rgb([x, 255 - x, y * 8 + 60].map(|n| n as u8)));
    let files = [("GREYS.BMP", greys.to_rgb()), ("COLORS.BMP", colors.clone())];
    for (adapter, mode, file, tolerance) in [
        ("cga", Mode::new(640, 200, 1), 0, 8),
        ("pcjr", Mode::new(320, 200, 4), 1, 30),
        ("mcga", Mode::new(320, 200, 8), 1, 30),
    ] {
        let (name, look) = &files[file];
        let script = Script::new().wait_for_idle().screenshot().press(Key::Esc);
        let run = with_256_kb(machine("dither", adapter))
            .file("GREYS.BMP", Bmp::default().indexed(&greys, 8))
            .file("COLORS.BMP", Bmp::default().true_color(&colors, 24, None))
            .command_with(format!("VIEW {name} /MODE:{mode}"), script)
            .run()
            .unwrap();
        let shown = run[0].screenshot(0).unwrap().reduced(mode.width, mode.height).unwrap();
        let (left, top) = ((mode.width - width) / 2, (mode.height - height) / 2);
        let mut error = 0;
        for (x, y) in (0..width).step_by(4).flat_map(|x| [0, 4, 8, 12].map(|y| (x, y))) {
            for channel in 0..3 {
                let sum = |image: &RgbImage, x, y| -> u32 {
                    (0..16).map(|at| u32::from(image[(x + at % 4, y + at / 4)][channel])).sum()
                };
                error += sum(look, x, y).abs_diff(sum(&shown, left + x, top + y));
            }
        }
        let error = error / (width * height * 3);
        assert!(error <= tolerance, "on {adapter}, blocks are off by {error} levels");
    }
}
