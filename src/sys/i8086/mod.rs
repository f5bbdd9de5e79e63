//! The 8086 target: real mode, with a segment for code and one for data, the stack and the heap.

mod far_blocks;
mod faults;
mod free_list;
mod handles;
mod heap;
mod real;
mod stub;
pub mod vectors;

pub use faults::{TRACE_TITLE, catch_faults, trace_panic};
pub use handles::{read_far, read_handle, show_to_dos};
pub use heap::{Heap, allocate_beside_heap as allocate_dos_memory};
pub use real::{call_far, interrupt};
pub use stub::{
    break_flag, break_handler, drive_error, environment, key_handler, key_queue, key_state,
    keys_are_quiet, psp, release_lost_keys, set_key_vector, take_key_event, transfer,
};

use super::MemoryManager;

unsafe extern "C" {
    /// Whether Ctrl-C is in the BIOS's keyboard buffer, without taking it.
    #[link_name = "m2v_has_ctrl_c"]
    pub safe fn has_ctrl_c() -> bool;
}

/// The items that only this CPU has. Real mode has no memory to map.
pub mod only_here {
    pub(crate) use super::vectors::divert as divert_irq;
}

pub fn cpu_family() -> u8 {
    unsafe extern "C" {
        safe fn m2v_cpu_family() -> u16;
    }
    m2v_cpu_family() as u8
}

pub fn cpu_name() -> &'static str {
    match cpu_family() {
        ..=1 => "8086",
        2 => "286",
        _ => "386 or later",
    }
}

pub fn memory_manager() -> MemoryManager {
    MemoryManager::RealMode
}
