//! `cargo dos run` and `cycles`.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;
use std::time::Duration;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, DynamicImage};

use crate::support::{CPUS, lit, probe, said};

const SQUARE: [u32; 4] = [0, 0, 20, 20];

#[test]
fn arguments_are_only_text_and_the_output_and_the_code_come_back() {
    let project = probe();
    for cpu in CPUS {
        let words = [">EVIL", "a|b", "<x", "%PATH%", "&&", "two\nlines", "é", "--cpu"];
        let run = said(project.command(&format!("run --headless --cpu {cpu} echo")).args(words));
        let run =
            run.ends(42).has(&["to standard error\n", &format!("({cpu}, svga_s3, 3000 cycles)")]);
        assert_eq!(run.out, ">EVIL a|b <x %PATH% && \"two\nlines\" é --cpu\n");
        let drive = project.folder.join(format!("target/dos/run/probe-{cpu}/probe"));
        assert!(drive.join("PROBE.EXE").exists() && !drive.join("EVIL").exists());
    }
    let longest = "x".repeat(126 - " echo ".len());
    assert_eq!(
        project.dos(&format!("run -q --headless echo {longest}")).ends(42).out.trim(),
        longest
    );
    project.dos(&format!("run echo {longest}x")).ends(1).has(&["127 characters", "only 126"]);
}

#[test]
fn the_sound_is_saved_however_the_run_ends() {
    let project = probe();
    for (flags, code) in
        [("beep 300", 0), ("--keys stop beep 9000", 0), ("--timeout 1 beep 9000", 124)]
    {
        project.dos(&format!("run --headless --sound adlib --wav beep.wav {flags}")).ends(code);
        let tones = dosbox::Sound::read(&project.folder.join("beep.wav")).unwrap().tones();
        let [tone] = tones[..] else { panic!("{flags}: {tones:?}") };
        assert!((tone.hertz - 440.0).abs() < 3.0 && (tone.length - 200.0).abs() < 15.0, "{tone:?}");
        fs::remove_file(project.folder.join("beep.wav")).unwrap();
    }
}

#[test]
fn crashes_name_functions_and_lines() {
    let (project, source) = (probe(), include_str!("../probe/src/main.rs"));
    let place = |code| {
        format!("src/main.rs:{}", source.lines().position(|it| it.contains(code)).unwrap() + 1)
    };
    for cpu in CPUS {
        let panic = project.dos(&format!("run --headless --cpu {cpu} panic")).ends(101).has(&[
            &format!("panicked at {}: index out of bounds", place("[index]")),
            &format!("0: inner at {}", place("[index]")),
            &format!("outer at {}", place("(inner(index))")),
        ]);
        if cpu == "8086" {
            let calls =
                panic.errors.lines().filter_map(|line| line.strip_prefix("   ")?.split_once(": "));
            let functions: Vec<_> = calls.filter_map(|(_, call)| call.split(' ').next()).collect();
            assert_eq!(functions[..3], ["inner", "outer", "main"], "{}", panic.errors);
            assert!(functions.len() <= 4 && panic.errors.contains("start.rs"), "{}", panic.errors);
        }
        let overflow = project.dos(&format!("run --headless --cpu {cpu} overflow")).ends(101);
        overflow.has(&["stack overflow", &format!("recurse at {}", place("wrapping_add"))]);
    }
}

#[test]
fn a_hung_program_logs_at_once_and_ends_with_its_last_screenshot() {
    let project = probe();
    for (cpu, task) in [("386", "hang"), ("8086", "freeze")] {
        let mut command =
            project.command(&format!("run -q --headless --timeout 20 --cpu {cpu} {task}"));
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let (mut errors, mut text) = (BufReader::new(child.stderr.take().unwrap()), String::new());
        errors.read_line(&mut text).unwrap();
        assert_eq!(text, format!("INFO Zoë is about to {task}\n"));
        let log =
            project.folder.join(format!("target/dos/run/probe-{cpu}/probe/HARNESS/dosbox.log"));
        let log_so_far = fs::read(&log).unwrap();
        errors.read_to_string(&mut text).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(124), "{text}");
        assert!(text.contains("time-out of 20 emulated seconds"), "{text}");
        let path = text.split_once("last screenshot is ").expect(&text).1.trim();
        assert_eq!(lit(&project.picture(path)), SQUARE);
        assert!(
            task == "freeze" || fs::read(log).unwrap() != log_so_far,
            "the line came at the end"
        );
    }
}

#[test]
fn saved_files_stay_until_a_fresh_run() {
    let project = probe();
    for (flags, visits) in [("--fresh", "+"), ("-q", "++"), ("--fresh", "+")] {
        let run = project.dos(&format!("run --headless {flags} visit")).ends(0);
        assert_eq!(run.out, format!("first level{visits}\n"));
    }
}

#[test]
fn so_do_changes_to_a_data_file_until_its_source_changes() {
    let project = probe();
    let edit = |flags| project.dos(&format!("run --headless {flags} edit")).ends(0).out;
    let seen = [edit("--fresh"), edit("-q")];
    project.edit("levels/1.txt", "first", "other");
    let changed = edit("-q");
    project.edit("levels/1.txt", "other", "first");
    assert_eq!(seen, ["first level!\n", "first level!!\n"]);
    assert_eq!(changed, "other level!\n");
}

#[test]
fn keys_arrive_in_order() {
    let project = probe();
    for machine in ["--cpu 386", "--cpu 8086 --machine tandy"] {
        let run =
            project.dos(&format!("run {machine} --keys f1,+z,a+space:200,-z,type:X,esc keys"));
        let run = run.ends(0).has(&["there is no display"]);
        assert_eq!(
            run.out.replace("-X -LeftShift", "-LeftShift -X"),
            "+F1 -F1 +Z +A +Space -Space -A -Z +LeftShift +X -LeftShift -X "
        );
    }
}

#[test]
fn screenshots_are_of_the_end_or_of_each_shot() {
    let project = probe();
    project.dos("run --headless --cpu 8086 --machine cga --screenshot new/é.png flash").ends(0);
    assert_eq!(lit(&project.picture("new/é.png")), SQUARE);
    project.dos("run --headless --screenshot s.png --keys shot,wait:300,shot:later move").ends(0);
    assert!(lit(&project.picture("s-1.png"))[0] < lit(&project.picture("s-later.png"))[0]);
    let early = project.dos("run --headless --screenshot s.png --keys wait:9000,shot flash");
    early.ends(1).has(&["the run ended before s.png"]);
}

#[test]
fn a_gif_shows_the_motion_at_its_true_speed() {
    let project = probe();
    project.dos("run --headless --cycles 20000 --gif a.gif --keys wait:200 move").ends(0);
    let file = BufReader::new(File::open(project.folder.join("a.gif")).unwrap());
    let frames = GifDecoder::new(file).unwrap().into_frames().collect_frames().unwrap();
    let length: Duration = frames[1..].iter().map(|frame| Duration::from(frame.delay())).sum();
    let left =
        |index: usize| lit(&DynamicImage::from(frames[index].buffer().clone()).into_rgb8())[0];
    let speed = f64::from(left(frames.len() - 1) - left(0)) / length.as_secs_f64();
    assert!(frames.len() > 20 && (66.0..74.0).contains(&speed), "{} frames, {speed}", frames.len());
}

#[test]
fn mistakes_are_named_before_any_build() {
    let project = probe();
    for (line, code, expected) in [
        ("run --machine tandi", 1, "did you mean `tandy`?"),
        ("run --keys escap", 2, "did you mean `esc`?"),
        ("run --cycles 0", 2, "zero"),
        ("run --screenshot a.jpg", 2, "must end in .png"),
        ("run --set cpu.core=normal\n[autoexec]", 1, "not a one-line setting"),
        ("run -p nobody", 1, "no package `nobody`"),
        ("test --test nothing", 1, "no target for --test=nothing"),
    ] {
        assert!(!project.dos(line).ends(code).has(&[expected]).errors.contains("Finished"));
    }
    project.edit("Cargo.toml", "cycles = 3000", "cylces = 3000");
    let build = project.dos("build");
    project.edit("Cargo.toml", "cylces = 3000", "cycles = 3000");
    build.ends(1).has(&["[package.metadata.dos]", "no setting `cylces`; did you mean `cycles`?"]);
}

#[test]
fn build_prints_the_exe_that_run_runs_and_its_size() {
    let project = probe();
    let build = project.dos("build --cpu 8086").ends(0);
    let (path, size) = build.out.trim_end().rsplit_once(" (").unwrap();
    let exe = fs::read(path).unwrap();
    assert_eq!(size, format!("{} bytes)", exe.len()));
    // So what ships has nothing in it for the emulator's sake.
    project.dos("run --headless --cpu 8086 echo").ends(42);
    assert!(
        exe == fs::read(project.folder.join("target/dos/run/probe-8086/probe/PROBE.EXE")).unwrap()
    );
}

#[test]
fn cycles_rise_by_the_work_that_is_added_to_a_frame() {
    let project = probe();
    let needed = |steps: u32| -> f64 {
        let search = project.dos(&format!("cycles --frames 20 move {steps}")).ends(0);
        let search = search.has(&["on time", "misses frame ", "(386, svga_s3, 20 frames)"]);
        search.out.split(' ').next().unwrap().parse().unwrap()
    };
    // A step is a few instructions, and there are 70 frames in 1000 milliseconds.
    let per_step = (needed(20_000) - needed(10_000)) * 1000.0 / 70.0 / 10_000.0;
    assert!((3.0..10.0).contains(&per_step), "{per_step}");
    project.dos("cycles echo").ends(1).has(&["ended with code 42", "to standard error"]);
}
