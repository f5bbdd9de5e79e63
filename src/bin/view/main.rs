//! VIEW: shows a PCX or BMP picture.
#![no_std]
#![no_main]
#![forbid(unsafe_code)]

extern crate alloc;

mod choose;
mod viewport;

use alloc::string::String;

use move2vid::env::{self, Argument};
use move2vid::fs::File;
use move2vid::graphics::picture::Picture;
use move2vid::prelude::*;

use viewport::Viewport;

const HELP: &str = "\
Shows a PCX or BMP picture until a key is pressed.

VIEW FILE [/MODE:640x480x8] [/VIA:ROUTE]

  /MODE  The mode to use. VIDINFO lists them. Without it, VIEW picks the best.
  /VIA   standard, tweaked, banked or linear.

The arrow keys, PgUp, PgDn, Home and End scroll a picture that does not fit.";

#[derive(Default)]
struct Options {
    path: Option<String>,
    mode: Option<Mode>,
    route: Option<Route>,
}

#[move2vid::main]
fn main() -> Result<()> {
    let arguments = env::arguments();
    if arguments.iter().any(Argument::is_help) {
        println!("{}", HELP);
        return Ok(());
    }
    let mut options = Options::default();
    for argument in arguments {
        options.mode = argument.parse("MODE")?.or(options.mode);
        options.route = argument.parse("VIA")?.or(options.route);
        match argument {
            Argument::Word(path) if options.path.is_none() => options.path = Some(path),
            Argument::Switch { name, .. } if name == "MODE" || name == "VIA" => {}
            _ => return Err(argument.unexpected()),
        }
    }
    let path = options.path.ok_or_else(|| error!("no picture named; try /?"))?;
    let keys = Keyboard::open()?;
    let picture = load(&path)?;
    let video = choose::open(&picture.surface, options.mode, options.route)?;
    show(picture, video, &keys)
}

fn load(path: &str) -> Result<Picture> {
    let file = File::open(path).map_err(|cause| error!("{}: {}", path, cause))?;
    Picture::load(file).map_err(|cause| error!("{}: {}", path, cause))
}

fn show(picture: Picture, mut video: Video, keys: &Keyboard) -> Result<()> {
    let Picture { surface, mut palette } = picture;
    if video.format().is_indexed() && !surface.format().is_indexed() {
        palette = Palette::fit(&surface)?;
    }
    let converter = Converter::new(surface.format(), video.format(), &palette)?;
    let mut viewport = Viewport::new(surface.bounds(), video.buffer().bounds());
    if video.format().is_indexed() && viewport.has_border() {
        blacken_unused_entry(&surface, &mut palette);
    }
    video.set_colors(0, &palette);
    let border = video.color(Rgb::BLACK);
    video.buffer().clear(border);
    // Keys that were pressed while the picture loaded were not meant for it.
    keys.clear();
    let clock = Clock::start()?;
    loop {
        video.buffer().blit_converted(&surface, viewport.part(), viewport.corner(), &converter);
        video.present();
        if !viewport.follow(keys, &clock) {
            return Ok(());
        }
    }
}

/// Makes room for a black border in a palette that has no black, if the picture can spare an entry.
fn blacken_unused_entry(picture: &Canvas, palette: &mut Palette) {
    if palette.contains(&Rgb::BLACK) || !picture.format().is_indexed() {
        return;
    }
    let mut used = [false; 256];
    let mut row = alloc::vec![0; picture.width() as usize];
    for y in 0..picture.height() {
        picture.read_row(Point::new(0, y), &mut row);
        row.iter().for_each(|index| used[usize::from(*index)] = true);
    }
    if let Some(index) = used.iter().position(|used| !used) {
        palette[index] = Rgb::BLACK;
    }
}
