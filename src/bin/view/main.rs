//! VIEW: shows a PCX or BMP picture.
#![no_std]
#![no_main]
#![forbid(unsafe_code)]

extern crate alloc;

mod choose;
mod palette;
mod source;
mod viewport;

use alloc::string::String;

use move2vid::env::{self, Argument};
use move2vid::graphics::SurfaceError;
use move2vid::graphics::picture::Picture;
use move2vid::prelude::*;

use source::Source;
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
    show(&path, options.mode, options.route)
}

fn show(path: &str, mode: Option<Mode>, route: Option<Route>) -> Result<()> {
    let keys = Keyboard::open()?;
    let Picture { surface, palette } = source::load(path)?;
    let (mode, video) = match (choose::open(&surface, mode, route), mode) {
        (Err(Error::Surface(SurfaceError::OutOfMemory { .. })), Some(mode)) => (mode, None),
        (video, _) => video.map(|video| (video.mode(), Some(video)))?,
    };
    let mut viewport = Viewport::new(surface.bounds(), mode);
    let palette = match mode.bits {
        8 => palette::for_screen(&surface, palette, viewport.has_border())?,
        _ => palette,
    };
    let format = surface.format();
    // If memory cannot hold both, the picture makes way for the mode that the user asked for.
    let surface = video.is_some().then_some(surface);
    let mut video = video.map_or_else(|| choose::set(mode, route), Ok)?;
    let converter = Converter::new(format, video.format(), &palette)?;
    let mut source = match surface {
        Some(surface) => Source::Memory(surface),
        None => Source::in_bands(path, viewport.part(), format)?,
    };

    // Set at once, entry 0 would flash over the empty screen.
    video.queue_colors(0, &palette);
    let border = video.color(Rgb::BLACK);
    video.buffer().clear(border);
    // Keys that were pressed while the picture loaded were not meant for it.
    keys.clear();
    let clock = Clock::start()?;
    loop {
        source.draw(video.buffer(), &viewport, &converter)?;
        video.present();
        if !viewport.follow(&keys, &clock) {
            return Ok(());
        }
    }
}
