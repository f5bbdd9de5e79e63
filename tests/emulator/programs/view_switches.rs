//! DOS habits on the command line.

use dosbox::Command;
use test_pictures::{Indexed, Pcx};

use super::gallery::{Gallery, machine};
use super::mode::Mode;
use crate::support::program;

#[test]
fn switches_take_any_case_sign_and_place() {
    let mut gallery = Gallery::on(machine("switches"));
    let pixels = Indexed::photo(90, 70, 16, 1);
    let bytes = Pcx::default().indexed(&pixels, 8, 1);
    gallery.add_file("ART\\B.PCX", bytes.clone(), pixels.to_rgb());
    let picture = gallery.add_file("MY-PIC.PCX", bytes, pixels.to_rgb());
    for line in [
        "view my-pic.pcx /mode:360x200x8 /via:TWEAKED",
        "VIEW MY-PIC.PCX -Mode=360X200X8 -Via=Tweaked",
        "VIEW MY-PIC.PCX/MODE=360x200x8/VIA:tweaked",
        "VIEW/MODE:360x200x8    MY-PIC.PCX",
        "VIEW /MODE:320x200x8 \"MY-PIC.PCX\" /MODE:360x200x8",
        "VIEW c:\\art\\b.pcx /MODE:360x200x8",
    ] {
        // VIEW would never pick this mode by itself.
        gallery.show_by(line, &picture, Mode::new(360, 200, 8));
    }
    gallery.check();
}

#[test]
fn help_goes_to_the_screen_or_wherever_it_is_redirected() {
    let usages = [
        ("VIEW", "VIEW FILE [/MODE:640x480x8] [/VIA:ROUTE]"),
        ("BENCH", "BENCH [/CSV:FILE] [CASE...]"),
        ("VIDINFO", "VIDINFO"),
    ];
    let mut machine = machine("help").copy(&program("bench").exe);
    for (name, _) in usages {
        machine = machine.command(Command::new(format!("{name} /?")).on_screen());
        for arguments in ["/?", " -?", " nonsense /bad /?"] {
            machine = machine.command(format!("{name}{arguments}"));
        }
    }
    let run = machine.run().unwrap();
    for ((_, usage), outcomes) in usages.iter().zip(run.outcomes.chunks(4)) {
        let help = &outcomes[0].screen.text;
        assert!(help.lines().any(|line| line == *usage), "{help}");
        for outcome in &outcomes[1..] {
            // The two are equal only if no line is too long for the screen.
            assert_eq!(outcome.stdout.trim_end(), help, "{}", outcome.line);
            assert_eq!((outcome.exit_code, &*outcome.screen.text), (0, ""), "{}", outcome.line);
        }
    }
}
