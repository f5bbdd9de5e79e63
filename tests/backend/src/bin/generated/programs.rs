//! The programs that build/generator.rs writes. Line n of one's output is about its function n.
//! The tests run them on the host too.
#![allow(clippy::all, unused, reason = "random code is not tidy")]
#![allow(unused_comparisons, reason = "a random constant may be a type's limit")]

use core::hint::black_box;
use core::ops::BitXor;

use backend_tests::trial::{Trial, run};
use backend_tests::{Output, Program, export};

macro_rules! programs {
    ($($name:ident,)*) => {
        pub const PROGRAMS: &[Program] = &[$((stringify!($name), $name::main)),*];
        $(export!($name, $name::main);)*
    };
}

include!(concat!(env!("OUT_DIR"), "/generated.rs"));
