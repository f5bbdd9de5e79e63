//! The two PCs that keep their picture in main memory, and taking that memory from DOS.

use super::real::{self, Registers, bios_word};
use super::{FarPtr, Global, dos, psp};

const MEMORY_KB: u8 = 0x13;
const READ_PAGES: u16 = 0x0580;
/// In paragraphs.
const PAGE: u16 = 0x400;
const KILOBYTE: u16 = 0x40;
const LAST_BLOCK: u8 = b'Z';
const INNER_BLOCK: u8 = b'M';
const FREE: u16 = 0;

/// Which computer this is, as far as video memory goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Model {
    Pcjr,
    Tandy,
    Other,
}

fn rom(offset: u16) -> u8 {
    // SAFETY: the BIOS's ROM is always readable.
    unsafe { FarPtr::from_real(0xF000, offset).read() }
}

/// Whether the BIOS has the mark of a Tandy 1000, as even the late ones with an AT's chips do.
pub fn has_tandy_rom() -> bool {
    rom(0xC000) == 0x21
}

pub fn model() -> Model {
    match rom(0xFFFE) {
        0xFD => Model::Pcjr,
        0xFF if has_tandy_rom() => Model::Tandy,
        _ => Model::Other,
    }
}

/// The header that DOS keeps in the paragraph before each block of memory.
#[derive(Clone, Copy)]
#[repr(C, packed)]
struct BlockHeader {
    kind: u8,
    owner: u16,
    paragraphs: u16,
}

/// The 32 KB that the larger modes of a PCjr or Tandy show. The BIOS keeps only the upper half from
/// DOS, so this holds the lower half for as long as it lives.
pub struct VideoPages {
    pub segment: u16,
    /// Whether the lower half is a block of ours, instead of having been set aside already.
    owned: bool,
}

/// How many [`VideoPages`] there are.
static CLAIMS: Global<u8> = Global::new(0);

impl VideoPages {
    /// Gives `None` on other machines, or if something is in that memory.
    pub fn claim() -> Option<Self> {
        Self::find().inspect(|_| CLAIMS.set(CLAIMS.get().wrapping_add(1)))
    }

    /// Whether they are kept from DOS already. This is much quicker than another claim.
    #[allow(dead_code, reason = "only the 8086's far blocks can land on the pages")]
    pub fn are_claimed() -> bool {
        CLAIMS.get() != 0
    }

    fn find() -> Option<Self> {
        let segment = match model() {
            Model::Other => return None,
            // A memory manager for over 128 KB may have moved the pages, so the BIOS is asked.
            Model::Pcjr => {
                // SAFETY: the call only reports.
                (unsafe { real::interrupt(0x10, &Registers::ax(READ_PAGES)) }.bx & 6) * PAGE
            }
            // The pages end a bank of 128 KB. If DOS has part of the last page, they are in a
            // further bank.
            Model::Tandy => {
                let top = bios_word(MEMORY_KB) * KILOBYTE;
                let segment = ((top - 1) | (8 * PAGE - 1)) + 1 - 2 * PAGE;
                if top > segment + PAGE { top } else { segment }
            }
        };
        // SAFETY: asking for too much only joins neighbouring free blocks, which the search below
        // relies on. The other call only reports, and the first header's segment precedes its list.
        let mut at: u16 = unsafe {
            let _ = dos::call(&Registers { bx: u16::MAX, ..Registers::ax(0x4800) });
            let lists = dos::call(&Registers::ax(0x5200)).ok()?;
            FarPtr::from_real(lists.es, lists.bx.wrapping_sub(2)).read()
        };
        loop {
            // SAFETY: the chain lies in conventional memory, which is always readable.
            let header: BlockHeader = unsafe { FarPtr::from_real(at, 0).read() };
            let end = at.checked_add(header.paragraphs)?.checked_add(1)?;
            if end > segment {
                // SAFETY: this is the block that reaches into the pages.
                return unsafe { Self::take(segment, at, header, end) };
            }
            if header.kind != INNER_BLOCK {
                return Some(Self { segment, owned: false });
            }
            at = end;
        }
    }

    /// DOS cannot be asked for a block at a given address, so this divides the free one itself.
    ///
    /// # Safety
    /// `header` must be the one at segment `at`, and its block must end at `end`, beyond `segment`.
    unsafe fn take(segment: u16, at: u16, header: BlockHeader, end: u16) -> Option<Self> {
        if at >= segment || header.owner == psp() {
            return None;
        }
        // A block that has the text screen's half too is a memory manager's way of reserving both.
        if header.owner != FREE {
            return (end >= segment + 2 * PAGE).then_some(Self { segment, owned: false });
        }
        // Where DOS's memory ends short of the text screen, an adapter's BIOS has taken the rest for
        // its data, as XT-IDE's does.
        let needed = if header.kind == LAST_BLOCK { PAGE - KILOBYTE + 1 } else { 2 * PAGE };
        if end < segment + needed {
            return None;
        }
        let ours = BlockHeader { owner: psp(), paragraphs: end - segment, ..header };
        // SAFETY: both headers lie in the free block, and together they describe all of it.
        unsafe {
            if let Some(paragraphs) = (segment - at).checked_sub(2) {
                FarPtr::from_real(at, 0).write(BlockHeader {
                    kind: INNER_BLOCK,
                    owner: FREE,
                    paragraphs,
                });
            }
            FarPtr::from_real(segment - 1, 0).write(ours);
        }
        Some(Self { segment, owned: true })
    }
}

impl Drop for VideoPages {
    fn drop(&mut self) {
        CLAIMS.set(CLAIMS.get().wrapping_sub(1));
        if self.owned {
            // SAFETY: `take` made this block the program's, and nothing else frees it.
            unsafe { dos::free(self.segment) };
        }
    }
}
