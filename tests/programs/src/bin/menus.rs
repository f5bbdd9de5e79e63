//! Reports what the event queue holds, and works the text modes harder than their examples do.
#![no_std]
#![no_main]

use move2vid::env;
use move2vid::input::Event;
use move2vid::prelude::*;
use move2vid::sys::FarPtr;
use move2vid::video::{self, Attribute, CursorShape, TextCell};
use test_programs::probe::pause;

#[move2vid::main]
fn main() -> Result<()> {
    let line = env::command_line();
    video::allow_snow(line.contains("snow"));
    match line.split_ascii_whitespace().next().unwrap_or_default() {
        "events" => events(line.contains("crash"))?,
        "cells" => churn_cells()?,
        "pixels" => churn_pixels()?,
        "changes" => changes()?,
        "crash-text" => {
            let mut screen = TextScreen::open(80, 43).or_else(|_| TextScreen::open(40, 25))?;
            let _ = screen.set_font(&Font::from_bytes(&[0xAA], 8, 1, ['?'])?, ' '..='~');
            screen.show_cursor(Point::ORIGIN, CursorShape::Block);
            screen.present();
            move2vid::sys::exit(7);
        }
        "crash-pixels" => {
            let _video = Video::open(Mode::new(160, 100, 4))?;
            move2vid::sys::exit(7);
        }
        "sample" => {
            print!("Ab\u{2590}");
            Keyboard::open()?.wait_for_press();
        }
        other => return Err(error!("no test is named {}", other)),
    }
    Ok(())
}

/// Looks away until Esc is down, and then prints the queue and what the older calls still know.
fn events(crashes: bool) -> Result<()> {
    let (keys, mouse) = (Keyboard::open()?, Mouse::open().ok());
    let mut queue = EventQueue::open(&keys, mouse.as_ref())?;
    assert!(EventQueue::open(&keys, None).is_err());
    while !keys.is_down(Key::Esc) {}
    pause(100);
    if crashes {
        move2vid::sys::exit(7);
    }
    while let Some(event) = queue.poll() {
        let held = queue.modifiers();
        match event {
            Event::KeyDown(Key::Esc) => break,
            Event::KeyDown(key) => print!("+{} ", key.name()),
            Event::KeyRepeat(key) => print!("*{} ", key.name()),
            Event::KeyUp(key) => print!("-{} ", key.name()),
            Event::Char(character) => print!("'{}' ", character),
            Event::MouseDown(button, at) if held.shift => {
                print!("^{}@{},{} ", button as u8, at.x, at.y)
            }
            Event::MouseDown(button, at) => print!("+{}@{},{} ", button as u8, at.x, at.y),
            Event::MouseUp(button, at) => print!("-{}@{},{} ", button as u8, at.x, at.y),
            _ => {}
        }
    }
    let clicks = mouse.as_ref().map_or(0, |mouse| mouse.take_presses(Button::Left));
    println!("\n{} {}", keys.next_press().map_or("", Key::name), clicks);
    Ok(())
}

/// Keeps changing the last rows, so that anything seen in the others is snow.
fn churn_cells() -> Result<()> {
    let (mut screen, keys) = (TextScreen::open(80, 25)?, Keyboard::open()?);
    for glyph in (b'A'..=b'Z').cycle().take_while(|_| !keys.is_down(Key::Esc)) {
        screen
            .buffer()
            .fill_rect(Rect::new(0, 20, 80, 5), TextCell { glyph, attribute: Attribute(0x1F) });
        screen.present();
    }
    Ok(())
}

/// Does that in 160x100, both through the buffer and straight on the screen.
fn churn_pixels() -> Result<()> {
    let (mut video, keys) = (Video::open(Mode::new(160, 100, 4))?, Keyboard::open()?);
    for color in (1..16).cycle().take_while(|_| !keys.is_down(Key::Esc)) {
        video.buffer().fill_rect(Rect::new(0, 95, 160, 5), color);
        video.present();
        video.screen().fill_rect(Rect::new(3, 90, 10, 3), color);
        let row = [2, 3, 12, 13].map(|x| video.screen().pixel(Point::new(x, 92)).unwrap_or(99));
        assert!(row == [0, color, color, 0]);
    }
    Ok(())
}

/// Spoils video memory behind the library's back, draws the whole screen again with two changes, and
/// prints the cells that were written.
fn changes() -> Result<()> {
    const SPOILT: u16 = 0x5A5A;
    let mut screen = TextScreen::open(80, 25)?;
    screen.buffer().clear(Attribute(0x17));
    screen.present();
    let cell = |index: u16| FarPtr::from_real(0xB800, 2 * index);
    // SAFETY: these are the screen's cells.
    (0..2000).for_each(|index| unsafe { cell(index).write(SPOILT) });
    screen.buffer().clear(Attribute(0x17));
    screen.buffer().draw_text(Point::ORIGIN, Attribute(0x17), "x");
    screen.buffer().recolor(Rect::new(78, 24, 9, 9), Attribute(0x71));
    screen.present();
    // SAFETY: these are the screen's cells.
    let cells = (0..2000).map(|index| (index, unsafe { cell(index).read::<u16>() }));
    for (index, value) in cells.filter(|(_, value)| *value != SPOILT) {
        print!("{}:{:04x} ", index, value);
    }
    Ok(())
}
