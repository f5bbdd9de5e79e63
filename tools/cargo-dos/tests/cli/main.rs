//! `cargo dos` as a user runs it, on projects outside the checkout.

mod bench;
mod builds;
mod crates;
mod debug;
mod doctor;
mod driver;
mod dump;
mod install;
mod limits;
mod new;
mod portable;
mod profile;
mod run;
mod support;
mod test;
