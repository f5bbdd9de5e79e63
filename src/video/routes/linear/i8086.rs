//! Real mode cannot reach a linear frame buffer, so on the 8086 this route has no modes.

use crate::video::display::Refusal;
use crate::video::route::{Playfields, RouteTable};

pub static TABLE: RouteTable = RouteTable {
    name: "linear",
    list: |_, _| (),
    open: |_, _| Err(Refusal::Card),
    scrolling: Playfields::None,
};
