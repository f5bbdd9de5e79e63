//! `core::fmt`, parsing and strings.

use alloc::string::{String, ToString};
use core::hint::black_box;

use crate::{Output, say};

#[derive(Debug)]
#[expect(dead_code, reason = "the fields are only printed")]
struct Record<'a> {
    name: &'a str,
    place: (i16, i32),
    tags: [Option<char>; 2],
    state: Result<u8, ()>,
}

/// Runs it.
pub fn main(out: &mut Output) {
    for number in black_box([0, 7, -1, 1234, i32::MIN, i32::MAX]) {
        say!(
            out,
            "{number}|{number:>12}|{number:<+8}|{number:#010x}|{number:*^9o}|{:b}",
            number as u8
        );
    }
    say!(out, "{} {} {:e}", black_box(u64::MAX), black_box(i64::MIN), black_box(1200u32));
    let record =
        Record { name: "tab\there", place: (-3, 70_000), tags: [Some('x'), None], state: Err(()) };
    say!(out, "{:?}\n{:#?}", black_box(&record), record);
    for text in black_box(["42", "-32769", "x1", "", "+32767"]) {
        say!(out, "{:?} {:?}", text.parse::<i16>(), u32::from_str_radix(text, 16));
    }
    let sentence = black_box("  the quick, brown fox; jumps over the lazy dog ");
    let shouted: String =
        sentence.split_whitespace().rev().map(|word| word.to_ascii_uppercase() + "_").collect();
    say!(
        out,
        "{shouted} {:?} {:.9}",
        sentence.find("lazy"),
        sentence.trim().replace("quick", "slow")
    );
    let accented = black_box("na\u{ef}ve \u{20ac}\u{1f600}").to_string();
    accented.char_indices().for_each(|(at, letter)| say!(out, "{at} {:x}", u32::from(letter)));
    say!(out, "{:?}", core::str::from_utf8(black_box(b"ab\xE2\x82")));
}
