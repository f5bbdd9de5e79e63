//! A form: a line of text to edit, a button to click, and a pointer that leaves no trail.
#![no_std]
#![no_main]

extern crate alloc;

use alloc::string::String;
use alloc::vec::Vec;

use move2vid::graphics::{Align, TextBox};
use move2vid::input::Event;
use move2vid::prelude::*;

move2vid::assets! {
    HEADLINE: ColorFont {
        from: "examples/menu-font.png", cell: (12, 12), characters: "EHNORW",
        colors16: "ega", colors4: "cga-magenta",
    }
}

const STORY: &str = "The gate-keeper dips her pen. \"And what shall I call you?\"";
const FIELD: Rect = Rect::new(96, 110, 128, 10);
const BUTTON: Rect = Rect::new(130, 140, 60, 20);
const LONGEST_NAME: usize = 15;

#[move2vid::main]
fn main() -> Result<()> {
    let name = ask_name()?;
    println!("Welcome, {}.", name.as_str());
    Ok(())
}

fn ask_name() -> Result<String> {
    let mut video = Video::open_best()?;
    let colors = [Rgb::new(85, 255, 255), Rgb::new(255, 85, 255), Rgb::WHITE];
    let [cyan, magenta, white] = colors.map(|color| video.color(color));
    let headline = HEADLINE.load(video.format())?.proportional(1);
    let (font, mut arrow) = (Font::rom_8x8()?, MousePointer::arrow(video.format(), white, 0)?);
    let spaced = font.try_clone()?.with_letter_spacing(4);

    let (canvas, centered) = (video.buffer(), |rect| TextBox::new(rect).align(Align::Center));
    canvas.draw_color_text_in(centered(Rect::new(0, 20, 320, 20)), &headline, "NEW HERO");
    let story = centered(Rect::new(70, 50, 180, 50)).line_gap(2);
    canvas.draw_text_in(story, TextStyle::new(&font, cyan), STORY);
    canvas.fill_rect(BUTTON, magenta);
    canvas.draw_text_in(centered(BUTTON), TextStyle::new(&spaced, white), "OK");

    let (keys, mouse) = (Keyboard::open()?, Mouse::open().ok());
    let mut events = EventQueue::open(&keys, mouse.as_ref())?;
    let (mut name, mut caret, mut changed) = (Vec::new(), 0, true);
    loop {
        while let Some(event) = events.poll() {
            match event {
                Event::KeyDown(Key::Enter | Key::Esc) => return Ok(name.iter().collect()),
                Event::MouseUp(_, at) if BUTTON.contains(at) => return Ok(name.iter().collect()),
                _ => caret = edit(&mut name, caret, event).min(name.len()),
            }
            changed = true;
        }
        if core::mem::take(&mut changed) {
            let (canvas, text) = (video.buffer(), name.iter().collect::<String>());
            canvas.fill_rect(FIELD, cyan);
            canvas.draw_text(FIELD.top_left() + Point::new(1, 1), TextStyle::new(&font, 0), &text);
            canvas.fill_rect(Rect::new(FIELD.x + 8 * caret as i32, FIELD.y, 1, 10), magenta);
        }
        match &mouse {
            Some(mouse) => video.present_with_pointer(&mut arrow, mouse.state().position),
            None => video.present(),
        }
    }
}

/// Changes `line` as `event` asks, and gives the caret's new place.
fn edit(line: &mut Vec<char>, caret: usize, event: Event) -> usize {
    match event {
        Event::Char(character) if line.len() < LONGEST_NAME => {
            line.insert(caret, character);
            caret + 1
        }
        Event::MouseDown(_, at) if FIELD.contains(at) => (at.x - FIELD.x + 4) as usize / 8,
        Event::KeyDown(key) | Event::KeyRepeat(key) => match key {
            Key::Left => caret.saturating_sub(1),
            Key::Right => caret + 1,
            Key::Home => 0,
            Key::End => line.len(),
            Key::Backspace if caret > 0 => edit(line, caret - 1, Event::KeyDown(Key::Delete)),
            Key::Delete if caret < line.len() => {
                line.remove(caret);
                caret
            }
            _ => caret,
        },
        _ => caret,
    }
}
