//! DOSBox 0.74.

use std::fs;
use std::path::Path;

use dosbox::Classic;

use super::view::{SHOWINGS, Showing};
use crate::support::{folder, program};

#[test]
fn view_shows_its_picture_by_every_route() {
    check_view("system/dosbox-0.74", &program("view").exe, &*SHOWINGS);
}

/// Checks each picture, and that the batch file then goes on.
pub fn check_view(test: &str, view: &Path, showings: &[Showing]) {
    let drive = folder(test);
    if drive.exists() {
        fs::remove_dir_all(&drive).unwrap();
    }
    fs::create_dir_all(&drive).unwrap();
    fs::copy(view, drive.join("VIEW.EXE")).unwrap();
    let mut lines = Vec::new();
    for showing in showings {
        fs::write(drive.join(showing.file_name()), &showing.file).unwrap();
        lines.extend([showing.command_line(), "if errorlevel 1 exit".to_owned()]);
    }
    lines.push("echo back>PROMPT.TXT".to_owned());

    let dosbox = Classic::start(&drive, &lines).unwrap();
    for showing in showings {
        showing.check(&dosbox.screenshot_when_idle().unwrap(), &drive).unwrap();
        dosbox.press_escape().unwrap();
    }
    dosbox.finish().unwrap();
    assert_eq!(fs::read_to_string(drive.join("PROMPT.TXT")).unwrap().trim(), "back");
}
