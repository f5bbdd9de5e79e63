//! Reading a program's crash report.

use std::path::Path;

use anyhow::Result;
use backend_8086::{CROSSINGS, SHARED};

use crate::code::{MachineCode, Unwinder};
use crate::real_mode::code_offset;
use crate::{Symbols, addresses_in};

/// How the library's own lines start. A panic's message may have other numbers in it.
const FAULT: &str = "CPU fault: ";
const CALLERS: &str = "probable callers:";
const STACK: &str = "stack words:";
/// No report has more of them.
const MAX_WORDS: usize = 48;

/// The calls that were under way when a program crashed.
#[derive(Debug)]
pub struct Backtrace {
    /// Innermost first: an address, its function, and each function that this was inlined into.
    pub calls: Vec<(u64, Vec<String>)>,
    /// Whether the stack was unwound, as on the 8086, and not merely searched.
    pub is_exact: bool,
}

impl Backtrace {
    /// The lines of `errors` that have the addresses of a crash report.
    pub fn report_in(errors: &str) -> String {
        let is_ours = |line: &&str| [FAULT, CALLERS, STACK].iter().any(|it| line.starts_with(it));
        errors.split_inclusive('\n').filter(is_ours).collect()
    }

    /// `errors` up to the trace that ends a crash report.
    pub fn strip(errors: &str) -> &str {
        let cut = |title| errors.rsplit_once(&format!("\n{title}")).map(|(before, _)| before);
        cut(CALLERS).or(cut(STACK)).unwrap_or(errors)
    }

    /// Explains a `report` of `exe`, or any other text with addresses in it.
    pub fn of(exe: &Path, report: &str) -> Result<Self> {
        let symbols = Symbols::of(exe)?;
        let Some((head, words)) = report.rsplit_once(STACK) else {
            let calls = addresses_in(report).into_iter().map(|at| Ok((at, symbols.describe(at)?)));
            return Ok(Self { calls: calls.collect::<Result<_>>()?, is_exact: false });
        };
        let code = MachineCode::read(exe)?;
        let fault = head.rsplit_once(FAULT).and_then(|(_, rest)| addresses_in(rest).pop());
        let mut offsets = unwind(&code, fault.map(|it| it as u32), &numbers_in(words))?;
        let name = |offset: &u32| code.function_at(*offset).1;
        let is_machinery =
            |name: &str| name.ends_with("rust_begin_unwind") || name.starts_with("core::panicking");
        offsets.retain(|it| ![CROSSINGS, SHARED, "_start"].contains(&name(it)));
        let offsets = offsets.iter().skip_while(|it| is_machinery(name(it)));
        let call = |offset: &u32| {
            let segment = code.segment_at(*offset);
            let address = u64::from((segment / 16) << 16 | (offset - segment));
            let is_rust = code.translated_frames(*offset).next().is_some();
            Ok((
                address,
                if is_rust { symbols.describe(address)? } else { vec![name(offset).into()] },
            ))
        };
        Ok(Self { calls: offsets.map(call).collect::<Result<_>>()?, is_exact: true })
    }
}

/// The numbers at the start of `text`, which a screen may have wrapped anywhere.
fn numbers_in(text: &str) -> Vec<u32> {
    let text: String = text.split_whitespace().collect();
    // An address in the stack has at most four digits, and so has the word there.
    let number = |rest: &str| {
        let digits: String = rest.chars().take_while(char::is_ascii_hexdigit).take(8).collect();
        u32::from_str_radix(&digits, 16).ok()
    };
    text.split("0x").skip(1).map_while(number).take(MAX_WORDS).collect()
}

/// Each of `notes` is a word of the stack, below the address after it. The first is at the top.
fn unwind(code: &MachineCode, fault: Option<u32>, notes: &[u32]) -> Result<Vec<u32>> {
    let words = notes.iter().map(|note| ((note >> 16).saturating_sub(2), note & 0xFFFF));
    let Some((top, first)) = words.clone().next() else {
        return Ok(Vec::from_iter(fault.map(code_offset)));
    };
    let unwinder = Unwinder::new(code, words.collect())?;
    Ok(match fault.map(code_offset) {
        Some(at) => unwinder.chain(code.culprit(at), top),
        // After a panic, the first word is the return address of the routine that took the notes.
        None => unwinder.chain(first.saturating_sub(1), top + 2),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stack_words_survive_the_wrapping_of_a_screen() {
        let text = " 0x1f001a20 0x1f\n040b300\nx1f0a00050x1f100700\r\n\r\nC:\\>";
        assert_eq!(numbers_in(text), [0x1f00_1a20, 0x1f04_0b30, 0x1f0a_0005, 0x1f10_0700]);
    }
}
