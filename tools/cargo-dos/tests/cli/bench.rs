//! `cargo dos bench`.

use std::fs;

use serde_json::{Value, json};

use crate::support::probe;

#[test]
fn figures_repeat_and_are_compared_with_the_baseline() {
    let project = probe();
    let bench = |flags: &str| project.dos(&format!("bench --bench loops {flags}"));
    bench("--save").ends(0).has(&["(no baseline)", "2 measured"]);
    let path = project.folder.join("benches/baseline.json");
    let mut saved: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    let figures = &mut saved["cycles"]["386, svga_s3, 3000 cycles"];
    let [short, long] =
        ["short", "long"].map(|name| figures[format!("benches/loops.rs {name}")].as_f64().unwrap());
    // A step is a few instructions, and the emulator charges a cycle for each.
    assert!(
        (3000.0..10_000.0).contains(&short) && (2.97..3.03).contains(&(long / short)),
        "{figures}"
    );

    figures["benches/loops.rs long"] = json!(long / 2.0);
    fs::write(&path, saved.to_string()).unwrap();
    bench("--max-slowdown 50").ends(101).has(&["(no change)", "(+100.0%)", "1 measured; 1 failed"]);
    let exe =
        fs::read(project.folder.join("target/dos/bench/probe-386/bench-loops/LOOPS.EXE")).unwrap();
    assert!(!String::from_utf8_lossy(&exe).contains("stays out of the benchmarks"));

    fs::write(&path, "{\"version\": 2}").unwrap();
    bench("--save").ends(1).has(&["its version is 2"]);
    assert_eq!(fs::read_to_string(&path).unwrap(), "{\"version\": 2}");
}
