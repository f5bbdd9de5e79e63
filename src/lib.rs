//! DOS graphics programs in safe Rust.
//!
//! You write a `no_std` program, and `cargo dos` turns it into one EXE for a 386, a 486 or an 8088.
//! The program draws on an offscreen buffer, and [`Video`](video::Video) moves what has changed to
//! the screen, in step with the monitor.
//!
//! ```no_run
//! use move2vid::prelude::*;
//!
//! fn main() -> Result<()> {
//!     let mut video = Video::open(Mode::new(320, 240, 8))?;
//!     let keys = Keyboard::open()?;
//!     while !keys.is_down(Key::Esc) {
//!         video.buffer().fill_circle(Point::new(160, 120), 40, 14);
//!         video.present();
//!     }
//!     Ok(())
//! }
//! ```
//!
//! A real program also starts with `#![no_std]` and `#![no_main]`, and marks that function with
//! [`#[move2vid::main]`](main). It type-checks on any host, but only [`graphics`] runs there.
//!
//! # A tour
//!
//! The [`prelude`] has what most programs need. In the order in which a game meets them:
//!
//! 1. **Set a mode.** [`Video::open`](video::Video::open) takes a [`Mode`](video::Mode), or a
//!    [`Setup`](video::Setup) for page flipping, hardware scrolling or a split screen.
//!    [`Video::open_best`](video::Video::open_best) picks the best 320x200 mode of any card.
//!    [`TextScreen`](video::TextScreen) sets a text mode instead.
//! 2. **Bring in assets.** [`assets!`] converts PNG, GIF and Aseprite files, Tiled and LDtk
//!    levels and sound when the program is built, and attaches them to the EXE.
//!    [`graphics::picture`] reads PCX, BMP and LBM files at run time. Other large data goes in
//!    [`far`] memory.
//! 3. **Draw.** Everything is drawn on a [`Canvas`](graphics::Canvas): shapes, blits,
//!    [sprites](graphics::Sprite), [tile maps](graphics::TileMap),
//!    [scaling and rotation](graphics::Effects), [3D polygons](graphics::Material), and text with
//!    [`draw_text!`]. Every call is clipped.
//!    For a scrolling world, declare a map and its sprites, and let a [`stage`] draw them.
//! 4. **Show the frame.** [`present`](video::Video::present) waits for vertical retrace, and copies
//!    only the dirty rectangles.
//! 5. **Read the player.** [`input`] has the keyboard, the mouse and joysticks, and an
//!    [`EventQueue`](input::EventQueue) for menus.
//! 6. **Keep time and make noise.** [`time`] has clocks and a fixed-step pacer.
//!    [`Audio`](sound::Audio) plays music and effects on the best device that the machine has.
//! 7. **Save the game.** [`fs::save`] never leaves half a file, and [`env`](mod@env) has the command
//!    line.
//! 8. **End.** Return from `main`. An [`Error`] prints as one line. Whatever the exit path, be it a
//!    panic or Ctrl-Break, DOS gets its text screen, interrupt vectors and memory back.
//!
//! For less usual needs, [`drivers`] loads display, pointer and shutter-glasses drivers, [`sys`]
//! reaches ports, interrupts and DOS itself, [`logging`] serves the `log` crate, and [`testing`]
//! runs your tests and benchmarks in an emulator.
//!
//! # Glossary
//!
//! | Term | Meaning |
//! |---|---|
//! | Mode | A screen's width, height and bits per pixel, written as in `320x240x8` |
//! | Route | A way to video memory, such as mode 13h, Mode X or a VESA window. One mode can have several. |
//! | `move2vid` | The function pointer that copies a frame to video memory. Setting the mode chooses it. |
//! | Canvas | Anything that can be drawn on: a surface, the buffer or the screen |
//! | Surface | A picture in ordinary memory that your program owns, also called a virtual screen |
//! | Buffer | The offscreen surface on which the next frame is drawn |
//! | Page | One screenful of video memory. With two or three, frames are shown by page flipping. |
//! | Vertical retrace | The moment between two refreshes, when the picture can change without tearing |
//! | Dirty rectangle | A part of the buffer that has been drawn on since the last frame |
//! | Bit plane | Memory that holds one bit of every pixel, as the EGA's 16-colour modes have |
//! | Sprite | A picture with transparent pixels, prepared so that it draws quickly |
//! | Stage | A scrolling world of tiles, which draws itself and its animated sprites, the actors |
//! | Asset | A file that `cargo dos` converts and ships with the program |
//! | Driver | A loadable file in the REND386 format, for a display, a pointer or shutter glasses |
//! | Far memory | On the 8086, all memory beyond the 64 KB that a Rust pointer reaches |
//! | Exit path | Any way in which a program ends: a return, an error, a panic, a fault or Ctrl-Break |
//! | Cycles | The emulator's instructions per millisecond. 315 is about a 4.77 MHz PC. |
#![no_std]
#![warn(missing_debug_implementations)]
#![cfg_attr(target_os = "dos", feature(alloc_error_handler, lang_items), allow(internal_features))]

extern crate alloc;
#[cfg(not(target_os = "dos"))]
extern crate std;

mod api;
pub mod assets;
pub mod console;
pub mod drivers;
pub mod env;
#[path = "fs/mod.rs"]
mod files;
pub mod input;
pub mod logging;
pub mod sound;
pub mod stage;
pub mod sys;
pub mod testing;
pub mod time;
pub mod video;

pub use api::{Error, Result};
#[doc(inline)]
pub use move2vid_graphics as graphics;
pub use move2vid_graphics::{draw_text, measure_text};
pub use move2vid_macros::{assets, bench, main, test};
#[doc(hidden)]
pub use move2vid_text::for_macros;
pub use move2vid_text::{fmt, format};
pub use {bytemuck, critical_section, embedded_io, log, ufmt};

/// Levels, dialogue and tables that are too large for the 8086's 64 KB data segment. The same code
/// works on the 386, where far memory is the ordinary heap.
pub mod far {
    #[doc(inline)]
    pub use move2vid_far::{FarArray, FarBytes, FarError};
}

/// Files. Paths are DOS's: 8.3 names in any letter case, with an optional drive and folders.
///
/// A drive that is not ready gives an error like any other; DOS never asks "Abort, Retry, Fail".
pub mod fs {
    pub use crate::api::save_picture;
    pub use crate::files::*;
}

/// What most programs need.
pub mod prelude {
    pub use crate::far::{FarArray, FarBytes};
    pub use crate::graphics::{Angle, BlendTable, ColorFinder, Effects, ShadeTable};
    pub use crate::graphics::{
        Canvas, Color, Converter, Palette, PixelFormat, Point, Rect, Rgb, Surface, SurfaceError,
    };
    pub use crate::graphics::{ColorFont, Font, MousePointer, TextStyle};
    pub use crate::graphics::{
        DepthBuffer, Material, Texture, TexturedColumn, TexturedSpan, Vertex,
    };
    pub use crate::graphics::{Sprite, SpriteSheet, Tile, TileGroup, TileMap, TileSet, TileSheet};
    pub use crate::input::{Button, EventQueue, Joystick, Key, KeyEvent, Keyboard, Mouse};
    pub use crate::sound::{Audio, Effect, Music, Note, Playback, Sound, Speaker};
    pub use crate::stage::{Actor, Animation, Layer, Scenery, Stage};
    pub use crate::time::{Clock, Pacer};
    pub use crate::video::{Mode, RomFonts, Route, Setup, TextScreen, Video};
    pub use crate::{Error, Result, eprintln, error, fmt, format, print, println};
    pub use crate::{draw_text, measure_text};
}
