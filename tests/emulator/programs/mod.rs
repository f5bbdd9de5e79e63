//! The shipped programs, as users run them.
