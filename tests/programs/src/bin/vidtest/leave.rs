//! `leave HOW`: spoils the screen, and gives it back in one of several ways.

use move2vid::prelude::*;
use test_programs::video::options::Options;

const NO_SUCH_MODE: Mode = Mode::new(123, 45, 8);

pub fn run(options: &Options) -> Result<()> {
    let mut video = crate::open(options)?;
    video.buffer().clear(0x55);
    video.present();
    match options.word(1) {
        "drop" => {}
        "change" => video.set_mode(Mode::new(360, 480, 8))?.screen().clear(0xAA),
        "refused" => print_error(video.set_mode(NO_SUCH_MODE)),
        "error" => return Err(error!("Oops")),
        "twice" => {
            print_error(Video::open(Mode::new(320, 200, 8)));
            video.present();
            crate::pause();
            drop(video);
            Video::open(Mode::new(320, 200, 8))?.screen().clear(0xAA);
        }
        other => return Err(error!("no way out is named {}", other)),
    }
    Ok(())
}

fn print_error(result: Result<Video>) {
    if let Err(error) = result {
        println!("{}", error);
    }
}
