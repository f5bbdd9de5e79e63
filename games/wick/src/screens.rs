//! The screens that stand still: the title, the cards between levels, and the ending.

use move2vid::prelude::*;

use crate::controls::LEAVE;
use crate::levels::LEVELS;
use crate::progress::Progress;
use crate::rules::held::{JUMP, LEFT, RIGHT};
use crate::sounds::Noise;
use crate::{Console, assets};

/// Rows count from the middle of the screen, which is 200 or 240 rows high.
const MENU_ROW: i32 = 62;
/// The title picture's top row. It ends above the menu.
const PICTURE_ROW: i32 = -120;
const GO_ON: &str = "SPACE OR FIRE: GO ON";

pub struct Screens {
    font: Font,
    black: Color,
    white: Color,
    gold: Color,
}

impl Screens {
    pub fn load(video: &mut Video) -> Result<Self> {
        let colors = [Rgb::new(0, 0, 0), Rgb::new(255, 255, 255), Rgb::new(255, 220, 80)];
        let [black, white, gold] = colors.map(|rgb| video.color(rgb));
        Ok(Self { font: assets::FONT.load()?, black, white, gold })
    }

    pub fn title(&self, video: &mut Video, progress: &Progress, level: usize) -> Result<()> {
        self.paint_title(video)?;
        self.menu(video, progress, level);
        Ok(())
    }

    /// Runs the title's menu, and gives whether the player wants to play.
    #[inline(never)]
    pub fn choose_level(
        &self,
        video: &mut Video,
        console: &mut Console,
        progress: &Progress,
        level: &mut usize,
    ) -> Result<bool> {
        console.sounds.start_tune(&assets::TITLE_TUNE, true)?;
        loop {
            match wait_for_button(video, console) {
                LEFT if *level > 0 => *level -= 1,
                RIGHT if *level < progress.furthest() => *level += 1,
                pressed if pressed & (JUMP | LEAVE) != 0 => {
                    console.sounds.audio.stop_music();
                    return Ok(pressed & JUMP != 0);
                }
                _ => continue,
            }
            console.sounds.play(Noise::Gem);
            self.menu(video, progress, *level);
        }
    }

    /// This shows while the level loads. It leaves the rest of the screen, which would take a 4.77 MHz
    /// PC almost a second to clear.
    #[inline(never)]
    pub fn announce(&self, video: &mut Video, level: usize) {
        let heading = format!("LOADING {}", LEVELS[level].name);
        self.write_lines(
            video,
            &heading,
            "ARROWS: RUN    SPACE: JUMP",
            "ESC: PAUSE    ESC AGAIN: LEAVE",
        );
        video.present();
    }

    /// Gives whether the player wants the next level.
    #[inline(never)]
    pub fn congratulate(
        &self,
        video: &mut Video,
        console: &mut Console,
        progress: &Progress,
        level: usize,
        [gems, all_gems]: [u8; 2],
    ) -> bool {
        video.buffer().clear(self.black);
        self.write(video, -36, self.gold, LEVELS[level].name);
        self.write(video, -20, self.white, "THE BEACON IS LIT!");
        self.write(video, 4, self.white, &format!("{} OF {} GEMS", gems, all_gems));
        if progress.is_unsaved {
            self.write(video, 20, self.gold, "NOT SAVED: CHECK THE DISK");
        }
        self.write_lines(video, "", "", GO_ON);
        wait_to_go_on(video, console)
    }

    #[inline(never)]
    pub fn ending(
        &self,
        video: &mut Video,
        console: &mut Console,
        progress: &Progress,
    ) -> Result<()> {
        self.paint_title(video)?;
        let gems: u16 = (0..LEVELS.len()).filter_map(|it| progress.best(it)).map(u16::from).sum();
        let found = format!("YOU FOUND {} GEMS. THE END", gems);
        self.write_lines(video, "THE OLD LIGHT SHINES AGAIN.", &found, GO_ON);
        console.sounds.start_tune(&assets::TITLE_TUNE, true)?;
        wait_to_go_on(video, console);
        Ok(())
    }

    #[inline(never)]
    fn menu(&self, video: &mut Video, progress: &Progress, level: usize) {
        let before = if level > 0 { "<" } else { " " };
        let after = if level < progress.furthest() { ">" } else { " " };
        let name = format!("{} {}. {} {}", before, level + 1, LEVELS[level].name, after);
        let record = progress.best(level).map(|gems| format!("LIT, WITH {} GEMS", gems));
        let record = record.as_deref().unwrap_or("CARRY THE FLAME TO THE BEACON");
        self.write_lines(video, &name, record, "SPACE OR FIRE: PLAY    ESC: DOS");
        video.present();
    }

    #[inline(never)]
    fn paint_title(&self, video: &mut Video) -> Result<()> {
        let (picture, top) =
            (assets::TITLE.load(video.format())?, video.height() / 2 + PICTURE_ROW);
        video.buffer().blit(&picture, Point::new(0, top));
        video.buffer().fill_rect(Rect::new(0, top + picture.height(), 320, 64), self.black);
        Ok(())
    }

    /// Replaces the three lines at the foot of the screen.
    #[inline(never)]
    fn write_lines(&self, video: &mut Video, heading: &str, remark: &str, prompt: &str) {
        let area = Rect::new(32, video.height() / 2 + MENU_ROW, 256, 34);
        video.buffer().fill_rect(area, self.black);
        self.write(video, MENU_ROW, self.gold, heading);
        self.write(video, MENU_ROW + 12, self.white, remark);
        self.write(video, MENU_ROW + 26, self.white, prompt);
    }

    /// Writes a centred line.
    #[inline(never)]
    fn write(&self, video: &mut Video, row: i32, color: Color, text: &str) {
        let at = Point::new(160 - 4 * text.len() as i32, video.height() / 2 + row);
        video.buffer().draw_text(at, TextStyle::new(&self.font, color), text);
    }
}

/// Gives whether the player went on rather than left.
fn wait_to_go_on(video: &mut Video, console: &mut Console) -> bool {
    console.controls.settle();
    loop {
        let pressed = wait_for_button(video, console);
        if pressed & (JUMP | LEAVE) != 0 {
            return pressed & JUMP != 0;
        }
    }
}

fn wait_for_button(video: &mut Video, console: &mut Console) -> u8 {
    loop {
        video.present();
        let pressed = console.controls.pressed();
        if pressed != 0 {
            return pressed;
        }
    }
}
