//! Reports what the keyboard does.
#![no_std]
#![no_main]

use move2vid::env;
use move2vid::prelude::*;
use test_programs::probe::{bios_word, pause};

#[move2vid::main]
fn main() -> Result<()> {
    match env::command_line().trim_ascii() {
        "events" => events(&Keyboard::open()?),
        "pass" => {
            let keys = Keyboard::open()?;
            keys.pass_ctrl_c();
            events(&keys);
        }
        "late" => {
            let keys = Keyboard::open()?;
            while !keys.is_down(Key::Esc) {}
            pause(20);
            report(&keys, None);
            core::iter::from_fn(|| keys.next_char()).for_each(show_code);
        }
        "type" => {
            let keys = Keyboard::open()?;
            let typed = core::iter::repeat_with(|| keys.next_char()).flatten();
            typed.take_while(|character| *character != '\u{1b}').for_each(show_code);
        }
        "twice" => {
            let (keys, mouse) = (Keyboard::open()?, Mouse::open()?);
            for refusal in [Keyboard::open().err(), Mouse::open().err()].into_iter().flatten() {
                println!("{}", refusal);
            }
            drop((keys, mouse));
            drop((Keyboard::open()?, Mouse::open()?));
        }
        "ignore" => pause(1000),
        "bios" => {
            let waiting = (bios_word(0x1C).wrapping_sub(bios_word(0x1A)) % 32) / 2;
            // Shift, Ctrl, Alt and Pause; then the prefixes and the right-hand modifiers.
            let held = [bios_word(0x17) & 0x0F0F, bios_word(0x96) & 0x0F];
            println!("waiting {} held {:?}", waiting, held);
        }
        other => return Err(error!("no test is named {}", other)),
    }
    Ok(())
}

fn show_code(character: char) {
    print!("{} ", u32::from(character));
}

/// A line for each burst of events, until Esc comes up.
fn events(keys: &Keyboard) {
    loop {
        let Some(first) = keys.next_event() else { continue };
        pause(20);
        if report(keys, Some(first)) == Some(KeyEvent::Released(Key::Esc)) {
            return;
        }
    }
}

/// Prints the events and then the keys that are down, and gives the last event.
fn report(keys: &Keyboard, first: Option<KeyEvent>) -> Option<KeyEvent> {
    let events = first.into_iter().chain(core::iter::from_fn(|| keys.next_event()));
    let last = events.fold(None, |_, event| {
        match event {
            KeyEvent::Pressed(key) => print!("+{} ", key.name()),
            KeyEvent::Released(key) => print!("-{} ", key.name()),
        }
        Some(event)
    });
    print!("=");
    for key in (0..=255).filter_map(Key::from_code).filter(|key| keys.is_down(*key)) {
        print!(" {}", key.name());
    }
    println!();
    last
}
