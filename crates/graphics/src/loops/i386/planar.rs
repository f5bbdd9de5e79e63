//! The 386 seldom has bit planes, so it runs the reference implementations of their loops.

pub use crate::loops::reference::planar::*;
