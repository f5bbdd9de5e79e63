//! DOSBox 0.74.

use std::fs;

use dosbox::Classic;

use super::view::SHOWINGS;
use crate::support::{folder, program};

#[test]
fn view_shows_its_picture_by_every_route() {
    let drive = folder("system/dosbox-0.74");
    if drive.exists() {
        fs::remove_dir_all(&drive).unwrap();
    }
    fs::create_dir_all(&drive).unwrap();
    fs::copy(&program("view").exe, drive.join("VIEW.EXE")).unwrap();
    let mut lines = Vec::new();
    for showing in SHOWINGS.iter() {
        fs::write(drive.join(showing.file_name()), &showing.file).unwrap();
        lines.extend([showing.command_line(), "if errorlevel 1 exit".to_owned()]);
    }
    lines.push("echo back>PROMPT.TXT".to_owned());

    let dosbox = Classic::start(&drive, &lines).unwrap();
    for showing in SHOWINGS.iter() {
        showing.check(&dosbox.screenshot_when_idle().unwrap(), &drive).unwrap();
        dosbox.press_escape().unwrap();
    }
    dosbox.finish().unwrap();
    assert_eq!(fs::read_to_string(drive.join("PROMPT.TXT")).unwrap().trim(), "back");
}
