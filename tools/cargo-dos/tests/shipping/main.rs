//! A project with assets, from its pictures to the emulator, a floppy and a zip.
#![cfg(unix)]

mod assets;
mod bytes;
mod disks;
mod levels;
mod project;
