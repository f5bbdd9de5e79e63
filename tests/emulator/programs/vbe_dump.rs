//! What a card's VESA BIOS says, read without the library.

use dosbox::{Machine, Run, assemble};

use super::mode::{Entry, Mode};

/// The bytes that vbe_dump.asm writes.
pub struct VbeDump(Vec<u8>);

impl VbeDump {
    /// Adds the command that makes the dump.
    pub fn request(machine: Machine) -> Machine {
        machine.file("DUMP.COM", assemble(include_str!("vbe_dump.asm")).unwrap()).command("DUMP")
    }

    /// `None` if the card has no VESA BIOS.
    pub fn of(run: &Run) -> Option<Self> {
        Some(run.file("VBE.BIN").unwrap()).filter(|bytes| !bytes.is_empty()).map(Self)
    }

    /// Major, then minor.
    pub fn version(&self) -> (u8, u8) {
        (self.0[5], self.0[4])
    }

    pub fn memory_kb(&self) -> u32 {
        word(&self.0, 18) * 64
    }

    /// Each usable mode with whole bytes for pixels, by each route that its attributes allow.
    pub fn entries(&self) -> Vec<Entry> {
        let mut entries = Vec::new();
        for (mode, block) in self.packed_modes() {
            let attributes = word(block, 0);
            if attributes & 0x40 == 0 {
                entries.push((mode, "banked".to_owned()));
            }
            if attributes & 0x80 != 0 && self.version().0 >= 2 {
                entries.push((mode, "linear".to_owned()));
            }
        }
        entries
    }

    fn packed_modes(&self) -> impl Iterator<Item = (Mode, &[u8])> {
        self.0[512..].chunks(256).filter_map(|block| {
            let (is_usable_graphics, bits, model) = (block[0] & 0x11 == 0x11, block[25], block[27]);
            let mode = Mode::new(word(block, 18), word(block, 20), bits.into());
            (is_usable_graphics && bits >= 8 && matches!(model, 4 | 6)).then_some((mode, block))
        })
    }
}

fn word(bytes: &[u8], offset: usize) -> u32 {
    u16::from_le_bytes([bytes[offset], bytes[offset + 1]]).into()
}
