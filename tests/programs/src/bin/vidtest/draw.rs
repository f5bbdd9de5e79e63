//! `draw`: plays the seeded calls, with a pause after each round.

use move2vid::prelude::*;
use test_programs::video::calls::{
    BUFFER, Call, LONGEST_ROW, ROUNDS, UNREAD, VIRTUAL_SCREENS, calls, checksum,
};
use test_programs::video::options::Options;

pub fn run(options: &Options) -> Result<()> {
    let mut video = crate::open(options)?;
    let (format, size) = (video.format(), (video.width(), video.height()));
    let [first, second, third] = VIRTUAL_SCREENS;
    let mut first = Surface::new(first.0, first.1, format)?;
    let mut second = match format == PixelFormat::INDEXED8 {
        true => Surface::split_by_plane(second.0, second.1)?,
        false => Surface::new(second.0, second.1, format)?,
    };
    let mut third = Surface::new(third.0, third.1, format)?;
    let mut sum = 0;
    for (round, main) in ROUNDS.into_iter().enumerate() {
        let (buffer, screen) = video.buffer_and_screen();
        let mut canvases = [buffer, screen, &mut *first, &mut *second, &mut *third];
        for (target, call) in calls(round, size) {
            play(&mut canvases, target, call, &mut sum);
        }
        if main == BUFFER {
            video.present();
        }
        crate::pause();
    }
    println!("pages={} read={}", video.pages(), sum);
    Ok(())
}

fn play(canvases: &mut [&mut Canvas], target: usize, call: Call, sum: &mut u32) {
    let canvas = &mut *canvases[target];
    match call {
        Call::Clear(color) => canvas.clear(color),
        Call::Pixel(at, color) => canvas.set_pixel(at, color),
        Call::Span(at, length, color) => canvas.fill_span(at, length, color),
        Call::FillRect(rect, color) => canvas.fill_rect(rect, color),
        Call::DrawRect(rect, color) => canvas.draw_rect(rect, color),
        Call::FillCircle(center, radius, color) => canvas.fill_circle(center, radius, color),
        Call::DrawCircle(center, radius, color) => canvas.draw_circle(center, radius, color),
        Call::Blit { source, to } => {
            let [canvas, source] = pair(canvases, target, source);
            canvas.blit(source, to);
        }
        Call::BlitPart { source, part, to } => {
            let [canvas, source] = pair(canvases, target, source);
            canvas.blit_part(source, part, to);
        }
        Call::ReadPixel(at) => *sum = checksum(*sum, canvas.pixel(at).unwrap_or(u32::MAX)),
        Call::CopyRow { from, pixels, to } => {
            let mut row = [UNREAD; LONGEST_ROW * 4];
            let row = &mut row[..pixels * usize::from(canvas.format().bytes_per_pixel())];
            canvas.read_row(from, row);
            *sum = row.iter().fold(*sum, |sum, byte| checksum(sum, (*byte).into()));
            canvas.write_row(to, row);
        }
    }
}

fn pair<T>(items: &mut [T], first: usize, second: usize) -> [&mut T; 2] {
    items.get_disjoint_mut([first, second]).unwrap_or_else(|_| panic!("a blit needs two canvases"))
}
