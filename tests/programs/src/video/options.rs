//! The command line: `JOB [WORD...] [/MODE:... /VIA:... /SINGLE /SPLIT /WIDE /BIOS]`.
#![allow(missing_docs, reason = "the names say it")]

use alloc::vec::Vec;

use move2vid::env::{self, Argument};
use move2vid::prelude::*;
use move2vid::video::{DacWidth, PaletteAccess, Timings};

pub struct Options(Vec<Argument>);

impl Options {
    pub fn read() -> Self {
        Self(env::arguments())
    }

    pub fn word(&self, index: usize) -> &str {
        match self.0.get(index) {
            Some(Argument::Word(word)) => word,
            _ => "",
        }
    }

    pub fn value(&self, name: &str) -> Option<&str> {
        self.0.iter().find_map(|argument| argument.value_of(name))
    }

    pub fn has(&self, name: &str) -> bool {
        self.value(name).is_some()
    }

    /// A switch's value, which is hexadecimal.
    pub fn number(&self, name: &str) -> Option<u16> {
        self.value(name).map(hex)
    }

    pub fn setup(&self) -> Result<Setup> {
        let mut setup = match self.value("TIMINGS") {
            Some("400x300") => Setup::with_timings(Timings::MODE_400X300),
            // The miscellaneous register, then each CRTC index and value: `63,0943`.
            Some(list) => {
                let mut words = list.split(',').map(|word| hex(word).to_be_bytes().into());
                let (_, misc) = words.next().unwrap_or_default();
                Setup::with_timings(Timings::new(misc, &words.collect::<Vec<_>>())?)
            }
            None => {
                let text = |name| self.value(name).unwrap_or_default();
                Setup::via(text("MODE").parse()?, text("VIA").parse()?)
            }
        };
        if self.has("SINGLE") {
            setup = setup.single_page();
        }
        if self.has("SPLIT") {
            setup = setup.split_buffer();
        }
        if self.has("WIDE") {
            setup = setup.dac_width(DacWidth::Eight);
        }
        if self.has("BIOS") {
            setup = setup.palette_access(PaletteAccess::Bios);
        }
        Ok(setup)
    }
}

fn hex(text: &str) -> u16 {
    u16::from_str_radix(text, 16).unwrap_or_else(|_| panic!("not a hexadecimal number"))
}
