//! Blits with effects, and their tables.

use core::hint::black_box as hide;

use move2vid::prelude::*;

use crate::inputs::{at, background, ball, key, palette};
use crate::watch::Watch;

pub fn run(watch: &mut Watch, video: &mut Video) -> Result<()> {
    let (format, c) = (video.format(), video.buffer());
    let (back, ball, palette) = (background(format)?, ball(32, format)?, palette());
    let shades = ShadeTable::new(format, &palette, Rgb::BLACK, 32)?;
    let (shade, glass) = (shades.level(12), BlendTable::new(format, &palette, 128)?);
    let table: [u8; 256] = core::array::from_fn(|index| index as u8 ^ 1);
    let change = |color: Color| color ^ 1;
    let masked = Effects::new().masked(key(format));
    for (case, effects) in [
        ("effects-none", masked),
        ("flip-x", masked.flipped_x()),
        ("flip-y", masked.flipped_y()),
        ("scale-64", masked.scaled(64, 64)),
        ("rotate-30", masked.rotated(Angle::degrees(30))),
        ("rotate-scale", masked.scaled(64, 64).rotated(Angle::degrees(30))),
        (
            "recolor",
            if format.is_indexed() { masked.recolored(&table) } else { masked.recolored(&change) },
        ),
        ("shade", masked.shaded(&shade)),
        ("translucent", masked.translucent(&glass)),
    ] {
        watch.draw(case, c, &mut |c| c.blit_with(&ball, ball.bounds(), at(99, 60), hide(&effects)));
    }
    let doubled = Effects::new().scaled(320, 200);
    let part = Rect::new(0, 0, 160, 100);
    watch.draw("scale-full", c, &mut |c| c.blit_with(&back, hide(part), at(0, 0), hide(&doubled)));
    watch.draw("textured-columns", c, &mut |c| {
        for x in 0..320 {
            let height = 40 + i32::from(x % 128u16);
            let (part, to) = (Rect::new((x % 64).into(), 0, 1, 64), at(x.into(), 100 - height / 2));
            c.blit_with(&back, part, to, &Effects::new().scaled(1, height));
        }
    });
    watch.draw("shade-rect", c, &mut |c| c.recolor_rect(hide(Rect::new(33, 20, 100, 100)), &shade));

    drop((shades, glass, back));
    watch.time("new-blend", &mut || _ = hide(BlendTable::new(format, &palette, 128)));
    for (case, levels) in [("new-shade-32", 32), ("new-shade-255", 255)] {
        watch.time(case, &mut || _ = hide(ShadeTable::new(format, &palette, Rgb::BLACK, levels)));
    }
    Ok(())
}
