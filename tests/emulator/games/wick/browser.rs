//! The game's web page, played by tests/web/wick.test.js.

use std::fs;

use anyhow::Result;
use image::RgbImage;
use image::buffer::ConvertBuffer;

use super::maps::art;
use super::{LEVELS, PROJECT};
use crate::games::output_of;
use crate::games::web::{empty_folder, play, web};

#[test]
#[ignore = "slow: run by ./x test --all"]
fn wick_plays_in_a_browser() -> Result<()> {
    let pages = empty_folder("web-wick")?;
    output_of(&mut web(PROJECT, "", &pages.join("wick")))?;
    let title: RgbImage = art("title", 256)?.convert();
    fs::write(pages.join("wick-title.rgb"), title.as_raw())?;
    let level: RgbImage = LEVELS[0].picture(256, false)?.convert();
    let width = level.width().to_le_bytes();
    fs::write(pages.join("wick-level.rgb"), [&width[..], level.as_raw()].concat())?;
    play("wick.test.js", &pages)
}
