//! DEMO and the examples.

pub mod demo;
mod examples;
