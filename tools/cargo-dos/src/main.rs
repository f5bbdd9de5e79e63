//! Builds and runs move2vid programs.
fn main() {}
