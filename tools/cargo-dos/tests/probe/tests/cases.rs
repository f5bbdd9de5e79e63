//! One case of each kind, for the tests of `cargo dos test`.
#![no_std]

use move2vid::prelude::*;
use move2vid::testing::{assert_screen, assert_sound};

mod good {
    use super::*;

    #[move2vid::test]
    fn reads_its_data() -> Result<()> {
        println!("only a failure shows this");
        assert_eq!(move2vid::fs::read("LEVELS\\1.TXT")?, b"first level");
        Ok(())
    }

    #[move2vid::test]
    #[should_panic(expected = "as planned")]
    fn panics() {
        panic!("all went as planned");
    }

    #[move2vid::test]
    #[ignore = "too slow"]
    fn waits() {
        unreachable!();
    }
}

mod bad {
    use super::*;

    #[move2vid::test]
    fn asserts() {
        println!("before the end");
        assert_eq!(1 + 1, 3);
    }

    #[move2vid::test]
    fn gives_an_error() -> Result<()> {
        Err(error!("no level {}", 9))
    }

    #[move2vid::test]
    #[should_panic = "another"]
    fn panics_wrongly() {
        panic!("this message");
    }

    #[move2vid::test(timeout = 2)]
    fn hangs() {
        while core::hint::black_box(true) {}
    }
}

#[move2vid::test(machine = "cga", keys = "idle shot:wide esc")]
fn pictures() -> Result<()> {
    let mut video = Video::open_best()?;
    let (keys, white) = (Keyboard::open()?, video.color(Rgb::WHITE));
    video.screen().fill_rect(Rect::new(0, 0, 20, 20), white);
    assert_screen("square");
    video.screen().fill_rect(Rect::new(0, 0, 40, 20), white);
    keys.wait_for_press();
    Ok(())
}

#[move2vid::test(sound = "none", keys = "idle space hear:high:400 esc")]
fn sounds() -> Result<()> {
    let (speaker, clock, keys) = (Speaker::open()?, Clock::start()?, Keyboard::open()?);
    assert_sound("low", || {
        speaker.beep(440, 200);
        clock.sleep_millis(300);
    });
    keys.wait_for_press();
    speaker.beep(466, 2000);
    keys.wait_for_press();
    Ok(())
}
