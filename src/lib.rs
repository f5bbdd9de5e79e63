//! DOS graphics programs in safe Rust.
#![no_std]
