//! Tests of the library that need no DOS.

mod cells;
mod errors;
mod layers;
mod mixer;
mod no_machine;
mod timings;
