//! The `BLASTER` variable, which may be missing, stale or about another card.

/// What the variable claims. A field is 0xFF, or the port 0, if it is missing or impossible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    pub port: u16,
    pub irq: u8,
    pub dma: u8,
    pub high_dma: u8,
}

/// A number that no IRQ or DMA channel has.
pub const UNKNOWN: u8 = u8::MAX;

impl Hint {
    /// Reads text such as `A220 I5 D1 H5 T6`, in any order and letter case, and with any separators.
    pub fn parse(text: &str) -> Self {
        let mut hint = Self { port: 0, irq: UNKNOWN, dma: UNKNOWN, high_dma: UNKNOWN };
        let (mut letter, mut number) = (0, 0_u16);
        for byte in text.bytes() {
            if byte.is_ascii_alphabetic() {
                (letter, number) = (byte.to_ascii_uppercase(), 0);
            } else if byte.is_ascii_digit() {
                let radix = if letter == b'A' { 16 } else { 10 };
                number = number.min(0xFFF) * radix + u16::from(byte - b'0');
                let small = number.min(UNKNOWN.into()) as u8;
                match letter {
                    b'A' => hint.port = number,
                    b'I' => hint.irq = small,
                    b'D' => hint.dma = small,
                    b'H' => hint.high_dma = small,
                    _ => {}
                }
            }
        }
        // Other ports belong to devices that a reset would upset.
        if !matches!(hint.port, 0x210..=0x260 | 0x280) || !hint.port.is_multiple_of(16) {
            hint.port = 0;
        }
        hint
    }
}

#[cfg(all(test, not(target_os = "dos")))]
mod tests {
    use super::*;

    #[test]
    fn any_order_case_and_separators_give_the_same_hint() {
        let expected = Hint { port: 0x240, irq: 10, dma: 3, high_dma: 7 };
        for text in [
            "A240 I10 D3 H7 P330 E620 T6",
            " t6 h7\td3 i10 a240 ",
            "A240I10D3H7",
            "A:240h,I=10,D=3,H=7",
        ] {
            assert_eq!(Hint::parse(text), expected, "{text}");
        }
    }

    #[test]
    fn nonsense_names_no_port() {
        for text in ["", "A", "A1F0", "A221", "A22000000", "blaster", "É220"] {
            assert_eq!(Hint::parse(text).port, 0, "{text}");
        }
        assert_eq!(Hint::parse("I261").irq, UNKNOWN);
    }
}
