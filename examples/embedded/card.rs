//! A picture for any display. It knows nothing of move2vid.

use embedded_graphics::mono_font::MonoTextStyleBuilder;
use embedded_graphics::mono_font::ascii::FONT_7X13;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Arc, PrimitiveStyle, Rectangle, RoundedRectangle};
use embedded_text::TextBox;
use embedded_text::alignment::HorizontalAlignment;

const NAVY: Rgb888 = Rgb888::new(0, 0, 170);
const LEMON: Rgb888 = Rgb888::new(255, 255, 85);
const WORDS: &str = "Any crate that draws on a DrawTarget can draw on a canvas, in every mode.";

pub fn draw<D: DrawTarget<Color = Rgb888>>(display: &mut D) -> Result<(), D::Error> {
    let card = display.bounding_box().offset(-20);
    RoundedRectangle::with_equal_corners(card, Size::new_equal(16))
        .into_styled(PrimitiveStyle::with_fill(NAVY))
        .draw(display)?;
    Arc::new(Point::new(40, 55), 90, 135.0.deg(), 270.0.deg())
        .into_styled(PrimitiveStyle::with_stroke(LEMON, 9))
        .draw(display)?;
    let letters = MonoTextStyleBuilder::new().font(&FONT_7X13).text_color(Rgb888::WHITE);
    let column = Rectangle::new(Point::new(155, 65), Size::new(130, 90));
    let letters = letters.background_color(NAVY).build();
    TextBox::with_alignment(WORDS, column, letters, HorizontalAlignment::Center).draw(display)?;
    Ok(())
}
