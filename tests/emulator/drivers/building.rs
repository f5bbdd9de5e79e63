//! What `cargo dos driver` makes, and what it refuses.

use std::path::PathBuf;

use super::{BUILT, ROOT, WORKSPACE};

/// The source of an assembly driver that includes one of the kit's headers.
pub fn on_header(name: &str) -> PathBuf {
    format!("{ROOT}/tests/emulator/drivers/headers/{name}.asm").into()
}

#[test]
fn each_kind_gets_its_extension() {
    let names: Vec<_> = BUILT.iter().map(|path| path.file_name().unwrap()).collect();
    assert_eq!(names, ["HERC.RVD", "JOY.RHD", "MODEX.RVD", "MOUSE.RPD", "SEGA.RSD", "STEPPER.RPD"]);
}

#[test]
fn what_needs_a_fixup_is_named() {
    let error = format!("{:#}", WORKSPACE.assemble_driver(&on_header("fixup")).unwrap_err());
    for expected in [
        "6: fixup required: the segment of `eye_table`",
        "7: fixup required: the segment of `open_shutter`",
    ] {
        assert!(error.contains(expected), "{error}");
    }
    let built = WORKSPACE.build_drivers(&[
        "--quiet",
        "--release",
        "--package=test-drivers",
        "--example=outside",
    ]);
    let error = format!("{:#}", built.unwrap_err());
    assert!(error.contains("fixup required: `HOST_TABLE`"), "{error}");
}
