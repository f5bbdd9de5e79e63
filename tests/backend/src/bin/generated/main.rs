//! The executable that has the generated programs.
#![cfg_attr(target_os = "dos", no_std, no_main)]

#[cfg(target_os = "dos")]
mod programs;

#[cfg(not(target_os = "dos"))]
fn main() {}
