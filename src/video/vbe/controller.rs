//! Function 4F00h: what the card has.

use alloc::string::String;

use super::call_with_buffer;
use crate::sys::shim::{vbe_controller_info, vbe_far_pointer};
use crate::sys::transfer::Transfer;
use crate::sys::{FarPtr, code_page};

/// Real cards list up to about 150 modes. A list that runs on has lost its end mark.
const MAX_LISTED: usize = 512;
const MAX_NAME: u32 = 60;
const END_OF_LIST: u16 = 0xFFFF;
/// The higher bits of a mode number are flags.
const MAX_MODE_NUMBER: u16 = 0x07FF;
const NOT_VGA_COMPATIBLE: u32 = 0x02;

/// The card's answer. Its strings and its list may lie in the transfer buffer, so they must be
/// fetched before any other call.
pub struct Controller(vbe_controller_info);

impl Controller {
    pub fn query() -> Option<Self> {
        let transfer = Transfer::get();
        transfer.put(&[0; 512]);
        transfer.put(b"VBE2");
        if !call_with_buffer(0x4F00, 0, 0, 0) {
            return None;
        }
        // SAFETY: the buffer is longer than the structure, which is plain integers.
        let info: vbe_controller_info = unsafe { transfer.address.far().read() };
        (info.signature == *b"VESA").then_some(Self(info))
    }

    /// In BCD: 0102h, 0200h, 0300h.
    pub fn version(&self) -> u16 {
        self.0.version
    }

    pub fn memory_bytes(&self) -> u32 {
        u32::from(self.0.memory_64k) << 16
    }

    pub fn is_vga_compatible(&self) -> bool {
        self.version() < 0x0200 || self.0.capabilities & NOT_VGA_COMPATIBLE == 0
    }

    pub fn name(&self) -> String {
        let start = far(self.0.oem_name);
        // SAFETY: all that real mode can point to is readable.
        let bytes = (0..MAX_NAME).map(|index| unsafe { start.offset(index).read::<u8>() });
        bytes.take_while(|byte| *byte >= b' ').map(code_page::decode).collect()
    }

    /// A copy of the list, which survives further calls.
    pub fn mode_numbers(&self) -> heapless::Vec<u16, MAX_LISTED> {
        let list = self.0.mode_list;
        let entries = (list.offset..u16::MAX).step_by(2).take(MAX_LISTED);
        // SAFETY: all that real mode can point to is readable.
        let numbers =
            entries.map(|offset| unsafe { far(vbe_far_pointer { offset, ..list }).read() });
        numbers
            .take_while(|number| *number != END_OF_LIST)
            .filter(|number| *number <= MAX_MODE_NUMBER)
            .collect()
    }
}

fn far(pointer: vbe_far_pointer) -> FarPtr {
    FarPtr::from_real(pointer.segment, pointer.offset)
}
