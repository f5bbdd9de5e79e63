//! Real FreeDOS with real memory managers, from the folder that `DOS_EXTRAS` names.

use std::time::Duration;

use cargo_dos::Cpu;
use dosbox::{Boot, Machine};

use super::pc::{self, test_each};
use super::{atomics, coprocessor, instructions, interrupts, memory, mocks, view, way_out};
use crate::devices::blaster;
use crate::support::{extra, program};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Emulator {
    DosboxX,
    Qemu,
}

#[derive(Clone, Copy, Debug)]
enum Software {
    Bare,
    Himemx,
    Jemmex,
    JemmexNoEms,
    Cwsdpmi,
    Hdpmi32,
    CwsdpmiOnJemmex,
    Hdpmi32OnJemmex,
}

type Pc = (Emulator, Software);

impl Software {
    /// The driver in CONFIG.SYS, the resident host, and what the library calls the result.
    fn parts(self) -> (Option<&'static str>, Option<&'static str>, &'static str) {
        match self {
            Self::Bare => (None, None, "none (raw)"),
            Self::Himemx => (Some("HIMEMX.EXE"), None, "XMS"),
            Self::Jemmex => (Some("JEMMEX.EXE"), None, "VCPI"),
            Self::JemmexNoEms => (Some("JEMMEX.EXE NOEMS"), None, "VCPI"),
            Self::Cwsdpmi => (Some("HIMEMX.EXE"), Some("CWSDPMI.EXE -p -s-"), "DPMI"),
            Self::Hdpmi32 => (Some("HIMEMX.EXE"), Some("HDPMI32.EXE -r"), "DPMI"),
            Self::CwsdpmiOnJemmex => (Some("JEMMEX.EXE"), Self::Cwsdpmi.parts().1, "DPMI"),
            Self::Hdpmi32OnJemmex => (Some("JEMMEX.EXE"), Self::Hdpmi32.parts().1, "DPMI"),
        }
    }
}

fn booted(test: &str, pc: Pc) -> Machine {
    booted_with("DOS=HIGH,UMB", test, pc)
}

/// `place` says where DOS goes if there is a driver.
fn booted_with(place: &str, test: &str, (emulator, software): Pc) -> Machine {
    let (driver, host, _) = software.parts();
    let mut machine = pc::bare(&format!("freedos-{test}-{emulator:?}-{software:?}"));
    let mut boot = Boot::new(extra("FREEDOS.IMG"));
    for line in driver.iter().chain(&host) {
        machine = machine.copy(extra(line.split(' ').next().unwrap()));
    }
    if let Some(driver) = driver {
        boot = boot.config(format!(r"DEVICE=C:\{driver}")).config(place).config("LASTDRIVE=Z");
    }
    if emulator == Emulator::Qemu {
        boot = boot.in_qemu();
        machine = machine.file("PROBE.COM", mocks::assemble("probe", &["QEMU"]));
    }
    host.into_iter().fold(machine, Machine::setup).boot(boot).timeout(Duration::from_secs(400))
}

macro_rules! test_each_pc {
    ($check:ident) => {
        test_each!(#[ignore = "needs DOS_EXTRAS"] $check:
            dosbox_x_bare = (Emulator::DosboxX, Software::Bare),
            dosbox_x_himemx = (Emulator::DosboxX, Software::Himemx),
            dosbox_x_jemmex = (Emulator::DosboxX, Software::Jemmex),
            dosbox_x_jemmex_noems = (Emulator::DosboxX, Software::JemmexNoEms),
            dosbox_x_cwsdpmi = (Emulator::DosboxX, Software::Cwsdpmi),
            dosbox_x_hdpmi32 = (Emulator::DosboxX, Software::Hdpmi32),
            qemu_bare = (Emulator::Qemu, Software::Bare),
            qemu_himemx = (Emulator::Qemu, Software::Himemx),
            qemu_jemmex = (Emulator::Qemu, Software::Jemmex),
            qemu_jemmex_noems = (Emulator::Qemu, Software::JemmexNoEms),
            qemu_cwsdpmi = (Emulator::Qemu, Software::Cwsdpmi),
            qemu_hdpmi32 = (Emulator::Qemu, Software::Hdpmi32),
        );
    };
}

test_each_pc!(view_shows_its_picture_by_every_route);
fn view_shows_its_picture_by_every_route(pc: Pc) {
    let machine = booted("view", pc);
    let (found, _) = view::check_every_route(machine);
    assert!(found.starts_with(pc.1.parts().2), "{found}");
}

test_each!(#[ignore = "needs DOS_EXTRAS"] view_shows_its_picture_under_a_dpmi_host_on_jemmex:
    cwsdpmi = Software::CwsdpmiOnJemmex, hdpmi32 = Software::Hdpmi32OnJemmex);
fn view_shows_its_picture_under_a_dpmi_host_on_jemmex(software: Software) {
    view_shows_its_picture_by_every_route((Emulator::Qemu, software));
}

test_each!(#[ignore = "needs DOS_EXTRAS"] view_shows_its_picture_when_a20_starts_shut:
    bare = Software::Bare, himemx = Software::Himemx, jemmex = Software::Jemmex);
fn view_shows_its_picture_when_a20_starts_shut(software: Software) {
    let machine = booted_with("DOS=LOW", "a20", (Emulator::DosboxX, software));
    let mut machine = mocks::with_a20(machine, false);
    if matches!(software, Software::Jemmex) {
        // Its XMS call leaves the gate open, but it emulates the port.
        machine = machine.file("A20.COM", mocks::assemble("a20", &["BY_PORT"]));
    }
    assert!(!view::check_every_route(machine).1);
}

test_each_pc!(every_exit_path_restores_the_machine);
fn every_exit_path_restores_the_machine(pc: Pc) {
    let machine = booted("ways", pc);
    let ways = [way_out::plain, way_out::breaks, way_out::faults, way_out::from_handlers];
    way_out::check(machine, &ways.iter().flat_map(|ways| ways()).collect::<Vec<_>>());
}

test_each_pc!(a_drive_with_no_disk_is_an_error_value);
fn a_drive_with_no_disk_is_an_error_value(pc: Pc) {
    let machine = booted("no-disk", pc);
    let run = machine.command(r"SYSTEM read B:\A").run().unwrap();
    // Neither emulator's BIOS says "not ready". These codes come only through INT 24h too: "sector
    // not found" and "general failure".
    let error = if pc.0 == Emulator::DosboxX { "Err(Dos(27))\n" } else { "Err(Dos(31))\n" };
    assert_eq!((run[0].stdout.as_str(), run[0].screen.text.as_str()), (error, ""));
}

test_each_pc!(keys_and_time_survive_mode_sets_and_file_reads);
fn keys_and_time_survive_mode_sets_and_file_reads(pc: Pc) {
    let machine = booted("load", pc);
    interrupts::check_load(machine);
}

test_each!(#[ignore = "needs DOS_EXTRAS"] loadable_drivers_can_be_called:
    jemmex = Software::Jemmex, cwsdpmi = Software::Cwsdpmi, hdpmi32 = Software::Hdpmi32);
fn loadable_drivers_can_be_called(software: Software) {
    let machine = booted("drivers", (Emulator::DosboxX, software));
    crate::drivers::check_host(machine).unwrap();
}

test_each!(#[ignore = "needs DOS_EXTRAS"] a_card_on_irq_2_is_heard:
    cwsdpmi = Software::Cwsdpmi, hdpmi32 = Software::Hdpmi32);
fn a_card_on_irq_2_is_heard(software: Software) {
    interrupts::check_irq_2(booted("irq-2", (Emulator::DosboxX, software)));
}

test_each!(#[ignore = "needs DOS_EXTRAS"] a_sound_blaster_plays_each_sample:
    bare = Software::Bare, himemx = Software::Himemx, jemmex = Software::Jemmex,
    jemmex_noems = Software::JemmexNoEms, cwsdpmi = Software::Cwsdpmi, hdpmi32 = Software::Hdpmi32);
fn a_sound_blaster_plays_each_sample(software: Software) {
    let machine = booted("blaster", (Emulator::DosboxX, software)).copy(&program("samples").exe);
    let words = if software.parts().2 == "VCPI" { "high" } else { "" };
    assert!(blaster::check_playing(machine, words).contains("H5"));
}

/// A Sound Blaster emulator for a new PC traps ports through HDPMI32 on JEMMEX, and so would miss a
/// program that took VCPI.
#[test]
#[ignore = "needs DOS_EXTRAS"]
fn samples_play_through_a_resident_dpmi_host_where_vcpi_is_offered_too() {
    let pc = (Emulator::DosboxX, Software::Hdpmi32OnJemmex);
    let machine = || booted("blaster", pc).copy(&program("samples").exe);
    let run = machine().command("SYSTEM machine").run().unwrap();
    assert!(run[0].stdout.starts_with("DPMI"), "{}", run[0].stdout);
    assert!(blaster::check_playing(machine(), "").contains("H5"));
}

test_each_pc!(floats_and_bswap_give_the_hosts_results);
fn floats_and_bswap_give_the_hosts_results(pc: Pc) {
    let machine = booted("arithmetic", pc);
    instructions::check_arithmetic(machine);
}

test_each_pc!(atomics_hold_against_interrupts);
fn atomics_hold_against_interrupts(pc: Pc) {
    let machine = booted("atomics", pc);
    atomics::check(machine, Cpu::I386);
}

test_each_pc!(the_coprocessor_works_and_is_left_as_found);
fn the_coprocessor_works_and_is_left_as_found(pc: Pc) {
    // HDPMI32 itself clears CR0's emulation bit, for any client.
    let keeps_cr0 = !matches!(pc.1, Software::Hdpmi32);
    let disturb = if keeps_cr0 { coprocessor::CR0_FAULTS } else { coprocessor::CR0_AS_IT_IS };
    coprocessor::check(booted("coprocessor", pc), disturb);
}

test_each_pc!(all_memory_can_be_used_beside_a_ram_disk);
fn all_memory_can_be_used_beside_a_ram_disk(pc: Pc) {
    let mut machine = booted("memory", pc);
    let mut afterwards = "SYSTEM machine";
    if pc.1.parts().0.is_some() {
        machine = machine.copy(extra("SHSURDRV.EXE")).setup("SHSURDRV /D:2M,R");
        machine = machine.setup(r"COPY SYSTEM.EXE R:\");
        afterwards = r"R:\SYSTEM.EXE sums";
    }
    if matches!(pc.1, Software::Hdpmi32) {
        // It keeps a few MB for itself after its first large client.
        machine = machine.setup("SYSTEM fill");
    }
    let megabytes = if pc.1.parts().1.is_some() { 16 } else { 63 };
    let (kilobytes, code) = memory::fill(machine.set("dosbox", "memsize", megabytes), afterwards);
    println!("{pc:?}: {kilobytes} KB");
    assert_eq!(code, 0);
    assert!((megabytes * 1024 - 4000..megabytes * 1024).contains(&kilobytes), "{kilobytes} KB");
}

test_each!(#[ignore = "needs DOS_EXTRAS"] a_vector_grows_to_nearly_all_memory:
    himemx = Software::Himemx, jemmex = Software::Jemmex,
    cwsdpmi = Software::Cwsdpmi, hdpmi32 = Software::Hdpmi32);
fn a_vector_grows_to_nearly_all_memory(software: Software) {
    let mut machine = booted("resize", (Emulator::DosboxX, software));
    if matches!(software, Software::Hdpmi32) {
        // It keeps a few MB for itself after its first large client.
        machine = machine.setup("SYSTEM fill");
    }
    let kilobytes = memory::resize(machine);
    println!("{software:?}: {kilobytes} KB");
    assert!(kilobytes > 13_000, "{kilobytes} KB of 16 MB");
}

#[test]
#[ignore = "needs DOS_EXTRAS"]
fn a_buffer_can_be_replaced_for_ever_under_cwsdpmi() {
    let machine = booted("replace", (Emulator::DosboxX, Software::Cwsdpmi));
    let run = machine.command("SYSTEM replace 15000").run().unwrap();
    assert_eq!(run[0].stdout, "1\n", "{}", run[0].screen.text);
}

test_each!(#[ignore = "needs DOS_EXTRAS"] every_way_out_leaves_the_chips_silent:
    bare = Software::Bare, himemx = Software::Himemx, jemmex = Software::Jemmex,
    cwsdpmi = Software::Cwsdpmi, hdpmi32 = Software::Hdpmi32);
fn every_way_out_leaves_the_chips_silent(software: Software) {
    let machine = booted("chips", (Emulator::DosboxX, software)).cycles(3000);
    let machine = machine.copy(&crate::support::program("chips").exe);
    crate::chips::ways_out::check_silence_after_each(machine).unwrap();
}
