//! The executable that has the library's `corpus` programs.
#![cfg_attr(target_os = "dos", no_std, no_main)]

backend_tests::export_corpus!();

#[cfg(not(target_os = "dos"))]
fn main() {}
