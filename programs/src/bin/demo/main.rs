//! DEMO: the drawing kit, and then one scene drawn by the same code through every route.
#![no_std]
#![no_main]
#![forbid(unsafe_code)]

extern crate alloc;

mod caption;
mod colors;
mod features;
mod pen;
mod scene;
mod show;
#[rustfmt::skip]
#[cfg_attr(all(target_pointer_width = "16", not(feature = "sound-8086")), path = "i8086/soundtrack.rs")]
mod soundtrack;
mod tour;

use move2vid::env::Argument;
use move2vid::prelude::*;

use show::Show;
use soundtrack::Soundtrack;

const HELP: &str = "\
Tours the modes and routes of this video card with one moving picture.
Without /MODE or /VIA, it first shows what the library can draw.

DEMO [/MODE:640x480x8] [/VIA:ROUTE] [/AUTO] [/QUIET]

  /MODE  Only this mode. VIDINFO lists them.
  /VIA   Only this route, such as tweaked, banked, planar or cga. The 386
         build also takes a driver file, such as MODEX.RVD.
  /AUTO  Tour once and exit.
  /QUIET No music or effects.

Space or Right goes on, Left goes back, and Esc leaves.";

#[move2vid::main]
fn main() -> Result<()> {
    let arguments = move2vid_programs::arguments_or_help(HELP);
    let (mut mode, mut route, mut once, mut is_quiet) = (None, None, false, false);
    let mut _driver = None;
    for argument in arguments {
        mode = argument.parse("MODE")?.or(mode);
        match &argument {
            Argument::Switch { name, value } if name == "AUTO" && value.is_empty() => once = true,
            Argument::Switch { name, value } if name == "QUIET" && value.is_empty() => {
                is_quiet = true;
            }
            Argument::Switch { name, value } if name == "VIA" && value.contains('.') => {
                _driver = None;
                _driver = Some(move2vid::drivers::VideoDriver::load(value)?);
                route = Some(Route::DRIVER);
            }
            Argument::Switch { name, .. } if name == "VIA" => route = argument.parse("VIA")?,
            Argument::Switch { name, .. } if name == "MODE" => {}
            _ => return Err(argument.unexpected()),
        }
    }
    let mut show = Show::new(once)?;
    let tour::Tour { mut stops, is_tight } = tour::plan(mode, route, show.is_slow)?;
    // Where the pictures need all the memory, the sound gets none.
    show.soundtrack = if is_quiet || is_tight { None } else { Soundtrack::load() };
    show.run(&mut stops)?;
    for stop in stops.iter().filter(|stop| stop.rate.frames > 0) {
        let tenths = stop.rate.tenths();
        if let Some(feature) = stop.feature() {
            let name = feature.name;
            println!("{} {} {} {}.{} fps", stop.mode, stop.route, name, tenths / 10, tenths % 10);
        } else {
            println!("{} {} {}.{} fps", stop.mode, stop.route, tenths / 10, tenths % 10);
        }
    }
    Ok(())
}
