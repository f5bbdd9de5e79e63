//! The library's video calls, through the programs of tests/programs.
