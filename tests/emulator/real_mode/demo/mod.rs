//! DEMO.
