//! Blits, sprites and tile maps.

mod examples;
mod twins;
