//! A room in a text mode. The cursor keys or a click move the hero, and Esc leaves.
//!
//! It takes the screen's size as its argument: 80x25, 40x25, 80x43 or 80x50.
#![no_std]
#![no_main]

use move2vid::env;
use move2vid::graphics::{Align, TextBox};
use move2vid::input::Event;
use move2vid::prelude::*;
use move2vid::video::{Attribute, CellGrid, CursorShape, TextCell};

const TITLE: Attribute = Attribute::new(Attribute::RED, Attribute::YELLOW);
const WALL: Attribute = Attribute::new(Attribute::BROWN, Attribute::DARK_GRAY);
const HERO: Attribute = Attribute::new(Attribute::WHITE, Attribute::BLACK);
const NOTE: Attribute = Attribute::new(Attribute::LIGHT_CYAN, Attribute::BLUE);
const BRICKS: [u8; 8] = [0xFE, 0xFE, 0xFE, 0x00, 0xEF, 0xEF, 0xEF, 0x00];
const FLOOR: Rect = Rect::new(2, 3, 16, 7);

#[move2vid::main]
fn main() -> Result<()> {
    let line = env::command_line();
    let (columns, rows) = line.trim_ascii().split_once(['x', 'X']).unwrap_or(("80", "25"));
    let mut screen = TextScreen::open(columns.parse()?, rows.parse()?)?;
    // A card that cannot load glyphs keeps its own `#`.
    let _ = screen.set_font(&Font::from_bytes(&BRICKS, 8, 8, ['#'])?, ['#']);

    let (keys, mouse) = (Keyboard::open()?, Mouse::open().ok());
    let mut events = EventQueue::open(&keys, mouse.as_ref())?;
    let (mut hero, mut changed) = (FLOOR.top_left(), true);
    loop {
        while let Some(event) = events.poll() {
            let wanted = match event {
                Event::KeyDown(Key::Esc) => return Ok(()),
                Event::KeyDown(key) | Event::KeyRepeat(key) => hero + step(key),
                Event::MouseDown(Button::Left, cell) => cell,
                _ => continue,
            };
            (hero, changed) = (FLOOR.clamp(wanted), true);
        }
        if core::mem::take(&mut changed) {
            let prompt = draw(screen.buffer(), hero);
            screen.show_cursor(prompt, CursorShape::Block);
        }
        screen.set_pointer(mouse.as_ref().map(|mouse| mouse.state().position));
        screen.present();
    }
}

fn step(key: Key) -> Point {
    let along = |less, more| i32::from(key == more) - i32::from(key == less);
    Point::new(along(Key::Left, Key::Right), along(Key::Up, Key::Down))
}

/// Draws everything, since `present` moves only what differs. Gives the end of the last line.
fn draw(cells: &mut CellGrid, hero: Point) -> Point {
    cells.clear(Attribute::PLAIN);
    let bar = Rect::new(0, 0, cells.width(), 1);
    cells.recolor(bar, TITLE);
    cells.draw_text_in(TextBox::new(bar).align(Align::Top), TITLE, "The cellar");

    cells.fill_rect(FLOOR.inflated(1), TextCell::new('#', WALL));
    cells.fill_rect(FLOOR, TextCell::new('·', Attribute::PLAIN));
    cells.set(hero, TextCell::new('☺', HERO));

    let note = Rect::new(21, 2, 18, 6);
    cells.draw_frame(note, NOTE);
    cells.draw_text_in(note.inflated(-1), NOTE, "Water drips from the roof. There is no way out.");

    let last_row = Point::new(0, cells.height() - 1);
    let status = draw_text!(cells, last_row, Attribute::PLAIN, "At {},{} >", hero.x, hero.y);
    Point::new(status.right(), status.y)
}
