//! Output, exit codes, the screen and failures.

mod common;

use anyhow::Result;
use common::machine;
use dosbox::{Card, Command, Machine, assemble};
use std::{fs, time::Duration};

fn failure(machine: Machine) -> String {
    format!("{:#}", machine.run().unwrap_err())
}

#[test]
fn each_command_has_its_own_output_code_and_screen() -> Result<()> {
    let run = machine("a folder's 100% odd name", &["args"])
        .file("OK.COM", assemble("ret")?)
        .command("ARGS %PATH% 100% \"a /MODE:320x200x8")
        .command("OK")
        .command(Command::new("ARGS b").on_screen())
        .command(Command::new("ARGS c").keep_screen())
        .run()?;
    assert_eq!(run[0].stdout, "[ %PATH% 100% \"a /MODE:320x200x8]\n");
    assert_eq!((run[0].exit_code, &*run[0].screen.text), (213, "oops"));
    assert_eq!((run[1].exit_code, &*run[1].stdout, &*run[1].screen.text), (0, "", ""));
    assert_eq!((&*run[2].stdout, &*run[2].screen.text), ("", "[ b]\noops"));
    assert_eq!(run[3].screen.text, "[ b]\noops\noops");
    Ok(())
}

#[test]
fn the_video_state_is_reported() -> Result<()> {
    let run = machine("state", &["args"])
        .file("LINES50.COM", assemble("mov ax, 1112h\nmov bl, 0\nint 10h\nret")?)
        .file("MODE13.COM", assemble("mov ax, 13h\nint 10h\nret")?)
        .command("ARGS")
        .setup("LINES50")
        .command("ARGS")
        .command("MODE13")
        .run()?;
    let states: Vec<_> = (run.outcomes.iter().map(|outcome| &outcome.screen))
        .map(|screen| (screen.mode, screen.columns, screen.rows, screen.font_height, &*screen.text))
        .collect();
    assert_eq!(states, [(3, 80, 25, 16, "oops"), (3, 80, 50, 8, "oops"), (0x13, 40, 25, 8, "")]);
    Ok(())
}

#[test]
fn the_helper_runs_on_an_8086_with_old_adapters() -> Result<()> {
    // DOSBox-X starts a Hercules card in mode 3, where text goes nowhere.
    for (adapter, mode) in [("cga", 3), ("pcjr", 3), ("hercules", 7)] {
        let machine = machine(adapter, &["args"]).adapter(adapter).set("cpu", "cputype", "8086");
        let set_mode = assemble(&format!("mov ax, {mode}\nint 10h\nret"))?;
        let run = machine.file("TEXT.COM", set_mode).setup("TEXT").command("ARGS").run()?;
        assert_eq!((run[0].exit_code, &*run[0].screen.text), (213, "oops"), "{adapter}");
    }
    Ok(())
}

#[test]
fn files_go_in_and_come_out_and_do_not_outlast_their_run() -> Result<()> {
    let first = machine("files", &[]).file("data\\a.txt", "text").setup("COPY DATA\\A.TXT B.TXT");
    assert_eq!(first.run()?.file("b.txt")?, b"text");
    assert!(machine("files", &[]).run()?.file("B.TXT").is_err());
    Ok(())
}

#[test]
fn a_folder_with_other_files_is_left_alone() -> Result<()> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("precious"), "")?;
    assert!(failure(Machine::new(folder.path())).contains("not from a run"));
    assert!(folder.path().join("precious").exists());
    Ok(())
}

#[test]
fn a_missing_program_is_an_error() {
    let message = failure(machine("missing", &["args"]).command("NOSUCH").command("ARGS"));
    assert!(message.contains("`NOSUCH` started no program"), "{message}");
}

#[test]
fn both_time_limits_name_the_command() {
    let hung = machine("hung", &["args", "keys"]).command("ARGS").command("KEYS");
    let message = failure(hung.clone().time_limit(Duration::from_secs(3)));
    assert!(message.contains("emulated time limit of 3s ran out in `KEYS`"), "{message}");
    let message =
        failure(hung.time_limit(Duration::from_secs(100_000)).timeout(Duration::from_secs(1)));
    assert!(message.contains("host time-out of 1s ran out"), "{message}");
}

#[test]
fn text_cannot_become_batch_or_configuration_syntax() {
    let machine = machine("syntax", &[]);
    for line in ["A\nB", "A\rB", "A > B", "A | B", "A < B", "A \x1A", "A é"] {
        assert!(failure(machine.clone().command(line)).contains("printable ASCII"), "{line:?}");
    }
    assert!(failure(machine.clone().command(format!("A {}", "x".repeat(126)))).contains("longer"));
    for (section, key, value) in [("cpu", "core", "a\nb"), ("a]", "b", "c"), ("autoexec", "a", "b")]
    {
        assert!(failure(machine.clone().set(section, key, value)).contains("one-line setting"));
    }
    for name in ["..\\A", "/A", "LONGERNAME.TXT", "A.B.C", ""] {
        assert!(failure(machine.clone().file(name, "")).contains("8.3 name"), "{name:?}");
    }
}

#[test]
fn writes_to_the_opl_are_logged_with_their_times() -> Result<()> {
    let notes = Command::new("NOTES").log_opl();
    let run = machine("opl", &["notes"]).card(Card::Adlib).cycles(500).command(notes).run()?;
    let writes = run[0].opl_writes()?;
    let [.., pitch, on, off] = writes[..] else { panic!("{writes:?}") };
    let found = [pitch, on, off].map(|write| (write.register, write.value));
    assert_eq!(found, [(0xA0, 0x44), (0xB0, 0x32), (0xB0, 0x12)]);
    assert!(on.milliseconds == 0 && off.milliseconds.abs_diff(549) < 3, "{writes:?}");
    Ok(())
}
