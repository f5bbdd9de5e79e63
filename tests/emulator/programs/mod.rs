//! The shipped programs, as users run them.

mod bad_input;
mod bench;
mod examples;
mod field_faults;
mod gallery;
mod mode;
mod vbe_dump;
mod vidinfo;
mod view_choice;
mod view_files;
mod view_modes;
mod view_scrolling;
mod view_switches;
