//! Liveness: what is still needed at each point, in each form that a function takes.

pub mod bits;
pub mod flags;
pub mod registers;
pub mod values;
