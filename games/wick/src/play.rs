//! One level, from its first frame to its beacon.

use alloc::boxed::Box;

use move2vid::prelude::*;

use crate::camera::Camera;
use crate::cast::{Animations, Cast};
use crate::controls::{LEAVE, PAUSE};
use crate::levels::Course;
use crate::rules::{Cell, Enemy, Event, Grid, STRIDE, World, held};
use crate::sounds::Noise;
use crate::{Console, assets};

/// With up to this many sprites, a 4.77 MHz PC has time to scroll faster than the hero runs.
const FEW_SPRITES: u16 = 4;
/// After this many late frames running, the machine is too slow for the camera's rest to help.
const LONGEST_REST: u8 = 5;

/// The sums over all the frames of play.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub frames: u32,
    /// The steps that had no frame of their own.
    pub missed: u32,
    pub sprites: u32,
}

/// Gives the gems that were collected, or `None` if the player left.
#[inline(never)]
pub fn level(
    video: &mut Video,
    console: &mut Console,
    animations: &Animations,
    course: Box<Course>,
) -> Result<Option<u8>> {
    let Course { map, tiles, tune, beneath, expected, mut grid, enemies, start, beacon, .. } =
        *course;
    let size = (map.columns() as i16 * 16, map.rows() as i16 * 16);
    let mut stage = Stage::new(video, Scenery::new(map, &tiles).expecting(&expected))?;
    let camera = Camera::new(stage.view().height as i16, size);
    animations.prepare(&mut stage, &enemies)?;
    console.sounds.start_tune(tune, true)?;
    let play = &mut Play {
        world: World::new(start.0, start.1),
        camera,
        owed: 0,
        taken: None,
        grid: &mut grid,
        enemies: &enemies,
        beneath: &beneath,
        cast: Cast::new(animations),
        stage: &mut stage,
        console,
    };
    play.enter()?;
    loop {
        let stop = play.until_interrupted()?;
        play.clear_taken();
        match stop {
            Stop::Paused if play.pause()? => {}
            Stop::Paused => return Ok(None),
            Stop::Doused if play.go_out()? => {}
            Stop::Doused => return Ok(None),
            Stop::Won => return play.light(&beacon).map(|()| Some(play.world.gems)),
        }
    }
}

enum Stop {
    Paused,
    Doused,
    Won,
}

struct Play<'p, 'a> {
    world: World,
    camera: Camera,
    /// The steps by which the world is behind the clock.
    owed: i16,
    /// The cell of a pick-up that is still on show. Its sound has taken the spare time of its frame.
    taken: Option<(u8, u8)>,
    grid: &'p mut Grid,
    enemies: &'p [Enemy],
    beneath: &'p [Tile],
    cast: Box<Cast<'a>>,
    stage: &'p mut Stage<'a>,
    console: &'p mut Console,
}

impl Play<'_, '_> {
    /// Puts the camera on the hero, and draws both pages before the clock starts.
    fn enter(&mut self) -> Result<()> {
        self.camera.jump_to(&self.world.hero);
        self.cast.gather(&self.world);
        self.draw()?;
        self.draw()?;
        self.console.controls.settle();
        Ok(())
    }

    #[inline(never)]
    fn until_interrupted(&mut self) -> Result<Stop> {
        self.console.pacer.due();
        self.owed = 0;
        let (mut sprites, mut late_frames) = (0, 0_u8);
        loop {
            let keys = self.console.controls.held();
            if keys & (PAUSE | LEAVE) != 0 {
                return Ok(Stop::Paused);
            }
            self.clear_taken();
            let (steps, shown_y) = (self.steps_due(), self.camera.y);
            late_frames = if steps > 1 { late_frames.saturating_add(1) } else { 0 };
            for _ in 0..steps {
                let event = self.world.step(self.grid, self.enemies, keys);
                if event != Event::Nothing
                    && let Some(stop) = self.react(event)
                {
                    return Ok(stop);
                }
                // Scrolling on top of a second step would make this frame late too, and so on. So the
                // camera rests, and makes up for that once there are few sprites.
                if steps == 1 {
                    self.camera.follow(&self.world.hero, sprites <= FEW_SPRITES);
                } else if late_frames > LONGEST_REST || self.camera.is_far_behind(&self.world.hero)
                {
                    self.camera.catch_up(&self.world.hero, shown_y);
                }
                self.cast.follow(&self.world);
                self.stage.advance(17);
            }
            sprites = self.draw()?;
            self.console.tally.frames += 1;
            self.console.tally.sprites += u32::from(sprites);
        }
    }

    /// The monitor and the clock drift apart, so the world may be a step ahead or behind. That
    /// keeps to one step in each frame for as long as the machine keeps up.
    #[inline(always)]
    fn steps_due(&mut self) -> i16 {
        self.owed += self.console.pacer.due() as i16 - 1;
        if self.owed > 1 {
            let missed = core::mem::replace(&mut self.owed, 1) - 1;
            self.console.tally.missed += missed as u32;
            1 + missed
        } else if self.owed < -1 {
            self.owed += 1;
            0
        } else {
            1
        }
    }

    /// Gives the number of sprites.
    #[inline(always)]
    fn draw(&mut self) -> Result<u16, SurfaceError> {
        self.stage.set_camera(Point::new(self.camera.x.into(), self.camera.y.into()));
        let sprites = self.cast.show(self.stage, &self.world, &self.camera);
        self.stage.present()?;
        Ok(sprites)
    }

    #[inline(never)]
    fn react(&mut self, event: Event) -> Option<Stop> {
        let noise = match event {
            Event::Nothing => return None,
            Event::Doused => return Some(Stop::Doused),
            Event::Won => return Some(Stop::Won),
            Event::Jumped => Noise::Jump,
            Event::Sprang => Noise::Spring,
            Event::Stomped => Noise::Stomp,
            Event::Hurt => Noise::Hurt,
            Event::Found => {
                self.clear_taken();
                let found = self.world.found;
                self.taken = Some(((found % STRIDE) as u8, (found / STRIDE) as u8));
                if self.world.take(self.grid) == Cell::Gem { Noise::Gem } else { Noise::Chime }
            }
        };
        self.console.sounds.play(noise);
        None
    }

    #[inline(always)]
    fn clear_taken(&mut self) {
        if let Some((column, row)) = self.taken {
            self.taken = None;
            self.uncover(column, row);
        }
    }

    /// Takes the removable tile off a cell.
    #[inline(never)]
    fn uncover(&mut self, column: u8, row: u8) {
        let tile = self.stage.map().tile(column.into(), row.into());
        self.stage.set_tile(column.into(), row.into(), self.beneath[usize::from(tile.index())]);
    }

    /// Gives whether the player wants to go on.
    #[inline(never)]
    fn pause(&mut self) -> Result<bool> {
        self.console.sounds.audio.pause_music();
        self.console.controls.settle();
        loop {
            self.cast.show_paused(self.stage, &self.camera);
            self.draw()?;
            let pressed = self.console.controls.pressed();
            if pressed & LEAVE != 0 {
                return Ok(false);
            } else if pressed & (PAUSE | held::JUMP) != 0 {
                while self.console.controls.held() & (PAUSE | held::JUMP) != 0 {}
                self.console.sounds.audio.resume_music();
                return Ok(true);
            }
        }
    }

    /// The hero hops, tumbles off the screen, and starts again at the last lantern. Gives whether the
    /// player wants to go on.
    #[inline(never)]
    fn go_out(&mut self) -> Result<bool> {
        self.console.sounds.play(Noise::Doused);
        let (mut steps, mut wants_pause) = (0, false);
        while steps < 70 {
            wants_pause |= self.console.controls.held() & (PAUSE | LEAVE) != 0;
            steps += self.console.pacer.wait() as i16;
            self.cast.show_doused(self.stage, &self.world, steps * (36 - steps) / 10);
            self.stage.present()?;
        }
        self.world.relight();
        self.enter()?;
        Ok(!wants_pause || self.pause()?)
    }

    /// The beacon flares up, and the hero jumps for joy.
    #[inline(never)]
    fn light(&mut self, beacon: &[(u8, u8)]) -> Result<()> {
        self.console.sounds.start_tune(&assets::FANFARE, false)?;
        beacon.iter().for_each(|&(column, row)| self.uncover(column, row));
        self.world.hero.safe = 0;
        let mut steps = 0;
        while steps < 170 {
            for _ in 0..self.console.pacer.wait() {
                steps += 1;
                self.world.step(self.grid, &[], if steps & 31 > 24 { held::JUMP } else { 0 });
                self.cast.follow(&self.world);
                self.stage.advance(17);
            }
            self.draw()?;
        }
        Ok(())
    }
}
