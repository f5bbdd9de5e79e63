//! What the program is running on.

use super::{shim, stub};
use crate::text::display;

/// The CPU's generation: 3 for a 386, 4 for a 486, 5 for a Pentium, and so on.
pub fn cpu_family() -> u8 {
    unsafe extern "C" {
        safe fn m2v_cpu_family_beyond_386() -> u32;
    }
    m2v_cpu_family_beyond_386() as u8
}

/// How the program got into protected mode, and where its memory comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MemoryManager {
    /// A resident host, such as CWSDPMI, HDPMI32 or Windows.
    Dpmi,
    /// A server such as EMM386 or JEMMEX.
    Vcpi,
    /// A driver such as HIMEM.
    Xms,
    /// No manager at all.
    Raw,
}

/// The memory manager in use.
pub fn memory_manager() -> MemoryManager {
    match stub::info().entry_kind as shim::m2v_entry {
        shim::M2V_ENTERED_BY_DPMI => MemoryManager::Dpmi,
        shim::M2V_ENTERED_BY_VCPI => MemoryManager::Vcpi,
        shim::M2V_ENTERED_BY_XMS => MemoryManager::Xms,
        _ => MemoryManager::Raw,
    }
}

display!(MemoryManager, |manager, out| out.write_str(match manager {
    MemoryManager::Dpmi => "DPMI",
    MemoryManager::Vcpi => "VCPI",
    MemoryManager::Xms => "XMS",
    MemoryManager::Raw => "none (raw)",
}));
