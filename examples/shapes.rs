//! Each kind of shape, filled and outlined, and a flood fill. It runs on every colour card.
#![no_std]
#![no_main]

use move2vid::prelude::*;

#[move2vid::main]
fn main() -> Result<()> {
    let mut video = Video::open_best()?;
    let colors = [Rgb::new(85, 255, 255), Rgb::new(255, 85, 255), Rgb::WHITE];
    let [cyan, magenta, white] = colors.map(|color| video.color(color));
    let canvas = video.buffer();

    canvas.fill_rect(Rect::new(10, 10, 50, 60), cyan);
    canvas.draw_rect(Rect::new(10, 10, 50, 60).inflated(3), white);
    canvas.fill_ellipse(Point::new(115, 40), 40, 25, magenta);
    canvas.draw_circle(Point::new(115, 40), 32, white);
    canvas.fill_triangle(Point::new(200, 8), Point::new(165, 72), Point::new(235, 60), cyan);
    let star = [(280, 6), (301, 72), (245, 31), (315, 31), (259, 72)].map(Point::from);
    canvas.fill_polygon(&star, magenta);
    canvas.draw_polygon(&star, white);

    // Shapes may reach far beyond the canvas, or beyond a clip rectangle.
    let mut lower = canvas.clipped(Rect::new(0, 85, 320, 115));
    for x in (-400..800).step_by(100) {
        lower.draw_line(Point::new(160, 40), Point::new(x, 300), white);
    }
    lower.draw_ellipse(Point::new(160, 1130), 700, 1000, cyan);
    lower.flood_fill(Point::new(150, 180), magenta)?;
    drop(lower);

    video.present();
    Keyboard::open()?.wait_for_press();
    Ok(())
}
