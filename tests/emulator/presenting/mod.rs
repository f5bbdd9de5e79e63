//! Damage, pages, scrolling and the frame budget.

mod colors;
mod damage;
mod pace;
mod square;
mod tearing;

use anyhow::Result;
use dosbox::{Command, Key, Machine, Script};

use crate::support;
use crate::video::vidtest::{Seen, Target};

fn machine(test: &str) -> Machine {
    support::machine(&format!("present-{test}"), &["present"])
}

fn machine_8086(test: &str, adapter: &str) -> Machine {
    support::machine_8086(&format!("present-8086-{test}-{adapter}"), adapter, &["present"])
}

/// A job that is photographed at each of its `pauses`.
fn job(line: &str, pauses: usize) -> Command {
    let look = |script: Script, _| script.wait_for_idle().screenshot().press(Key::Space);
    Command::new(format!("PRESENT {line}")).script((0..pauses).fold(Script::new(), look))
}

fn check_pages(target: &Target, seen: &Seen) -> Result<()> {
    seen.printed("pages", if target.switches.contains("/TRIPLE") { 3 } else { target.pages })
}

#[test]
fn what_a_card_cannot_do_is_refused_with_the_cause() -> Result<()> {
    let refusals = [
        ("320x200x8 /VIA:standard /SCROLL", "this mode cannot scroll on this card"),
        ("640x480x8 /VIA:banked /PANEL", "a VESA mode has no split screen"),
        ("640x350x4 /VIA:planar /TRIPLE", ""),
    ];
    let command = |(line, _): &(&str, _)| job(&format!("random NUL /MODE:{line} /TIMES:0"), 1);
    let run = refusals.iter().map(command).fold(machine("refusals"), Machine::command).run()?;
    for (index, (_, cause)) in refusals.into_iter().enumerate() {
        assert_eq!(
            (run[index].exit_code != 0, &*run[index].screen.text),
            (!cause.is_empty(), cause)
        );
    }
    // A third page that does not fit is no error.
    Seen::new(&run, 2).printed("pages", 2)
}
