//! For the tests and benchmarks of your own program, which `cargo dos` runs in the emulator.
//!
//! ```no_run
//! use move2vid::prelude::*;
//! use move2vid::testing::{Bencher, assert_screen};
//!
//! #[move2vid::test]
//! fn the_sun_is_round() -> Result<()> {
//!     let mut video = Video::open_best()?;
//!     video.screen().fill_circle(Point::new(160, 100), 40, 3);
//!     assert_screen("sun");
//!     Ok(())
//! }
//!
//! #[move2vid::bench]
//! fn clear(bencher: &mut Bencher) -> Result<()> {
//!     let mut video = Video::open_best()?;
//!     bencher.iter(|| video.buffer().clear(0));
//!     Ok(())
//! }
//! ```

mod bencher;
mod runner;

pub use bencher::Bencher;
#[doc(hidden)]
pub use runner::{Case, Runnable, run_benches, run_tests};

use crate::sys::stream::Stream;

/// Handles that only the launcher of `cargo dos` knows. DOS itself refuses them.
const PICTURE_HANDLE: u16 = 0x7F04;
const RESULTS_HANDLE: u16 = 0x7F05;
const SOUND_HANDLE: u16 = 0x7F06;

/// Asserts that the monitor now shows the picture in `tests/screenshots/MACHINE/NAME.png`.
///
/// If they differ, the test still goes on, and fails at its end. `cargo dos test --accept` makes
/// the file. A name has up to 60 letters, digits, `-` and `_`.
///
/// # Panics
/// If the name is too long, or `cargo dos` did not start the program.
#[track_caller]
pub fn assert_screen(name: &str) {
    assert!((1..=60).contains(&name.len()), "a picture's name has 1 to 60 characters");
    send(PICTURE_HANDLE, &|out| out.put(name));
}

/// Asserts that what is heard while `play` runs sounds like `tests/sounds/CARD/NAME.wav`, and gives
/// the result of `play`. That must wait for the sound, since the recording ends when it returns.
///
/// If they differ, the test still goes on, and fails at its end. `cargo dos test --accept` makes
/// the file. A name has up to 60 letters, digits, `-` and `_`.
///
/// # Panics
/// If the name is too long, or `cargo dos` did not start the program.
#[track_caller]
pub fn assert_sound<T>(name: &str, play: impl FnOnce() -> T) -> T {
    assert!((1..=60).contains(&name.len()), "a recording's name has 1 to 60 characters");
    send(SOUND_HANDLE, &|out| out.put("\n"));
    let result = play();
    send(SOUND_HANDLE, &|out| out.put(name));
    result
}

#[track_caller]
fn send(handle: u16, write: &dyn Fn(&mut Stream)) {
    let mut out = Stream::new(handle);
    write(&mut out);
    assert!(out.flush().is_ok(), "only `cargo dos` can run tests and benchmarks");
}
