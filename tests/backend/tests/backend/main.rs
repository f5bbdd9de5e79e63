//! Tests of the 8086 back end.

mod differential;
mod errors;
mod machine;
mod msp430;
mod ratios;
mod support;
#[path = "../../src/bin/graphics/viewer.rs"]
mod viewer;

use move2vid::graphics;
