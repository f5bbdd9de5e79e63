//! The stack's size, the 8086's data segment, and its optimisation levels.

use std::fs;

use crate::support::{CPUS, Project, TOOL, scratch};

/// A new project with `body` in its `main`, after `items`.
fn project(test: &str, items: &str, body: &str) -> Project {
    let project = Project::new(TOOL.as_ref(), scratch(test), test);
    let main = format!(
        "#![no_std]\n#![no_main]\nuse core::hint::black_box;\nuse move2vid::prelude::*;\n\
         {items}\n#[move2vid::main]\nfn main() {{ {body} }}\n"
    );
    fs::write(project.folder.join("src/main.rs"), main).unwrap();
    project
}

#[test]
fn a_frame_that_outgrows_the_stack_is_refused_until_the_setting_is_raised() {
    const BYTES: &str = "const BYTES: usize = if usize::BITS == 16 { 22 } else { 200 } * 1024;";
    const SUM: &str = "#[inline(never)] fn sum_of_many() -> u32 {
        let mut bytes = [3_u8; BYTES];
        black_box(&mut bytes).iter().map(|&it| u32::from(it)).sum()
    }";
    let project = project("frame", &[BYTES, SUM].concat(), r#"println!("sum {}", sum_of_many());"#);
    for cpu in CPUS {
        let said = project.dos(&format!("build --release --cpu {cpu}")).ends(1);
        said.has(&["these functions need more", "frame::sum_of_many", "`stack-kb`"]);
    }
    project.edit("Cargo.toml", "data = []", "stack-kb = 210");
    project.dos("run --release --headless --cpu 386").ends(0).has(&["sum 614400"]);
    project.dos("build --release --cpu 8086").ends(1).has(&["must be from 2 to 60"]);
    project.edit("Cargo.toml", "stack-kb = 210", "8086.stack-kb = 24");
    project.dos("run --release --headless --cpu 8086").ends(0).has(&["sum 67584"]);
}

#[test]
fn too_much_data_is_refused_with_its_largest_items_and_the_way_out() {
    const ITEMS: &str = "static LEVELS: [u8; 32_000] = [1; 32_000];
        #[inline(never)] fn dialogue() -> &'static [u8] { black_box(&[2; 31_000]) }";
    let project = project("data", ITEMS, "black_box((&LEVELS, dialogue()));");
    project.dos("build --release --cpu 8086").ends(1).has(&[
        "the data is",
        "32000  data::LEVELS",
        "31000  a constant of data::dialogue",
        "Bytes { from:",
    ]);
}

#[test]
fn the_8086_honours_three_optimisation_levels_and_takes_the_nearest_for_others() {
    const BODY: &str = r#"println!("{}", (0..black_box(9_u16)).map(|it| it * it).sum::<u16>());"#;
    let project = project("levels", "", BODY);
    // Only this crate's level changes, which spares the test a build of the library for each.
    project.edit(
        "Cargo.toml",
        "[workspace]",
        "[profile.release.package.levels]\nopt-level = 9\n[workspace]",
    );
    let mut last = "9";
    let [smallest, small, fast, lowest, highest] = ["'z'", "'s'", "2", "0", "3"].map(|level| {
        project.edit("Cargo.toml", &format!("= {last}\n[work"), &format!("= {level}\n[work"));
        last = level;
        let said = project.dos("run --release --headless --cpu 8086").ends(0).has(&["204"]);
        assert_eq!(said.errors.contains("note: the 8086 takes"), ["0", "3"].contains(&level));
        fs::read(project.folder.join("target/dos/i8086-unknown-dos/release/LEVELS.EXE"))
            .unwrap()
            .len()
    });
    assert!(smallest != small && small != fast, "{smallest}, {small} and {fast} bytes");
    assert_eq!((lowest, highest), (smallest, fast));
}

#[test]
fn an_8086_program_that_shares_no_code_is_larger_and_does_the_same() {
    let project =
        project("unshared", "", r#"println!("{} {}", black_box(70_000_u32), black_box(-3));"#);
    let size = || {
        project.dos("run --release --headless --cpu 8086").ends(0).has(&["70000 -3"]);
        let exe = project.folder.join("target/dos/i8086-unknown-dos/release/UNSHARED.EXE");
        fs::read(exe).unwrap().len()
    };
    let shared = size();
    project.edit(
        "Cargo.toml",
        "[workspace]",
        "[workspace.metadata.dos]\nshare-code = false\n[workspace]",
    );
    assert!(size() > shared);
}
