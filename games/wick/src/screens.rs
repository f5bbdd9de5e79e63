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
        paint_title(video)?;
        self.write(video, MENU_ROW + 26, self.white, "SPACE OR FIRE: PLAY    ESC: DOS");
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

    /// This shows while the level loads.
    #[inline(never)]
    pub fn announce(&self, video: &mut Video, level: usize) {
        video.buffer().clear(self.black);
        self.write(video, -16, self.white, &format!("BEACON {} OF {}", level + 1, LEVELS.len()));
        self.write(video, 0, self.gold, LEVELS[level].name);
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
        self.wait_to_go_on(video, console, 44)
    }

    #[inline(never)]
    pub fn ending(
        &self,
        video: &mut Video,
        console: &mut Console,
        progress: &Progress,
    ) -> Result<()> {
        paint_title(video)?;
        let gems: u16 = (0..LEVELS.len()).filter_map(|it| progress.best(it)).map(u16::from).sum();
        self.write(video, MENU_ROW, self.gold, "THE OLD LIGHT SHINES AGAIN.");
        self.write(video, MENU_ROW + 12, self.white, &format!("YOU FOUND {} GEMS. THE END", gems));
        console.sounds.start_tune(&assets::TITLE_TUNE, true)?;
        self.wait_to_go_on(video, console, MENU_ROW + 26);
        Ok(())
    }

    /// Gives whether the player went on rather than left.
    fn wait_to_go_on(&self, video: &mut Video, console: &mut Console, row: i32) -> bool {
        self.write(video, row, self.white, "SPACE OR FIRE: GO ON");
        console.controls.settle();
        loop {
            let pressed = wait_for_button(video, console);
            if pressed & (JUMP | LEAVE) != 0 {
                return pressed & JUMP != 0;
            }
        }
    }

    #[inline(never)]
    fn menu(&self, video: &mut Video, progress: &Progress, level: usize) {
        let area = Rect::new(40, video.height() / 2 + MENU_ROW, 240, 20);
        video.buffer().fill_rect(area, self.black);
        let before = if level > 0 { "<" } else { " " };
        let after = if level < progress.furthest() { ">" } else { " " };
        let name = format!("{} {}. {} {}", before, level + 1, LEVELS[level].name, after);
        self.write(video, MENU_ROW, self.gold, &name);
        if let Some(gems) = progress.best(level) {
            self.write(video, MENU_ROW + 12, self.white, &format!("LIT, WITH {} GEMS", gems));
        }
        video.present();
    }

    /// Writes a centred line.
    #[inline(never)]
    fn write(&self, video: &mut Video, row: i32, color: Color, text: &str) {
        let at = Point::new(160 - 4 * text.len() as i32, video.height() / 2 + row);
        video.buffer().draw_text(at, TextStyle::new(&self.font, color), text);
    }
}

#[inline(never)]
fn paint_title(video: &mut Video) -> Result<()> {
    let picture = assets::TITLE.load(video.format())?;
    let at = Point::new(0, (video.height() - picture.height()) / 2);
    video.buffer().blit(&picture, at);
    Ok(())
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
