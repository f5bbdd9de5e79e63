//! The shipped programs, as users run them.

pub mod bad_input;
mod bench;
mod examples;
mod field_faults;
pub mod gallery;
pub mod mode;
mod vbe_dump;
mod vidinfo;
mod view_choice;
mod view_files;
mod view_modes;
pub mod view_scrolling;
mod view_switches;
