//! What DRVTEST's pictures should be, drawn pixel by pixel from the manual's rules.

use image::{Rgb, RgbImage};
use move2vid::drivers::Mix;
use move2vid::graphics::{Point, Rect};
use test_programs::painting::{STEPS, Step, levels, pattern};

const ARROW: [&str; 8] = ["#", "##", "###", "####", "#####", "######", "## ##", "#   ##"];

#[derive(Clone)]
pub struct Page {
    size: (i32, i32),
    bits: u8,
    pixels: Vec<u8>,
}

impl Page {
    pub fn new(size: (i32, i32), bits: u8) -> Self {
        Self { size, bits, pixels: vec![0; (size.0 * size.1) as usize] }
    }

    pub fn get(&self, x: i32, y: i32) -> u8 {
        self.pixels[(y * self.size.0 + x) as usize]
    }

    pub fn set(&mut self, x: i32, y: i32, color: u8, mix: Mix) {
        if (0..self.size.0).contains(&x) && (0..self.size.1).contains(&y) {
            let old = self.get(x, y);
            let new = [color, old & color, old | color, old ^ color][mix as usize];
            self.pixels[(y * self.size.0 + x) as usize] = new & 0xFF >> (8 - self.bits);
        }
    }

    pub fn fill(&mut self, area: Rect, color: impl Fn(i32, i32) -> u8) {
        for y in 0..area.height {
            (0..area.width).for_each(|x| self.set(area.x + x, area.y + y, color(x, y), Mix::Put));
        }
    }

    pub fn with_pattern(mut self) -> Self {
        self.fill(Rect::new(0, 0, 320, 200), |x, y| pattern(x as u16, y as u16));
        self
    }

    pub fn image(&self) -> RgbImage {
        RgbImage::from_fn(self.size.0 as u32, self.size.1 as u32, |x, y| {
            let index = self.get(x as i32, y as i32);
            Rgb(if self.bits == 1 {
                [index * 255; 3]
            } else {
                levels(index).map(|level| level << 2)
            })
        })
    }

    /// `paint` gives the colour and mask of each row.
    fn polygon(&mut self, corners: &[Point], mix: Mix, paint: impl Fn(i32) -> (u8, u8)) {
        let rows = || corners.iter().map(|corner| corner.y);
        let top = rows().min().unwrap();
        for y in top..=rows().max().unwrap() {
            let mut ends = Vec::new();
            for (a, b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                ends.extend((a.y == y).then_some(a.x));
                ends.extend(
                    ((a.y - y) * (b.y - y) < 0).then(|| between(a.x, b.x, y - a.y, b.y - a.y)),
                );
            }
            let (color, mask) = paint(y - top);
            for x in *ends.iter().min().unwrap()..=*ends.iter().max().unwrap() {
                if mask >> x.rem_euclid(4) & 1 != 0 {
                    self.set(x, y, color, mix);
                }
            }
        }
    }

    fn line(&mut self, a: Point, b: Point, color: u8, mix: Mix, clip: Rect) {
        let steps = (a.x - b.x).abs().max((a.y - b.y).abs());
        for step in 0..=steps {
            let (x, y) = (between(a.x, b.x, step, steps), between(a.y, b.y, step, steps));
            if (0..clip.width).contains(&(x - clip.x)) && (0..clip.height).contains(&(y - clip.y)) {
                self.set(x, y, color, mix);
            }
        }
    }

    /// The last page after [`STEPS`].
    pub fn painted(self, font: &[u8]) -> Self {
        let whole = Rect::new(0, 0, self.size.0, self.size.1);
        let (mut pages, mut current, mut mix, mut clip) =
            ([self.clone(), self], 0, Mix::Put, whole);
        let mut covered = [const { None }; 4];
        for step in STEPS {
            let (before, page) = (pages.clone(), &mut pages[current]);
            match *step {
                Step::Page(back) => current = back.into(),
                Step::Mix(new) => mix = new,
                Step::Clip(area) => clip = area,
                Step::Clear(color) => page.fill(whole, |_, _| color),
                Step::ClearBlock(area, color) => {
                    let (x, end) = (area.x / 8 * 8, (area.x + area.width + 7) / 8 * 8);
                    page.fill(Rect { x, width: end - x, ..area }, |_, _| color);
                }
                Step::CopyPage(back) => *page = before[usize::from(back)].clone(),
                Step::CopyBlock(back, area, to) => page
                    .fill(Rect { x: to.x, y: to.y, ..area }, |x, y| {
                        before[usize::from(back)].get(area.x + x, area.y + y)
                    }),
                Step::Polygon(corners, color) => page.polygon(corners, mix, |_| (color, 15)),
                Step::Patterned(corners, color, mask, toggle) => {
                    page.polygon(corners, mix, |row| {
                        let phase = (i32::from(color & 15) + if color > 255 { -row } else { row })
                            .rem_euclid(30);
                        (
                            color as u8 & 0xF0 | phase.min(30 - phase) as u8,
                            mask ^ [0, toggle][row as usize % 2],
                        )
                    })
                }
                Step::Line(from, to, color) => page.line(from, to, color, mix, whole),
                Step::ClippedLine(from, to, color) => page.line(from, to, color, mix, clip),
                Step::Dot(at, color) => page.set(at.x, at.y, color, mix),
                Step::Text(at, text, color, is_mirrored) => {
                    for (x, y) in (0..text.len() * 8).flat_map(|x| (0..8).map(move |y| (x, y))) {
                        if font[usize::from(text.as_bytes()[x / 8]) * 8 + y] << (x % 8) >= 0x80 {
                            let x = if is_mirrored { -(x as i32) } else { x as i32 };
                            page.set(at.x + x, at.y + y as i32, color, Mix::Put);
                        }
                    }
                }
                Step::Cursor(at, color, slot) => {
                    covered[usize::from(slot)] = Some((at, page.clone()));
                    for (row, y) in ARROW.iter().zip(at.y..) {
                        row.match_indices('#')
                            .for_each(|(x, _)| page.set(at.x + x as i32, y, color, Mix::Put));
                    }
                }
                Step::EraseCursor(slot) => {
                    let (at, old) = covered[usize::from(slot)].take().unwrap();
                    page.fill(Rect::new(at.x, at.y, 8, 8), |x, y| old.get(at.x + x, at.y + y));
                }
            }
        }
        pages[0].clone()
    }
}

fn between(from: i32, to: i32, step: i32, steps: i32) -> i32 {
    from + (f64::from((to - from) * step) / f64::from(steps) + 0.5).floor() as i32
}
