//! DEMO and the examples.

pub mod demo;
mod demo_sound;
mod examples;
mod three_d;
