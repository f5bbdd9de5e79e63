//! Drawing and decoding, held against plain reference renderings.

mod bad_pictures;
mod blit;
mod convert;
mod copies;
mod decode;
mod embedded;
mod encode;
mod fit;
mod flood;
mod geometry;
#[cfg(unix)]
mod guard_pages;
mod heap;
mod hostile;
mod memory_file;
mod menus;
mod model;
mod raster;
mod shapes;
mod sprites;
mod strategies;
mod text;
mod text_art;
mod viewed;
