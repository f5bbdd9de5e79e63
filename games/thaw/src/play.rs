//! One game, from the first serve to the player's initials.

use move2vid::prelude::*;

use crate::art::{self, Part};
use crate::game::{self, Game, Kind, State};
use crate::scores::{Entry, Scores};
use crate::sounds::Tune;
use crate::view::{Picture, View};
use crate::{Console, STEPS_PER_SECOND};

/// The digits and the place of the score, the best score, the level and the lives.
const PANEL: [(usize, (i16, i16)); 4] =
    [(5, (260, 62)), (5, (260, 94)), (1, (276, 126)), (1, (276, 158))];

/// Gives an entry if the score is among the best.
#[inline(never)]
pub fn one_game(console: &mut Console, scores: &Scores) -> Option<Entry> {
    let mut game = Game::new();
    let is_won = play(console, &mut game, scores.entries()[0].score);
    console.sounds.audio.stop_music();
    let heading: &[u8] = if is_won { b"SPRING IS HERE!" } else { b"GAME OVER" };
    console.keys.clear();
    if scores.has_room_for(game.score) {
        return Some(Entry { initials: ask_for_initials(console, heading), score: game.score });
    }
    console.view.show_banner(heading, b"PRESS ENTER");
    while !matches!(console.keys.wait_for_press(), Key::Enter | Key::Esc) {}
    None
}

/// Gives whether the last level was cleared.
#[inline(never)]
fn play(console: &mut Console, game: &mut Game, best: u16) -> bool {
    console.view.set_scene(Picture::Field);
    console.sounds.play_tune(Tune::Field);
    let mut shown = [u16::MAX; PANEL.len()];
    let mut is_won = false;
    loop {
        let numbers = [game.score, best, game.level.into(), game.lives.into()];
        for ((shown, number), (digits, at)) in shown.iter_mut().zip(&numbers).zip(&PANEL) {
            if shown != number {
                *shown = *number;
                console.view.write_number(*number, *digits, *at);
            }
        }
        draw(&mut console.view, game);
        match game.state {
            _ if is_won => return true,
            State::Serving | State::Flying => {}
            State::Lost => {
                linger(console, STEPS_PER_SECOND);
                if !game.next_ember() {
                    return false;
                }
            }
            State::Cleared => {
                console.view.show_banner(b"THAWED!", b"WELL DONE");
                linger(console, 2 * STEPS_PER_SECOND);
                is_won = !game.next_level();
            }
        }
        match console.keys.next_press() {
            Some(Key::Space) => game.serve(),
            Some(Key::P | Key::Pause | Key::Esc) if !pause(console) => return is_won,
            _ => {}
        }
        let keys = &console.keys;
        let steer = i16::from(keys.is_down(Key::Right)) - i16::from(keys.is_down(Key::Left));
        // A slow machine draws fewer frames, but takes as many steps.
        for _ in 0..console.pacer.due() {
            game.step(steer);
        }
        if let Some(cue) = game.sound.take() {
            console.sounds.play(cue);
        }
    }
}

#[inline(never)]
fn draw(view: &mut View, game: &mut Game) {
    while let Some(cell) = game.changed.pop() {
        let (x, y) = game::brick_corner(cell);
        match game.bricks[cell] {
            game::EMPTY => view.paint(Picture::Field, &Part(x, y, 16, 8), (x, y)),
            letter => view.paint(Picture::Sheet, &art::tile(letter - b'a'), (x, y)),
        }
    }
    view.wipe();
    view.draw_sprite(art::BAT + game.bat_size, (game.bat_x, game::BAT_Y));
    for thing in &game.things {
        let (x, y) = thing.center();
        let sprite = match thing.kind {
            Kind::Ember => art::EMBER,
            Kind::Drop => art::DROP,
            Kind::Flake => art::FLAKE + usize::from(game.clock / 16 % 2),
            gift => {
                view.draw_part(&art::tile(art::FIRST_GIFT + gift as u8), (x - 8, y - 4));
                continue;
            }
        };
        view.draw_sprite(sprite, (x, y));
    }
    view.present();
}

/// Gives whether the player goes on.
fn pause(console: &mut Console) -> bool {
    console.view.show_banner(b"PAUSED", b"ESC GIVES UP");
    console.sounds.audio.pause_music();
    let key = loop {
        if let key @ (Key::P | Key::Pause | Key::Space | Key::Esc) = console.keys.wait_for_press() {
            break key;
        }
    };
    console.sounds.audio.resume_music();
    // The steps that came due meanwhile are not played.
    console.pacer.due();
    key != Key::Esc
}

#[inline(never)]
fn linger(console: &mut Console, mut steps: u16) {
    while steps > 0 {
        steps = steps.saturating_sub(console.pacer.wait());
    }
}

fn ask_for_initials(console: &mut Console, heading: &[u8]) -> [u8; 3] {
    let (mut line, mut length) = (*b"INITIALS ...", 0);
    loop {
        console.view.show_banner(heading, &line);
        let [.., a, b, c] = &mut line;
        let initials = [a, b, c];
        let typed = loop {
            if let Some(typed) = console.keys.next_char() {
                break typed;
            }
        };
        match typed {
            '\r' | '\u{1b}' => {
                // The same key must not reach the title screen too.
                console.keys.clear();
                return initials.map(|letter| *letter);
            }
            '\u{8}' if length > 0 => {
                length -= 1;
                *initials[length] = b'.';
            }
            _ if typed.is_ascii_alphanumeric() && length < initials.len() => {
                *initials[length] = typed.to_ascii_uppercase() as u8;
                length += 1;
            }
            _ => {}
        }
    }
}
