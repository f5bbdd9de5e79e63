//! Tests of the library that need no DOS.

mod errors;
mod layers;
mod mixer;
mod no_machine;
mod timings;
