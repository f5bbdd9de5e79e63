//! Tests that run the real EXE files in headless DOSBox-X.

mod support;
