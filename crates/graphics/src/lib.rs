//! Drawing for move2vid: surfaces, shapes, sprites, tile maps, text, palettes and pictures.
//!
//! Programs reach this crate as `move2vid::graphics`. Nothing in it touches hardware, so drawing
//! code also runs, and can be tested, on the host.
//!
//! ```
//! use move2vid::graphics::{PixelFormat, Point, Rect, Sprite, Surface, SurfaceError};
//!
//! // Draw a ball, and make a sprite of it in which colour 0 is transparent.
//! let mut art = Surface::new(9, 9, PixelFormat::INDEXED8)?;
//! art.fill_circle(Point::new(4, 4), 4, 14);
//! let ball = Sprite::new(&art, 0)?;
//!
//! // Every call is clipped, so a shape may hang over an edge.
//! let mut scene = Surface::new(320, 200, PixelFormat::INDEXED8)?;
//! scene.fill_rect(Rect::new(-10, 150, 400, 100), 2);
//! scene.draw_sprite(&ball, Point::new(100, 141));
//! assert_eq!(scene.pixel(Point::new(104, 145)), Some(14));
//! # Ok::<(), SurfaceError>(())
//! ```
//!
//! # A tour
//!
//! - A [`Canvas`] is anything that can be drawn on, and has all the drawing methods. A [`Surface`]
//!   is a canvas that you own. `move2vid::video` lends two more: the offscreen buffer and the
//!   screen.
//! - Positions are [`Point`]s and [`Rect`]s, in pixels from the top left corner.
//!   [`Canvas::clipped`] and [`Canvas::sub_surface`] confine drawing to a rectangle.
//! - A [`Color`] is a pixel's value. The canvas's [`PixelFormat`] says whether that is an index
//!   into a [`Palette`] or *direct colour*, which packs the channels of an [`Rgb`].
//! - [`Canvas::blit`] copies between canvases of one format, and a [`Converter`] between formats.
//!   [`Effects`] flip, scale, rotate, shade and blend on the way.
//! - A [`Sprite`] is a picture with transparent parts, prepared to be drawn quickly. A
//!   [`SpriteSheet`] holds many. A [`TileMap`] draws a scrolling background from a [`TileSet`].
//! - [`Canvas::fill_polygon_3d`] fills the polygons of a 3D scene with a [`Material`], such as a
//!   [`Texture`] in perspective. Raycasters draw [`TexturedColumn`]s and [`TexturedSpan`]s.
//! - [`Canvas::draw_text`] and [`draw_text!`] write in a bitmap [`Font`]. A [`TextBox`] wraps and
//!   aligns text, and a [`ColorFont`] has glyphs of several colours.
//! - [`picture`] loads PCX, BMP and LBM files, and [`embedded`] lets the `embedded-graphics`
//!   crates draw on a canvas.
//!
//! Drawing on the offscreen buffer records *dirty rectangles*, so that showing a frame moves only
//! what has changed. On the 8086, pixels are kept in *far memory*, outside the program's own 64 KB.
#![no_std]
#![warn(missing_debug_implementations)]

extern crate alloc;
#[cfg(test)]
extern crate std;

mod backend;
mod bits;
mod blit;
mod canvas;
mod color;
mod convert;
mod cpu;
mod debug;
mod dirty;
mod effects;
pub mod embedded;
mod format;
mod geometry;
#[cfg(test)]
mod guard_tests;
#[doc(hidden)]
pub mod loops;
mod masked;
mod memory;
mod palette;
pub mod picture;
mod pixel;
mod pointer;
mod raster;
mod shapes;
mod sprite;
#[doc(hidden)]
pub mod store;
mod surface;
mod tables;
mod text;
mod tiles;
mod view;
mod wrapped;

pub use canvas::Canvas;
pub use color::{Color, Rgb};
pub use convert::{ColorFinder, Converter, Dither, PaletteFitter};
pub use effects::{Angle, Effects, Recolor};
pub use format::{Channel, PixelFormat};
pub use geometry::{Point, Rect};
pub use palette::Palette;
pub use pointer::MousePointer;
pub use raster::{
    DepthBuffer, Material, Texture, TextureError, TexturedColumn, TexturedSpan, Vertex,
};
pub use sprite::{Sprite, SpriteSheet};
pub use surface::{Surface, SurfaceError};
pub use tables::{BlendTable, Shade, ShadeTable};
pub use text::{Align, ColorFont, TextBox, TextLines, TextMetrics};
pub use text::{Font, FontError, TextStyle, TextWriter};
pub use tiles::{
    MapCell, ObjectShape, Tile, TileFrame, TileGroup, TileMap, TileSet, TileSheet, Tiles,
};
pub use view::SubSurface;
pub use wrapped::Wrapped;

#[doc(hidden)]
pub use {geometry::Area, move2vid_text::for_macros, text::Joiner};

pub(crate) use geometry::ClippedSpan;
