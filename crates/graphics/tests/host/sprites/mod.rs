//! Masked and overlapping blits, effects, sprites, tables and tile maps.

mod blits;
mod effects;
mod prepared;
mod stage;
mod tables;
mod tile_groups;
mod tile_sheets;
mod tiles;
