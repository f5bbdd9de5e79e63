//! Tests that run the real EXE files in headless DOSBox-X.

mod chips;
mod devices;
mod drawing;
mod drivers;
mod games;
mod listening;
mod menus;
mod presenting;
mod programs;
mod real_mode;
mod showcase;
mod sprites;
mod stage;
mod support;
mod system;
mod video;
