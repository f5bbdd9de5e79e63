//! Modes and routes by the names that VIDINFO prints.

use std::fmt;

use dosbox::{Machine, Precision};

pub const TWEAKED_SIZES: [(u32, u32); 9] = [
    (256, 256),
    (320, 200),
    (320, 240),
    (320, 400),
    (320, 480),
    (360, 200),
    (360, 240),
    (360, 400),
    (360, 480),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mode {
    pub width: u32,
    pub height: u32,
    pub bits: u32,
}

/// A mode and a route to it.
pub type Entry = (Mode, String);

impl Mode {
    pub const fn new(width: u32, height: u32, bits: u32) -> Self {
        Self { width, height, bits }
    }

    pub fn precision(self) -> Precision {
        match self.bits {
            ..=8 => Precision::VGA_DAC,
            15 => Precision::RGB555,
            16 => Precision::RGB565,
            _ => Precision::RGB888,
        }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}x{}x{}", self.width, self.height, self.bits)
    }
}

/// The lines for the modes of under 8 bits that `adapter` has, in VIDINFO's order.
pub fn small_entries(adapter: &str) -> Vec<Entry> {
    let mut entries = vec![(320, 200, 2, "cga"), (640, 200, 1, "cga")];
    let planar = [(320, 200), (640, 200), (640, 350), (640, 480)].map(|(w, h)| (w, h, 4, "planar"));
    match adapter {
        "cga" | "mcga" => {}
        "pcjr" | "tandy" => {
            entries.extend([(160, 200, 4, adapter), (320, 200, 4, adapter), (640, 200, 2, adapter)])
        }
        "ega" => entries.extend(&planar[..3]),
        _ => entries.extend(planar),
    }
    entries.sort_unstable();
    entries
        .into_iter()
        .map(|(w, h, bits, route)| (Mode::new(w, h, bits), route.to_owned()))
        .collect()
}

/// The lines of VIDINFO's output that follow its four about the machine.
pub fn parse_entries(output: &str) -> Vec<Entry> {
    let parse = |line: &str| {
        let mut words = line.split(' ');
        let mut numbers = words.next()?.split('x').map(|number| number.parse().ok());
        let mode = Mode::new(numbers.next()??, numbers.next()??, numbers.next()??);
        Some((mode, words.next()?.to_owned()))
    };
    let lines = output.lines().skip(4);
    lines.map(|line| parse(line).unwrap_or_else(|| panic!("{line:?} names no mode"))).collect()
}

/// What VIDINFO lists on `machine`, which must have the program and no commands yet.
pub fn listed_on(machine: &Machine) -> Vec<Entry> {
    parse_entries(&machine.clone().command("VIDINFO").run().unwrap()[0].stdout)
}

/// Makes DOSBox-X's true-colour modes take three bytes a pixel instead of four.
pub fn with_24_bits(machine: Machine) -> Machine {
    machine.set("video", "vesa vbe 1.2 modes are 32bpp", false)
}

/// Gives DOSBox-X's S3 card its rarer modes, and the memory for them.
pub fn with_unusual_modes(machine: Machine) -> Machine {
    machine.set("video", "allow unusual vesa modes", true).set("video", "vmemsize", 8)
}
