//! Pointer drivers as the mouse, as head trackers and as themselves.

use anyhow::Result;
use cargo_dos::Cpu;
use dosbox::{Key, Machine, Script};

use super::{machine, printed, test_both};

test_both!(any_pointer_is_a_mouse);
fn any_pointer_is_a_mouse(cpu: Cpu) -> Result<()> {
    let click = |script: Script| script.mouse_button(1, true).mouse_button(1, false);
    let clicks =
        click(click(Script::new().wait_for_idle())).mouse_button(0, true).press(Key::Space);
    let real = "160,100 by 0,0 down 10 presses 12\n300,7 by 140,-93 down 10 presses 00\n0,33 by 0,0 down 10 presses 00";
    let stepped = |at: &str| {
        format!(
            "{at} by 0,0 down 01 presses 01\n{at} by 0,0 down 01 presses 00\n0,33 by 0,0 down 01 presses 00"
        )
    };
    let cases = [
        ("MOUSE.RPD", real.to_owned()),
        ("mouse", real.to_owned()),
        ("SERIAL.RPD", stepped("279,159") + "\npointer quit 1"),
        ("STEPPER.RPD", stepped("80,20")),
        ("stepper", stepped("80,20")),
    ];
    let add = |machine: Machine, (name, _): &(&str, String)| {
        machine.command_with(format!("DRVTEST mouse {name}"), clicks.clone())
    };
    let run = cases.iter().fold(machine("mouse", cpu, &["drvtest"]), add).run()?;
    for (outcome, (name, expected)) in run.outcomes.iter().zip(&cases) {
        assert_eq!(printed(outcome), expected, "{name}");
    }
    Ok(())
}

test_both!(any_pointer_is_a_head_tracker_and_the_host_does_the_scaling);
fn any_pointer_is_a_head_tracker_and_the_host_does_the_scaling(cpu: Cpu) -> Result<()> {
    let at_rest = ["0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0"; 3].join("\n");
    let poses = "tracker 0 8\ntracker 1 0\ntracker 4 0\nScripted head true\ntracker 3 4\n\
                 5 40 -90 5 40 -90 65536 -262144 49152 65536 -262144 49152 5 6 7 9 4093\n\
                 5 40 -90 0 0 0 65536 -262144 49152 0 0 0 5 6 7 9 0\n\
                 10 80 -180 5 40 -90 131072 -524288 98304 65536 -262144 49152 5 6 7 9 504\n\
                 tracker 5 0";
    let cases = [
        ("head MOUSE.RPD", "0 0 0;45 -23 0;0 0 0;"),
        ("head mouse", "0 0 0;45 -23 0;0 0 0;"),
        ("head JOY.RHD", "0 0 0;0 0 0;0 0 0;"),
        ("pose JOY.RHD reset", &format!("Joystick head tracker true\n{at_rest}")),
        ("pose joy", &format!("Joystick head tracker true\n{at_rest}")),
        (
            "head GLOVE.RHD",
            "tracker 0 256\ntracker 3 4\n-4 1 0;-4 1 0;tracker 3 1\n-8 2 1;tracker 5 0",
        ),
        ("pose GLOVE.RHD reset", poses),
    ];
    let machine = machine("head", cpu, &["drvtest"]).set("joystick", "joysticktype", "2axis");
    let run = cases
        .iter()
        .map(|(line, _)| format!("DRVTEST {line}"))
        .fold(machine, Machine::command)
        .run()?;
    for (outcome, (line, expected)) in run.outcomes.iter().zip(cases) {
        assert_eq!(printed(outcome), expected, "{line}");
    }
    Ok(())
}
