//! The keyboards from before the AT, with the codes that they really send.

use anyhow::Result;
use dosbox::{Command, Machine, Script, assemble};

use super::keyboard::{CLEAN, CTRL_C, ESC, characters, taps};
use super::pc::{Pc, test_on};
use super::printed;

const PCJR_FN: u8 = 0x54;

/// DOSBox-X gives every other machine a later keyboard and BIOS.
fn machine(pc: Pc, test: &str) -> Result<Machine> {
    let machine = pc.machine(test, &["input"]);
    if pc == Pc::Pcjr {
        return Ok(machine);
    }
    Ok(machine.file("FIRSTPC.COM", assemble(include_str!("first_pc.asm"))?).setup("FIRSTPC"))
}

/// Leaves an 8088 the time to report each burst.
fn sending(line: &str, bursts: &[Vec<u8>]) -> Command {
    let send = |script: Script, burst: &Vec<u8>| script.scancodes(burst).wait_ms(300);
    Command::new(line).script(bursts.iter().fold(Script::new().wait_ms(700), send).scancodes(ESC))
}

test_on!(cursor_and_function_keys_have_their_later_names: Xt, Pcjr, Tandy);
fn cursor_and_function_keys_have_their_later_names(pc: Pc) -> Result<()> {
    let each = |codes: &[u8], with_fn: bool| -> Vec<_> {
        let shifted = |code| vec![PCJR_FN, code, code | 0x80, PCJR_FN | 0x80];
        codes.iter().map(|code| if with_fn { shifted(*code) } else { taps(&[*code]) }).collect()
    };
    let (arrows, paging, others, other_names) = match pc {
        Pc::Pcjr => (
            [0x48, 0x4B, 0x50, 0x4D],
            [each(&[0x48, 0x50, 0x4B, 0x4D], true), each(&[0x52, 0x53], false)].concat(),
            each(&[0x02, 0x0B, 0x35], true),
            "F1 F10 Backslash",
        ),
        Pc::Tandy => (
            [0x29, 0x2B, 0x4A, 0x4E],
            each(&[0x58, 0x4F, 0x49, 0x51, 0x55, 0x53], false),
            each(&[0x59, 0x5A, 0x57, 0x48, 0x52, 0x56, 0x46, 0x37], false),
            "F11 F12 PadEnter Pad8 Pad0 PadPeriod Pause PrintScreen",
        ),
        _ => (
            [0x48, 0x4B, 0x50, 0x4D],
            each(&[0x47, 0x4F, 0x49, 0x51, 0x52, 0x53], false),
            each(&[0x3B, 0x29, 0x2B, 0x4A, 0x4C, 0x4E], false),
            "F1 Backtick Backslash PadMinus Pad5 PadPlus",
        ),
    };
    let held = vec![arrows.to_vec(), arrows.map(|code| code | 0x80).to_vec()];
    let bursts = [held, paging, others].concat();
    let run = machine(pc, "keys-old")?.command(sending("INPUT events", &bursts)).run()?;
    let names = format!("Home End PageUp PageDown Insert Delete {other_names} Esc");
    let tapped: String = names.split(' ').map(|name| format!("\n+{name} -{name} =")).collect();
    let held = "+Up +Left +Down +Right = Up Left Right Down\n-Up -Left -Down -Right =";
    assert_eq!(printed(&run[0]), format!("{held}{tapped}"));
    Ok(())
}

test_on!(typing_and_ctrl_c_work: Xt, Pcjr);
fn typing_and_ctrl_c_work(pc: Pc) -> Result<()> {
    // More than the BIOS's buffer holds, so that Ctrl-C lies beyond its end and behind other keys.
    let row = taps(&[0x10, 0x11, 0x12, 0x13, 0x14]);
    let run = machine(pc, "keys-old-typing")?
        .command(sending("INPUT type", &[row.clone(), vec![0x2A, 0x1E, 0x9E, 0xAA]]))
        .command(sending("INPUT pass", &[CTRL_C.into()]))
        .command(sending("INPUT events", &[row.repeat(2), row.repeat(2), CTRL_C.into()]))
        .command("INPUT bios")
        .run()?;
    assert_eq!(characters(printed(&run[0])), "qwertA");
    assert_eq!(printed(&run[1]), "+LeftCtrl +C -C -LeftCtrl =\n+Esc -Esc =");
    assert_eq!(run[2].exit_code, 130);
    assert_eq!(printed(&run[3]), CLEAN);
    Ok(())
}
