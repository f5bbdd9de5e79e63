//! Recordings of a walk through a scrolling world, each frame held against a plain rendering.

mod model;

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use cargo_dos::Cpu;
use dosbox::{Card, Command, Key, Script};
use image::RgbImage;
use move2vid::graphics::Point;
use move2vid::stage::Scrolling;
use test_programs::stage::{FRAMES, Gait};

use crate::support;
use crate::video::vidtest::{Seen, Target, for_each};
use model::Settings;

/// Makes a test of each row: the build, the emulator's machine and cycles, the mode with its route
/// and STAGE's switches, how the stage must scroll, and how many frames may come after a blank screen.
macro_rules! walks {
    ($($name:ident: $cpu:ident $machine:literal $cycles:literal $target:literal $scrolling:ident $($blanks:literal)?;)*) => {$(
        #[test]
        #[ignore = "slow: run by ./x test --all"]
        fn $name() -> Result<()> {
            let (pc, blanks) = ((Cpu::$cpu, $machine, $cycles), 0 $(+ $blanks)?);
            walk(stringify!($name), pc, $target, Scrolling::$scrolling, blanks)
        }
    )*};
}

walks! {
    every_frame_is_right_on_a_vga_whose_addresses_wrap: I8086 "vgaonly" 2000 "320x240x8 tweaked" Hardware;
    every_frame_is_right_on_a_slow_vga_with_a_panel: I8086 "vgaonly" 600 "320x240x8 tweaked /PANEL" Hardware;
    every_frame_is_right_on_an_ega_whose_addresses_wrap: I8086 "ega" 2000 "320x200x4 planar /TILE:8" Hardware;
    every_frame_is_right_on_a_slow_ega_with_a_panel: I8086 "ega" 600 "320x200x4 planar /PANEL" Hardware;
    every_frame_is_right_on_a_386_in_a_tweaked_mode: I386 "svga_s3" 4000 "320x240x8 tweaked /TILE:8" Hardware;
    every_frame_is_right_while_the_slowest_vga_plays_music: I8086 "vgaonly" 315 "320x240x8 tweaked /GENTLE /MUSIC" Hardware;
    every_frame_is_right_while_an_8086_mixes_sound: I8086 "vgaonly" 2500 "320x240x8 tweaked /GENTLE /SOUND" Hardware;
    every_frame_is_right_while_a_386_mixes_sound: I386 "svga_s3" 4000 "320x240x8 tweaked /GENTLE /SOUND" Hardware;
    every_frame_is_right_on_a_386_with_an_ega: I386 "ega" 4000 "320x200x4 planar /PANEL /TILE:32" Hardware;
    every_frame_is_right_on_a_card_whose_addresses_run_on: I386 "svga_et4000" 4000 "320x240x8 tweaked" Hardware;
    every_frame_is_right_on_an_overloaded_cga: I8086 "cga" 315 "320x200x2 cga /PANEL" Hardware 50;
    every_frame_is_right_on_a_fast_cga: I8086 "cga" 3000 "320x200x2 cga /PANEL /TILE:8" Hardware;
    every_frame_is_right_on_a_slow_tandy_with_a_panel: I8086 "tandy" 600 "320x200x4 tandy /PANEL /TILE:32" Hardware 15;
    gentle_play_never_blanks_the_slowest_cga: I8086 "cga" 315 "320x200x2 cga /PANEL /GENTLE" Hardware;
    gentle_play_never_blanks_the_slowest_pcjr: I8086 "pcjr" 315 "320x200x4 pcjr /PANEL /GENTLE" Hardware;
    every_frame_is_right_on_a_pcjr: I8086 "pcjr" 2000 "320x200x4 pcjr /TILE:8" Hardware;
    every_frame_is_right_on_a_386_with_a_tandy: I386 "tandy" 8000 "320x200x4 tandy /PANEL" Hardware;
    every_frame_is_right_after_video_memory_runs_short: I386 "svga_s3" 20_000 "360x200x8 tweaked /TILE:32 /OUTGROWN" Redraw;
    every_frame_is_right_in_mode_13h_with_parallax: I386 "svga_s3" 20_000 "320x200x8 standard /LAYERS /PANEL" Redraw;
    every_frame_is_right_by_the_linear_route: I386 "svga_s3" 20_000 "640x400x8 linear /TILE:24" Redraw;
    every_frame_is_right_by_the_banked_route: I386 "svga_s3" 20_000 "640x400x8 banked /PANEL" Redraw;
    every_frame_is_right_when_a_cga_redraws: I8086 "cga" 20_000 "320x200x2 cga /REDRAW /PANEL" Redraw;
}

fn walk(
    test: &str,
    pc: (Cpu, &str, u32),
    target: &str,
    scrolling: Scrolling,
    blanks: usize,
) -> Result<()> {
    let (name, (cpu, adapter, cycles)) = (format!("stage-{test}"), pc);
    let machine = match cpu {
        Cpu::I8086 => support::machine_8086(&name, adapter, &["stage"]),
        _ => support::machine(&name, &["stage"]).adapter(adapter),
    };
    let machine = if target.contains("/SOUND") || target.contains("/MUSIC") {
        machine.card(Card::Sb16)
    } else {
        machine
    };
    // Otherwise SVGA modes are drawn a frame at a time, and cannot tear.
    let machine = machine.cycles(cycles).set("video", "scanline render on demand", false);
    let machine = machine.time_limit(Duration::from_secs(300)).timeout(Duration::from_secs(900));
    let command = |target: &Target| {
        let script = Script::new().wait_for_idle().start_video().wait_ms(110).press(Key::Space);
        let script = script.wait_ms(1000).wait_for_idle().wait_ms(110).stop_video();
        let script = script.press(Key::Space).wait_for_idle().screenshot().press(Key::Space);
        Command::new(format!("STAGE {}", target.switches)).script(script)
    };
    for_each(machine, &[target], command, |target, seen| {
        check_frames(target, seen, cycles, blanks)
            .with_context(|| format!("see {}", support::folder(&name).display()))?;
        seen.printed("hardware", (scrolling == Scrolling::Hardware).into())?;
        let is_inside = |place: u32, side: u32| (9..side - 9).contains(&place);
        let framed = |x, y| (is_inside(x, target.width) && is_inside(y, target.height)).into();
        seen.shows(0, &target.picture(framed), target.precision())
    })
}

/// Each recorded frame must be the walk's last one again, or its next. With `/OUTGROWN`, the screen
/// must also be cleared once or twice, as the stage lays out video memory anew or gives it up. A card
/// with one page may be blank before `most_blanks` frames, if they are too much to copy.
fn check_frames(target: &Target, seen: &Seen, cycles: u32, most_blanks: usize) -> Result<()> {
    let tile = target.switches.split("/TILE:").nth(1).and_then(|rest| rest.split(' ').next());
    let settings = Settings {
        screen: Point::new(target.width as i32, target.height as i32),
        colors: 1 << target.bits,
        tile: tile.unwrap_or("16").parse()?,
        has_panel: target.switches.contains("/PANEL"),
        has_layers: target.switches.contains("/LAYERS"),
        gait: if target.switches.contains("/GENTLE") { Gait::Gentle } else { Gait::Hard },
        step: Point::new(seen.number("across")? as i32, seen.number("down")? as i32),
    };
    let (mut expected, moves) = (model::frames(settings), model::camera_moves(settings));
    let mut blanked_at = BTreeSet::new();
    let recording = seen.outcome.videos.first().context("nothing was recorded")?;
    let (mut last, mut next, mut shown) = (Vec::new(), expected.next(), 0);
    let (is_outgrown, mut cleared_at) = (target.switches.contains("/OUTGROWN"), BTreeSet::new());
    for (index, picture) in recording.frames()?.enumerate() {
        let picture = picture?;
        if next.as_ref().is_some_and(|next| first_fault(target, &picture, next).is_none()) {
            (last, next, shown) = (next.unwrap_or_default(), expected.next(), shown + 1);
        } else if last.is_empty() || first_fault(target, &picture, &last).is_some() {
            if most_blanks > 0
                && picture.pixels().all(|pixel| *pixel == picture[(0, 0)])
                && let Some(next) = next.as_ref().filter(|_| shown > 0)
                && (blanked_at.contains(&shown)
                    || is_heavy(settings, cycles, [&last, next], moves[usize::from(shown)]))
            {
                blanked_at.insert(shown);
                continue;
            }
            cleared_at.insert(shown);
            if is_outgrown && cleared_at.len() <= 2 {
                continue;
            }
            let pixels = next.unwrap_or(last);
            let wanted = target.picture(|x, y| pixels[(y * target.width + x) as usize].into());
            wanted.save(recording.path.with_file_name("expected.png"))?;
            picture.save(recording.path.with_file_name("actual.png"))?;
            let at = first_fault(target, &picture, &pixels);
            bail!("recorded frame {index} differs from frame {shown} of the walk at {at:?}");
        }
    }
    ensure!(cleared_at.is_empty() != is_outgrown, "the tiles all fitted");
    ensure!(blanked_at.len() <= most_blanks, "the screen was blank before frames {blanked_at:?}");
    ensure!(shown == FRAMES, "only {shown} frames were shown");
    Ok(())
}

/// Whether a frame takes over half a refresh to copy, by the costs in docs/stage.md. It counts only
/// the words of the view that must change when the picture moves `by` that much, and the panel.
fn is_heavy(settings: Settings, cycles: u32, [old, new]: [&[u8]; 2], by: Point) -> bool {
    let (Settings { screen, step, .. }, view) = (settings, settings.view());
    let word =
        |at: Point| (at.y * screen.x + at.x) as usize..(at.y * screen.x + at.x + step.x) as usize;
    let is_in_view = |at: Point| (0..view.x).contains(&at.x) && (0..view.y).contains(&at.y);
    let stays = |at: Point| match is_in_view(at) {
        true => is_in_view(at + by) && new[word(at)] == old[word(at + by)],
        false => by == Point::ORIGIN,
    };
    let (mut words, mut runs) = (0.0, 0.0);
    for y in 0..screen.y {
        let row: Vec<_> =
            (0..screen.x / step.x).map(|x| stays(Point::new(x * step.x, y))).collect();
        for run in row.chunk_by(|a, b| a == b).filter(|run| !run[0]) {
            (words, runs) =
                (words + run.len() as f64, runs + if run.len() > 2 { 1.0 } else { 0.3 });
        }
    }
    1.25 * words + 6.0 * runs > f64::from(cycles) * 1000.0 / 60.0 / 2.0
}

/// The first place where `picture` does not show `pixels`.
fn first_fault(target: &Target, picture: &RgbImage, pixels: &[u8]) -> Option<(u32, u32)> {
    let colors = Target { width: 256, height: 1, ..target.clone() }.picture(|x, _| x);
    let (across, down) = (picture.width() / target.width, picture.height() / target.height);
    let places = (0..target.height).flat_map(|y| (0..target.width).map(move |x| (x, y)));
    let precision = target.precision();
    // A tear can fall between the two scan lines of a row, but then shows in the next as well.
    let is_right = |(x, y), color: u8| {
        precision.matches(colors[(color.into(), 0)], picture[(x * across, y * down)])
    };
    places.zip(pixels).find(|(place, color)| !is_right(*place, **color)).map(|(place, _)| place)
}
