//! The page of `cargo dos web`. Its scripts are in the package's `web` folder, and docs/web.md
//! describes it.

mod controls;
mod emulator;
mod folder;
mod server;

use std::collections::BTreeMap;

use anyhow::Result;
use cargo_dos::settings::Settings;
use serde_json::json;
use sha2::{Digest, Sha512};

use crate::dosbox_conf::sections;
use crate::shipping::{Contents, batch_line, zip};
use controls::Controls;
pub use emulator::Emulator;
use emulator::Variant;
pub use folder::write_folder;
pub use server::serve;

/// The files of a page, by their paths.
pub type Page = BTreeMap<String, Vec<u8>>;

/// The one file that a browser fetches anew on every visit. It names all the others.
const MANIFEST: &str = "game.json";

macro_rules! texts {
    ($folder:literal: $($name:literal),*) => {
        [$(($name, include_str!(concat!("../../web/", $folder, $name)))),*]
    };
}

const PLAYER: [(&str, &str); 10] = texts!("player/":
    "player.js", "player.css", "gamepad.js", "keyboard.js", "mouse.js", "saves.js", "screen.js",
    "sound.js", "touch.js", "held.js"
);

pub struct Game<'a> {
    pub name: &'a str,
    pub description: &'a str,
    pub exe: &'a str,
    pub contents: &'a Contents,
    pub settings: &'a Settings,
}

pub fn page(game: &Game, emulator: &Emulator) -> Result<Page> {
    let web = &game.settings.web;
    let title = web.title.as_deref().unwrap_or(game.name);
    let variant = Variant::for_machine(game.settings)?;
    let drive = zip::write(game.contents, ".jsdos/dosbox.conf", &dosbox_conf(game)?)?;

    let mut page = Page::new();
    let player = PLAYER.map(|(name, text)| (name.into(), text.into()));
    let manifest = json!({
        "player": add_folder(&mut page, "player", player.into()),
        "emulator": add_folder(&mut page, "emulator", emulator.files(variant)?),
        "drive": add_folder(&mut page, "drive", [("c.zip".into(), drive)].into()),
        "isDosboxX": variant == Variant::DosboxX,
        "title": title,
        "description": game.description,
        "storageKey": web.storage_key.as_deref().unwrap_or(game.name),
        "controls": Controls::of(web)?,
    });
    page.insert(MANIFEST.into(), serde_json::to_vec_pretty(&manifest)?);
    page.insert("index.html".into(), index(title, game.description).into());
    for (name, text) in texts!("": "start.js", "LICENSES.txt") {
        page.insert(name.into(), text.into());
    }
    Ok(page)
}

/// Gives the folder's name, which changes with its files, so that no cache can hold a stale one.
fn add_folder(page: &mut Page, kind: &str, files: Page) -> String {
    let hash = files.values().fold(Sha512::new(), Digest::chain_update).finalize();
    let folder = format!("{kind}-{hash:.12x}");
    page.extend(files.into_iter().map(|(name, bytes)| (format!("{folder}/{name}"), bytes)));
    folder
}

fn index(title: &str, description: &str) -> String {
    let [title, description] = [title, description].map(html_escape::encode_safe);
    format!(include_str!("../../web/index.html"), title = title, description = description)
}

/// The emulator outlives the program, so that its last words can be read and its files saved.
fn dosbox_conf(game: &Game) -> Result<String> {
    let mut lines = sections(game.settings, &[])?;
    // The page stretches the picture. The emulator's own stretching hangs it at the first frame, so
    // not even a project's options may ask for that.
    lines.push("\r\n[render]\r\naspect=false".into());
    let start = batch_line(game.exe);
    let autoexec = ["\r\n[autoexec]", "@echo off", "mount c .", "c:", ":again", "cls", &start];
    lines.extend(autoexec.into_iter().chain(["pause", "goto again", ""]).map(Into::into));
    Ok(lines.join("\r\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_and_a_description_stay_text() {
        let html = index("</title><b>{description}", "\"><script>&");
        assert!(
            html.contains("<title>&lt;&#x2F;title&gt;&lt;b&gt;{description}</title>"),
            "{html}"
        );
        assert!(html.contains("content=\"&quot;&gt;&lt;script&gt;&amp;\""), "{html}");
    }

    #[test]
    fn a_folder_is_renamed_when_a_file_in_it_changes() {
        let name = |byte| add_folder(&mut Page::new(), "drive", [("a".into(), vec![byte])].into());
        assert_eq!(name(1), name(1));
        assert_ne!(name(1), name(2));
    }
}
