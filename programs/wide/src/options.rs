//! The command line.

use alloc::string::String;
use alloc::vec::Vec;

use move2vid::env::{self, Argument};
use move2vid::prelude::*;

use crate::groups::{self, Group};

const HELP: &str = "\
Times move2vid's public calls.

WIDE [/BUFFER:16] [/TIME:MS] [/CSV:FILE] [GROUP...] [CASE...]

  /BUFFER  8, 16 or 32 bits for each pixel, or SPLIT for a buffer that is
           split by plane (386 build). The default is the best 320x200 mode.
  /TIME    Repeats each case for at least MS milliseconds, instead of 40.
  /CSV     Also writes the results to FILE.
  GROUP    runtime, pictures, shapes, blits, effects, frames or others.
  CASE     A name in the results, or its start and then *, as in blit-*.

Without a GROUP it runs them all, and without a CASE all that is in them.
Times are microseconds for one operation.";

/// The timer's step of 0.84 microseconds is then too small to matter.
const DEFAULT_MILLISECONDS: u16 = 40;

pub struct Options {
    pub buffer: Option<String>,
    pub milliseconds: u16,
    pub csv: Option<String>,
    groups: Vec<String>,
    pub cases: Vec<String>,
}

impl Options {
    pub fn read() -> Result<Self> {
        let arguments = env::arguments();
        if arguments.iter().any(Argument::is_help) {
            println!("{HELP}");
            move2vid::sys::exit(0);
        }
        let mut options = Self {
            buffer: None,
            milliseconds: DEFAULT_MILLISECONDS,
            csv: None,
            groups: Vec::new(),
            cases: Vec::new(),
        };
        arguments.iter().try_for_each(|argument| options.take(argument))?;
        Ok(options)
    }

    fn take(&mut self, argument: &Argument) -> Result<()> {
        if let Argument::Word(word) = argument {
            let word = word.to_ascii_lowercase();
            let is_group = groups::ALL.iter().any(|group| group.name == word);
            if is_group { &mut self.groups } else { &mut self.cases }.push(word);
        } else if let Some(buffer) = argument.value_of("BUFFER") {
            self.buffer = Some(buffer.to_ascii_lowercase());
        } else if let Some(time) = argument.value_of("TIME") {
            self.milliseconds =
                time.parse().map_err(|_| error!("/TIME takes up to 65535 milliseconds"))?;
        } else if let Some(path) = argument.value_of("CSV") {
            if path.is_empty() {
                return Err(error!("/CSV needs a file, as in /CSV:RESULTS.CSV"));
            }
            self.csv = Some(path.into());
        } else {
            return Err(argument.unexpected());
        }
        Ok(())
    }

    pub fn wants_group(&self, group: &Group) -> bool {
        self.groups.is_empty() || self.groups.iter().any(|name| name == group.name)
    }
}
