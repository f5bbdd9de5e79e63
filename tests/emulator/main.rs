//! Tests that run the real EXE files in headless DOSBox-X.

mod devices;
mod programs;
mod showcase;
mod support;
mod system;
mod video;
