//! DEMO and the examples.

mod demo;
mod examples;
