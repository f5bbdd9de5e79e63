//! The machine: DOS, the BIOS, DPMI, ports, far memory, the heap and start-up.

mod far;
pub mod loops;

pub use far::{FarBox, FarPtr};
