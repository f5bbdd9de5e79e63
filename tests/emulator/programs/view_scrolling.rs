//! Pictures of another size than the screen.

use dosbox::{Key, Script};
use test_pictures::{Bmp, Indexed};

use super::gallery::{Gallery, Picture, machine, screen_of};
use super::mode::Mode;

const MODE_13H: Mode = Mode::new(320, 200, 8);

/// A key, for how many milliseconds it is held, and the pixel that is then in the top left corner.
pub type Move = (Key, u16, (u32, u32));

pub fn scroll(gallery: &mut Gallery, picture: &Picture, mode: Mode, route: &str, moves: &[Move]) {
    let mut script = Script::new().wait_for_idle();
    let mut screens = Vec::new();
    for &(key, milliseconds, corner) in moves {
        script = script.hold(key, milliseconds).wait_for_idle().screenshot();
        screens.push(screen_of(&picture.look, mode, corner));
    }
    let line = format!("VIEW {} /MODE:{mode} /VIA:{route}", picture.name);
    gallery.visit(&line, script.press(Key::Esc), mode, screens);
}

#[test]
fn a_small_picture_is_centred() {
    let mut gallery = Gallery::on(machine("centred"));
    for (width, height, mode, route) in [
        (1, 1, MODE_13H, "standard"),
        (319, 199, MODE_13H, "standard"),
        (101, 240, Mode::new(360, 240, 8), "tweaked"),
        (640, 51, Mode::new(640, 480, 8), "banked"),
        (77, 55, Mode::new(320, 200, 16), "linear"),
    ] {
        let picture = gallery.photo(width, height, mode.bits);
        gallery.show(&picture, &format!("/MODE:{mode} /VIA:{route}"), mode);
    }
    gallery.check();
}

#[test]
fn the_border_is_black_if_the_picture_can_spare_a_palette_entry() {
    let mut picture = Indexed::photo(100, 80, 256, 5);
    picture.indices.iter_mut().filter(|index| **index == 200).for_each(|index| *index = 201);
    let mut gallery = Gallery::on(machine("border"));
    let file = gallery.add_file("A.BMP", Bmp::default().indexed(&picture, 8), picture.to_rgb());
    gallery.show(&file, "/MODE:320x200x8", MODE_13H);
    gallery.check();
}

#[test]
fn each_key_scrolls_and_stops_at_the_edge() {
    let mut gallery = Gallery::on(machine("scroll-keys"));
    let picture = gallery.photo(363, 510, 8);
    let moves = [
        (Key::Left, (0, 0)),
        (Key::Up, (0, 0)),
        (Key::Right, (16, 0)),
        (Key::Down, (16, 16)),
        (Key::PageDown, (16, 216)),
        (Key::PageDown, (16, 310)),
        (Key::Up, (16, 294)),
        (Key::PageUp, (16, 94)),
        (Key::PageUp, (16, 0)),
        (Key::End, (43, 310)),
        (Key::Right, (43, 310)),
        (Key::Down, (43, 310)),
        (Key::Left, (27, 310)),
        (Key::Home, (0, 0)),
    ];
    scroll(&mut gallery, &picture, MODE_13H, "standard", &moves.map(|(key, to)| (key, 1, to)));
    gallery.check();
}

#[test]
fn scrolling_works_on_both_pages_of_each_route() {
    let mut gallery = Gallery::on(machine("scroll-routes"));
    for (picture_bits, bits, route) in [(8, 8, "tweaked"), (8, 16, "banked"), (24, 32, "linear")] {
        let picture = gallery.photo(363, 300, picture_bits);
        let moves = [(Key::Right, 1, (16, 0)), (Key::End, 1, (43, 60))];
        scroll(&mut gallery, &picture, Mode::new(320, 240, bits), route, &moves);
    }
    gallery.check();
}

#[test]
fn a_long_thin_picture_scrolls_one_way_and_is_centred_the_other() {
    let mut gallery = Gallery::on(machine("scroll-thin"));
    let (wide, tall) = (gallery.photo(16384, 3, 8), gallery.photo(90, 333, 8));
    let moves = [(Key::Down, 1, (0, 0)), (Key::End, 1, (16064, 0))];
    scroll(&mut gallery, &wide, MODE_13H, "standard", &moves);
    let moves = [(Key::Right, 1, (0, 0)), (Key::End, 1, (0, 133))];
    scroll(&mut gallery, &tall, MODE_13H, "standard", &moves);
    gallery.check();
}

#[test]
fn a_picture_scrolls_from_its_file_if_memory_cannot_hold_it_beside_the_buffer() {
    let mut gallery = Gallery::on(machine("scroll-file").set("dosbox", "memsize", 2));
    let picture = gallery.photo(1001, 397, 8);
    let moves = [(Key::Right, 1, (16, 0)), (Key::End, 1, (361, 0))];
    scroll(&mut gallery, &picture, Mode::new(640, 400, 16), "linear", &moves);
    // This one is larger than all memory.
    let picture = gallery.photo(2048, 1024, 8);
    scroll(&mut gallery, &picture, MODE_13H, "standard", &[(Key::End, 1, (1728, 824))]);
    let picture = gallery.photo(301, 490, 24);
    scroll(&mut gallery, &picture, Mode::new(320, 480, 16), "banked", &[(Key::End, 1, (0, 10))]);
    gallery.check();
}

#[test]
fn a_held_key_repeats_after_a_pause_and_stops_when_released() {
    let mut gallery = Gallery::on(machine("scroll-held"));
    let picture = gallery.photo(600, 400, 8);
    let moves = [
        (Key::Right, 150, (16, 0)),
        (Key::Right, 1000, (280, 0)),
        (Key::Down, 1000, (280, 200)),
        (Key::Left, 1, (264, 200)),
    ];
    scroll(&mut gallery, &picture, MODE_13H, "standard", &moves);
    gallery.check();
}

#[test]
fn any_key_that_does_not_scroll_leaves() {
    let mut gallery = Gallery::on(machine("leave"));
    let (large, exact) = (gallery.photo(400, 300, 8), gallery.photo(320, 200, 8));
    for (picture, key) in
        [(&large, Key::Enter), (&large, Key::Char('Q')), (&exact, Key::Space), (&exact, Key::Down)]
    {
        let script = Script::new().wait_for_idle().screenshot().press(key);
        let screens = vec![screen_of(&picture.look, MODE_13H, (0, 0))];
        gallery.visit(&format!("VIEW {} /MODE:320x200x8", picture.name), script, MODE_13H, screens);
    }
    gallery.check();
}
