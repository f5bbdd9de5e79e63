//! `cargo dos test`.

use std::fs;

use crate::support::{CPUS, lit, probe};

#[test]
fn cases_are_reported_as_cargo_would() {
    let project = probe();
    for cpu in CPUS {
        let run =
            project.dos(&format!("test --cpu {cpu} --test cases -- --skip pictures --skip sounds"));
        let run = run.ends(101).has(&[
            "running 7 tests",
            "test good::reads_its_data ... ok",
            "test good::panics ... ok",
            "test good::waits ... ignored, too slow",
            "---- bad::asserts stdout ----\nbefore the end\npanicked at tests/cases.rs:",
            "left: 2",
            "asserts at tests/cases.rs:",
            "---- bad::gives_an_error stdout ----\nno level 9\n",
            "does not contain \"another\"",
            "time-out of 2 emulated seconds\nIts last screenshot is ",
            "test result: FAILED. 2 passed; 4 failed; 1 ignored; 0 measured; 2 filtered out;",
        ]);
        assert!(!run.out.contains("only a failure shows this"));
    }
    let list = project.dos("test --test cases --list --ignored").ends(0);
    assert_eq!(list.out, "good::waits: test\n");
    project.dos("test --test cases data --nocapture").ends(0).has(&["only a failure", "1 passed"]);
}

#[test]
fn pictures_are_accepted_and_then_held_to_on_both_cpus() {
    let project = probe();
    let test = |flags: &str| project.dos(&format!("test --test cases pictures {flags}"));
    test("-q").ends(101).has(&["square.png: there is none yet", "--accept"]);
    test("--accept").ends(0).has(&["accepted", "square.png", "wide.png"]);
    let [square, wide] = ["square", "wide"].map(|name| format!("tests/screenshots/cga/{name}.png"));
    assert_eq!(lit(&project.picture(&square)), [0, 0, 20, 20]);
    assert_eq!(lit(&project.picture(&wide)), [0, 0, 40, 20]);
    test("--cpu 8086").ends(0);

    fs::copy(project.folder.join(&wide), project.folder.join(&square)).unwrap();
    test("-q").ends(101).has(&["pixels differ", "square-difference.png"]);
    assert_eq!(project.picture(&square), project.picture(&wide));
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn sounds_are_accepted_and_then_held_to_on_both_cpus() {
    let project = probe();
    let test = |flags: &str| project.dos(&format!("test --test cases sounds {flags}"));
    test("-q").ends(101).has(&["low.wav: there is none yet", "--accept"]);
    test("--accept").ends(0).has(&["accepted", "low.wav", "high.wav"]);
    let file = |name| project.folder.join(format!("tests/sounds/none/{name}.wav"));
    for (name, hertz) in [("low", 440.0), ("high", 466.0)] {
        let tones = dosbox::Sound::read(&file(name)).unwrap().tones();
        assert!(tones.len() == 1 && (tones[0].hertz - hertz).abs() < 3.0, "{tones:?}");
    }
    test("--cpu 8086").ends(0);

    fs::copy(file("high"), file("low")).unwrap();
    test("-q").ends(101).has(&["low.wav: the sounds differ about 0 ms after their start"]);
}
