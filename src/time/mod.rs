//! Clocks, frame pacing, handlers on the timer, the date, and a seed for random numbers.

mod calendar;
mod clock;
mod pacer;
mod periodic;
mod seed;
pub(crate) mod ticker;

#[doc(inline)]
pub use crate::sys::DateTime;
pub use clock::Clock;
pub use pacer::Pacer;
pub use periodic::Periodic;
pub use seed::random_seed;
