//! Routes, drawing and palettes.

mod drawing;
mod examples;
mod mode9;
mod palettes;
mod presenting;
mod restore;

use dosbox::Machine;

use crate::support::machine_8086;

fn machine(test: &str, adapter: &str) -> Machine {
    machine_8086(&format!("8086-video-{test}-{adapter}"), adapter, &["vidtest"])
}

/// The CGA's modes, which every colour card has.
const CGA: [&str; 2] = ["320x200x2 cga", "640x200x1 cga"];
const PCJR: [&str; 3] = ["160x200x4 pcjr", "320x200x4 pcjr", "640x200x2 pcjr"];
const TANDY: [&str; 3] = ["160x200x4 tandy", "320x200x4 tandy", "640x200x2 tandy"];
