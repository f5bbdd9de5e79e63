//! A driver that the build must refuse, since it reaches into its host.
#![no_std]
#![no_main]

use move2vid_driver::{Eye, SwitcherDriver};

unsafe extern "C" {
    safe static HOST_TABLE: [u8; 2];
}

struct Outside;

// SAFETY: nothing here allocates, prints or calls DOS.
unsafe impl SwitcherDriver for Outside {
    fn open() -> bool {
        HOST_TABLE[1] != 0
    }

    fn close() {}

    fn sync(_: Eye) {}
}

move2vid_driver::switcher_driver!(Outside);
