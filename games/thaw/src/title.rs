//! The title screen, with the best scores and falling snow.

use move2vid::prelude::*;

use crate::Console;
use crate::art::{self, Ink};
use crate::scores::Scores;
use crate::sounds::Tune;
use crate::view::Picture;

const FLAKES: u16 = 12;

/// Waits for the player to start a game, or to leave.
#[inline(never)]
pub fn wants_to_play(console: &mut Console, scores: &Scores, is_saved: bool) -> bool {
    let Console { view, keys, sounds, pacer } = console;
    view.set_scene(Picture::Title);
    let mut y = 114;
    for entry in scores.entries() {
        view.write(&entry.initials, Ink::Ice, (120, y));
        view.write_number(entry.score, 5, (160, y));
        y += 10;
    }
    if !is_saved {
        view.write(b" NOT SAVED ", Ink::Gold, (116, 100));
    }
    view.write(b"PRESS SPACE", Ink::Gold, (116, 180));
    sounds.play_tune(Tune::Title);
    let mut clock = 0_u16;
    let wants_to_play = loop {
        match keys.next_press() {
            Some(Key::Space | Key::Enter) => break true,
            Some(Key::Esc) => break false,
            _ => {}
        }
        clock = clock.wrapping_add(pacer.due());
        view.wipe();
        for flake in 0..FLAKES {
            let age = clock.wrapping_add(flake * flake * 37) / (2 + flake % 3);
            let (x, y) = (10 + flake * 26 + (age / 4 % 16).abs_diff(8), 4 + age % 168);
            view.draw_sprite(art::FLAKE + usize::from(age / 8 % 2), (x as i16, y as i16));
        }
        view.present();
    };
    sounds.audio.stop_music();
    wants_to_play
}
