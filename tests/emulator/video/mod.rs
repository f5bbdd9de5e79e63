//! Drawing, moving frames, the palette, retrace and giving the screen back.

pub mod drawing;
pub mod frames;
mod loops;
mod model;
mod moving;
pub mod pace;
mod palette;
pub mod restore;
pub mod vidtest;
mod virtual_screens;
