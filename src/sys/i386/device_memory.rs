//! Memory on a card, above the first megabyte.

use crate::sys::{FarPtr, shim};

/// A range of physical addresses, such as a linear frame buffer, mapped until this is dropped. Only
/// the 386 build has this type.
pub struct DeviceMemory(shim::__dpmi_meminfo);

impl DeviceMemory {
    /// Runs `allocate` while holding back the extended memory that a mapping's page tables need.
    /// The heap could otherwise take the last of it, though it has conventional memory too.
    pub(crate) fn leaving_room<T>(allocate: impl FnOnce() -> T) -> T {
        let mut room = shim::__dpmi_meminfo { handle: 0, size: 12 * 1024, address: 0 };
        // SAFETY: the call only fills in `room`.
        let is_held = unsafe { shim::__dpmi_allocate_memory(&mut room) } == 0;
        let allocated = allocate();
        if is_held {
            // SAFETY: the block is ours, and nothing has used it.
            unsafe { shim::__dpmi_free_memory(room.handle) };
        }
        allocated
    }

    /// Maps `bytes` bytes from the physical `address`, or gives `None` if DPMI refuses.
    pub fn map(address: u32, bytes: u32) -> Option<Self> {
        let mut region = shim::__dpmi_meminfo { handle: 0, size: bytes, address };
        // SAFETY: a mapping touches nothing until it is used, which takes `unsafe`.
        let mapped = unsafe { shim::__dpmi_physical_address_mapping(&mut region) } == 0;
        mapped.then(|| Self(region))
    }

    /// Returns a far pointer to the first byte of the mapped range.
    pub fn start(&self) -> FarPtr {
        FarPtr::from_linear(self.0.address)
    }
}

impl core::fmt::Debug for DeviceMemory {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        out.debug_struct("DeviceMemory").field("start", &self.start()).finish_non_exhaustive()
    }
}

impl Drop for DeviceMemory {
    fn drop(&mut self) {
        // SAFETY: the mapping is ours. A host without this call drops it at exit.
        unsafe { shim::__dpmi_free_physical_address_mapping(&self.0) };
    }
}
