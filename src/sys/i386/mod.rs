//! The 386 target: a DPMI client in flat protected mode. The host uses its declarations too.

#[cfg(target_os = "dos")]
mod arenas;
mod ctrl_c;
mod device_memory;
#[cfg(target_os = "dos")]
mod faults;
mod handles;
#[cfg(target_os = "dos")]
mod heap;
mod real;
mod stub;
pub mod vectors;

pub use super::dos::allocate as allocate_dos_memory;
pub use ctrl_c::has_ctrl_c;
#[cfg(target_os = "dos")]
pub use faults::{TRACE_TITLE, catch_faults, trace_panic};
pub use handles::{read_far, read_handle, show_to_dos};
#[cfg(target_os = "dos")]
pub use heap::Heap;
pub use real::{call_far, interrupt};
#[cfg_attr(not(target_os = "dos"), expect(unused_imports))]
pub use stub::break_handler;
pub use stub::{
    break_flag, drive_error, environment, key_handler, key_queue, key_state, keys_are_quiet, psp,
    release_lost_keys, set_key_vector, take_key_event, transfer,
};

use super::{MemoryManager, shim};

/// The public items that only this CPU has.
pub mod only_here {
    pub use super::device_memory::DeviceMemory;
}

pub fn cpu_family() -> u8 {
    unsafe extern "C" {
        safe fn m2v_cpu_family_beyond_386() -> u32;
    }
    m2v_cpu_family_beyond_386() as u8
}

pub fn cpu_name() -> &'static str {
    match cpu_family() {
        ..=3 => "386",
        4 => "486",
        5 => "Pentium",
        _ => "Pentium Pro or later",
    }
}

pub fn memory_manager() -> MemoryManager {
    match stub::info().entry_kind as shim::m2v_entry {
        shim::M2V_ENTERED_BY_DPMI => MemoryManager::Dpmi,
        shim::M2V_ENTERED_BY_VCPI => MemoryManager::Vcpi,
        shim::M2V_ENTERED_BY_XMS => MemoryManager::Xms,
        _ => MemoryManager::Raw,
    }
}
