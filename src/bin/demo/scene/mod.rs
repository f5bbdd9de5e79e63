//! The picture: a mountain lake, drawn by the same calls in every mode and through every route.
//!
//! What stands still is painted once, pixel by pixel, on virtual screens. A frame is then only
//! blits and spans.

mod backdrop;
mod balls;
mod hills;
mod ink;
mod logo;
mod math;
mod shape;
mod sparks;
mod stage;

use move2vid::prelude::*;

use crate::colors::{DRY, FULL_LIGHT, WET};
use backdrop::Backdrop;
use balls::Balls;
use hills::Hills;
use ink::Ink;
use logo::Logo;
pub use math::sine;
use stage::Stage;

/// Slats of the blinds that open and close on a direct-colour stop.
const SLATS: i32 = 20;

/// The pixels that show the palette's first entries, which include all that cycle.
type Cycled = [Color; DRY as usize];

pub struct Scene {
    stage: Stage,
    backdrop: Backdrop,
    hills: Hills,
    logo: Logo,
    balls: Balls,
}

impl Scene {
    /// Fails unless there is room for the scene beside the buffer of `mode`.
    pub fn check_memory(mode: Mode, format: PixelFormat) -> Result<()> {
        let (width, height) = (mode.width.into(), mode.height.into());
        let _buffer = Surface::new(width, height, format)?;
        let _backdrop = Backdrop::blank(Stage::new(width, height), format)?;
        // Somewhat more than the balls, the shapes and the tables take.
        let _rest = Surface::new(width, height / 16, format)?;
        let _tables = Surface::new(96, height + 200, PixelFormat::INDEXED8)?;
        Ok(())
    }

    #[inline(never)]
    pub fn new(screen: &Canvas, palette: &Palette) -> Result<Self> {
        let (stage, format) = (Stage::new(screen.width(), screen.height()), screen.format());
        let mut backdrop = Backdrop::blank(stage, format)?;
        let inks = &mut [Ink::new(palette, DRY, format), Ink::new(palette, WET, format)];
        backdrop.paint(stage, inks);
        let logo = Logo::new(stage, &mut backdrop.sky, &inks[0]);
        // With a palette, cycling animates these for free. Without one, each frame redraws them.
        if format.is_indexed() {
            let colors = &core::array::from_fn(|entry| entry as Color);
            sparks::draw_stars(&mut backdrop.sky, stage, colors);
            logo.draw(&mut backdrop.sky, colors);
        }
        let (hills, balls) = (Hills::new(stage, inks), Balls::new(stage, format, inks)?);
        Ok(Self { stage, backdrop, hills, logo, balls })
    }

    /// Draws the frame for `now`, in milliseconds, on the buffer.
    #[inline(never)]
    pub fn draw(&self, video: &mut Video, now: u32, light: i32) {
        // Starting afresh every 70 minutes keeps all products of the time within 32 bits.
        let (stage, now) = (self.stage, (now % (1 << 22)) as i32);
        let scrolls = self.hills.scrolls(stage, now);
        let colors = &core::array::from_fn(|entry| video.indexed_color(entry as u8));
        let canvas = video.buffer();
        canvas.blit(&self.backdrop.sky, Point::ORIGIN);
        self.hills.draw(canvas, stage, scrolls);
        for depth in 0..stage.lake_rows() {
            let ripple = stage.ripple(depth, now);
            let to = Point::new(ripple.x, stage.horizon + depth);
            let depth = (depth + ripple.y).clamp(0, stage.lake_rows() - 1);
            self.backdrop.draw_lake_row(canvas, stage, depth, to);
            self.hills.draw_mirrored_row(canvas, stage.mirrored(depth), scrolls, to);
        }
        sparks::draw_glints(canvas, stage, now, colors);
        self.balls.draw(canvas, stage, now);
        if !canvas.format().is_indexed() {
            sparks::draw_stars(canvas, stage, colors);
            self.logo.draw(canvas, colors);
            self.draw_blinds(canvas, light);
        }
    }

    /// Direct colour has no palette to fade.
    fn draw_blinds(&self, canvas: &mut Canvas, light: i32) {
        let black = canvas.format().pack(Rgb::BLACK);
        for slat in 0..SLATS {
            let [top, bottom] = [slat, slat + 1].map(|edge| edge * self.stage.bottom / SLATS);
            let rows = (bottom - top) - (bottom - top) * light / FULL_LIGHT;
            canvas.fill_rect(Rect::new(0, top, self.stage.width, rows), black);
        }
    }
}
