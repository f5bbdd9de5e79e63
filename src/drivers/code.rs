//! A driver's code, loaded or linked, and calling it.

use alloc::boxed::Box;
use alloc::string::String;
use core::cell::UnsafeCell;

use super::kit::entries;
use super::kit::format::Arguments;
use crate::sys::real::Address;
use crate::sys::{FarPtr, code_page};
use crate::video::display::Held;

/// The way into one driver. It is small, so that an interrupt handler can keep it in a static.
#[derive(Clone, Copy)]
pub struct EntryPoint {
    pub run: unsafe fn(context: usize, entry: u16, &Arguments) -> u32,
    pub context: usize,
}

impl EntryPoint {
    /// Takes an offset of [`entry`](super::kit::format::entry), and up to ten words.
    ///
    /// # Safety
    /// The driver must still be there, and the arguments must be as the format says. Only reentrant
    /// entries may be called from an interrupt.
    #[inline(never)]
    pub unsafe fn call(&self, entry: u16, words: &[u16]) -> u32 {
        let mut arguments = [0; _];
        arguments.iter_mut().zip(words).for_each(|(argument, word)| *argument = *word);
        // SAFETY: the driver is still there, and `context` is the one that goes with `run`.
        unsafe { (self.run)(self.context, entry, &arguments) }
    }
}

pub struct DriverCode {
    pub entries: EntryPoint,
    /// Whether it can say that its device is missing.
    pub is_stamped: bool,
    /// Whether it can copy to and from memory.
    pub has_blocks: bool,
    /// The segment and length of a loaded image.
    pub image: Option<(u16, u16)>,
    pub _owner: Box<dyn Held>,
}

impl DriverCode {
    /// A driver that is part of the program.
    pub fn link<E: entries::Entries>() -> Self {
        let state = Box::new(UnsafeCell::new(E::NEW));
        let entries = EntryPoint {
            // SAFETY: the context is that state, which the `DriverCode` keeps for as long as it is called.
            run: |context, entry, arguments| unsafe {
                E::call(core::ptr::with_exposed_provenance_mut(context), entry, arguments)
            },
            context: state.get().expose_provenance(),
        };
        Self { entries, is_stamped: true, has_blocks: true, image: None, _owner: state }
    }

    /// Where a call's result points, if the driver has `bytes` bytes there.
    pub fn record(&self, result: u32, bytes: u16) -> Option<FarPtr> {
        let Some((segment, length)) = self.image else {
            return Some(super::cpu::linked_address(result));
        };
        let address = Address::new((result >> 16) as u16, result as u16);
        let paragraphs = address.segment.checked_sub(segment)?;
        let end = paragraphs.checked_mul(16)?.checked_add(address.offset)?.checked_add(bytes)?;
        (end <= length).then(|| address.far())
    }
}

/// The text and the version in a record's field for a name.
pub fn name_and_version(field: &[u8; 80]) -> (String, u8) {
    let (text, version) = match field {
        [0, version @ 1..=255, text @ ..] => (&text[..], *version),
        _ => (&field[..], 1),
    };
    (
        text.iter().take_while(|byte| **byte != 0).map(|byte| code_page::decode(*byte)).collect(),
        version,
    )
}
