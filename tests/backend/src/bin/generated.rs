//! The ELF file that has the library's `generated` programs.
#![cfg_attr(target_os = "dos", no_std, no_main)]

backend_tests::export_generated!();

#[cfg(not(target_os = "dos"))]
fn main() {}
