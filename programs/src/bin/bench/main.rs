//! BENCH: times the library beside the textbook's loops, with the PC's own timer.
#![no_std]
#![no_main]
#![forbid(unsafe_code)]

extern crate alloc;

mod ball;
mod case;
#[cfg_attr(target_pointer_width = "16", path = "i8086/mod.rs")]
#[cfg_attr(not(target_pointer_width = "16"), path = "i386/mod.rs")]
mod cpu;
mod drawing;
mod moving;
mod report;
mod scene;
mod stopwatch;

use alloc::vec::Vec;

use move2vid::env::Argument;
use move2vid::fs::{File, FileError, Write};
use move2vid::prelude::*;

use case::Case;
use report::Row;

const HELP: &str = "\
Times move2vid beside the plain loops of the textbooks.

BENCH [/CSV:FILE] [CASE...]

  /CSV  Also writes the results to FILE.
  CASE  move: a whole frame from a row-major buffer.
        move-split: the same from a buffer that is split by plane.
        move-driver: the same through MODEX.RVD (8086 build).
        clear, pixel, line, rect, circle, triangle, text, sprite-masked,
        sprite-rle, sprite-compiled: drawing offscreen.
        gouraud, texture, perspective: a 3D triangle (386 build).
        mix-mono, mix-stereo, mix-smooth: 8 sampled voices (386 build).
        scene: a game's frame with 16 sprites.
        square, icons: what follows retrace on a PCjr (8086 build).

Without a CASE it runs them all. Times are microseconds for one operation.";

#[move2vid::main]
fn main() -> Result<()> {
    let arguments = move2vid_programs::arguments_or_help(HELP);
    let (mut csv, mut names) = (None, Vec::new());
    for argument in &arguments {
        match (argument, argument.value_of("CSV")) {
            (_, Some("")) => return Err(error!("/CSV needs a file, as in /CSV:RESULTS.CSV")),
            (_, Some(path)) => csv = Some(path),
            (Argument::Word(name), _) if Case::all().any(|case| case.is_named(name)) => {
                names.push(name)
            }
            (Argument::Word(name), _) => {
                return Err(error!("unknown case {}; try /?", name.as_str()));
            }
            _ => return Err(argument.unexpected()),
        }
    }
    let wanted = |case: &&Case| names.is_empty() || names.iter().any(|name| case.is_named(name));

    // A bad path is refused before the screen changes and the user waits.
    let csv = csv.map(|path| File::create(path).map(|file| (path, file)).map_err(about(path)));
    let csv = csv.transpose()?;
    let clock = Clock::start()?;
    let rows: Vec<Row> = Case::all()
        .filter(wanted)
        .map(|case| Row { case, times: (case.measure)(case, &clock) })
        .collect();
    if rows.iter().all(|row| row.times.is_err()) {
        return rows.into_iter().try_for_each(|row| row.times.map(drop));
    }
    // The table comes first, so that a full disk does not cost the results.
    report::print_table(&rows);
    let Some((path, mut file)) = csv else { return Ok(()) };
    file.write_all(report::csv(&rows).as_bytes()).and_then(|()| file.close()).map_err(about(path))
}

fn about(path: &str) -> impl Fn(FileError) -> Error {
    move |cause| error!("{}: {}", path, cause)
}
