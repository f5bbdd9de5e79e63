//! SCROLLER: BENCH's `stage` cases, which time the slowest frame of a scrolling world.
//!
//! They are a program of their own so that BENCH still fits a small machine.
#![no_std]
#![no_main]
#![forbid(unsafe_code)]

extern crate alloc;

mod world;

use alloc::string::String;
use alloc::vec::Vec;

use move2vid::env::Argument;
use move2vid::prelude::*;
use move2vid::stage::Scrolling;
use move2vid::sys::without_interrupts;

use world::{Art, Balls, Course, SIDE};

const HELP: &str = "\
Times the slowest of 512 frames of a scrolling world.

SCROLLER [/CSV:FILE] [/BALLS:N] ROUTE

  /CSV    Also writes the results to FILE.
  /BALLS  The number of sprites, from 0 to 100. The default is 6.
  ROUTE   tweaked, planar, cga, pcjr or tandy.
          standard adds a second layer, for parallax.

The textbook routine draws the whole screen for each frame.";

const FRAMES: i16 = 512;
/// The first is that of `stage`. `stage-any` is the worst of them all, with each motion of the balls.
const VELOCITIES: [(i32, i32); 8] =
    [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)];

#[move2vid::main]
fn main() -> Result<()> {
    let arguments = move2vid_programs::arguments_or_help(HELP);
    let (mut csv, mut balls, mut route) = (None, 6, None);
    for argument in &arguments {
        match (argument, argument.value_of("CSV"), argument.value_of("BALLS")) {
            (_, Some(""), _) => return Err(error!("/CSV needs a file, as in /CSV:RESULTS.CSV")),
            (_, Some(path), _) => csv = Some(path),
            (.., Some(count)) => {
                let count = count.parse().ok().filter(|count| (0..=100).contains(count));
                balls = count.ok_or(error!("/BALLS needs a number from 0 to 100"))?;
            }
            (Argument::Word(name), ..) if route.is_none() => route = Some(name.parse::<Route>()?),
            _ => return Err(argument.unexpected()),
        }
    }
    let route = route.ok_or(error!("name a route; try /?"))?;
    let mode = match route.name() {
        "tweaked" => Mode::new(320, 240, 8),
        "standard" => Mode::new(320, 200, 8),
        "cga" => Mode::new(320, 200, 2),
        _ => Mode::new(320, 200, 4),
    };
    // A game has the keyboard too, which spares each frame a search for Ctrl-C.
    let keys = Keyboard::open()?;
    let times = measure(&mut Video::open(Setup::via(mode, route))?, balls)?;
    drop(keys);

    println!("{} by the {} route, with {} balls, in microseconds", mode, route, balls);
    println!("opening the stage: {}", times.opening);
    println!("textbook: {}", times.textbook);
    let mut text = String::from("case,mode,route,routine,microseconds\r\n");
    for (case, worst) in [("stage", Some(times.first_course)), ("stage-any", times.any_course)] {
        let Some(worst) = worst else { continue };
        println!("{}: {}", case, worst);
        for (routine, micros) in [("textbook", times.textbook), ("move2vid", worst)] {
            text += &format!("{},{},{},{},{}\r\n", case, mode, route, routine, micros);
        }
    }
    csv.map_or(Ok(()), |path| Ok(move2vid::fs::save(path, text.as_bytes())?))
}

/// In microseconds.
struct Times {
    opening: u32,
    textbook: u32,
    first_course: u32,
    /// Only where the card scrolls, since redrawing costs the same in any direction.
    any_course: Option<u32>,
}

/// The microseconds that `work` takes.
fn time(work: &mut dyn FnMut() -> Result<(), SurfaceError>) -> Result<u32> {
    // Reading a clock ends with a long multiplication, whose time varies. Starting one does not.
    let between = |work: &mut dyn FnMut() -> _| {
        let clock = Clock::start()?;
        let result: Result<(), SurfaceError> = work();
        let micros = clock.micros() as u32;
        Ok::<_, Error>(result.map(|()| micros)?)
    };
    // An interrupt cannot fall in both.
    let empty = between(&mut || Ok(()))?.min(between(&mut || Ok(()))?);
    Ok(between(work)?.saturating_sub(empty))
}

#[inline(never)]
fn measure(video: &mut Video, balls: i16) -> Result<Times> {
    let (clock, has_parallax) = (Clock::start()?, video.route() == Route::STANDARD);
    let art = Art::new(video.format(), has_parallax)?;
    let view = Point::new(video.width(), video.height());
    let course = |velocity: (i32, i32), balls| Course { velocity: velocity.into(), balls, view };
    let first = course(VELOCITIES[0], Balls::Apart);
    let textbook = time_textbook(video, &art, &first, balls)?;

    let (ball, scenery) = (Animation::new(&art.ball, SIDE, SIDE, 0)?.preshifted(), scenery(&art)?);
    let start = clock.micros();
    let mut stage = Stage::new(video, scenery)?;
    stage.prepare(&ball)?;
    let opening = (clock.micros() - start) as u32;

    let mut actors = alloc::vec![Actor::new(&ball, Point::ORIGIN); balls as usize];
    let first_course = worst_frame(&mut stage, &first, &mut actors)?;
    let mut any_course = (stage.scrolling() == Scrolling::Hardware).then_some(first_course);
    if let Some(worst) = &mut any_course {
        let motions = [Balls::Apart, Balls::Bunched, Balls::Racing];
        for course in VELOCITIES.iter().flat_map(|it| motions.map(|how| course(*it, how))).skip(1) {
            *worst = worst_frame(&mut stage, &course, &mut actors)?.max(*worst);
        }
    }
    Ok(Times { opening, textbook, first_course, any_course })
}

#[inline(never)]
fn scenery(art: &Art) -> Result<Scenery<'_>> {
    let scenery = Scenery::new(world::map()?, &art.tiles);
    Ok(match art.tiles.mask() {
        Some(_) => scenery.behind(Layer::new(world::map()?, &art.tiles).speed(128, 128)),
        None => scenery,
    })
}

/// Each frame's time is that of all the calls that a game would make, less the wait for retrace.
fn worst_frame<'a>(
    stage: &mut Stage<'a>,
    course: &Course,
    actors: &mut [Actor<'a>],
) -> Result<u32> {
    let mut worst = 0;
    // The camera's jump to the start, which draws each page whole, does not count.
    for frame in -3..FRAMES {
        let camera = course.camera(frame.max(0));
        for (actor, ball) in actors.iter_mut().zip(0..) {
            actor.at = camera + course.ball(ball, frame.max(0));
        }
        let is_short = frame >= 0 && stage.scrolling() == Scrolling::Hardware;
        let mut work = || {
            stage.set_camera(camera);
            stage.advance(17);
            for actor in actors.iter_mut() {
                stage.show(actor);
            }
            stage.present_without_waiting()
        };
        // The clock's own interrupt is no part of a frame, and can wait for a short one.
        let micros =
            if is_short { without_interrupts(|| time(&mut work)) } else { time(&mut work) }?;
        worst = if frame < 0 { 0 } else { worst.max(micros) };
    }
    Ok(worst)
}

/// One frame of the plain method, for which every frame is alike.
#[inline(never)]
fn time_textbook(video: &mut Video, art: &Art, course: &Course, balls: i16) -> Result<u32> {
    let (map, pictures, camera) = (world::map()?, art.tiles.pictures(), course.camera(3));
    let (opaque, ball) = (TileSet::new(pictures, SIDE, SIDE)?, Sprite::new(&art.ball, 0)?);
    let masked = art.tiles.mask().map(|_| SpriteSheet::new(pictures, SIDE, SIDE, 0)).transpose()?;
    let places: Vec<_> = (0..balls).map(|ball| course.ball(ball, 3)).collect();
    time(&mut || {
        let buffer = video.buffer();
        buffer.draw_tiles(&map, &opaque, if masked.is_some() { camera / 2 } else { camera });
        masked.iter().for_each(|masked| buffer.draw_tiles(&map, masked, camera));
        places.iter().for_each(|at| buffer.draw_sprite(&ball, *at));
        video.move_to_screen();
        Ok(())
    })
}
