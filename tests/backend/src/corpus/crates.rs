//! Code from crates.io.

use core::hint::black_box;

use heapless::{Deque, LinearMap, String, Vec};
use ufmt::{derive::uDebug, uwrite, uwriteln};

use crate::Output;
use crate::trial::Trial;

#[derive(uDebug)]
enum Event {
    Key { code: u8, down: bool },
    Move(i16, i32),
}

/// Runs it.
pub fn main(out: &mut Output) {
    let mut trial = Trial::new();
    let bytes: Vec<u8, 600> = (0..600).map(|_| trial.input()).collect();
    let Ok(()) = uwriteln!(out, "{:#x}", adler2::adler32_slice(&bytes));

    let mut digits = itoa::Buffer::new();
    let mut line = String::<128>::new();
    for _ in 0..4 {
        line.push_str(digits.format(trial.input::<i64>())).unwrap();
        line.push(' ').unwrap();
    }
    let Ok(()) = uwriteln!(out, "{}", line.as_str());

    let mut counts = LinearMap::<u8, u16, 32>::new();
    for byte in &bytes {
        let count = counts.get(&(byte % 23)).copied().unwrap_or(0);
        counts.insert(byte % 23, count + 1).unwrap();
    }
    for (key, count) in &counts {
        let Ok(()) = uwrite!(out, "{}={} ", key, count);
    }

    let mut events = Deque::<Event, 4>::new();
    for code in 0..black_box(12) {
        let key = Event::Key { code, down: code % 4 == 0 };
        let event = if code % 2 == 0 { key } else { Event::Move(trial.input(), trial.input()) };
        if events.is_full() {
            let Ok(()) = uwriteln!(out, "{:?}", events.pop_front());
        }
        assert!(events.push_back(event).is_ok());
    }
}
