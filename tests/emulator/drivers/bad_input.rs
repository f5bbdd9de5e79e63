//! Files that are no drivers, and drivers that go wrong.

use anyhow::Result;
use cargo_dos::Cpu;
use dosbox::Machine;

use super::building::on_header;
use super::{WORKSPACE, built, independent, machine, test_both};
use crate::programs::bad_input::expect_refusals;

fn patched(mut file: Vec<u8>, at: usize, word: u16) -> Vec<u8> {
    file[at..at + 2].copy_from_slice(&word.to_le_bytes());
    file
}

test_both!(a_bad_file_is_refused_with_the_cause);
fn a_bad_file_is_refused_with_the_cause(cpu: Cpu) -> Result<()> {
    // This one prints as soon as any of it runs.
    let talker = independent("video", &["TRACE"]);
    let (modex, plain) = (built("MODEX.RVD"), independent("video", &[]));
    let outside = "the driver's table points outside the image; is it cut off?";
    let size = "the driver's screen has an impossible size";
    let screen_data = usize::from(u16::from_le_bytes([plain[18], plain[19]]));
    let address = screen_data
        + plain[screen_data..].windows(3).position(|code| code == [0xB8, 0xD0, 7]).unwrap()
        + 1;
    let utf16 = "\u{FEFF}Drivers".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let videos = [
        (vec![], "the file is empty"),
        (modex[..modex.len() - 1].to_vec(), "the driver is cut off"),
        (talker[..1000].to_vec(), "too short for a video driver; is it cut off?"),
        (talker[..2500].to_vec(), outside),
        (patched(talker.clone(), 64, 0xF000), outside),
        (patched(talker.clone(), 46, 300), "the driver's table points into its stack"),
        ([talker, vec![0; 65_536]].concat(), "too large for a driver, which has 64 KB"),
        ("Grüße\r\n".repeat(400).into(), "a text file, not a driver"),
        (utf16, "a text file, not a driver"),
        (built("SEGA.RSD"), "not a video driver"),
        (
            patched(plain.clone(), address, plain.len() as u16 - 101),
            "the driver's screen data lies outside it",
        ),
        (independent("video", &["XMAX -1"]), size),
        (independent("video", &["XMAX 0"]), size),
        (
            independent("video", &["COLOURS 0"]),
            "the driver's screen does not have 2 to 256 colours",
        ),
        (independent("video", &["PAGES 0"]), "the driver's screen has no pages"),
    ];
    let mut machine = (machine("bad", cpu, &["view", "drvtest"]).cycles(3000))
        .set("dos", "int33", false)
        .set("joystick", "joysticktype", "none")
        .set("serial", "serial1", "disabled")
        .set("serial", "serial2", "disabled")
        .file("CUT.RPD", &independent("pointer", &[])[..500])
        .file("ABSENT.RPD", independent("pointer", &["ABSENT"]));
    let mut cases = Vec::new();
    for (index, (file, cause)) in videos.into_iter().enumerate() {
        machine = machine.file(&format!("{index}.RVD"), file);
        cases.push((format!("VIEW GOOD.PCX /VIA:{index}.RVD"), format!("{index}.RVD: {cause}")));
    }
    let missing = "the driver's device was not found";
    for (command, file, cause) in [
        ("VIEW GOOD.PCX /VIA:", "VIEW.EXE", "an EXE program, not a driver"),
        ("VIEW GOOD.PCX /VIA:", "GONE.RVD", "file not found"),
        ("DRVTEST head ", "CUT.RPD", "the driver's entry points outside the image; is it cut off?"),
        ("DRVTEST head ", "PLAIN.RVD", "this is a video driver"),
        ("DRVTEST head ", "SEGA.RSD", "not a pointer driver"),
        ("DRVTEST lines ", "JOY.RHD", "not a switcher driver"),
        ("DRVTEST head ", "ABSENT.RPD", missing),
        ("DRVTEST head ", "MOUSE.RPD", missing),
        ("DRVTEST head ", "JOY.RHD", missing),
        ("DRVTEST lines ", "SEGA.RSD", missing),
    ] {
        cases.push((format!("{command}{file}"), format!("{file}: {cause}")));
    }
    let mut cases: Vec<_> = cases.iter().map(|(line, message)| (&**line, &**message)).collect();
    cases.extend([
        ("VIEW GOOD.PCX /VIA:HERC.RVD", "the driver's video card was not found"),
        (
            "VIEW GOOD.PCX /VIA:MODEX.RVD /MODE:320x240x8",
            "this video card has no 320x240x8 mode by the driver route",
        ),
    ]);
    expect_refusals(machine, &cases);
    Ok(())
}

test_both!(a_driver_that_overflows_its_stack_or_panics_ends_the_program);
fn a_driver_that_overflows_its_stack_or_panics_ends_the_program(cpu: Cpu) -> Result<()> {
    let source = include_str!("../../drivers/src/lib.rs");
    let line = source.lines().position(|line| line.contains("panic!")).unwrap() + 1;
    let pointer = "the pointer driver overflowed its stack";
    let cases = [
        ("draw DEEP.RVD", "the video driver overflowed its stack", "video quit 0"),
        ("pose DEEP.RPD", pointer, "pointer quit"),
        ("pose STEPPER.RPD center", pointer, ""),
        ("head OWN.RHD", pointer, "0 7 0;0 7 0;"),
        ("pose STEPPER.RPD reset", &format!("the pointer driver panicked at line {line}"), ""),
    ];
    let machine = (machine("faults", cpu, &["drvtest"])
        .copy(WORKSPACE.assemble_driver(&on_header("own"))?))
    .copy(WORKSPACE.assemble_driver(&on_header("lent"))?)
    .file("DEEP.RVD", independent("video", &["EGA", "OVERFLOW"]))
    .file("DEEP.RPD", independent("pointer", &["OVERFLOW"]));
    let machine =
        cases.iter().map(|(line, ..)| format!("DRVTEST {line}")).fold(machine, Machine::command);
    let run = machine.command("DRVTEST pose LENT.RPD").run()?;
    for (outcome, (line, message, said)) in run.outcomes.iter().zip(cases) {
        assert_eq!(
            (outcome.exit_code, outcome.screen.mode, &*outcome.screen.text),
            (101, 3, message),
            "{line}"
        );
        assert!(outcome.stdout.contains(said), "{line}: {}", outcome.stdout);
    }
    assert!(super::printed(&run[cases.len()]).contains(" 458752 "));
    Ok(())
}
