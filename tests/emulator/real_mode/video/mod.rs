//! Routes, drawing and palettes.
