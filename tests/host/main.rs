//! Tests of the library that need no DOS.

mod cells;
mod errors;
mod layers;
mod mixer;
mod modules;
mod no_machine;
mod timings;
