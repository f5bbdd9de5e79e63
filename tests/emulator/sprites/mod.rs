//! Blits, sprites and tile maps.

mod examples;
mod level;
mod twins;
