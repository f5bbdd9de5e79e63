//! Blits, sprites and tile maps.

mod twins;
