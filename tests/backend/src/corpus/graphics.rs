//! Shapes and text from embedded-graphics, which has the `i32` coordinates of typical drawing code.

use core::convert::Infallible;
use core::hint::black_box;

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::ascii::FONT_4X6;
use embedded_graphics::pixelcolor::Gray4;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, Line, PrimitiveStyle, Rectangle};
use embedded_graphics::text::Text;

use crate::Output;
use crate::trial::Trial;

const WIDTH: usize = 32;
const HEIGHT: usize = 20;

/// Two pixels in each byte.
struct Screen([[u8; WIDTH / 2]; HEIGHT]);

impl Screen {
    fn plot(&mut self, Pixel(point, color): Pixel<Gray4>) -> Option<()> {
        let (x, y) = (usize::try_from(point.x).ok()?, usize::try_from(point.y).ok()?);
        let (byte, shift) = (self.0.get_mut(y)?.get_mut(x / 2)?, x % 2 * 4);
        *byte = *byte & !(15 << shift) | color.luma() << shift;
        Some(())
    }

    fn digest(&self) -> u16 {
        self.0.as_flattened().iter().fold(0, |sum, &byte| sum.wrapping_mul(31) ^ u16::from(byte))
    }
}

impl OriginDimensions for Screen {
    fn size(&self) -> Size {
        Size::new(WIDTH as u32, HEIGHT as u32)
    }
}

impl DrawTarget for Screen {
    type Color = Gray4;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<Gray4>>,
    {
        pixels.into_iter().for_each(|pixel| _ = self.plot(pixel));
        Ok(())
    }
}

/// Runs it.
pub fn main(out: &mut Output) {
    let (mut screen, mut trial) = (Screen([[0; WIDTH / 2]; HEIGHT]), Trial::new());
    for round in 1..5 {
        // Some of these are off the screen.
        let [a, b, c] = [(); 3].map(|()| {
            Point::new(i32::from(trial.input::<u8>() % 37) - 3, i32::from(trial.input::<u8>() % 23))
        });
        let color = Gray4::new(round * 3);
        let mut style = PrimitiveStyle::with_stroke(color, black_box(u32::from(round % 2 + 1)));
        style.fill_color = black_box(Some(Gray4::new(round)));
        let Ok(()) = Rectangle::with_corners(a, c).into_styled(style).draw(&mut screen);
        let Ok(()) = Circle::with_center(b, black_box(11)).into_styled(style).draw(&mut screen);
        let Ok(()) = Line::new(a, b).into_styled(style).draw(&mut screen);
        let text = Text::new(black_box("Rust\n88"), c, MonoTextStyle::new(&FONT_4X6, color));
        let Ok(_) = text.draw(&mut screen);
        out.hex_line(screen.digest());
    }
}
