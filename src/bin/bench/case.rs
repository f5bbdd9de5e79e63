//! What a workload is, and the list of them.

use move2vid::prelude::*;

use crate::stopwatch::Time;

pub struct Case {
    pub name: &'static str,
    pub mode: Mode,
    pub route: Route,
    pub measure: fn(&Case, &Clock) -> Result<Times>,
}

#[derive(Clone, Copy)]
pub struct Times {
    pub textbook: Time,
    pub move2vid: Time,
}

/// The 8086 build has no room for the drawing cases.
static GROUPS: &[&[Case]] = &[
    crate::moving::CASES,
    #[cfg(not(target_pointer_width = "16"))]
    crate::drawing::shapes::CASES,
    #[cfg(not(target_pointer_width = "16"))]
    crate::drawing::sprites::CASES,
];

impl Case {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        GROUPS.iter().copied().flatten()
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub fn setup(&self) -> Setup {
        Setup::via(self.mode, self.route)
    }
}
