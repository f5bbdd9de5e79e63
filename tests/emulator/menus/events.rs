//! The event queue, read long after a keyboard and a mouse have filled it.

use anyhow::Result;
use dosbox::{Machine, Script};

use crate::devices::pc::{Pc, test_on};
use crate::devices::printed;
use crate::support::extra;

fn started() -> Script {
    Script::new().wait_ms(900)
}

fn leaving(script: Script) -> Script {
    script.scancodes(&[0x01]).wait_ms(300).scancodes(&[0x81])
}

test_on!(keys_characters_repeats_and_clicks_keep_their_order: I386, Xt, Pcjr);
fn keys_characters_repeats_and_clicks_keep_their_order(pc: Pc) -> Result<()> {
    check_order(pc, pc.machine("events-order", &["menus"]))
}

#[test]
#[ignore = "needs DOS_EXTRAS"]
fn clicks_keep_their_order_under_cutemouse() -> Result<()> {
    let without_driver = Pc::I386.machine("events-cute", &["menus"]).set("dos", "int33", false);
    check_order(Pc::I386, without_driver.copy(extra("CTMOUSE.EXE")).setup("CTMOUSE"))
}

fn check_order(pc: Pc, machine: Machine) -> Result<()> {
    let grey = |code: u8| if pc == Pc::Pcjr { vec![code] } else { vec![0xE0, code] };
    let left = [grey(0x4B), grey(0x4B), grey(0xCB)].concat();
    let script = (started().scancodes(&[0x1E, 0x1E, 0x9E]).click(123, 45).scancodes(&left))
        .scancodes(&[0x2A, 0x30, 0xB0])
        .click(639, 199)
        .scancodes(&[0xAA, 0x0E, 0x0E, 0x8E]);
    // The second run would hang if the first, which runs no destructor, had left a hook behind.
    let run = machine
        .command_with("MENUS events crash", leaving(started().click(1, 1)))
        .command_with("MENUS events", leaving(script))
        .run()?;
    assert_eq!(run[0].exit_code, 7);
    let [first, second, count] = match pc {
        Pc::Pcjr => ["", "", "0"],
        _ => ["+0@123,45 -0@123,45 ", "^0@639,199 -0@639,199 ", "2"],
    };
    let expected = format!(
        "+A 'a' *A 'a' -A {first}+Left *Left -Left +LeftShift +B 'B' -B {second}-LeftShift \
         +Backspace *Backspace -Backspace \nA {count}"
    );
    assert_eq!(printed(&run[1]), expected);
    Ok(())
}

#[test]
fn characters_follow_the_layout_and_a_full_queue_keeps_the_newest() -> Result<()> {
    let dead_key_and_e = [0x1A, 0x9A, 0x12, 0x92];
    let row = [0x10, 0x90, 0x11, 0x91].repeat(50);
    let run = Pc::I386
        .machine("events-layout", &["menus"])
        .cycles(5000)
        .command_with("MENUS events", leaving(started().scancodes(&row)))
        .setup("KEYB FR 437")
        .command_with("MENUS events", leaving(started().scancodes(&dead_key_and_e)))
        .run()?;
    // Esc and its character are the last two of the 255.
    let newest = format!("-W {}\n", "+Q 'q' -Q +W 'w' -W ".repeat(42));
    assert!(printed(&run[0]).starts_with(&newest), "{}", run[0].stdout);
    assert_eq!(printed(&run[1]), "+LeftBracket -LeftBracket +E 'ê' -E \nLeftBracket 0");
    Ok(())
}
