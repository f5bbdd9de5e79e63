//! WIDE: times the wide set of benchmarks with the PC's own timer. See docs/wide-set.md.
#![no_std]
#![no_main]
#![forbid(unsafe_code)]

extern crate alloc;

#[cfg_attr(target_pointer_width = "16", path = "cpu/i8086.rs")]
#[cfg_attr(not(target_pointer_width = "16"), path = "cpu/i386/mod.rs")]
mod cpu;
mod groups;
mod inputs;
mod options;
mod report;
mod watch;

use move2vid::fs::{File, FileError, Write};
use move2vid::prelude::*;

use options::Options;
use watch::Watch;

#[move2vid::main]
fn main() -> Result<()> {
    let options = Options::read()?;
    // A bad path is refused before the user waits.
    let mut csv = options.csv.as_deref().map(Csv::create).transpose()?;
    let mut watch = Watch::start(&options)?;
    for group in groups::ALL.iter().filter(|group| options.wants_group(group)) {
        let report = watch.run(group)?;
        report.print();
        if let Some(csv) = &mut csv {
            report.csv_lines().try_for_each(|line| csv.write(&line))?;
        }
    }
    csv.map(Csv::close).transpose()?;
    match watch.unknown_case() {
        Some(name) => Err(error!("unknown case {}; try /?", name)),
        None => Ok(()),
    }
}

/// The file of results, whose errors name it.
struct Csv<'a> {
    path: &'a str,
    file: File,
}

impl<'a> Csv<'a> {
    fn create(path: &'a str) -> Result<Self> {
        let mut csv = Self { path, file: File::create(path).map_err(about(path))? };
        csv.write(report::CSV_HEADING)?;
        Ok(csv)
    }

    fn write(&mut self, text: &str) -> Result<()> {
        self.file.write_all(text.as_bytes()).map_err(about(self.path))
    }

    fn close(self) -> Result<()> {
        self.file.close().map_err(about(self.path))
    }
}

fn about(path: &str) -> impl Fn(FileError) -> Error {
    move |cause| error!("{}: {}", path, cause)
}
