//! BENCH's cases, its reports and its clock.

use std::time::Duration;

use dosbox::{Machine, Outcome, Run, assemble};

use crate::support;

const MOVES: [&str; 7] = [
    "move,320x200x8,standard",
    "move,320x240x8,tweaked",
    "move-split,320x240x8,tweaked",
    "move,640x480x8,banked",
    "move,640x480x8,linear",
    "move,320x200x4,planar",
    "move,320x200x2,cga",
];

const DRAWING: &str =
    "clear pixel line rect circle triangle text sprite-masked sprite-rle sprite-compiled";
const TRIANGLES: [&str; 3] =
    ["gouraud,320x200x8,standard", "texture,320x200x8,standard", "perspective,320x200x8,standard"];
const MIXES: [&str; 3] = [
    "mix-mono,320x200x8,standard",
    "mix-stereo,320x200x8,standard",
    "mix-smooth,320x200x8,standard",
];
const SCENES: [&str; 3] =
    ["scene,320x200x8,standard", "scene,320x240x8,tweaked", "scene,640x480x8,banked"];

/// Each case takes a fixed emulated time, so a slow machine is quicker to emulate.
fn machine(test: &str) -> Machine {
    support::machine(&format!("programs/{test}"), &["bench"]).cycles(2000)
}

/// Checks that the CSV file and the table both have just `cases`, and the same times. Gives the
/// textbook's microseconds for the first.
fn check_reports(run: &Run, outcome: &Outcome, file: &str, cases: &[&str]) -> f64 {
    assert_eq!((outcome.exit_code, outcome.screen.mode, &*outcome.screen.text), (0, 3, ""));
    let csv = String::from_utf8(run.file(file).unwrap()).unwrap();
    let mut lines = csv.split_terminator("\r\n");
    assert_eq!(lines.next(), Some("case,mode,route,routine,microseconds"));
    let mut table = outcome.stdout.lines().skip(2).filter(|line| !line.contains("skipped"));
    let mut times = Vec::new();
    for case in cases {
        let cells: Vec<_> = table.next().unwrap().split_whitespace().collect();
        assert_eq!(cells[..3].join(","), *case);
        assert_eq!(lines.next().unwrap(), format!("{case},textbook,{}", cells[3]));
        assert_eq!(lines.next().unwrap(), format!("{case},move2vid,{}", cells[4]));
        let [textbook, move2vid, speed_up] = [3, 4, 5].map(|at| {
            assert!(cells[at].contains('.'), "{} has no decimals", cells[at]);
            cells[at].parse::<f64>().unwrap()
        });
        assert!((textbook / move2vid - speed_up).abs() <= 0.01, "{cells:?}");
        times.push(textbook);
    }
    assert_eq!((lines.next(), table.next()), (None, None));
    times[0]
}

/// BENCH skips a case whose two routines leave different pixels, so this holds them together too.
#[test]
fn runs_every_case_or_those_named() {
    let run = machine("bench-cases")
        .time_limit(Duration::from_secs(120))
        .file("SPLIT.CSV", "older and longer results\r\n".repeat(50))
        .command("BENCH /CSV:ALL.CSV")
        .command("bench MOVE-Split -csv=split.csv")
        .run()
        .unwrap();
    let drawing: Vec<_> = DRAWING.split(' ').map(|it| format!("{it},320x200x8,standard")).collect();
    let drawing: Vec<_> = drawing.iter().map(String::as_str).collect();
    check_reports(
        &run,
        &run[0],
        "ALL.CSV",
        &[&MOVES[..], &drawing, &TRIANGLES, &MIXES, &SCENES].concat(),
    );
    check_reports(&run, &run[1], "SPLIT.CSV", &MOVES[2..3]);
}

#[test]
fn skips_the_cases_that_need_vesa_on_a_card_without() {
    let machine = machine("bench-vgaonly").adapter("vgaonly");
    let run = machine.command("BENCH move/CSV:MOVE.CSV").run().unwrap();
    check_reports(&run, &run[0], "MOVE.CSV", &[&MOVES[..2], &MOVES[5..]].concat());
    let skipped: Vec<_> = run[0].stdout.lines().filter(|line| line.contains("skipped")).collect();
    assert_eq!(skipped.len(), 4, "{}", run[0].stdout);
    assert!(run[0].stdout.lines().all(|line| line.len() < 80), "{}", run[0].stdout);
}

#[test]
fn the_8086_build_runs_the_cases_of_each_machine() {
    let [pcjr, tandy] = ["pcjr", "tandy"].map(|route| format!("move,320x200x4,{route}"));
    let drawing: Vec<_> = DRAWING.split(' ').map(|it| format!("{it},320x200x8,standard")).collect();
    let mut mcga = vec![MOVES[0], MOVES[6]];
    mcga.extend(drawing.iter().map(String::as_str).chain([SCENES[0]]));
    for (adapter, cases) in [
        ("mcga", &mcga[..]),
        ("pcjr", &[MOVES[6], &pcjr, "square,320x200x4,pcjr", "icons,320x200x4,pcjr"]),
        ("tandy", &[MOVES[6], &tandy]),
    ] {
        let machine =
            support::machine_8086(&format!("programs/bench-{adapter}"), adapter, &["bench"]);
        let run = machine
            .cycles(3000)
            .time_limit(Duration::from_secs(120))
            .command("BENCH /CSV:TIME.CSV")
            .run()
            .unwrap();
        check_reports(&run, &run[0], "TIME.CSV", cases);
    }
}

#[test]
fn reported_microseconds_match_the_emulators_clock() {
    const FRAMES: u32 = 50;
    let source = format!("%define FRAMES {FRAMES}\n{}", include_str!("textbook_frames.asm"));
    // On the slow machine one move outlasts a timer tick.
    for cycles in [1000, 10_000] {
        // An MCGA has few other cases than the one that is wanted.
        let run = (machine(&format!("bench-clock-{cycles}")).adapter("mcga").cycles(cycles))
            .file("FRAMES.COM", assemble(&source).unwrap())
            .command("BENCH move /CSV:TIME.CSV")
            .command("FRAMES")
            .run()
            .unwrap();
        let reported = check_reports(&run, &run[0], "TIME.CSV", &[MOVES[0], MOVES[6]]);
        let measured = f64::from(run[1].milliseconds) * 1000.0 / f64::from(FRAMES);
        assert!((reported / measured - 1.0).abs() < 0.02, "{reported} µs against {measured} µs");
    }
}
