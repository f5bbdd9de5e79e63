//! The pages of `cargo dos web`, played in Chromium by the scripts of tests/web.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use cargo_dos::needs::Need;

use super::thaw_pictures::Art;
use super::{ROOT, cargo_dos, output_of};
use crate::support::folder;

pub(super) fn empty_folder(test: &str) -> Result<PathBuf> {
    let pages = folder(test);
    let _ = fs::remove_dir_all(&pages);
    fs::create_dir_all(&pages)?;
    Ok(pages)
}

pub(super) fn web(project: &str, flags: &str, output: &Path) -> Command {
    let mut command = cargo_dos(project);
    command.arg("web").args(flags.split_whitespace()).arg("--output").arg(output);
    command
}

pub(super) fn play(script: &str, pages: &Path) -> Result<()> {
    let chromium = Need::named("chromium").find().ok().context("Chromium is missing")?;
    let mut node = Command::new("node");
    node.current_dir(Path::new(ROOT).join("tests/web")).arg(script);
    output_of(node.env("PAGES", pages).env("CHROMIUM", chromium)).map(drop)
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn thaw_plays_in_a_browser() -> Result<()> {
    let pages = empty_folder("web-thaw")?;
    for (name, flags, colors) in [("thaw", "", 256), ("thaw-pcjr", "--machine pcjr", 16)] {
        output_of(&mut web("games/thaw", flags, &pages.join(name)))?;
        let art = Art::with(colors)?;
        let pictures = [art.title(&[], true), art.serving(120), art.serving(24)];
        for (scene, picture) in ["title", "middle", "left"].into_iter().zip(pictures) {
            fs::write(pages.join(format!("{name}-{scene}.rgb")), picture.as_raw())?;
        }
    }
    play("thaw.test.js", &pages)
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn saved_files_outlast_a_visit_and_an_update() -> Result<()> {
    let pages = empty_folder("web-paint")?;
    output_of(&mut web(".", "--example paint", &pages.join("paint")))?;
    let zip = pages.join("update.ZIP");
    output_of(&mut web(".", "--example paint --cycles 19000", &zip))?;
    output_of(Command::new("unzip").arg(zip).arg("-d").arg(pages.join("paint-update")))?;
    play("saves.test.js", &pages)
}

#[test]
#[ignore = "slow: run by ./x test --all"]
fn the_preview_serves_the_page_on_loopback_and_nothing_else() -> Result<()> {
    let page = empty_folder("web-serve")?;
    let mut server = web("games/thaw", "--serve --port 0", &page).stdout(Stdio::piped()).spawn()?;
    let mut lines = BufReader::new(server.stdout.take().unwrap()).lines().map_while(Result::ok);
    let address =
        lines.find_map(|line| Some(line.strip_prefix("http://")?.split_once('/')?.0.into()));
    let address: String = address.context("the server did not start")?;
    let get = |path: &str| -> Result<String> {
        let (mut stream, mut answer) = (TcpStream::connect(&address)?, String::new());
        write!(stream, "GET {path} HTTP/1.0\r\n\r\n")?;
        stream.read_to_string(&mut answer)?;
        Ok(answer)
    };
    let answers = ["/", "/start.js?1", "/Cargo.toml"].map(get);
    server.kill()?;
    server.wait()?;

    let [index, script, other] = answers;
    assert!(address.starts_with("127.0.0.1:"));
    assert!(index?.ends_with(&fs::read_to_string(page.join("index.html"))?));
    assert!(script?.contains("Content-Type: text/javascript"));
    assert!(other?.contains(" 404 "));
    Ok(())
}

#[test]
fn with_no_network_and_no_copy_the_error_says_what_to_get() -> Result<()> {
    let empty = empty_folder("web-offline")?;
    let mut command = web("games/thaw", "--offline", &empty);
    let output = command.env("XDG_CACHE_HOME", &empty).output()?;
    let errors = String::from_utf8(output.stderr)?;
    assert!(
        errors.contains("npm pack emulators@8.4.2") && errors.contains("--emulator"),
        "{errors}"
    );
    assert_eq!(output.status.code(), Some(1));
    Ok(())
}
