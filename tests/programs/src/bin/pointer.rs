//! Reports what the mouse and the joystick do.
#![no_std]
#![no_main]

use move2vid::env;
use move2vid::prelude::*;

const BUTTONS: [Button; 3] = [Button::Left, Button::Right, Button::Middle];

#[move2vid::main]
fn main() -> Result<()> {
    let line = env::command_line();
    let mut words = line.split_ascii_whitespace();
    match words.next().unwrap_or_default() {
        "place" => place(words)?,
        "mouse" => watch_mouse(words.next())?,
        "stick" => {
            let mut stick = Joystick::open()?;
            for _ in 0..50 {
                let state = stick.state();
                println!("{} {} {:?}", state.x, state.y, state.buttons);
            }
        }
        other => return Err(error!("no test is named {}", other)),
    }
    Ok(())
}

fn mode(text: &str) -> Result<Mode> {
    text.parse().map_err(|cause| error!("{}", cause))
}

/// Goes through the modes. The mouse opens where the word `open` is.
fn place<'a>(words: impl Iterator<Item = &'a str>) -> Result<()> {
    let (mut video, mut mouse) = (None::<Video>, None);
    for word in words {
        match (word, video.take()) {
            ("open", current) => (mouse, video) = (Some(Mouse::open()?), current),
            ("text", _) => {}
            (_, Some(current)) => video = Some(current.set_mode(mode(word)?)?),
            (_, None) => video = Some(Video::open(mode(word)?)?),
        }
        if let (Some(mouse), Some(video)) = (&mouse, &video) {
            place_everywhere(mouse, video.width(), video.height());
        }
    }
    Ok(())
}

fn place_everywhere(mouse: &Mouse, width: i32, height: i32) {
    let start = mouse.state().position;
    let lands = |x, y| {
        mouse.place(Point::new(x, y));
        mouse.state().position
    };
    // The driver keeps the axes apart, so each column and each row once covers every pixel.
    let exact = |(x, y): &(i32, i32)| lands(*x, *y) == Point::new(*x, *y);
    let columns = (0..width).map(|x| (x, x * 7 % height)).filter(exact).count();
    let rows = (0..height).map(|y| (y * 7 % width, y)).filter(exact).count();
    let (least, most) = (lands(-1, -100_000), lands(100_000, height));
    print!("start {},{} exact {}x{} ", start.x, start.y, columns, rows);
    println!("edges {},{} {},{}", least.x, least.y, most.x, most.y);
}

/// A line for each press of Space, until Esc.
fn watch_mouse(mode_text: Option<&str>) -> Result<()> {
    let (keys, mouse) = (Keyboard::open()?, Mouse::open()?);
    let _video = mode_text.map(|text| Video::open(mode(text)?)).transpose()?;
    mouse.state();
    while keys.wait_for_press() != Key::Esc {
        let (state, motion) = (mouse.state(), mouse.take_motion());
        print!("{},{} by {},{} ", state.position.x, state.position.y, motion.x, motion.y);
        let down = BUTTONS.map(|button| u8::from(state.is_down(button)));
        println!("down {:?} presses {:?}", down, BUTTONS.map(|button| mouse.take_presses(button)));
    }
    Ok(())
}
