//! The programs that build/generator.rs writes. Line n of one's output is about its function n.
#![allow(clippy::all, unused, missing_docs, reason = "random code is not tidy")]
#![allow(unused_comparisons, reason = "a random constant may be a type's limit")]

use core::hint::black_box;
use core::ops::BitXor;

use crate::Output;
use crate::trial::{Trial, run};

include!(concat!(env!("OUT_DIR"), "/generated.rs"));
