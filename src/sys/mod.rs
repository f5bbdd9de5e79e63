//! The machine: DOS, the BIOS, DPMI, ports, far memory, the heap and start-up.
//!
//! Programs need none of this for what the library covers. It is public as the way to hardware
//! that it does not.

pub mod code_page;
#[cfg(target_os = "dos")]
mod crash;
#[cfg(target_os = "dos")]
mod critical;
mod device_memory;
pub(crate) mod dos;
mod dos_memory;
mod entry;
mod error;
mod exit;
mod far;
mod global;
#[cfg(target_os = "dos")]
mod heap;
pub mod irq;
pub(crate) mod key_watch;
pub mod loops;
mod machine;
pub(crate) mod model;
pub mod ports;
pub mod real;
pub(crate) mod screen;
pub mod shim;
#[cfg(target_os = "dos")]
mod start;
pub(crate) mod stream;
pub(crate) mod stub;
pub(crate) mod typing;

pub use device_memory::DeviceMemory;
pub use dos_memory::DosMemory;
pub use entry::Termination;
#[cfg(not(target_os = "dos"))]
pub use entry::refuse_host;
pub use error::SystemError;
pub use exit::{at_exit, exit, exit_on_break};
pub use far::{FarBox, FarPtr};
pub use irq::without_interrupts;
pub use machine::{MemoryManager, cpu_family, memory_manager};

pub(crate) use exit::{exit_with_message, treat_ctrl_c_as_key};
pub(crate) use global::Global;
