//! The PC speaker. Other sound hardware is reached through [`sys`](crate::sys).

mod note;
mod speaker;

pub use note::Note;
pub use speaker::Speaker;
