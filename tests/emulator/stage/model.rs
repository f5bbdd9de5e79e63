//! A plain rendering of STAGE's walk, a pixel at a time, with none of the library's drawing.

use std::collections::HashMap;

use move2vid::graphics::{Point, Tile};
use test_programs::stage::*;

/// What a run of STAGE was asked for, and the steps by which it scrolled.
#[derive(Clone, Copy)]
pub struct Settings {
    pub screen: Point,
    pub colors: u16,
    pub tile: i32,
    pub has_panel: bool,
    pub has_layers: bool,
    pub gait: Gait,
    pub step: Point,
}

impl Settings {
    /// The screen, less the panel.
    pub fn view(&self) -> Point {
        self.screen - Point::new(0, if self.has_panel { self.gait.panel_rows().into() } else { 0 })
    }
}

/// How far the camera moves before each frame, in the card's steps.
pub fn camera_moves(settings: Settings) -> Vec<Point> {
    let (mut walk, step) = (Walk::new(settings.view(), settings.gait), settings.step);
    let mut last = Point::ORIGIN;
    let next = |_| {
        let camera = Point::new(walk.camera.x / step.x * step.x, walk.camera.y / step.y * step.y);
        walk.step();
        camera - std::mem::replace(&mut last, camera)
    };
    (0..FRAMES).map(next).collect()
}

/// The colours of the screen in each frame, row by row.
pub fn frames(settings: Settings) -> impl Iterator<Item = Vec<u8>> {
    let Settings { screen, colors, tile: side, .. } = settings;
    let view = settings.view();
    let (mut walk, mut edits) = (Walk::new(view, settings.gait), HashMap::new());
    let mut panel = vec![0; (screen.x * (screen.y - view.y)) as usize];
    (0..FRAMES).map(move |_| {
        if let Some((at, tile)) = walk.edit() {
            edits.insert((at.x.div_euclid(side), at.y.div_euclid(side)), tile);
        }
        if let Some((rect, color)) = walk.panel_mark(colors) {
            for (pixel, place) in panel.iter_mut().zip(0..) {
                if rect.contains(Point::new(place % screen.x, place / screen.x)) {
                    *pixel = color as u8;
                }
            }
        }
        let pixels = vec![0; (view.x * view.y) as usize];
        let mut frame = Frame { settings, view, walk, pixels };
        frame.draw(&|column, row| *edits.get(&(column, row)).unwrap_or(&cell(0, column, row)));
        walk.step();
        [frame.pixels, panel.clone()].concat()
    })
}

struct Frame {
    settings: Settings,
    view: Point,
    walk: Walk,
    pixels: Vec<u8>,
}

impl Frame {
    fn draw(&mut self, map: &dyn Fn(i32, i32) -> Tile) {
        let (Settings { step, has_layers, .. }, sent) = (self.settings, self.walk.camera);
        let camera = Point::new(sent.x / step.x * step.x, sent.y / step.y * step.y);
        let [far, near] = LAYERS.map(|([across, down], offset)| {
            Point::new(camera.x * i32::from(across), camera.y * i32::from(down)) / 256 - offset
        });
        if has_layers {
            let wrapped =
                |x: i32, y: i32| cell(1, x.rem_euclid(LAYER_SIDE), y.rem_euclid(LAYER_SIDE));
            self.draw_layer(far, &wrapped, false);
        }
        self.draw_layer(camera, map, has_layers);
        let mut roles: Vec<_> =
            (0..self.settings.gait.actors()).map(|index| self.walk.role(index)).collect();
        roles.sort_by_key(|role| role.order);
        roles.into_iter().for_each(|role| self.draw_actor(camera, role));
        let front = |x, y| Some(map(x, y)).filter(|tile| IN_FRONT.contains(&tile.index()));
        self.draw_layer(camera, &|x, y| front(x, y).unwrap_or(Tile::EMPTY), true);
        if has_layers {
            let is_on = |x, y| (0..LAYER_SIDE).contains(&x) && (0..LAYER_SIDE).contains(&y);
            self.draw_layer(
                near,
                &|x, y| if is_on(x, y) { cell(2, x, y) } else { Tile::EMPTY },
                true,
            );
        }
    }

    fn plot(&mut self, at: Point, color: u8) {
        if (0..self.view.x).contains(&at.x) && (0..self.view.y).contains(&at.y) {
            self.pixels[(at.y * self.view.x + at.x) as usize] = color;
        }
    }

    fn draw_layer(&mut self, scroll: Point, map: &dyn Fn(i32, i32) -> Tile, is_cut: bool) {
        let side = self.settings.tile;
        let cells =
            |start: i32, room: i32| start.div_euclid(side)..=(start + room).div_euclid(side);
        for row in cells(scroll.y, self.view.y) {
            for column in cells(scroll.x, self.view.x) {
                self.draw_tile(map(column, row), Point::new(column, row) * side - scroll, is_cut);
            }
        }
    }

    fn draw_tile(&mut self, tile: Tile, at: Point, is_cut: bool) {
        if tile.is_empty() {
            return;
        }
        let Settings { tile: side, colors, .. } = self.settings;
        let index =
            match self.settings.gait.animated().iter().find(|(index, _)| *index == tile.index()) {
                Some((_, steps)) => {
                    steps[playing(steps.iter().map(|it| it.1), self.walk.frame + 1)].0
                }
                None => tile.index(),
            };
        for y in 0..side {
            for x in 0..side {
                let mut to = if tile.is_flipped_diagonally() { (y, x) } else { (x, y) };
                to = (
                    mirror(to.0, side, tile.is_flipped_x()),
                    mirror(to.1, side, tile.is_flipped_y()),
                );
                if !is_cut || is_in_tile(index, x, y) {
                    self.plot(at + to.into(), tile_pixel(index, x, y, colors));
                }
            }
        }
    }

    fn draw_actor(&mut self, camera: Point, Role { sheet, at, flips, .. }: Role) {
        let (width, height, millis) = SHEETS[sheet];
        let frame = playing(millis.iter().copied(), self.walk.frame) as u16;
        for y in 0..height {
            for x in 0..width {
                let to = Point::new(mirror(x, width, flips[0]), mirror(y, height, flips[1]));
                if let Some(color) = sprite_pixel(sheet, frame, x, y, self.settings.colors) {
                    self.plot(at - camera + to, color);
                }
            }
        }
    }
}

fn mirror(place: i32, side: i32, is_flipped: bool) -> i32 {
    if is_flipped { side - 1 - place } else { place }
}

/// Which step of an endless animation shows after that many frames.
fn playing(millis: impl Iterator<Item = u16> + Clone, frames: u16) -> usize {
    let time = frames * FRAME_MILLIS % millis.clone().sum::<u16>();
    let ends = millis.scan(0, |end, millis| {
        *end += millis;
        Some(*end)
    });
    ends.take_while(|end| *end <= time).count()
}
