//! The machine: DOS, the BIOS, DPMI, ports, far memory, the heap and start-up.
//!
//! Most programs never need this module. Use it to reach hardware that the library does not cover.

pub(crate) mod beam_watch;
pub(crate) mod charset;
#[cfg(target_os = "dos")]
mod crash;
#[cfg(target_os = "dos")]
mod critical;
mod date_time;
pub(crate) mod dos;
mod dos_memory;
mod entry;
mod error;
mod exit;
/// The 8086's allocator is plain Rust, so its test runs on the host.
#[cfg(all(test, not(target_os = "dos")))]
#[path = "i8086/free_list.rs"]
mod free_list;
mod global;
#[cfg(target_os = "dos")]
mod heap;
pub mod irq;
pub(crate) mod key_watch;
mod locked;
mod machine;
pub(crate) mod mode_notice;
pub(crate) mod model;
pub mod ports;
pub mod real;
pub mod shim;
#[cfg(target_os = "dos")]
mod start;
pub(crate) mod stream;
pub(crate) mod transfer;
pub(crate) mod typing;

/// All that differs between the CPUs, under the same names.
#[cfg_attr(target_pointer_width = "16", path = "i8086/mod.rs")]
#[cfg_attr(not(target_pointer_width = "16"), path = "i386/mod.rs")]
mod target;
#[allow(unused_imports, reason = "the 8086 has nothing public of its own")]
pub use target::only_here::*;

#[doc(hidden)]
pub use date_time::DateTime;
pub use dos_memory::DosMemory;
pub use entry::Termination;
#[cfg(not(target_os = "dos"))]
pub use entry::refuse_host;
pub use error::SystemError;
pub use exit::{at_exit, exit, exit_on_break};
pub use irq::without_interrupts;
pub use machine::{MemoryManager, cpu_family, cpu_name, memory_manager};
pub use move2vid_far::{FarBox, FarPtr};
pub use move2vid_text::code_page;

pub(crate) use exit::{exit_with_message, treat_ctrl_c_as_key};
pub(crate) use global::{Global, GlobalCell, Rare};
pub(crate) use locked::LockedBox;
pub(crate) use target::{environment, psp};
