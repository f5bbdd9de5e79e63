//! The layers of docs/architecture.md, held against the source. Cargo does this between crates.

use std::fs;
use std::path::{Path, PathBuf};

/// The modules of src/, lowest layer first. Each may import only from the layers before its own.
const LAYERS: &[&[&str]] = &[
    &["graphics"],
    &["sys"],
    &["env"],
    &["video", "input", "time", "sound", "fs"],
    &["assets", "drivers", "stage", "console"],
    &["api"],
    &["logging", "testing"],
];

/// The one thing that devices share, and who may use it.
const TIMER: (&str, &[&str]) = ("time::ticker", &["video", "sound"]);

fn layer(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

/// Whether code in `module` may name `path`, which starts below the crate's root.
fn may_import(module: &str, path: &str) -> bool {
    // Whatever else the root offers, such as `Error` and the prelude, is the top layer's.
    let (target, top) = (path.split("::").next().unwrap(), layer("api").unwrap());
    let is_pixels_in_sys = module == "sys" && target == "graphics";
    let is_timer = path.starts_with(TIMER.0) && TIMER.1.contains(&module);
    let (own, other) =
        (layer(module).expect("a module has no layer"), layer(target).unwrap_or(top));
    target == module || is_timer || other < own && !is_pixels_in_sys || other == top && own == top
}

/// The paths from the crate's root that a file names, if it lies `depth` modules below that root.
fn paths_from_root(source: &str, depth: usize) -> Vec<String> {
    // Exported macros expand in the user's crate, so their `$crate` is no import.
    let code = source.lines().map(|line| line.split("//").next().unwrap().replace("$crate", ""));
    let code = code.collect::<Vec<_>>().join(" ").replace("move2vid_graphics", "crate::graphics");
    let is_in_path = |it: char| it.is_alphanumeric() || matches!(it, '_' | ':');
    let mut paths = Vec::new();
    // A test module's `super` is only the file itself.
    let outside_tests = code.split("mod tests {").next().unwrap();
    for (code, root) in [(&code[..], "crate::".into()), (outside_tests, "super::".repeat(depth))] {
        for rest in code.split::<&String>(&root).skip(1) {
            let items = match rest.strip_prefix('{') {
                Some(list) => outermost_items(list),
                None => vec![rest],
            };
            let path = |item: &str| item.trim().chars().take_while(|it| is_in_path(*it)).collect();
            paths.extend(items.into_iter().map(path).filter(|path: &String| !path.is_empty()));
        }
    }
    paths
}

/// The items of a `use` list, given what follows its opening brace.
fn outermost_items(list: &str) -> Vec<&str> {
    let list = list.split(';').next().unwrap();
    let mut depth = 0;
    let is_divider = |it| {
        depth += i32::from(it == '{') - i32::from(it == '}');
        it == ',' && depth == 0
    };
    list.split(is_divider).collect()
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { rust_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|it| it == "rs")).collect()
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn no_module_imports_against_the_layers() {
    let (source, mut faults, mut checked) = (root().join("src"), Vec::new(), 0);
    for file in rust_files(&source).iter().filter(|file| **file != source.join("lib.rs")) {
        let name = file.strip_prefix(&source).unwrap().with_extension("");
        let parts: Vec<_> = name.iter().map(|part| part.to_str().unwrap()).collect();
        // A file that is chosen by CPU is the module that its folder names.
        let is_its_folder = matches!(parts[..], [.., "mod"] | [.., "cpu", "i386" | "i8086"]);
        let depth = parts.len() - usize::from(is_its_folder);
        for path in paths_from_root(&fs::read_to_string(file).unwrap(), depth) {
            checked += 1;
            // The entry point's macro names a function of the user's crate.
            if !may_import(parts[0], &path) && path != "m2v_run_tests" {
                faults.push(format!("{} imports {path}", name.display()));
            }
        }
    }
    assert!(checked > 200, "only {checked} imports were found");
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_check_sees_every_way_to_import_from_above() {
    let faults = |module, source| {
        let mut paths = paths_from_root(source, 2);
        paths.retain(|path| !may_import(module, path));
        paths
    };
    assert_eq!(faults("video", "use crate::{sys::{a, b}, drivers::X};"), ["drivers::X"]);
    assert_eq!(faults("fs", "fn f() -> crate::Result<()> {}"), ["Result"]);
    assert_eq!(faults("input", "use super::super::video::Mode;"), ["video::Mode"]);
    assert_eq!(faults("sys", "use move2vid_graphics::Point;"), ["graphics::Point"]);
    assert_eq!(faults("sound", "use crate::time::{Clock}; use crate::time::ticker;"), ["time::"]);
}

#[test]
fn only_files_named_for_a_cpu_test_which_cpu_it_is() {
    let folders = ["src", "crates/far/src", "crates/graphics/src", "crates/text/src"];
    let folders = folders.into_iter().chain(["drivers/kit/src", "programs/src", "examples"]);
    let mut faults = Vec::new();
    for file in folders.flat_map(|folder| rust_files(&root().join(folder))) {
        let name = file.strip_prefix(root()).unwrap().display().to_string();
        let source = fs::read_to_string(&file).unwrap();
        let is_test = |line: &&str| {
            let tests = ["target_pointer_width", "target_arch", "usize::BITS =", "usize::BITS >"];
            // Choosing one of those files is the one test that shared code may make.
            tests.iter().any(|test| line.contains(test)) && !line.contains("path = ")
        };
        if !name.contains("i386") && !name.contains("i8086") && !name.ends_with("cpu/mod.rs") {
            faults.extend(source.lines().filter(is_test).map(|line| format!("{name}: {line}")));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
