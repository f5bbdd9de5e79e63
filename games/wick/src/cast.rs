//! The sprites: which animation each thing in the world plays, and where.

use alloc::boxed::Box;
use alloc::vec::Vec;

use move2vid::prelude::*;

use crate::assets;
use crate::camera::Camera;
use crate::rules::{Enemy, PIXEL, World};

/// The enemies come first, in the order of their kinds.
#[derive(Clone, Copy)]
enum Role {
    Puff = 4,
    Stand,
    Run,
    Rise,
    Fall,
    Out,
    Spark,
    Paused,
}

/// They keep what a stage has prepared of them, so they are loaded once for all levels.
pub struct Animations(Vec<Animation>);

impl Animations {
    #[inline(never)]
    pub fn load(format: PixelFormat) -> Result<Self> {
        use assets::*;
        const MILLIS: [(move2vid::assets::Asset<SpriteSheet>, u16); 12] = [
            (SNAIL, 300),
            (MOTH, 110),
            (DRIP, 200),
            (BURR, 120),
            (PUFF, 100),
            (STAND, 260),
            (RUN, 85),
            (RISE, 0),
            (FALL, 0),
            (OUT, 0),
            (SPARK, 150),
            (PAUSED, 0),
        ];
        let mut all = Vec::with_capacity(MILLIS.len());
        for (sheet, millis) in &MILLIS {
            all.push(sheet.load_animation(format)?.timed(&[*millis]));
        }
        Ok(Self(all))
    }

    /// Prepares all that a level with those enemies can show, so that no frame is late for it.
    #[inline(never)]
    pub fn prepare(&self, stage: &mut Stage, enemies: &[Enemy]) -> Result<()> {
        let hero = [Role::Stand, Role::Run, Role::Rise, Role::Fall].map(|role| role as usize);
        for role in enemies.iter().map(|enemy| enemy.kind as usize).chain(hero) {
            stage.prepare(&self.0[role])?;
            stage.prepare_flipped(&self.0[role], true, false)?;
        }
        stage.prepare(&self.0[Role::Puff as usize])?;
        Ok(stage.prepare(&self.0[Role::Spark as usize])?)
    }
}

/// How many steps the sparks look back on. It is a power of two.
const TRAIL: usize = 16;
/// A spark's height above the hero's feet, as it bobs.
const HOVER: [i16; 16] = [22, 23, 24, 25, 25, 25, 24, 23, 22, 21, 20, 19, 19, 19, 20, 21];

pub struct Cast<'a> {
    /// One for each role. An actor can be shown in several places, so enemies share theirs.
    actors: [Actor<'a>; 12],
    /// Where the hero has lately been, in pixels.
    trail: [(i16, i16); TRAIL],
}

impl<'a> Cast<'a> {
    #[inline(never)]
    pub fn new(animations: &'a Animations) -> Box<Self> {
        let actor = |role: usize| Actor::new(&animations.0[role], Point::ORIGIN);
        Box::new(Self { actors: core::array::from_fn(actor), trail: [(0, 0); TRAIL] })
    }

    /// Brings the sparks to a hero who has not walked there.
    pub fn gather(&mut self, world: &World) {
        self.trail.fill((world.hero.x >> 4, world.hero.y >> 4));
    }

    #[inline(always)]
    pub fn follow(&mut self, world: &World) {
        self.trail[usize::from(world.steps) % TRAIL] = (world.hero.x >> 4, world.hero.y >> 4);
    }

    /// Shows all that the camera can see, and gives the number of sprites.
    #[inline(always)]
    pub fn show(&mut self, stage: &mut Stage<'a>, world: &World, camera: &Camera) -> u16 {
        self.show_enemies(stage, world, camera) + self.show_hero(stage, world)
    }

    #[inline(never)]
    fn show_enemies(&mut self, stage: &mut Stage<'a>, world: &World, camera: &Camera) -> u16 {
        // An enemy's place is the middle of its sprite's foot.
        const ACROSS: u16 = (Camera::WIDTH + 15) as u16 * PIXEL as u16;
        let (left, mut count) = ((camera.x - 7) * PIXEL, 0);
        for enemy in world.awake() {
            if (enemy.x.wrapping_sub(left) as u16) >= ACROSS {
                continue;
            }
            let y = (enemy.y >> 4) - 16;
            if ((y + 15 - camera.y) as u16) >= camera.height as u16 + 15 {
                continue;
            }
            let actor = if enemy.beaten == 0 {
                let actor = &mut self.actors[enemy.kind as usize];
                actor.flip_x = enemy.speed_x > 0;
                actor
            } else if enemy.shows() {
                let actor = &mut self.actors[Role::Puff as usize];
                actor.set_frame(u16::from(enemy.beaten / 8));
                actor
            } else {
                continue;
            };
            show_at(stage, actor, (enemy.x >> 4) - 8, y);
            count += 1;
        }
        count
    }

    /// Shows the hero and the sparks.
    #[inline(never)]
    fn show_hero(&mut self, stage: &mut Stage<'a>, world: &World) -> u16 {
        let (hero, steps) = (&world.hero, usize::from(world.steps));
        let mut count = u16::from(hero.sparks);
        if hero.sparks > 0 {
            let (spark, bob) = (&mut self.actors[Role::Spark as usize], steps / 4 % 16);
            let (x, y) = self.trail[(steps + TRAIL - 7) % TRAIL];
            show_at(stage, spark, x - 16, y - HOVER[bob]);
            if hero.sparks > 1 {
                let (x, y) = self.trail[(steps + 1) % TRAIL];
                show_at(stage, spark, x + 8, y - HOVER[(bob + 6) % 16]);
            }
        }
        // A hero who was just hurt blinks.
        if hero.safe & 4 == 0 {
            let role = match hero.is_standing() {
                true if hero.speed_x == 0 => Role::Stand,
                true => Role::Run,
                false if hero.speed_y < 0 => Role::Rise,
                false => Role::Fall,
            };
            let actor = &mut self.actors[role as usize];
            actor.flip_x = hero.faces_left;
            show_at(stage, actor, (hero.x >> 4) - 8, (hero.y >> 4) - 16);
            count += 1;
        }
        count
    }

    /// Shows the hero with no flame, `lift` pixels above the place where it went out.
    pub fn show_doused(&mut self, stage: &mut Stage<'a>, world: &World, lift: i16) {
        let (x, y) = ((world.hero.x >> 4) - 8, (world.hero.y >> 4) - 16);
        show_at(stage, &mut self.actors[Role::Out as usize], x, y - lift);
    }

    pub fn show_paused(&mut self, stage: &mut Stage<'a>, camera: &Camera) {
        let (x, y) = (camera.x + Camera::WIDTH / 2 - 32, camera.y + camera.height / 3);
        show_at(stage, &mut self.actors[Role::Paused as usize], x, y);
    }
}

#[inline(always)]
fn show_at<'a>(stage: &mut Stage<'a>, actor: &mut Actor<'a>, x: i16, y: i16) {
    actor.at = Point::new(x.into(), y.into());
    stage.show(actor);
}
