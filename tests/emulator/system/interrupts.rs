//! Interrupts under load.

use dosbox::{Key, Machine, Script};

use super::mocks;
use super::pc::{Manager, UNTIL_EXIT, numbers, test_each_manager};
use super::probe::{self, State, TICK_MS};

/// Types while the program sets modes and reads a file, with the RTC's interrupt running.
pub fn check_load(machine: Machine) {
    check_load_with(machine.clone(), "silence", 0.0);
    // A tone makes the timer run fast. Ticks are then lost whenever the BIOS or the host keeps
    // interrupts off for 7 ms, as they do to clear the screen or to hand out memory.
    check_load_with(machine, "tone", 35.0);
}

fn check_load_with(machine: Machine, sound: &str, slack_ms_a_round: f64) {
    let data: Vec<u8> = (0..100_000_u32).map(|index| (index * 7 + index / 251) as u8).collect();
    let typed = "thequickbrownfox";
    let script = typed.chars().map(Key::Char);
    let script =
        script.fold(Script::new().wait_for_mode(), Script::press).hold(Key::Esc, UNTIL_EXIT);
    let machine = machine.file("DATA", data.clone()).command(probe::command());
    let machine = machine.command_with(format!("SYSTEM load {sound}"), script);
    let run = machine.command(probe::command_with_key()).run().unwrap();
    assert_eq!(run[1].exit_code, 0, "{}", run[1].screen.text);

    let [sum, rounds, millis, rtc_interrupts, passed_up] = numbers(&run[1].stdout);
    println!("{rounds} rounds in {millis} ms, {rtc_interrupts} interrupts, {passed_up} passed up");
    assert_eq!(sum, data.iter().map(|byte| u32::from(*byte)).sum::<u32>());
    assert!(rounds >= 3 && passed_up >= rounds, "{}", run[1].stdout);
    // The BIOS sets modes with interrupts off for a while, and the RTC's do not queue.
    assert!((millis / 2..millis * 11 / 10).contains(&rtc_interrupts), "{}", run[1].stdout);
    let events = typed
        .to_uppercase()
        .chars()
        .map(|key| format!("Pressed({key}) Released({key}) "))
        .collect::<String>();
    let found = run[1].stdout.lines().nth(1).unwrap();
    assert!(found.starts_with(&(events + "Pressed(Esc)")), "{found}");
    State::of(&run[2])
        .assert_same_as(&State::of(&run[0]), TICK_MS / 2.0 + f64::from(rounds) * slack_ms_a_round);
}

test_each_manager!(keys_and_time_survive_mode_sets_and_file_reads);
fn keys_and_time_survive_mode_sets_and_file_reads(manager: Manager) {
    // A disk that takes time lets interrupts in while DOS is busy.
    check_load(manager.machine("load").set("dos", "hard drive data rate limit", 3_000_000));
}

#[test]
fn irq_handlers_run_under_a_dpmi_host_that_swaps() {
    let swapping =
        |test| mocks::load(Manager::Xms.machine(test), "dpmi_host", &["SWAPS"]).cycles(40_000);
    check_load(swapping("swapping-host"));
    // The host does notice a handler that touches a page which is not locked.
    let run = swapping("unlocked").command("SYSTEM unlocked").run().unwrap();
    assert_eq!(run[0].stdout, "Page fault in a handler.\n");
}

#[test]
fn music_and_effects_play_under_a_dpmi_host_that_swaps() {
    let machine = mocks::load(Manager::Xms.machine("swapping-music"), "dpmi_host", &["SWAPS"]);
    let machine = machine.copy(&crate::support::program("chips").exe);
    let run = machine.command("CHIPS effect opl2 800").run().unwrap();
    assert!(run[0].stdout.starts_with("OPL2\n") && run[0].stdout.ends_with(" 1\n"), "{:?}", run[0]);
}

/// Checks that a card's interrupts arrive, though the BIOS has left IRQ 9 masked as IBM's does.
pub fn check_irq_2(machine: Machine) {
    let mask = dosbox::assemble("in al, 0xA1\nor al, 2\nout 0xA1, al\nret").unwrap();
    let machine = machine.file("MASK.COM", mask).setup("MASK");
    let run = machine.command("PROBE").command("SYSTEM irq2").command("PROBE").run().unwrap();
    assert_eq!(run[1].stdout, "5\n");
    State::of(&run[2]).assert_same_as(&State::of(&run[0]), TICK_MS);
}

test_each_manager!(a_card_on_irq_2_is_heard);
fn a_card_on_irq_2_is_heard(manager: Manager) {
    check_irq_2(manager.machine("irq-2"));
}
