//! What has gone wrong with other programs' chip music on real machines.

use anyhow::Result;
use dosbox::{Card, assemble};

use super::ways_out::swings;
use super::{machine, report, test_with};
use crate::devices::pc::Pc;

/// The findings of stepper.asm.
const WROTE_TO_OPL: u8 = 1;
const WROTE_TO_C0: u8 = 4;
const CHOSE_THE_CHIP: u8 = 8;

/// Leaves a note on each chip that never ends, and on an OPL3 in its second bank.
const NOISY: &str = "
    org 100h
    mov si, writes
next:
    lodsw
    xchg dx, ax
    lodsb
    out dx, al
    cmp si, end
    jb next
    ret
%macro send 2
    dw %1
    db %2
%endmacro
%macro opl 2
    send OPL, %1
    send OPL + 1, %2
%endmacro
writes:
%ifdef OPL
    opl 05h, 1
    opl 23h, 21h
    opl 63h, 0F0h
    opl 0C0h, 30h
    opl 0B0h, 32h
%else
    send 0C0h, 0C0h
    send 0C0h, 10h
    send 0C0h, 0D0h
%endif
end:";

test_with!(a_chip_that_was_left_sounding_is_silenced:
    opl2 = (Xt, Adlib), opl3 = (Xt, SbPro), sn76489 = (Pcjr, None));
fn a_chip_that_was_left_sounding_is_silenced(pc: Pc, card: Card) -> Result<()> {
    let define = match card {
        Card::Adlib => "%define OPL 388h",
        Card::SbPro => "%define OPL 38Ah",
        _ => "",
    };
    let run = (machine(pc, card, "left").file("NOISY.COM", assemble(&format!("{define}{NOISY}"))?))
        .record_sound(|machine| machine.setup("NOISY").command("CHIPS once tune 1800"))
        .run()?;
    let swings = swings(&run.sound(0)?);
    let near_the_end = &swings[swings.len() - 9..swings.len() - 4];
    assert!(swings[1] > 2000 && near_the_end.iter().all(|swing| *swing < 200), "{swings:?}");
    Ok(())
}

/// Plays a moment of TUNE under the mock, and gives the device and the finding.
fn stepped(pc: Pc, card: Card, choice: &str) -> Result<(String, u8)> {
    let mock = format!("%define SOUND_PORTS\n{}", include_str!("../real_mode/pcjr/stepper.asm"));
    let run = (machine(pc, card, "ports").cycles(20_000).file("STEPPER.COM", assemble(&mock)?))
        .setup("STEPPER")
        .setup(format!("SET M2V_SOUND={choice}"))
        .command("CHIPS loop tune 50")
        .command("STEPPER finding")
        .run()?;
    Ok((report(&run[0]).0.into(), run[1].exit_code))
}

#[test]
fn the_opl_gets_its_time_after_every_write() -> Result<()> {
    assert_eq!(stepped(Pc::At, Card::Adlib, "")?, ("OPL2".into(), WROTE_TO_OPL));
    Ok(())
}

#[test]
fn port_c0_is_left_alone_on_an_at_even_if_the_user_asks_for_a_tandy() -> Result<()> {
    assert_eq!(stepped(Pc::At, Card::None, "tandy")?, ("PC speaker".into(), 0));
    Ok(())
}

#[test]
fn a_pcjr_is_switched_to_its_chip_and_back() -> Result<()> {
    let finding = WROTE_TO_C0 | CHOSE_THE_CHIP;
    assert_eq!(stepped(Pc::Pcjr, Card::None, "tandy")?, ("SN76489".into(), finding));
    Ok(())
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn the_opl_is_found_on_a_fast_machine() -> Result<()> {
    let machine = machine(Pc::I386, Card::Adlib, "fast").cycles(500_000);
    assert_eq!(report(&machine.command("CHIPS loop tune").run()?[0]).0, "OPL2");
    Ok(())
}
