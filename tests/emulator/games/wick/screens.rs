//! Screenshots, held against the host's rendering of the maps and the art.

use anyhow::{Context, Result, ensure};
use dosbox::{Outcome, Precision};
use image::{Pixel, RgbImage, Rgba, RgbaImage};

use super::Pc;
use super::maps::{Area, Level, art};

/// The screenshots of one game.
pub struct Shots<'a> {
    outcome: &'a Outcome,
    pc: Pc,
}

fn shows(screen: &RgbImage, x: u32, y: u32, color: &Rgba<u8>) -> bool {
    Precision::VGA_DAC.matches(color.to_rgb(), screen[(x, y)])
}

impl<'a> Shots<'a> {
    pub fn of(outcome: &'a Outcome, pc: Pc) -> Result<Self> {
        ensure!((outcome.exit_code, outcome.screen.mode) == (0, 3), "{}", outcome.screen.text);
        Ok(Self { outcome, pc })
    }

    fn get(&self, number: usize) -> Result<(RgbImage, String)> {
        let shot = self.outcome.screenshot(number)?;
        Ok((shot.reduced(320, self.pc.rows)?, shot.path.display().to_string()))
    }

    /// Checks the picture, which ends where the menu starts.
    pub fn check_title(&self, number: usize) -> Result<()> {
        let ((screen, path), title) = (self.get(number)?, art("title", self.pc.colors)?);
        let top = (240 - self.pc.rows) / 2;
        let mut picture = title.enumerate_pixels().filter(|(_, y, _)| *y >= top);
        ensure!(
            picture.all(|(x, y, it)| shows(&screen, x, y - top, it)),
            "{path} is not the title"
        );
        Ok(())
    }

    /// Checks the level as it is at first, with the hero standing in it.
    pub fn check_start(&self, number: usize, level: &Level) -> Result<()> {
        let (x, y) = level.start;
        let pictures = [level.picture(self.pc.colors, false)?];
        let hero = [x - 20, y - 26, x + 20, y];
        let (left, top) = self.find_camera(number, level, &pictures, level.start, hero)?;

        let ((screen, path), sheet) = (self.get(number)?, art("hero", self.pc.colors)?);
        let stands = |frame: u32| {
            let pixels =
                sheet.enumerate_pixels().filter(|(x, _, it)| x / 16 == frame && it[3] != 0);
            let (left, top) = ((x - 8 - left) as u32, (y - 16 - top) as u32);
            pixels.into_iter().all(|(x, y, color)| shows(&screen, left + x % 16, top + y, color))
        };
        ensure!(stands(0) || stands(1), "the hero is not at the start in {path}");
        Ok(())
    }

    /// Checks the level's end, where the hero jumps about by the fire.
    pub fn check_beacon(&self, number: usize, level: &Level) -> Result<()> {
        let (x, y) = level.goal;
        let pictures =
            [level.picture(self.pc.colors, false)?, level.picture(self.pc.colors, true)?];
        self.find_camera(number, level, &pictures, level.goal, [x - 44, y - 110, x + 44, y])
            .map(drop)
    }

    /// Finds the view with `spot` in it in which each pixel is that of one of the pictures, apart
    /// from where the hero and the enemies can be.
    fn find_camera(
        &self,
        number: usize,
        level: &Level,
        pictures: &[RgbaImage],
        spot: (i32, i32),
        hero: Area,
    ) -> Result<(i32, i32)> {
        let (screen, path) = self.get(number)?;
        let is_at = |&(left, top): &(i32, i32)| {
            // From the bottom up, since the sky is the same everywhere.
            (0..self.pc.rows).rev().flat_map(|y| (0..320).map(move |x| (x, y))).all(|(x, y)| {
                let at = (left + x as i32, top + y as i32);
                let has =
                    |it: &Area| (it[0]..it[2]).contains(&at.0) && (it[1]..it[3]).contains(&at.1);
                pictures.iter().any(|it| shows(&screen, x, y, &it[(at.0 as u32, at.1 as u32)]))
                    || level.beats.iter().chain([&hero]).any(has)
            })
        };
        let range = |spot: i32, view: u32, whole: u32| {
            (spot - view as i32).max(0)..=spot.min((whole - view) as i32)
        };
        let tops = range(spot.1, self.pc.rows, pictures[0].height());
        let lefts = range(spot.0, 320, pictures[0].width());
        let mut corners = lefts.flat_map(|left| tops.clone().map(move |top| (left, top)));
        corners
            .find(is_at)
            .with_context(|| format!("{path} does not show {spot:?} of {}", level.name))
    }
}
