//! The near heap and far memory, held against what the probe finds free.

use anyhow::Result;

use super::machine;
use crate::devices::pc::{Pc, test_on};
use crate::system::pc::numbers;
use crate::system::probe::{State, TICK_MS};

test_on!(all_memory_can_be_used_and_comes_back: Svga, Tandy, Pcjr);
fn all_memory_can_be_used_and_comes_back(pc: Pc) -> Result<()> {
    let machine = machine(pc, "memory").cycles(10_000).command("PROBE");
    let run = machine.command("SYSTEM fill").command("SYSTEM grow").command("PROBE").run()?;
    let before = State::of(&run[0]);
    State::of(&run[3]).assert_same_as(&before, TICK_MS);

    // The EXE's header has the paragraphs of code as its SS, and the data's size as its SP.
    let header = run.file("SYSTEM.EXE")?;
    let word = |at: usize| u32::from(u16::from_le_bytes([header[at], header[at + 1]]));
    let beside_code = (before.numbers("dos-memory")[0] - word(14)) / 64;
    let [heap_top, far] = numbers(&run[1].stdout);
    assert!(
        (beside_code - 4..=beside_code).contains(&(heap_top / 1024 + far)),
        "{far} KB of {beside_code}"
    );
    assert!(run[1].stdout.contains("not enough memory"), "{}", run[1].stdout);
    // A PCjr's video memory divides DOS's, and the program is loaded in the part below it.
    if pc != Pc::Pcjr {
        assert!(heap_top > 0xFFC0, "the heap ends at {heap_top:#x}");
        let ([largest], free) = (numbers(&run[2].stdout), beside_code - word(16) / 1024);
        assert!((free - 4..=free).contains(&largest), "{largest} KB of {free}");
    }
    Ok(())
}
