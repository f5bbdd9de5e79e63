//! Decodes finished code with a decoder of someone else's making, to catch any instruction that
//! an 8086 lacks.

use anyhow::{Result, ensure};
use iced_x86::{CpuidFeature, Decoder, DecoderOptions};

/// The prefixes that an 8086 has, and those that came with the 386.
const OLD_PREFIXES: [u8; 7] = [0x26, 0x2E, 0x36, 0x3E, 0xF0, 0xF2, 0xF3];
const NEW_PREFIXES: [u8; 4] = [0x64, 0x65, 0x66, 0x67];
const SEGMENT_MOVES: [u8; 2] = [0x8C, 0x8E];

/// Gives the number of instructions.
pub fn only_8086(code: &[u8]) -> Result<usize> {
    let mut count = 0;
    for instruction in Decoder::new(16, code, DecoderOptions::NONE) {
        let offset = instruction.ip() as usize;
        let bytes = &code[offset..(offset + instruction.len()).min(code.len())];
        let body = &bytes[bytes.iter().take_while(|byte| OLD_PREFIXES.contains(byte)).count()..];
        let is_old = match *body {
            [opcode, modrm, ..] if SEGMENT_MOVES.contains(&opcode) => modrm & 0x20 == 0,
            [opcode, ..] => !NEW_PREFIXES.contains(&opcode),
            [] => false,
        };
        ensure!(
            is_old
                && !instruction.is_invalid()
                && instruction.cpuid_features() == [CpuidFeature::INTEL8086],
            "the bytes {bytes:02X?} at offset {offset:#x} are no instruction of the 8086"
        );
        count += 1;
    }
    Ok(count)
}
