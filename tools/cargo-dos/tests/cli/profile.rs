//! `cargo dos profile` and `cycles`, on the work of tests/probe/src/costs.rs.

use std::fs;

use crate::support::{CPUS, probe};

/// The numbers at the start of the first line that ends with `name`.
fn row(tables: &str, name: &str) -> Vec<f64> {
    let line = tables.lines().find(|line| line.ends_with(name));
    let words = line.unwrap_or_else(|| panic!("no {name} in:\n{tables}")).split_whitespace();
    words.map_while(|word| word.trim_end_matches('%').parse().ok()).collect()
}

#[test]
fn known_costs_are_found_in_step_with_the_timer_and_with_interrupts_off() {
    let project = probe();
    for cpu in CPUS {
        let flags = "--headless --timeout 40 --top 99 --flame-graph flames.svg";
        let said = project.dos(&format!("profile --cpu {cpu} {flags} costs")).ends(0);
        // The program has kept up with its timer, and has missed none of its interrupts.
        let in_assembly = if cpu == "386" { "moves.S:" } else { " MOVS" };
        let tables = said.has(&["400 ticks", "src/costs.rs:", in_assembly]).out;
        println!("{tables}");
        let all = tables.lines().find_map(|line| line.split_once(" cycles in ")).unwrap().0;
        let ticks = all.parse::<f64>().unwrap() / 3000.0 / 54.925;
        assert!((392.0..412.0).contains(&ticks), "{ticks} ticks");
        // Each round waits for half a refresh on average, which is an eighth of a tick.
        assert!((11.0..15.0).contains(&row(&tables, "waiting for retrace")[0]), "{tables}");

        let graph = fs::read_to_string(project.folder.join("flames.svg")).unwrap();
        let cycles = |name: &str| -> f64 {
            let title =
                graph.split_once(&format!("{name} (")).unwrap_or_else(|| panic!("no {name}"));
            title.1.split(' ').next().unwrap().replace(',', "").parse().unwrap()
        };
        let part = row(&tables, "burn")[1] / 6.0;
        for (name, parts) in [
            ("one_part", 1.0),
            ("three_parts", 3.0),
            ("two_parts_with_interrupts_off", 2.0),
            ("two_parts_in_a_handler", 2.0),
        ] {
            let found = cycles(name) / part;
            assert!((found - parts).abs() < 0.25, "{name} has {found} parts on the {cpu}");
        }
    }
}

#[test]
fn cycles_can_leave_out_a_loading_screen_and_names_the_missed_frame() {
    let project = probe();
    let search = |flags: &str| project.dos(&format!("cycles --frames 20 {flags} loading")).ends(0);
    let skipped = search("--skip 12").has(&["frame 25 is the first"]).out;
    let marked = search("--marked").has(&["frame 15 is the first"]).out;
    for found in [skipped, marked] {
        // Four parts are some 25,000 instructions, and a frame lasts 14 ms.
        let cycles: u32 = found.split(' ').next().unwrap().parse().unwrap();
        assert!((1000..4000).contains(&cycles), "{found}");
    }
}
