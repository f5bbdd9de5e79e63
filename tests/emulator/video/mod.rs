//! Drawing, moving frames, the palette, retrace and giving the screen back.

mod drawing;
mod frames;
mod loops;
mod model;
mod moving;
mod pace;
mod palette;
mod restore;
mod vidtest;
mod virtual_screens;
