//! Time.

mod clock;
pub(crate) mod ticker;

pub use clock::Clock;
