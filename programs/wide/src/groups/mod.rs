//! The groups of cases. A case's arguments go through `hide`, so that the optimiser cannot use them.

mod blits;
mod effects;
mod frames;
pub mod pictures;
mod runtime;
mod shapes;

use move2vid::prelude::*;

use crate::cpu;
use crate::watch::Watch;

pub struct Group {
    pub name: &'static str,
    pub cases: Cases,
}

/// The function that times a group's cases.
pub enum Cases {
    Plain(fn(&mut Watch) -> Result<()>),
    OnScreen(fn(&mut Watch, &mut Video) -> Result<()>),
}

/// `runtime` comes first, since it needs a heap that has not been used.
pub const ALL: &[Group] = &[
    Group { name: "runtime", cases: Cases::Plain(runtime::run) },
    Group { name: "pictures", cases: Cases::Plain(pictures::run) },
    Group { name: "shapes", cases: Cases::OnScreen(shapes::run) },
    Group { name: "blits", cases: Cases::OnScreen(blits::run) },
    Group { name: "effects", cases: Cases::OnScreen(effects::run) },
    Group { name: "frames", cases: Cases::OnScreen(frames::run) },
    Group { name: "others", cases: Cases::OnScreen(cpu::time_others) },
];
