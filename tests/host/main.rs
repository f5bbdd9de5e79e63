//! Tests of the parts of the library that need no DOS.

mod bad_pictures;
mod blit;
mod convert;
mod decode;
mod embedded;
mod encode;
mod fit;
mod flood;
mod geometry;
mod memory_file;
mod model;
mod shapes;
mod sprites;
mod strategies;
mod text;
mod text_art;
mod timings;
mod viewed;
