//! The functions that are hand-written on the 8086, and so left out of both counts.

use super::Cpu;

pub const MEMORY_FUNCTIONS: [&str; 5] = ["memcpy", "memmove", "memset", "memcmp", "bcmp"];

impl Cpu {
    fn number(&self, first: usize, words: usize) -> u64 {
        self.registers[first..first + words]
            .iter()
            .rfold(0, |number, &word| number << 16 | u64::from(word))
    }

    pub(super) fn help(&mut self, name: &str) {
        let [a, b, count] = [12, 13, 14].map(|register| usize::from(self.registers[register]));
        let data = &mut self.program.data;
        match name {
            "memcpy" | "memmove" => data.copy_within(b..b + count, a),
            "memset" => data[a..a + count].fill(b as u8),
            "memcmp" | "bcmp" => {
                self.registers[12] = data[a..a + count].cmp(&data[b..b + count]) as u16
            }
            "dos_write" => self.printed += str::from_utf8(&data[a..a + b]).unwrap(),
            _ => self.calculate(name.trim_start_matches("__mspabi_")),
        }
    }

    fn calculate(&mut self, name: &str) {
        let (operation, kind) = name.split_at(3);
        let (words, left, right) = match kind {
            "i" | "u" => (1, 12, 13),
            "l" | "ul" | "li" => (2, 12, 14),
            _ => (4, 8, 12),
        };
        let (a, b) = (self.number(left, words), self.number(right, words));
        let signed = |number: u64| (number << (64 - 16 * words)) as i64 >> (64 - 16 * words);
        let result = match (operation, kind.ends_with('i')) {
            ("mpy", _) => a.wrapping_mul(b),
            ("div", false) => a / b,
            ("rem", false) => a % b,
            ("div", true) => (signed(a) / signed(b)) as u64,
            ("rem", true) => (signed(a) % signed(b)) as u64,
            ("sll", _) => a << (b & 31),
            ("srl", _) => a >> (b & 31),
            ("sra", _) => (signed(a) >> (b & 31)) as u64,
            _ => panic!("{name} was called, after {:?}", self.printed),
        };
        (0..words).for_each(|word| self.registers[12 + word] = (result >> (16 * word)) as u16);
    }
}
