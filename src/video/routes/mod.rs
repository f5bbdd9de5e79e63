//! One file for each way to video memory, and a few for what several of them share.

pub mod banked;
mod bit_planes;
pub mod cga;
pub mod driven;
pub mod interleaved;
pub mod junior;
#[cfg(not(target_pointer_width = "16"))]
pub mod linear;
pub mod planar;
pub mod rows;
pub mod standard;
pub mod tweaked;
mod vesa;

/// Real mode cannot reach a linear frame buffer, so there the route has no modes.
#[cfg(target_pointer_width = "16")]
pub mod linear {
    use crate::video::display::Refusal;
    use crate::video::route::{Driver, Scrolling};

    pub static DRIVER: Driver = Driver {
        name: "linear",
        list: |_, _| (),
        open: |_, _| Err(Refusal::Card),
        scrolling: Scrolling::None,
    };
}
